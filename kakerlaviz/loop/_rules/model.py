"""Kakerlaloop's rule sets, positions, moves and events, as frozen values."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.protocol import Event, Move
from kakerlaviz.loop._rules.board import OUR_BOARD, ROACH, Board, Face
from kakerlaviz.loop._rules.track import Route

MAX_ROUNDS = 100
BEETLES = 3  # for each player, in the printed Intro
TO_CLAIM = 4  # beetles that win a Duel round for the cockroach

Yard = tuple[tuple[str, ...], ...]  # by seat, where each beetle stands


def read_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise ValueError(
            f"board must be loop.Board() or loop.Board.load('my-box.toml'), not {quoted(board)}."
        )
    return board


@dataclass(frozen=True)
class Intro:
    """The turn-by-turn game for 2 to 4 players. Fewer than three `beetles` is a house rule."""

    players: int = 2
    board: Board = OUR_BOARD
    beetles: int = field(default=BEETLES, kw_only=True, repr=False)
    tiles: ClassVar[int] = 4

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", whole_number("players", self.players, 2, 4))
        object.__setattr__(self, "beetles", whole_number("beetles", self.beetles, 1, BEETLES))
        read_board(self.board)

    @property
    def beetles_each(self) -> int:
        return self.beetles

    @property
    def beetles_to_win(self) -> int:
        return self.beetles

    def __repr__(self) -> str:
        short = f", beetles={self.beetles}" if is_short(self) else ""
        return f"{type(self).__qualname__}(players={self.players}, board={self.board!r}{short})"


@dataclass(frozen=True)
class Action:
    """The real-time game for 3 or 4 players, each of whom is the cockroach for one round."""

    players: int = 3
    board: Board = OUR_BOARD
    tiles: ClassVar[int] = 5
    beetles_each: ClassVar[int] = 3
    beetles_to_win: ClassVar[int] = 3

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", whole_number("players", self.players, 3, 4))
        read_board(self.board)

    @property
    def rounds(self) -> int:
        return self.players


@dataclass(frozen=True)
class Duel:
    """The real-time game for two: seven beetles against the cockroach."""

    rounds: int = 2
    board: Board = OUR_BOARD
    players: ClassVar[int] = 2
    tiles: ClassVar[int] = 4
    beetles_each: ClassVar[int] = 7
    beetles_to_win: ClassVar[int] = 4

    def __post_init__(self) -> None:
        object.__setattr__(self, "rounds", whole_number("rounds", self.rounds, 1, MAX_ROUNDS))
        read_board(self.board)


Rules = Intro | Action | Duel


def is_short(rules: Rules) -> bool:
    """Whether this is Intro with fewer beetles than the printed rules give."""
    return isinstance(rules, Intro) and rules.beetles < BEETLES


@dataclass(frozen=True, repr=False)
class Roll(Move):
    """The points die, and in Intro the cockroach die too."""

    points: int
    face: Face | None = None
    picks = ("roll",)

    @property
    def total(self) -> int:
        return self.points + self.face if isinstance(self.face, int) else self.points

    @property
    def roach(self) -> bool:
        return self.face == ROACH

    def __str__(self) -> str:
        return f"roll {self.points}" + ("" if self.face is None else f" {self.face}")


@dataclass(frozen=True, repr=False)
class Hunt(Move):
    roach: bool
    picks = ("hunt",)

    def __str__(self) -> str:
        return "hunt roach" if self.roach else "hunt miss"


@dataclass(frozen=True, repr=False)
class Advance(Move):
    start: str
    end: str

    def __str__(self) -> str:
        return f"move {self.start} {self.end}"


@dataclass(frozen=True, repr=False)
class Coin(Move):
    colour: str
    picks = ("coin",)

    def __str__(self) -> str:
        return f"coin {self.colour}"


LoopMove = Roll | Hunt | Advance | Coin


class Faces(NamedTuple):
    """What the dice and the coin last showed. A hunt that found no symbol shows "miss"."""

    points: int | None = None
    cockroach: int | str | None = None
    coin: str | None = None


@dataclass(frozen=True)
class State:
    """A position. `seat` is the beetle player whose turn it is, and `roll` waits to be moved."""

    rules: Rules = field(repr=False)
    beetles: Yard
    seat: int = 0
    face_up: int = 0
    roll: Roll | None = None
    cockroach: int | None = None
    round: int = 1
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    faces: Faces = field(default=Faces(), repr=False, compare=False)

    @property
    def stopped(self) -> bool:
        """Whether the last tile or chip is up, so that nothing happens until the coin falls."""
        return self.face_up == self.rules.tiles

    @property
    def claimed(self) -> int:
        """In Duel, the beetles that the cockroach has taken this round."""
        if not isinstance(self.rules, Duel):
            return 0
        return self.rules.beetles_each - len(self.beetles[self.seat])

    def changed(self, **changes: object) -> State:
        """Do what dataclasses.replace does at a tenth of the cost, which simulations notice."""
        state = object.__new__(State)
        state.__dict__.update(self.__dict__, **changes)
        return state


Outcome = tuple[State, tuple[Event, ...]]


@dataclass(frozen=True)
class Rolled(Event):
    seat: int
    roll: Roll


@dataclass(frozen=True)
class Hunted(Event):
    seat: int
    roach: bool


@dataclass(frozen=True)
class Moved(Event):
    """Counting ended on `route[counted]`. Any spaces after that one are extra."""

    seat: int
    route: Route
    counted: int


@dataclass(frozen=True)
class Forked(Event):
    """The beetle that moved left the loop along this colour."""

    colour: str


@dataclass(frozen=True)
class Bumped(Event):
    """The beetle that moved could not stop on these occupied spaces."""

    spaces: tuple[str, ...]


@dataclass(frozen=True)
class Arrived(Event):
    """The beetle that moved is in the goal, with `spare` points of the roll unused."""

    seat: int
    spare: int


@dataclass(frozen=True)
class Turned(Event):
    """A tile or chip was turned, which makes `face_up` of `out_of`."""

    face_up: int
    out_of: int


@dataclass(frozen=True)
class Stopped(Event):
    """The cockroach comes, and `seat` must toss the coin."""

    seat: int


@dataclass(frozen=True)
class Voided(Event):
    seat: int
    points: int


@dataclass(frozen=True)
class Tossed(Event):
    seat: int
    colour: str


@dataclass(frozen=True)
class Caught(Event):
    """A beetle goes back to the start, or leaves the board if it is `claimed`."""

    seat: int
    space: str
    claimed: bool


@dataclass(frozen=True)
class Spared(Event):
    """A beetle on the losing path stood on blue."""

    seat: int
    space: str


@dataclass(frozen=True)
class Scored(Event):
    seat: int
    points: int


@dataclass(frozen=True)
class RoundEnded(Event):
    """`seat` ended the round, with the yard standing like this."""

    seat: int
    round: int
    cockroach: int
    beetles: Yard


@dataclass(frozen=True)
class RoundBegan(Event):
    round: int
    cockroach: int


@dataclass(frozen=True)
class Won(Event):
    seats: tuple[int, ...]
