"""Moves as numbers and views as vectors, which is how OpenSpiel and PettingZoo want them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.protocol import IllegalMove, Move, Rules, Turn
from kakerlaviz._play import catalog
from kakerlaviz.duell._rules import model as duell
from kakerlaviz.loop._rules import dice
from kakerlaviz.loop._rules import model as loop

MAX_MOVES = 2000


class Numbering:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.engine = rules, catalog.game_of(rules).engine
        self.moves: list[Move]
        self.chances: list[Move] = []
        if isinstance(rules, loop.Intro):
            track = rules.board.track
            self.moves = [
                loop.Advance(start, end)
                for start in track.spaces
                for end in track.spaces
                if track.depth[end] > track.depth[start]
            ]
            self.chances = [*dice.both_dice(rules.board).chance, *dice.COIN.chance]
        else:
            start = self.engine.start(rules)
            self.moves = [*self.turn(start).moves, *map(duell.Flip, start.rules.letters)]
        self.number = {
            move: n for kind in (self.moves, self.chances) for n, move in enumerate(kind)
        }
        self.size = len(self.observe(self.engine.start(rules), 0))

    def __reduce__(self) -> tuple[object, tuple[Rules]]:
        return Numbering, (self.rules,)  # the engine is a module, which cannot be copied

    def turn(self, state: Any) -> Turn:
        (turn,) = self.engine.turns(state)
        return turn

    def move(self, number: object, *, chance: bool = False) -> Move:
        moves = self.chances if chance else self.moves
        if isinstance(number, np.ndarray) and number.ndim == 0:
            number = number.item()
        try:
            return moves[whole_number("An action", number, 0, len(moves) - 1)]
        except ValueError as error:
            raise IllegalMove(str(error)) from None

    def observe(self, state: Any, seat: int | None) -> NDArray[np.float32]:
        """Numbers from 0 to 1, made from the view alone. docs/bots.md gives their order."""
        view = self.engine.view(state, seat)
        parts = _duell_parts(view) if isinstance(view, duell.State) else _intro_parts(view)
        own = _one_hot(seat, range(self.rules.players))
        return np.concatenate([own, *parts], dtype=np.float32)

    def returns(self, state: Any) -> list[float]:
        """The winner takes 1, and the others pay it in equal parts."""
        seats = range(self.rules.players)
        if not state.winners:
            return [0.0 for _ in seats]
        return [1.0 if seat in state.winners else -1 / (len(seats) - 1) for seat in seats]


# It is asked for at every move.
numbering: Callable[[Any], Numbering] = lru_cache(maxsize=32)(Numbering)


def _one_hot(value: object, among: Sequence[object]) -> list[float]:
    return [float(value == item) for item in among]


def _duell_parts(view: duell.State) -> Iterator[list[float]]:
    yield _one_hot(view.deceiver, range(view.rules.players))
    for steps in view.roaches:
        yield _one_hot(steps, range(-view.rules.reach, view.rules.reach + 1))
    for marked in view.face_down, view.queen or "", view.red or "":
        yield [float(row in marked) for row in view.rules.letters]


def _intro_parts(view: loop.State) -> Iterator[list[float]]:
    rules = view.rules
    yield _one_hot(view.seat, range(rules.players))
    for beetles in view.beetles:
        yield [beetles.count(space) / rules.beetles_each for space in rules.board.track.spaces]
    yield _one_hot(view.face_up, range(rules.tiles + 1))
    yield _one_hot(view.roll, list(dice.both_dice(rules.board).chance))
