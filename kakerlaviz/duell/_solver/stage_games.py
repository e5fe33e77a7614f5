"""The stage games: one matrix game for each turn, up to symmetry, since all rows are alike."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.work import Work, part
from kakerlaviz.duell._rules.model import DuellRules
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.positions import Positions
from kakerlaviz.duell._solver.solved_position import TIE
from kakerlaviz.theory._payoffs import Floats, Ints
from kakerlaviz.theory._simplex_batch import (
    Batch,
    sharpest_mixes,
    solve_batch,
    solve_near,
    worth_a_warm_start,
)

_CELLS_AT_ONCE = 100_000  # so that a step is short, and its arrays stay in the processor's cache
_LEADER = 0.7  # the logarithm of how much more a cockroach counts for each step that it is ahead


class Stages:
    """A shape is a position with its rows sorted. A stage is a shape and a crown.

    A stage keeps its queen, if it has one, in the first row, and sorts the others.
    """

    following: Ints
    """(stages, endings): the next shape, or who won."""

    def __init__(self, rules: DuellRules) -> None:
        """Number the stages. `build` also works out where each leads, which is slow."""
        self.rules, self.crowns, self.endings = rules, rules.crowns, transitions.endings(rules)
        self.shapes = Positions(rules, sorted=True)
        self.layouts = self.shapes.all
        if self.crowns[0]:
            squares = range(1 - rules.reach, rules.reach)
            others = np.array([*combinations_with_replacement(squares, rules.rows - 1)])
            queens = np.repeat(squares, len(others))
            self.layouts = np.column_stack([queens, np.tile(others, (len(squares), 1))])
        self._codes = self._code(self.layouts, self.crowns[0])  # ascending
        self.choices = np.stack(
            [self.stage(self.shapes.all, crown) for crown in self.crowns], axis=1
        )
        """(shapes, crowns): the stage."""
        self.shape_of = self.shapes.number(self.layouts)

    @classmethod
    def build(cls, rules: DuellRules) -> Work[Stages]:
        self = cls(rules)
        yield 0
        (self.following,) = yield from self._by_slices(
            lambda some: [self.shapes.successors(self.layouts[some], self.crowns[0])]
        )
        return self

    def _code(self, positions: Ints, queen: str | None) -> Ints:
        code = self.shapes.code(positions)
        if not queen:
            return code
        above_all = (self.rules.rows + 1) ** (2 * self.rules.reach - 1)
        squares = positions[:, self.crowns.index(queen)].astype(np.int64)
        return np.asarray(code + squares * above_all)

    def stage(self, positions: Ints, queen: str | None) -> Ints:
        return self._codes.searchsorted(self._code(positions, queen))

    def rows(self, positions: Ints, queen: str | None) -> Ints:
        """The row of each position's stage that each of its own rows became."""
        is_queen = [row == queen for row in self.rules.letters]
        return np.where(is_queen, -self.rules.reach, positions).argsort(kind="stable").argsort()

    def solve(self, values: Floats) -> Work[Batch]:
        """Solve every stage, given the next guesser's chance in each shape."""
        parts = yield from self._by_slices(lambda some: solve_batch(self._games(values, some)))
        return Batch(*parts)

    def improve(self, near: Batch, values: Floats, gap: float = 0, *, best: bool) -> Work[Batch]:
        """Solve every stage to within `gap`, starting from the answer for similar values.

        With `best`, a crown keeps its old mixes if they show that another crown is better.
        """
        if not (gap or (best and self.crowns[0]) or worth_a_warm_start(*self.endings.of.shape)):
            return (yield from self.solve(values))

        def measure(some: slice) -> tuple[Floats, Floats]:
            payoffs, table = transitions.payoffs(values, self.following[some]), self.endings
            by_hide = (payoffs * (near.rows[some] @ table.leads_to)) @ table.fits.T
            by_order = (payoffs * (near.columns[some] @ table.fits)) @ table.leads_to.T
            return by_hide.min(axis=1), by_order.max(axis=1)

        floor, ceiling = yield from part(self._by_slices(measure), 0, 0.1)
        batch = Batch(near.rows.copy(), near.columns.copy(), floor, ceiling)
        unsolved = ceiling - floor > gap
        if best:
            unsolved &= floor <= self.crowned(ceiling)[self.shape_of]
        left = np.flatnonzero(unsolved)
        for some in slices(len(left), self.endings.of.size):
            stages = left[some]
            games = self._games(values, stages)
            solved = solve_near(games, near.rows[stages], near.columns[stages], gap)
            for whole, piece in zip(batch, solved, strict=True):
                whole[stages] = piece
            yield 0.1 + 0.9 * some.start / len(left)
        return batch

    def _games(self, values: Floats, stages: slice | Ints) -> Floats:
        """(stages, orders, hides): the guesser's chance."""
        return transitions.payoffs(values, self.following[stages])[:, self.endings.of]

    def crowned(self, by_stage: Floats) -> Floats:
        """(shapes,): the guesser's chance once the deceiver has picked the best crown."""
        return np.asarray(by_stage[self.choices].min(axis=1))

    def chosen(self, by_stage: Floats) -> Ints:
        """(shapes,): the stage of that crown."""
        return self.choices[range(len(self.choices)), by_stage[self.choices].argmin(axis=1)]

    def mixes(self, values: Floats) -> Work[list[Floats]]:
        """Give the `even_mixes` of every stage."""

        def mixes(some: slice) -> tuple[Floats, Floats]:
            following = self.following[some]
            payoffs = transitions.payoffs(values, following)
            return even_mixes(self.rules, self.layouts[some], self.crowns[0], following, payoffs)

        return self._by_slices(mixes)

    def _by_slices(self, job: Callable[[slice], Any]) -> Work[list[NDArray[Any]]]:
        count = len(self.layouts)
        wholes: list[NDArray[Any]] = []
        for some in slices(count, self.endings.of.size):
            parts = job(some)
            wholes = wholes or [np.empty((count, *piece.shape[1:]), piece.dtype) for piece in parts]
            for whole, piece in zip(wholes, parts, strict=True):
                whole[some] = piece
            yield some.start / count
        return wholes


def slices(count: int, cells: int) -> list[slice]:
    """Cut `count` stages into short runs, for work on so many `cells` of each."""
    size = max(1, _CELLS_AT_ONCE // cells)
    return [slice(first, first + size) for first in range(0, count, size)]


def best_crowns(values: Floats) -> Floats:
    """(positions, crowns): equal chances for those that are best for the deceiver."""
    best = values <= values.min(axis=1, keepdims=True) + TIE
    return np.asarray(best / best.sum(axis=1, keepdims=True))


def policy(by_crown: Sequence[tuple[Floats, Floats, Floats]]) -> transitions.Policy:
    """Make a policy from the hides, the orders and the guesser's chances under each crown."""
    hides, orders, values = (np.stack(mixes, axis=1) for mixes in zip(*by_crown, strict=True))
    return transitions.Policy(hides * best_crowns(values)[:, :, None], orders)


def look_ahead(rules: DuellRules, positions: Ints) -> transitions.Policy:
    """Play past the solver's size: the best for this turn, given a rough value of the next."""

    def one_turn(here: Ints, queen: str | None) -> tuple[Floats, Floats, Floats]:
        after = here[:, None, :] + transitions.turn_steps(rules, queen)
        mine, theirs = (np.exp(sign * _LEADER * after).sum(axis=2) for sign in (1, -1))
        payoffs = np.where(after.min(axis=2) <= -rules.reach, 0, mine / (mine + theirs))
        payoffs = np.where(after.max(axis=2) >= rules.reach, 1, payoffs).round(9)
        hides, orders = even_mixes(rules, here, queen, (payoffs * 1e9).astype(np.int64), payoffs)
        return hides, orders, (table.chances(hides, orders) * payoffs).sum(axis=1)

    table = transitions.endings(rules)
    parts = [
        policy([one_turn(positions[some], queen) for queen in rules.crowns])
        for some in slices(len(positions), table.of.size)
    ]
    return transitions.Policy(*map(np.concatenate, zip(*parts, strict=True)))


def even_mixes(
    rules: DuellRules, positions: Ints, queen: str | None, following: Ints, payoffs: Floats
) -> tuple[Floats, Floats]:
    """Optimal hides (positions, hides) and orders (positions, orders) that are best to learn from.

    They punish mistakes, and give interchangeable choices equal chances: the mirror images
    of an optimal mix are optimal, and so is their average. The last two arguments are by ending.
    """
    table = transitions.endings(rules)
    orders, hides = sharpest_mixes(payoffs[:, table.of])
    # Rows are alike if they stand on the same square and neither is the queen.
    squares = np.where([row == queen for row in rules.letters], rules.reach, positions)
    kinds = (squares[:, :, None] == squares[:, None, :]).argmax(axis=2)
    # Orders are alike if they differ only in flips that are never reached, or by such rows.
    results = following[:, table.of] @ _HASH[: len(rules.hides)]
    patterns = kinds[:, table.order_rows] @ rules.rows ** np.arange(rules.green_tiles)
    return (
        _shared(hides, (rules.rows ** kinds[:, table.hide_rows]).sum(axis=2)),
        _shared(_shared(orders, results), patterns),
    )


# Two different lists of next shapes get one 64-bit sum less than once in 10**13 times.
_HASH = np.frombuffer(Random(0).randbytes(8 * 20), "<i8")


def _shared(mixes: Floats, kinds: Ints) -> Floats:
    """Each mix, with the chances of choices of one kind shared equally among them."""
    count, size = mixes.shape
    ranked = (kinds.argsort(axis=1) + size * np.arange(count)[:, None]).ravel()
    new = np.diff(kinds.ravel()[ranked], prepend=0) != 0
    new[::size] = True
    groups = np.empty_like(ranked)
    groups[ranked] = new.cumsum() - 1
    shares: Floats = (np.bincount(groups, mixes.ravel()) / np.bincount(groups))[groups]
    return shares.reshape(count, size)
