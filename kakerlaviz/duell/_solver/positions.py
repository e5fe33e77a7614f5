"""The positions in which nobody has won, numbered, and where each turn leads from them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from kakerlaviz.duell._rules.model import DuellRules
from kakerlaviz.duell._solver.transitions import (
    DECEIVER_WON,
    GUESSER_WON,
    Policy,
    endings,
    turn_steps,
)
from kakerlaviz.theory._payoffs import Ints

MAX_TABLE = 12_000_000  # numbers in one bot's policy, so that the memory stays under 1 GB
_CELLS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Positions:
    """If `sorted`, those that differ only in the order of their rows count as one: a shape."""

    rules: DuellRules
    sorted: bool = False

    def __len__(self) -> int:
        squares, rows = 2 * self.rules.reach - 1, self.rules.rows
        return comb(squares + rows - 1, rows) if self.sorted else int(squares**rows)

    @property
    def fit_a_table(self) -> bool:
        widest = max(endings(self.rules).leads_to.shape)
        return len(self) * len(self.rules.crowns) * widest <= MAX_TABLE

    def slices(self) -> list[slice]:
        """Cut the positions into runs, so that work on a table needs little more memory."""
        size = _CELLS_AT_ONCE // (len(self.rules.crowns) * max(endings(self.rules).leads_to.shape))
        return [slice(first, first + size) for first in range(0, len(self), size)]

    def require_a_table(self) -> None:
        if not self.fit_a_table:
            shorter = (
                replace(self, rules=replace(self.rules, reach=n))
                for n in range(1, self.rules.reach)
            )
            reach = max(fewer.rules.reach for fewer in shorter if fewer.fit_a_table)
            raise ValueError(
                f"{self.rules} has too many positions to calculate how these bots fare. Reduce "
                f"reach to {reach}, use fewer rows, or let kv.simulate play the games."
            )

    @cached_property
    def all(self) -> Ints:
        """(positions, rows): in the order of their numbers."""
        last, rows = self.rules.reach - 1, self.rules.rows
        if self.sorted:
            return np.array([*combinations_with_replacement(range(-last, last + 1), rows)])
        return np.indices((2 * last + 1,) * rows).reshape(rows, -1).T - last

    @cached_property
    def _codes(self) -> Ints:
        return self.code(self.all)

    def code(self, positions: Ints) -> Ints:
        """Codes rise with the positions' numbers. A shape's counts the rows on each square."""
        last, rows = self.rules.reach - 1, self.rules.rows
        by_row = np.moveaxis(positions, -1, 0)
        if self.sorted:
            digits = -((rows + 1) ** np.arange(2 * last + 1, dtype=np.int64))
            return np.asarray(digits.take(last - by_row, mode="clip").sum(axis=0))
        code = np.zeros(by_row.shape[1:], np.intp)
        for steps in by_row:
            code = code * (2 * last + 1) + (steps + last)
        return code

    def number(self, positions: Ints) -> Ints:
        code = self.code(positions)
        return np.asarray(self._codes.searchsorted(code)) if self.sorted else code

    @property
    def middle(self) -> int:
        """The number of the position in which a game starts."""
        return int(self.number(np.array(self.rules.middle)))

    def successors(self, positions: Ints, queen: str | None) -> Ints:
        """(positions, endings): who won, or the next position's number, as its guesser sees it."""
        steps = turn_steps(self.rules, queen).T.astype(np.int8, order="C")
        after = positions.T.astype(np.int8, order="C")[:, :, None] + steps[:, None, :]
        following = self.number(np.moveaxis(-after, 0, -1))
        following[after.min(axis=0) <= -self.rules.reach] = DECEIVER_WON
        following[after.max(axis=0) >= self.rules.reach] = GUESSER_WON  # greens come before a red
        return following

    @cached_property
    def following(self) -> Ints:
        """(positions, crowns, endings): `successors` of every position under every crown."""
        crowns = self.rules.crowns
        following = np.empty((len(self.all), len(crowns), len(endings(self.rules).names)), np.intp)
        for index, queen in enumerate(crowns):
            following[:, index] = self.successors(self.all, queen)
        return following


def unsorted(rules: DuellRules, positions: Ints, policy: Policy, entries: Ints) -> Policy:
    """The policy in these positions, from its `entries` for the same with their rows sorted."""
    rows = positions.argsort(kind="stable").argsort()
    crowns = (rows if rules.crowns[0] else np.zeros_like(rows[:, :1]))[:, :, None]
    hides, orders = endings(rules).renamed(rows)
    entry = entries[:, None, None]
    return Policy(
        policy.hides[entry, crowns, hides[:, None]], policy.orders[entry, crowns, orders[:, None]]
    )


def shared_positions(rules: DuellRules, *, by_shape: bool) -> Positions:
    """Give the positions in which bots meet. With `by_shape`, all of them ignore the rows' order.

    Up to four rows every position is kept apart, which is quick enough.
    """
    return _latest_positions(rules, by_shape and rules.rows > 4)


_latest_positions = lru_cache(maxsize=1)(Positions)  # a tournament's pairs share its successors


def aligned(rules: DuellRules, policies: Sequence[Policy]) -> tuple[Positions, list[Policy]]:
    """Policies for one list of positions, from some for every position and some by shape."""
    shapes = Positions(rules, sorted=True)
    by_shape = all(len(policy.hides) == len(shapes) for policy in policies)
    positions = shared_positions(rules, by_shape=by_shape)
    return positions, [
        policy
        if len(policy.hides) == len(positions)
        else unsorted(rules, positions.all, policy, shapes.number(positions.all))
        for policy in policies
    ]
