"""One player's positions and moves as NumPy tables, built from the engine's own functions.

A placement is where the player's beetles stand. Spaces are numbered as in `Track.spaces`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations_with_replacement, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz.loop._rules import dice, movement
from kakerlaviz.loop._rules.board import Board
from kakerlaviz.loop._rules.track import COLOURS, GOAL, START, Track

Numbers = NDArray[np.intp]


def roll_counts(board: Board) -> tuple[list[int], NDArray[np.float64]]:
    """The dice's totals, and (without a symbol or with one, totals): how many throws show that."""
    rolls = dice.both_dice(board).chance
    totals = sorted({roll.total for roll in rolls})
    counts = np.zeros((2, len(totals)))
    throws = len(board.points_die) * len(board.cockroach_die)
    for roll, chance in rolls.items():
        counts[int(roll.roach), totals.index(roll.total)] += int(chance * throws)
    return totals, counts


class Layer(NamedTuple):
    """Placements that cannot reach each other, so that all can be valued at once."""

    rows: slice
    options: NDArray[np.int32]
    """(options, placements, totals): the placement after the move. Padded with repeats."""


class Placements:
    """Every placement, numbered so that a move always leads to a lower number. 0 is all home."""

    def __init__(self, track: Track, beetles: int) -> None:
        self.track, self._beetles, self._goal = track, beetles, track.index[GOAL]
        rows = np.array(list(combinations_with_replacement(range(len(track.spaces)), beetles)))
        shared = (rows[:, 1:] == rows[:, :-1]) & self._on_a_path(rows[:, 1:])
        rows = rows[~shared.any(axis=1)]
        to_go = track.depth[GOAL] - np.array([track.depth[space] for space in track.spaces])
        out, distance = (rows != self._goal).sum(axis=1), to_go[rows].sum(axis=1)
        order = np.lexsort((distance, out))
        self.rows, self._out, self._distance = rows[order], out[order], distance[order]
        self.numbers = np.zeros((len(track.spaces),) * beetles, dtype=np.int32)
        for columns in permutations(self.rows.T):
            self.numbers[columns] = np.arange(len(rows))

    def number(self, spaces: Iterable[str]) -> int:
        return int(self.numbers[tuple(self.track.index[space] for space in spaces)])

    def after_the_coin(self) -> NDArray[np.int32]:
        """(colours, placements): the placement once the caught beetles are back."""
        track = self.track
        back = np.array(
            [
                [track.index[movement.sent_back(track, (at,), side)[0]] for at in track.spaces]
                for side in COLOURS
            ]
        )
        return np.array([self.numbers[tuple(side[self.rows].T)] for side in back])

    def mirror_images(self) -> Numbers:
        """Each placement with the colours swapped. The paths must be alike."""
        track = self.track
        pink, yellow = ([track.index[at] for at in track.paths[side]] for side in COLOURS)
        image = np.zeros(len(track.spaces), np.intp)
        image[pink + yellow] = yellow + pink
        return np.asarray(self.numbers[tuple(image[self.rows].T)], np.intp)

    def holds(self) -> NDArray[np.bool_]:
        """(spaces, placements): whether the placement keeps other beetles off the space."""
        spaces = np.arange(len(self.track.spaces))[:, None]
        return np.asarray((spaces[..., None] == self.rows).any(axis=2) & self._on_a_path(spaces))

    def pushed_on(self) -> NDArray[np.int32]:
        """(choices of path, beetles, placements): the placement after that beetle's one step."""
        landings = self._landings([1])
        after = np.array(
            [self._moves(self.rows, mover, landings) for mover in range(self._beetles)]
        )
        return np.array([after.min(axis=(2, 3)), after.max(axis=(2, 3))])

    def layers(self, out: int, totals: Sequence[int]) -> Iterator[Layer]:
        """The placements with `out` beetles not yet home, nearest the goal first."""
        (numbers,) = np.nonzero(self._out == out)
        landings = self._landings(totals)
        for same in np.split(numbers, np.flatnonzero(np.diff(self._distance[numbers])) + 1):
            rows = slice(int(same[0]), int(same[-1]) + 1)
            yield Layer(rows, self._options(self.rows[rows], out, landings))

    def _on_a_path(self, spaces: Numbers) -> NDArray[np.bool_]:
        return np.asarray((spaces != self.track.index[START]) & (spaces != self._goal))

    def _landings(self, totals: Sequence[int]) -> Numbers:
        """(spaces, totals, choices of path): where the counting ends."""
        track = self.track
        ends = [
            [[*map(track.index.get, movement.routes(track, space, total, ()))] for total in totals]
            for space in track.spaces
        ]
        width = max(len(choices) for row in ends for choices in row)
        return np.array([[(choices * width)[:width] for choices in row] for row in ends])

    @cached_property
    def _onward(self) -> Numbers:
        """(occupied spaces, the third beetle's spaces, choices of path): the resting place."""
        track = self.track

        def rests(space: str, other: str) -> list[int]:
            routes = movement.settle(track, (space,), movement.occupied(((space, other),)))
            ends = [track.index[route[-1]] for route in routes]
            return [ends[0], ends[-1]]  # only the loop forks, so there are at most two

        return np.array([[rests(space, other) for other in track.spaces] for space in track.spaces])

    def _moves(self, rows: Numbers, mover: int, landings: Numbers) -> NDArray[np.int32]:
        """(placements, totals, choices of path): the placement after one beetle's move."""
        others = [rows[:, other, None, None] for other in range(self._beetles) if other != mover]
        landing = landings[rows[:, mover]]
        rest = np.stack([landing, landing])
        for blocker, third in zip(others, reversed(others), strict=True):
            blocked = landing == blocker
            beyond = np.broadcast_to(third, landing.shape)[blocked]
            rest[:, blocked] = self._onward[landing[blocked], beyond].T
        return np.concatenate(self.numbers[(rest, *others)], axis=-1)

    def _options(self, rows: Numbers, out: int, landings: Numbers) -> NDArray[np.int32]:
        found = [self._moves(rows, mover, landings) for mover in range(out)]
        options = np.sort(np.concatenate(found, axis=-1))
        # Most options are repeats. Overwrite those with the last one, and cut off the tail.
        repeat = np.diff(options, prepend=-1) == 0
        options = np.sort(np.where(repeat, options[..., -1:], options))
        width = (~repeat).sum(axis=-1).max()
        return np.ascontiguousarray(np.moveaxis(options[..., :width], -1, 0))
