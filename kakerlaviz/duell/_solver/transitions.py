"""Every way a turn can go, from any position, as arrays built from the engine's own play.

A turn's ending is settled by the set of greens turned and the red that stopped them: 32 endings
with the box's tiles. The engine plays each ending once, and its steps then serve everywhere.
Positions are steps toward the guesser. Rows, hides and orders are numbered as the rules list them.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import permutations
from math import fsum
from typing import NamedTuple

import numpy as np

from kakerlaviz.duell._odds import play_turn
from kakerlaviz.duell._rules.model import (
    LETTERS,
    MAX_REACH,
    Basic,
    DuellRules,
    State,
)
from kakerlaviz.theory._payoffs import Floats, Ints

GUESSER_WON, DECEIVER_WON = -2, -1  # in place of a next position's number


class Policy(NamedTuple):
    """How a player without memory plays."""

    hides: Floats  # (positions, crowns, hides): each position's chances sum to 1
    orders: Floats  # (positions, the opponent's crowns, orders): each crown's sum to 1


class Endings:
    """A turn ends in a given way exactly if its order leads there and its hide fits."""

    def __init__(self, rules: DuellRules) -> None:
        def ending(order: str, red: str) -> tuple[str, str]:
            stop = min(map(order.index, red))
            return "".join(sorted(order[:stop])), order[stop]

        named = [[ending(order, red) for red in rules.hides] for order in rules.orders]
        self.names = sorted({name for line in named for name in line})
        """The greens, and the red after them. If those are all the greens, it is not turned."""
        numbers = {name: number for number, name in enumerate(self.names)}
        self.of = np.array([[numbers[name] for name in line] for line in named])
        """(orders, hides): the number of the ending."""
        self.leads_to = np.zeros((len(rules.orders), len(self.names)))
        """(orders, endings): 1 if some hide makes the order end that way."""
        self.fits = np.zeros((len(rules.hides), len(self.names)))
        """(hides, endings): 1 if some order makes the hide end that way."""
        np.put_along_axis(self.leads_to, self.of, 1, axis=1)
        np.put_along_axis(self.fits, self.of.T, 1, axis=1)
        self.order_rows = _row_numbers(order[: rules.green_tiles] for order in rules.orders)
        self.hide_rows = _row_numbers(rules.hides)
        self._rows = rules.rows

    def chances(self, hides: Floats, orders: Floats) -> Floats:
        """(..., endings), from hides (..., hides) and orders (..., orders)."""
        return times(orders, self.leads_to) * times(hides, self.fits)

    def renamed(self, rows: Ints) -> tuple[Ints, Ints]:
        """For each renaming of the rows, the hide that each hide becomes, and so for orders."""
        codes, hides, orders = self._renamings
        number = codes.searchsorted(self._code(rows))
        return hides[number], orders[number]

    @cached_property
    def _renamings(self) -> tuple[Ints, Ints, Ints]:
        rows = np.array([*permutations(range(self._rows))])
        hides, orders = np.sort(rows[:, self.hide_rows]), rows[:, self.order_rows]
        return (
            self._code(rows),
            self._code(self.hide_rows).searchsorted(self._code(hides)),
            self._code(self.order_rows).searchsorted(self._code(orders)),
        )

    def _code(self, rows: Ints) -> Ints:
        """Numbers that rise in alphabetical order."""
        return np.asarray(rows @ self._rows ** np.arange(rows.shape[-1])[::-1])


def _row_numbers(choices: Iterable[str]) -> Ints:
    return np.array([[LETTERS.index(row) for row in choice] for choice in choices])


def times(stack: Floats, matrix: Floats) -> Floats:
    """`stack @ matrix` as one product, which is far quicker than many small ones."""
    return (stack.reshape(-1, len(matrix)) @ matrix).reshape(*stack.shape[:-1], -1)


def endings(rules: DuellRules) -> Endings:
    return _endings(rules.rows, rules.reds)


@cache
def _endings(rows: int, reds: int) -> Endings:
    return Endings(Basic(rows=rows, reds=reds))


def turn_steps(rules: DuellRules, queen: str | None) -> Ints:
    """(endings, rows): the steps on a board so long that nobody wins."""
    return _steps(replace(rules, reach=MAX_REACH), queen)


@lru_cache(maxsize=256)
def _steps(rules: DuellRules, queen: str | None) -> Ints:
    table = endings(rules)
    plays = zip(table.names, table.fits.argmax(axis=0).tolist(), strict=True)
    return np.array(
        [
            play_turn(rules, rules.middle, rules.hides[hide], queen, greens + red).steps
            for (greens, red), hide in plays
        ]
    )


@lru_cache(maxsize=256)
def green_steps(rules: DuellRules, queen: str | None) -> dict[str, int]:
    """How far a green tile moves each row's cockroach."""
    return dict(zip(rules.letters, turn_steps(rules, queen).max(axis=0).tolist(), strict=True))


def turn_start(view: State) -> tuple[int, ...]:
    """The position before this turn's greens were turned."""
    queen = view.queen or view.rules.crowns[0]  # before the crowning no green is up
    moved, now = green_steps(view.rules, queen), view.toward(view.guesser)
    steps = zip(moved, now, strict=True)
    return tuple(at - moved[row] if row in view.greens else at for row, at in steps)


def next_flips(orders: Iterable[tuple[str, float]], greens: str) -> dict[str, float]:
    """The weight that a mix of orders gives each next flip. Rows with none are left out.

    A position does not record which green came first, and no ending depends on it.
    """
    shares: dict[str, list[float]] = {}
    for order, chance in orders:
        if chance and set(order[: len(greens)]) == set(greens):
            shares.setdefault(order[len(greens)], []).append(chance)
    return {row: fsum(parts) for row, parts in shares.items()}  # so that equals stay equal


def payoffs(values: Floats, following: Ints) -> Floats:
    """For each entry of `following`, the guesser's chance. `values` are the next guesser's."""
    return np.append(1 - values, (1.0, 0.0)).take(following)
