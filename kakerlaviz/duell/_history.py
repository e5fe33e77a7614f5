"""The finished turns of one or more games, as everyone at the table saw them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kakerlaviz._core.game import Event
from kakerlaviz.duell._model import ROWS, Crowned, Flipped, Laid, Stepped, Swapped, Won


class SeenTurn(NamedTuple):
    deceiver: int
    roaches: tuple[int, ...]  # steps toward the guesser, before the turn
    queen: str | None
    flips: str
    red: str | None  # None if a green won the game with two or more tiles face down


def seen_turns(past: Iterable[Event]) -> Iterator[SeenTurn]:
    roaches = dict.fromkeys(ROWS, 0)
    turn = None
    for event in past:
        if isinstance(event, Laid):
            toward_guesser = -1 if event.deceiver else 1
            position = tuple(toward_guesser * steps for steps in roaches.values())
            turn, queen, flips, red = (event.deceiver, position), None, "", None
        elif isinstance(event, Stepped):
            roaches[event.row] = event.end
        elif isinstance(event, Flipped) and turn:
            flips += event.row
            red = event.row if event.red else None
        elif isinstance(event, Crowned):
            queen = event.row
        elif isinstance(event, Swapped | Won) and turn:
            if not red and len(flips) == 3:
                (red,) = set(ROWS) - set(flips)
            yield SeenTurn(*turn, queen, flips, red)
            turn = None
            if isinstance(event, Won):
                roaches = dict.fromkeys(ROWS, 0)
