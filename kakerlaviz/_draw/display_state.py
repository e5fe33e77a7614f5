"""What a game's picture is told besides the view: who is looking, and what is still moving.

A picture always shows the newest view. An event that is still in motion holds its piece back.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol, TypeVar

from kakerlaviz._core.protocol import Event
from kakerlaviz._draw.scene import Scene

E = TypeVar("E", bound=Event)


class Cue(NamedTuple):
    """When an event is shown, in seconds after its move. An experiment's cue has no event."""

    event: Any
    start: float
    seconds: float


class Motion(NamedTuple):
    """An event not yet fully shown. `progress` is 0 until it starts, and stays below 1."""

    event: Event
    progress: float


class DisplayState(NamedTuple):
    names: Sequence[str]
    offered: frozenset[str] = frozenset()
    """The picks that a person at this screen can make now. Only these get targets."""
    chosen: frozenset[str] = frozenset()
    """The picks of a half-made move, as far as this screen may show them."""
    overlay: bool = False
    marks: Mapping[str, str] = MappingProxyType({})
    """A short label to pin on a pick, such as a hint's percentage."""
    motions: tuple[Motion, ...] = ()
    rolls_ahead: int | None = None
    """How far an overlay of dice odds looks, where that is not the game's usual."""

    def moving(self, kind: type[E]) -> list[tuple[E, float]]:
        """The events of one kind that are in motion, oldest first, with their progress."""
        return [(event, at) for event, at in self.motions if isinstance(event, kind)]

    def progress(self, kind: type[Event]) -> float:
        """How far the newest event of one kind has come, or 1 if none is in motion."""
        return min((at for _event, at in self.moving(kind)), default=1)


class Picture(Protocol):
    """A game's drawing, as a module."""

    def draw(self, view: Any, display: DisplayState, /) -> Scene: ...

    def cues(self, events: Sequence[Event], /) -> Sequence[Cue]:
        """The timing of one move's events. Something must begin to move at once."""


def ease(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share
