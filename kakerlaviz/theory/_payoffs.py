"""A zero-sum game as the solvers want it: the row player's payoffs, as fractions or an array."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.checks import quoted
from kakerlaviz.theory._game import Game, is_pair
from kakerlaviz.theory._numbers import is_exact, payoff_text, read_number, read_rows

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]


class Matrix(NamedTuple):
    """Payoffs as fractions. `exact` says that none of them was given as a float."""

    cells: list[list[Fraction]]
    exact: bool
    rows: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()


def read_table(payoffs: object) -> Game | list[list[Any]]:
    """A game if the cells are pairs. Single numbers stay as given, so floats keep every digit."""
    if isinstance(payoffs, Game):
        return payoffs
    rows = read_rows(payoffs)
    return Game(rows) if all(is_pair(cell) for row in rows for cell in row) else rows


def read_matrix(payoffs: object, function: str) -> Matrix:
    """`function` is the one that assumes a zero-sum game, for the error if this is none."""
    if isinstance(rows := read_table(payoffs), Game):
        return _row_payoffs(rows, function)
    cells = [
        [read_number(f"The payoff in row {i}, column {j}", cell) for j, cell in enumerate(row)]
        for i, row in enumerate(rows)
    ]
    return Matrix(cells, all(is_exact(cell) for row in rows for cell in row))


def _row_payoffs(game: Game, function: str) -> Matrix:
    """A constant sum will do: what one player gains, the other still loses."""
    if game.constant_sum is None:
        sums = {
            a + b: f"{payoff_text(a + b)} at {quoted((row, column))}"
            for row, line in zip(game.rows, game.payoffs, strict=True)
            for column, (a, b) in zip(game.columns, line, strict=True)
        }
        raise ValueError(
            f"{function} is for zero-sum games, and {game.title or 'this game'} is not zero-sum: "
            f"its payoffs add up to {sums[max(sums)]}, but to {sums[min(sums)]}. "
            "theory.equilibria and theory.best_reply work for any game."
        )
    return Matrix(game.own_payoffs(0), game.exact, game.rows, game.columns)
