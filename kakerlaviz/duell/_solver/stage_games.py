"""The stage games: one matrix game for each turn, up to symmetry, since all rows are alike."""

from __future__ import annotations

import numpy as np

from kakerlaviz.duell._rules.model import ROWS, DuellRules
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.transitions import DECEIVER_WON, ENDING, GUESSER_WON, ORDER_ROWS
from kakerlaviz.theory._payoffs import Floats, Ints
from kakerlaviz.theory._simplex_batch import Batch, solve_batch
from kakerlaviz.theory._trembling_hand import sharpest_mixes

_PLACE_VALUES = len(ROWS) ** np.arange(len(ROWS))[::-1]
_ORDER_CODES = ORDER_ROWS @ _PLACE_VALUES  # ascending


class Stages:
    """A shape is a position with its rows sorted. A stage is a shape and a crown.

    A stage keeps its queen, if it has one, in the first row, and sorts the others.
    """

    def __init__(self, rules: DuellRules) -> None:
        self.rules = rules
        self.crowns = transitions.crowns(rules)
        positions = transitions.all_positions(rules)
        ascending = positions[:, :-1] <= positions[:, 1:]
        is_shape = ascending.all(axis=1)
        is_stage = ascending[:, 1:].all(axis=1) if self.crowns[0] else is_shape
        self.shapes, self.layouts = positions[is_shape], positions[is_stage]
        self._shape_numbers, self._stage_numbers = is_shape.cumsum() - 1, is_stage.cumsum() - 1
        self._shapes_by_number = np.append(self.shape(positions), (GUESSER_WON, DECEIVER_WON))

        self.following = self.shapes_of(transitions.successors(rules, self.layouts, self.crowns[0]))
        """(stages, endings): the next shape, or who won."""
        self.choices = np.stack([self.stage(self.shapes, each)[0] for each in self.crowns], axis=1)
        """(shapes, crowns): the stage."""

    def shape(self, positions: Ints) -> Ints:
        return np.asarray(self._shape_numbers[transitions.number(self.rules, np.sort(positions))])

    def shapes_of(self, successors: Ints) -> Ints:
        return self._shapes_by_number[successors]

    def stage(self, positions: Ints, queen: str | None) -> tuple[Ints, Ints]:
        """Each position's stage, and the row of that stage that each of its own rows became."""
        is_queen = np.array([row == queen for row in ROWS])
        rows = np.where(is_queen, -self.rules.reach, positions).argsort(kind="stable")
        layouts = np.take_along_axis(positions, rows, axis=1)
        return self._stage_numbers[transitions.number(self.rules, layouts)], rows.argsort()

    def solve(self, values: Floats) -> Batch:
        """Solve every stage, given the next guesser's chance in each shape."""
        return solve_batch(self._games(values))

    def crowned(self, by_stage: Floats) -> Floats:
        """(shapes,): the guesser's chance once the deceiver has picked the best crown."""
        return np.asarray(by_stage[self.choices].min(axis=1))

    def mixes(self, values: Floats) -> tuple[Floats, Floats]:
        """Optimal hides (stages, rows) and orders (stages, orders) that are best to learn from.

        They punish mistakes, and give interchangeable choices equal chances: the mirror images
        of an optimal mix are optimal, and so is their average.
        """
        orders, hides = sharpest_mixes(self._games(values))
        # Rows are alike if they stand on the same square and neither is the queen.
        kinds = (self.layouts[:, :, None] == self.layouts[:, None, :]).argmax(axis=2)
        if self.crowns[0]:
            kinds[:, 1:] += 1
        # Orders are alike if they differ only in flips that are never reached, or by such rows.
        results = self.following[:, ENDING] @ (len(self.shapes) + 2) ** np.arange(len(ROWS))
        patterns = kinds[:, ORDER_ROWS] @ (len(ROWS) + 1) ** np.arange(len(ROWS))
        return _shared(hides, kinds), _shared(_shared(orders, results), patterns)

    def _games(self, values: Floats) -> Floats:
        """(stages, orders, red rows): the guesser's chance."""
        return transitions.payoffs(values, self.following)[:, ENDING]


def renamed_orders(rows: Ints) -> Ints:
    """For each renaming of the rows, the number of the order that each order becomes."""
    return np.searchsorted(_ORDER_CODES, rows[:, ORDER_ROWS] @ _PLACE_VALUES)


def _shared(mixes: Floats, kinds: Ints) -> Floats:
    """Each mix, with the chances of choices of one kind shared equally among them."""
    count, size = mixes.shape
    first = (kinds[:, :, None] == kinds[:, None, :]).argmax(axis=2)
    groups = (first + size * np.arange(count)[:, None]).ravel()
    shares: Floats = np.bincount(groups, mixes.ravel())[groups] / np.bincount(groups)[groups]
    return shares.reshape(count, size)
