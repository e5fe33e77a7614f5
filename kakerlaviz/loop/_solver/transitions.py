"""One player's positions and moves as NumPy tables, built from the engine's own functions.

A placement is where the player's beetles stand. Spaces are numbered as in `Track.spaces`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz.loop._rules import movement
from kakerlaviz.loop._rules.track import COLOURS, GOAL, START, Track

Numbers = NDArray[np.intp]


class Layer(NamedTuple):
    """Placements that cannot reach each other, so that all can be valued at once."""

    rows: slice
    options: NDArray[np.int32]
    """(options, placements, totals): the placement after the move. Padded with repeats."""


class Placements:
    """Every placement, numbered so that a move always leads to a lower number. 0 is all home."""

    def __init__(self, track: Track, beetles: int) -> None:
        self._track, self._beetles, self._goal = track, beetles, track.index[GOAL]
        rows = np.array(list(combinations_with_replacement(range(len(track.spaces)), beetles)))
        shared = (rows[:, 1:] == rows[:, :-1]) & self._on_a_path(rows[:, 1:])
        rows = rows[~shared.any(axis=1)]
        to_go = track.depth[GOAL] - np.array([track.depth[space] for space in track.spaces])
        out, distance = (rows != self._goal).sum(axis=1), to_go[rows].sum(axis=1)
        order = np.lexsort((distance, out))
        self.rows, self._out, self._distance = rows[order], out[order], distance[order]
        self._numbers = np.zeros((len(track.spaces),) * beetles, dtype=np.int32)
        for columns in permutations(self.rows.T):
            self._numbers[columns] = np.arange(len(rows))

    def number(self, spaces: Iterable[str]) -> int:
        return int(self._numbers[tuple(self._track.index[space] for space in spaces)])

    def after_the_coin(self) -> NDArray[np.int32]:
        """(colours, placements): the placement once the caught beetles are back."""
        track = self._track
        back = np.array(
            [
                [track.index[movement.sent_back(track, (at,), side)[0]] for at in track.spaces]
                for side in COLOURS
            ]
        )
        return np.array([self._numbers[tuple(side[self.rows].T)] for side in back])

    def layers(self, out: int, totals: Sequence[int]) -> list[Layer]:
        """The placements with `out` beetles not yet home, nearest the goal first."""
        (numbers,) = np.nonzero(self._out == out)
        landings, onward = self._landings(totals), self._onward()
        layers = []
        for same in np.split(numbers, np.flatnonzero(np.diff(self._distance[numbers])) + 1):
            rows = slice(same[0], same[-1] + 1)
            layers.append(Layer(rows, self._options(self.rows[rows], out, landings, onward)))
        return layers

    def _on_a_path(self, spaces: Numbers) -> NDArray[np.bool_]:
        return np.asarray((spaces != self._track.index[START]) & (spaces != self._goal))

    def _landings(self, totals: Sequence[int]) -> Numbers:
        """(spaces, totals, choices of path): where the counting ends."""
        track = self._track
        ends = [
            [[*map(track.index.get, movement.routes(track, space, total, ()))] for total in totals]
            for space in track.spaces
        ]
        width = max(len(each) for row in ends for each in row)
        return np.array([[(each * width)[:width] for each in row] for row in ends])

    def _onward(self) -> Numbers:
        """(occupied spaces, the third beetle's spaces, choices of path): the resting place."""
        track = self._track

        def rests(space: str, other: str) -> list[int]:
            routes = movement.settle(track, (space,), movement.occupied(((space, other),)))
            ends = [track.index[route[-1]] for route in routes]
            return [ends[0], ends[-1]]  # only the loop forks, so there are at most two

        return np.array([[rests(space, other) for other in track.spaces] for space in track.spaces])

    def _options(
        self, rows: Numbers, out: int, landings: Numbers, onward: Numbers
    ) -> NDArray[np.int32]:
        found = []
        for mover in range(out):
            others = [rows[:, each, None, None] for each in range(self._beetles) if each != mover]
            landing = landings[rows[:, mover]]
            rest = np.stack([landing, landing])
            for blocker, third in zip(others, reversed(others), strict=True):
                blocked = landing == blocker
                beyond = np.broadcast_to(third, landing.shape)[blocked]
                rest[:, blocked] = onward[landing[blocked], beyond].T
            found += list(self._numbers[(rest, *others)])
        options = np.sort(np.concatenate(found, axis=-1))
        # Most options are repeats. Overwrite those with the last one, and cut off the tail.
        repeat = np.diff(options, prepend=-1) == 0
        options = np.sort(np.where(repeat, options[..., -1:], options))
        width = (~repeat).sum(axis=-1).max()
        return np.ascontiguousarray(np.moveaxis(options[..., :width], -1, 0))
