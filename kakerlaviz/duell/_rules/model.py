"""Duell's rule sets, positions, moves and events, as frozen values."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from functools import cache
from itertools import combinations, permutations
from operator import neg
from typing import ClassVar, NamedTuple, Self

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Event, Move

LETTERS = ("A", "B", "C", "D", "E", "F")
MAX_REACH = 8
MIN_ROWS, MAX_ROWS = 2, len(LETTERS)
MAX_QUEEN_STEPS = 4


@dataclass(frozen=True, repr=False)
class DuellRules:
    reach: int = 4
    rows: int = field(default=4, kw_only=True)
    reds: int = field(default=1, kw_only=True)
    players: ClassVar[int] = 2

    def __post_init__(self) -> None:
        self._check("reach", 1, MAX_REACH)
        self._check("rows", MIN_ROWS, MAX_ROWS)
        if self.reds is not True and isinstance(self.reds, int) and self.reds >= self.rows:
            message = _(
                "reds must be from 1 to {most}, not {reds}: one of {rows} rows must be green."
            )
            raise ValueError(
                message.format(most=self.rows - 1, reds=quoted(self.reds), rows=self.rows)
            )
        self._check("reds", 1, self.rows - 1)

    def _check(self, name: str, low: int, high: int) -> None:
        object.__setattr__(self, name, whole_number(name, getattr(self, name), low, high))

    def __repr__(self) -> str:
        named = {"reach": self.reach} | self.house_rules
        parameters = (f"{name}={value}" for name, value in named.items())
        return f"{type(self).__qualname__}({', '.join(parameters)})"

    @property
    def house_rules(self) -> dict[str, int]:
        """The keyword parameters that differ from the box."""
        usual = {part.name: part.default for part in fields(self) if part.kw_only}
        return {name: getattr(self, name) for name in usual if getattr(self, name) != usual[name]}

    def without_house_rules(self) -> Self:
        return type(self)(self.reach)

    @property
    def letters(self) -> tuple[str, ...]:
        return LETTERS[: self.rows]

    @property
    def green_tiles(self) -> int:
        """The number of green tiles, and so the most flips in a turn."""
        return self.rows - self.reds

    @property
    def middle(self) -> tuple[int, ...]:
        return (0,) * self.rows

    @property
    def crowns(self) -> tuple[str | None, ...]:
        return (None,)

    @property
    def hides(self) -> tuple[str, ...]:
        """Where the reds can lie, in alphabetical order: "A", "B", ... or "AB", "AC", ..."""
        return _hides(self.rows, self.reds)

    @property
    def orders(self) -> tuple[str, ...]:
        """The flip orders, each of all rows. Those past the last possible flip are alphabetical."""
        return _orders(self.rows, self.reds)

    def full_order(self, flips: str) -> str:
        """The first of `orders` that starts as these flips do."""
        begun = flips[: self.green_tiles]
        return begun + "".join(row for row in self.letters if row not in begun)


@cache
def _hides(rows: int, reds: int) -> tuple[str, ...]:
    return tuple(map("".join, combinations(LETTERS[:rows], reds)))


@cache
def _face_down(rows: int, greens: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(row for row in LETTERS[:rows] if row not in greens)


@cache
def _orders(rows: int, reds: int) -> tuple[str, ...]:
    rules = DuellRules(rows=rows, reds=reds)
    return tuple(
        rules.full_order("".join(flips)) for flips in permutations(rules.letters, rules.green_tiles)
    )


@dataclass(frozen=True, repr=False)
class Basic(DuellRules):
    """Kakerlaken Duell. Each player's final square is `reach` steps from the middle.

    House rules: there are `rows` rows (2 to 6), and `reds` of their tiles are red.
    """


@dataclass(frozen=True, repr=False)
class Queen(DuellRules):
    """The Real Cockroach Duel: all of Basic, and the deceiver crowns a queen each turn.

    House rule: she takes `queen_steps` steps (1 to 4) wherever the printed rules give her 2.
    """

    queen_steps: int = field(default=2, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check("queen_steps", 1, MAX_QUEEN_STEPS)

    @property
    def crowns(self) -> tuple[str | None, ...]:
        return self.letters

    def without_crown(self) -> Basic:
        """The game that its lesson starts with."""
        return Basic(self.reach, rows=self.rows, reds=self.reds)


class Tiles(NamedTuple):
    """How the tiles of a finished turn lie. `red` is None unless one was turned."""

    guesser: int
    greens: tuple[str, ...]
    red: str | None
    queen: str | None
    reds: str = ""  # where they all lay, if there are several


@dataclass(frozen=True)
class State:
    """A position. `roaches` counts steps toward seat 1.

    `red` is the reds' rows in alphabetical order, such as "C" or "AC", or None if not known.
    """

    rules: DuellRules
    roaches: tuple[int, ...] = ()  # left out, all are in the middle
    deceiver: int = 0
    laid: bool = False
    red: str | None = field(default=None, repr=False)
    queen: str | None = None
    greens: tuple[str, ...] = ()
    winners: tuple[int, ...] = ()
    last_tiles: Tiles | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not self.roaches:
            object.__setattr__(self, "roaches", self.rules.middle)

    @property
    def guesser(self) -> int:
        return 1 - self.deceiver

    @property
    def face_down(self) -> tuple[str, ...]:
        return _face_down(self.rules.rows, self.greens) if self.laid else ()

    def toward(self, seat: int) -> tuple[int, ...]:
        """The cockroaches' steps toward `seat`."""
        if seat not in (0, 1):
            raise ValueError(f"seat must be 0 or 1, not {quoted(seat)}.")
        return self.roaches if seat else tuple(map(neg, self.roaches))


@dataclass(frozen=True, repr=False)
class Hide(Move):
    red: str  # one letter for each red, in alphabetical order
    crown: str | None = None

    def __hash__(self) -> int:
        # Python 3.11 hashes None by its address, so a set of hides would differ from run to run.
        return hash((self.red, self.crown or ""))

    def __str__(self) -> str:
        return f"hide {self.red} crown {self.crown}" if self.crown else f"hide {self.red}"

    @property
    def picks(self) -> tuple[str, ...]:
        crowning = [f"crown {self.crown}"] if self.crown else []
        return (*(f"hide {row}" for row in self.red), *crowning)

    @property
    def public_notation(self) -> str:
        return str(Hide("?", self.crown))


@dataclass(frozen=True, repr=False)
class Flip(Move):
    row: str

    def __str__(self) -> str:
        return f"flip {self.row}"


@dataclass(frozen=True)
class Laid(Event):
    deceiver: int


@dataclass(frozen=True)
class Crowned(Event):
    row: str


@dataclass(frozen=True)
class Flipped(Event):
    guesser: int
    row: str
    red: bool


@dataclass(frozen=True)
class Stepped(Event):
    row: str
    toward: int
    start: int
    end: int


@dataclass(frozen=True)
class Stayed(Event):
    """A cockroach did not move, or not as far as it might have."""

    row: str


@dataclass(frozen=True)
class Revealed(Event):
    """With several reds: the turn is over, and they lay in the rows `reds`, such as "AC"."""

    reds: str


@dataclass(frozen=True)
class Swapped(Event):
    deceiver: int


@dataclass(frozen=True)
class Won(Event):
    seat: int
