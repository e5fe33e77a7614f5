"""One solved position: both optimal mixes, advice flip by flip, and the cost of other mixes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Literal

import numpy as np

from kakerlaviz._core.checks import as_list, quoted
from kakerlaviz._core.formatting import Chances, shown
from kakerlaviz.duell._rules.arguments import ORDERS, read_row, read_weights
from kakerlaviz.duell._rules.model import ROWS
from kakerlaviz.duell._solver import text
from kakerlaviz.duell._solver.grid import Grid, for_rows
from kakerlaviz.duell._solver.transitions import next_flips
from kakerlaviz.theory._payoffs import Floats
from kakerlaviz.theory._simplex_batch import solve_batch

DIGITS = 12  # kept in every value
TIE = 1e-11  # winning chances this close count as equal

Weights = Mapping[str, float | Fraction]


@dataclass(frozen=True, repr=False)
class Punishment:
    """The best reply to a mix used for this turn, with perfect play by both afterwards."""

    reply: str
    """The first of `replies`."""
    replies: tuple[str, ...]
    """Every best flip order, or every best row for the red."""
    value: float
    """The guesser's chance to win the game after that reply."""
    cost: float
    """The winning chance that the mix gives up: 0 if it is optimal."""

    def __repr__(self) -> str:
        return text.punishment(self.reply, self.value, self.cost)


@dataclass(frozen=True, repr=False)
class Position:
    """Optimal play for one turn, given `crown`. Every value is the guesser's chance to win."""

    roaches: tuple[int, ...]
    value: float
    low: float
    high: float
    """The true value is proven to lie between `low` and `high`, at most 1e-9 apart."""
    crown: str | None
    crowns: Mapping[str, float]
    """The value under each crown. It is empty in the basic game."""
    hide: Mapping[str, float]
    orders: Mapping[str, float]
    matrix: Grid[float]
    """By flip order and the red's row."""

    def __repr__(self) -> str:
        crown = f"crown={self.crown!r}, " if self.crown else ""
        return (
            f"Position({self.roaches}, value={shown(self.value, 6)} (rounded; proven to 1e-9),\n"
            f"         {crown}hide={self.hide},\n"
            f"         first_flip={self.first_flip})"
        )

    @property
    def first_flip(self) -> Mapping[str, float]:
        return self.advice()

    def belief(self, greens: Iterable[str] = "") -> Mapping[str, float]:
        """Where an optimal deceiver's red is, once these rows have shown green.

        If such a deceiver never leaves it among the other rows, they count alike.
        """
        turned = _read_greens(greens, most=3)
        weights = {row: chance for row, chance in self.hide.items() if row not in turned}
        return _by_row(weights if any(weights.values()) else dict.fromkeys(weights, 1.0))

    def flip_values(self, greens: Iterable[str] = "") -> Mapping[str, float]:
        """The guesser's chance after choosing each next flip, given `belief(greens)`."""
        turned = _read_greens(greens)
        means = (np.array(self.matrix.cells) @ list(self.belief(turned).values())).round(DIGITS)
        rows = [row for row in ROWS if row not in turned]
        return Chances({row: float(means[_starting(turned + row)].max()) for row in rows})

    def advice(self, greens: Iterable[str] = "") -> Mapping[str, float]:
        """The chance of flipping each row next, after these greens, in any order.

        After flips that optimal play never makes, it is the best flips against `belief(greens)`.
        """
        turned = _read_greens(greens)
        if weights := next_flips(self.orders.values(), turned):
            return _by_row(weights)
        values = self.flip_values(turned)
        return _by_row({row: 1 for row in values if values[row] >= max(values.values()) - TIE})

    def punish_hide(self, mix: Weights) -> Punishment:
        """The flip order that beats a deceiver who hides with these weights by row."""
        means = np.array(self.matrix.cells) @ _read_mix(mix, "row")
        return self._punishment(ORDERS, means, float(means.max()))

    def punish_orders(self, mix: Weights) -> Punishment:
        """The hiding place that beats a guesser who flips with these weights by order."""
        means = _read_mix(mix, "order") @ np.array(self.matrix.cells)
        return self._punishment(ROWS, means, float(means.min()))

    def punish_first_flip(self, mix: Weights) -> Punishment:
        """The same for weights on the first flip alone, with the later flips as good as can be."""
        weighted = np.array(self.matrix.cells) * _read_mix(mix, "row")[_FIRST_ROW, None]
        # A way to go on is one order for each first flip, and the guesser may mix those.
        ways = weighted[list(product(*map(_starting, ROWS)))].sum(axis=1)
        means = solve_batch(ways[None]).rows[0] @ ways
        return self._punishment(ROWS, means, float(means.min()))

    def _punishment(self, names: tuple[str, ...], means: Floats, best: float) -> Punishment:
        replies = tuple(
            name for name, mean in zip(names, means, strict=True) if abs(mean - best) <= TIE
        )
        return Punishment(replies[0], replies, round(best, DIGITS), loss(abs(best - self.value)))


_FIRST_ROW = np.array([ROWS.index(order[0]) for order in ORDERS])


def loss(amount: float) -> float:
    """`amount`, unless it is only rounding."""
    return round(amount, DIGITS) if amount > 2 * TIE else 0.0


def _starting(flips: str) -> list[int]:
    return [index for index, order in enumerate(ORDERS) if order.startswith(flips)]


def _by_row(weights: Mapping[str, float]) -> Chances[str, float]:
    total = sum(weights.values())
    return for_rows(weights.get(row, 0) / total for row in ROWS)


def _read_greens(greens: object, most: int = 2) -> str:
    given = re.sub(r"[\W_]", "", greens) if isinstance(greens, str) else as_list(greens, sets=True)
    if given is not None:
        rows = "".join(read_row("Each of greens", row) for row in given)
        if len(set(rows)) == len(rows) <= most:
            return rows
    raise ValueError(
        f"greens must be at most {most} different rows, as in 'CA', not {quoted(greens)}."
    )


def _read_mix(mix: object, by: Literal["row", "order"]) -> Floats:
    return np.array(list(read_weights("mix", mix, by).values()), dtype=float)
