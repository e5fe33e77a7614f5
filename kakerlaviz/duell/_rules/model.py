"""Duell's rule sets, positions, moves and events, as frozen values."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.protocol import Event, Move

ROWS = ("A", "B", "C", "D")
MIDDLE = (0, 0, 0, 0)
MAX_REACH = 8


@dataclass(frozen=True)
class DuellRules:
    reach: int = 4
    players: ClassVar[int] = 2
    _green_steps: ClassVar[int] = 1  # of a cockroach that is not the queen

    def __post_init__(self) -> None:
        object.__setattr__(self, "reach", whole_number("reach", self.reach, 1, MAX_REACH))


@dataclass(frozen=True)
class Basic(DuellRules):
    """Kakerlaken Duell. Each player's final square is `reach` steps from the middle."""


@dataclass(frozen=True)
class Queen(DuellRules):
    """The Real Cockroach Duel: all of Basic, and the deceiver crowns a queen each turn."""

    def _without_crown(self) -> DuellRules:
        """The game that its lesson starts with."""
        return Basic(self.reach)


class Tiles(NamedTuple):
    """How the tiles of a finished turn lie. `red` is None unless it was turned."""

    guesser: int
    greens: tuple[str, ...]
    red: str | None
    queen: str | None


@dataclass(frozen=True)
class State:
    """A position. `roaches` counts steps toward seat 1; `red` is None where it is not known."""

    rules: DuellRules
    roaches: tuple[int, ...] = MIDDLE
    deceiver: int = 0
    laid: bool = False
    red: str | None = field(default=None, repr=False)
    queen: str | None = None
    greens: tuple[str, ...] = ()
    winners: tuple[int, ...] = ()
    _last_tiles: Tiles | None = field(default=None, repr=False, compare=False)

    @property
    def guesser(self) -> int:
        return 1 - self.deceiver

    @property
    def face_down(self) -> tuple[str, ...]:
        return tuple(row for row in ROWS if row not in self.greens) if self.laid else ()

    def toward(self, seat: int) -> tuple[int, ...]:
        """The four cockroaches' steps toward `seat`."""
        if seat not in (0, 1):
            raise ValueError(f"seat must be 0 or 1, not {quoted(seat)}.")
        return self.roaches if seat else tuple(-steps for steps in self.roaches)


@dataclass(frozen=True, repr=False)
class Hide(Move):
    red: str
    crown: str | None = None

    def __str__(self) -> str:
        return " ".join(self._picks)

    @property
    def _picks(self) -> tuple[str, ...]:
        return (f"hide {self.red}", *([f"crown {self.crown}"] if self.crown else []))

    @property
    def _public_notation(self) -> str:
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
class Swapped(Event):
    deceiver: int


@dataclass(frozen=True)
class Won(Event):
    seat: int
