"""The protocol that a rule set follows.

Chance is a move like any other, and several seats may have a turn at once, so real-time games
need nothing extra here: time only decides the order in which moves arrive.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from kakerlaviz._core.language import N_, _
from kakerlaviz._core.work import Work

Source = Literal["printed", "reported", "assumed", "yours", "house"]

SOURCES: Mapping[Source, str] = {
    "printed": N_("in the rule summaries that this project was given"),
    "reported": N_("settled by published reviews"),
    "assumed": N_("our own choice, since no source settles it"),
    "yours": N_("as you set it, in place of our default"),
    "house": N_("ours, for asking “what if?”. It is not in the box"),
}


@dataclass(frozen=True)
class Rule:
    """One rule of a game, and where it comes from. Screens translate `title` and `text`."""

    title: str
    source: Source
    text: str = field(repr=False)

    def __str__(self) -> str:
        return f"{_(self.title)} ({_(self.source)}): {_(self.text)}"


class IllegalMove(ValueError):
    """A move that cannot be read, or that `rule` forbids."""

    def __init__(self, reason: str, rule: Rule | None = None) -> None:
        super().__init__(
            _("{reason} Rule: {rule}").format(reason=reason, rule=rule) if rule else reason
        )
        self.reason = reason
        self.rule = rule


@dataclass(frozen=True)
class Event:
    """Something that happened in plain sight, and the rule that caused it. Never a secret."""

    rule: Rule


class Move:
    """A move. `str(move)` is its notation."""

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def picks(self) -> tuple[str, ...]:
        """The clicks that make it up, in any order. All results of one die share one pick."""
        return (str(self),)

    @property
    def public_notation(self) -> str:
        """Its notation for those who did not make it."""
        return str(self)


def is_secret(move: Move) -> bool:
    return move.public_notation != str(move)


class Turn(NamedTuple):
    """What one seat can do now: choose one of `moves`, or leave it to `chances` if it has any."""

    seat: int
    moves: tuple[Move, ...]
    chances: tuple[Fraction, ...] = ()


class Rules(Protocol):
    """A rule set: a frozen dataclass of parameters."""

    @property
    def players(self) -> int: ...


class Engine(Protocol):
    """A game's rules, as a module of pure functions.

    A state is a frozen position with `rules` and `winners`. A view is one with its secrets blanked.
    """

    def start(self, rules: Any, /) -> Any: ...

    def rulebook(self, rules: Any, /) -> tuple[Rule, ...]: ...

    def parse(self, text: str, /) -> Move:
        """Read notation, or raise IllegalMove."""

    def turns(self, state: Any, /) -> tuple[Turn, ...]:
        """At most one turn a seat, and none when the game is over. The same for every view."""

    def apply(self, state: Any, move: Any, /) -> tuple[Any, tuple[Event, ...]]:
        """The next state and what happened, or raise IllegalMove."""

    def view(self, state: Any, seat: int | None, /) -> Any:
        """`state` as `seat` may see it. None is a spectator."""


class Words(Protocol):
    """A game's sentences, as a module. All of them are plain text."""

    OVERLAY: str
    """The caption of the switch that shows chances on the board, still to be translated, or ""."""

    def prompt(self, view: Any, turn: Turn, names: Sequence[str], chosen: frozenset[str], /) -> str:
        """What the person whose turn it is should do now."""

    def waiting(self, view: Any, turn: Turn, names: Sequence[str], /) -> str:
        """What the bot whose turn it is is doing."""

    def label(self, view: Any, pick: str, /) -> str:
        """The caption of a pick's button."""

    def listed(self, notation: str, /) -> str:
        """A move in the list of moves. In English that is its notation."""

    def caption(self, events: Sequence[Event], names: Sequence[str], /) -> str:
        """What one move did, and why."""

    def position(self, view: Any, names: Sequence[str], /) -> str: ...

    def ending(self, view: Any, names: Sequence[str], /) -> str: ...

    def overlay(self, view: Any, /) -> str:
        """What the picture's overlay of chances shows now, and whether that is exact."""


class Bot:
    """A computer player. The built-in ones keep no state, so Undo undoes their memory too."""

    name: ClassVar[str]
    about: ClassVar[str]

    def chances(self, view: Any, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        """How likely it is to make each move, given its seat's view and the events so far."""
        raise NotImplementedError

    def ready(self, rules: Any) -> bool:
        """False while its first move would be slow, or if it refuses the rules."""
        return not self.refusal(rules)

    def prepare(self, rules: Any) -> Work[None]:
        """Do the slow work that its moves need. It raises `refusal` as a ValueError."""
        if refusal := self.refusal(rules):
            raise ValueError(refusal)
        yield from ()

    def refusal(self, rules: Any) -> str:
        """Why it cannot play by these rules, in the screen's words, or "" if it can."""
        return ""

    def observations(self, past: Sequence[Event], seat: int, name: str) -> list[str]:
        """What it has noticed about `seat`. All but the first line waits for the game's end."""
        return []

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def __eq__(self, other: object) -> bool:
        # Only a bot with no attributes of its own is fully described by its class.
        return self is other or (
            type(other) is type(self) and self.__getstate__() is None is other.__getstate__()
        )

    def __hash__(self) -> int:
        return hash(type(self))


def evenly(moves: Sequence[Move]) -> dict[Move, float]:
    return dict.fromkeys(moves, 1 / len(moves))


def mover(engine: Engine, state: Any, move: Move) -> int:
    """The seat that makes the legal `move`, or that rolls the die for it."""
    return next(turn.seat for turn in engine.turns(state) if move in turn.moves)


def holds_secret(engine: Engine, state: Any) -> bool:
    return bool(engine.view(state, None) != state)
