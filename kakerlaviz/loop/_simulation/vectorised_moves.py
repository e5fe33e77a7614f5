"""The legal moves of many games at once, from tables that the engine fills in.

Spaces are numbered as in `Track.spaces`, and games run along the last axis of every array.
A path is a choice of colour at the start and another at the loop, so along it nothing forks.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz.loop._rules import engine, movement
from kakerlaviz.loop._rules.model import Caught, Roll, Rules
from kakerlaviz.loop._rules.track import COLOURS, GOAL, LOOP, START

Small = NDArray[np.uint8]
Mask = NDArray[np.bool_]


class Options(NamedTuple):
    """All (options, games). An option is a beetle and a path. Each legal move is marked once."""

    starts: Small
    ends: Small
    legal: Mask


class MoveTables:
    def __init__(self, rules: Rules) -> None:
        self.track = track = rules.board.track
        self.start, self.goal = track.index[START], track.index[GOAL]
        self.claimed = len(track.spaces)
        """Where a claimed beetle is kept: past the goal, so that it sorts last."""
        self.faces = _equally_likely(engine.opening_dice(rules)[0])
        self.roach = np.array([roll.roach for roll in self.faces])

        paths = list(product(range(len(COLOURS)), repeat=2))
        self._onward = np.array([self._next_spaces(*path) for path in paths], np.uint8)
        """(paths, spaces): the next space."""
        walked = [np.tile(np.arange(self.claimed + 1, dtype=np.uint8), (len(paths), 1))]
        while len(walked) <= max(roll.total for roll in self.faces):
            walked.append(np.take_along_axis(self._onward, walked[-1], axis=1))
        self._landings = np.hstack([walked[roll.total] for roll in self.faces])
        """(paths, faces * spaces): where the counting ends."""

        # Beetles are kept in order, so only the first needs the paths that differ at the start.
        self._widths = [len(paths), *[len(COLOURS)] * (rules.beetles_each - 1)]
        self.beetle = np.repeat(np.arange(rules.beetles_each), self._widths)
        """(options,): which of the mover's beetles it moves."""
        self._path = np.concatenate([np.arange(width) for width in self._widths])

        attacks = [[self._attack(rules, at, side) for at in track.spaces] for side in COLOURS]
        self.after_coin, self.caught = np.moveaxis(
            np.array([[*side, (self.claimed, 0)] for side in attacks], np.uint8), -1, 0
        )
        """(colours, spaces): where a beetle is after the coin, and whether it was caught."""

    def options(self, yard: Small, racer: int, faces: NDArray[np.intp]) -> Options:
        """`yard` is (racers, beetles, games). `faces` (games,) says what the dice show."""
        mine, games = yard[racer], yard.shape[-1]
        row = faces * (self.claimed + 1)
        ends = np.concatenate(
            [
                self._landings[:width].take(row + spaces, axis=1)
                for width, spaces in zip(self._widths, mine, strict=True)
            ]
        )
        movable = mine < self.goal
        movable[1:] &= mine[1:] != self.start
        legal = movable[self.beetle]

        everyone = yard.reshape(-1, games)
        taken = everyone * (everyone < self.goal)  # else 0, the start, where no move ends
        blocked = np.zeros_like(legal)
        for spaces in taken:
            blocked |= ends == spaces
        bumped, flat = np.flatnonzero(blocked & legal), ends.reshape(-1)
        option = bumped // games
        game, path = bumped - option * games, self._path.take(option) * (self.claimed + 1)
        while len(bumped):
            flat[bumped] = further = self._onward.take(path + flat.take(bumped))
            again = np.flatnonzero((taken.take(game, axis=1) == further).any(axis=0))
            bumped, game, path = bumped.take(again), game.take(again), path.take(again)

        for index, earlier in enumerate(self._path):
            for twin in range(index - earlier, index):
                legal[index] &= ends[index] != ends[twin]
        return Options(mine[self.beetle], ends, legal)

    def _next_spaces(self, at_start: int, at_loop: int) -> list[int]:
        track, forks = self.track, {START: at_start, LOOP: at_loop}
        ahead = ((track.ahead[at] or (at,))[forks.get(at, 0)] for at in track.spaces)
        return [*(track.index[space] for space in ahead), self.claimed]

    def _attack(self, rules: Rules, space: str, colour: str) -> tuple[int, int]:
        alone = engine.start(rules).changed(beetles=((space,),))
        (left,), events = movement.attack(alone, 0, colour, engine.rulebook(rules)[0])
        caught = sum(isinstance(event, Caught) for event in events)
        return self.track.index[left[0]] if left else self.claimed, caught


def _equally_likely(chances: Mapping[Roll, Fraction]) -> list[Roll]:
    sides = lcm(*(chance.denominator for chance in chances.values()))
    return [roll for roll, chance in chances.items() for _ in range(int(chance * sides))]


move_tables = lru_cache(maxsize=16)(MoveTables)
