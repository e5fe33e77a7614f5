"""The value of a zero-sum game, and an optimal mix for each player."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import ldexp

from kakerlaviz._core.formatting import shown
from kakerlaviz.theory._payoffs import Number, Payoffs, read_matrix, scaled, shown_all
from kakerlaviz.theory._simplex import solve_exactly
from kakerlaviz.theory._simplex_batch import solve_batch

_QUICK_IN_FRACTIONS = 400  # payoffs; past this, the long fractions that floats stand for are slow


@dataclass(frozen=True, repr=False)
class Minimax:
    """`rows` wins at least `value` on average, and `columns` concedes at most that."""

    value: Number
    rows: tuple[Number, ...]
    columns: tuple[Number, ...]

    def __repr__(self) -> str:
        kind = "exact" if isinstance(self.value, Fraction) else "rounded"
        return (
            f"Minimax(value={shown(self.value, 6)}, rows={shown_all(self.rows)}, "
            f"columns={shown_all(self.columns)}, {kind})"
        )


def solve_matrix(payoffs: Payoffs) -> Minimax:
    """Solve a zero-sum game of up to 10,000 payoffs. The row player maximises.

    Whole numbers and fractions give exact fractions. If any payoff is a float, so is the answer.
    Where several mixes are optimal, this is one of them.

    >>> solve_matrix([[2, -1], [-1, 1]])
    Minimax(value=1/5, rows=(2/5, 3/5), columns=(2/5, 3/5), exact)
    """
    cells, exact = read_matrix(payoffs)
    if exact or len(cells) * len(cells[0]) <= _QUICK_IN_FRACTIONS:
        value, rows, columns = solve_exactly(cells)
        if exact:
            return Minimax(value, tuple(rows), tuple(columns))
        return Minimax(float(value), tuple(map(float, rows)), tuple(map(float, columns)))
    game, exponent = scaled(cells)
    row_mix, column_mix, floor, ceiling = (part[0].tolist() for part in solve_batch(game[None]))
    middle = min(max((floor + ceiling) / 2, game.min()), game.max())
    return Minimax(ldexp(middle, exponent), tuple(row_mix), tuple(column_mix))
