"""The value of a zero-sum game, an optimal mix for each player, and what another mix gives away."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from math import ldexp
from typing import Any, Literal

from kakerlaviz._core.formatting import shown
from kakerlaviz._draw.mix_chart import mix_chart
from kakerlaviz._draw.scene import Scene
from kakerlaviz._draw.svg import Drawn
from kakerlaviz.theory._game import Payoffs
from kakerlaviz.theory._numbers import Number, is_exact, read_mix, read_weights, shown_all
from kakerlaviz.theory._payoffs import Matrix, as_float, check_fit_floats, read_matrix, scaled
from kakerlaviz.theory._simplex import solve_exactly
from kakerlaviz.theory._simplex_batch import solve_batch

_QUICK_IN_FRACTIONS = 400  # payoffs; past this, the long fractions that floats stand for are slow
_ROUNDING = Fraction(1, 10**12)  # as a share of the largest payoff


@dataclass(frozen=True, repr=False)
class Minimax(Drawn):
    """`rows` wins at least `value` on average, and `columns` concedes at most that."""

    value: Number
    rows: tuple[Number, ...]
    columns: tuple[Number, ...]
    labels: tuple[tuple[str, ...], ...] = field(default=((), ()), compare=False)

    def _scene(self) -> Scene | None:
        kind = "exact" if isinstance(self.value, Fraction) else "rounded"
        rows, columns = (
            dict(zip(labels or map(str, range(len(mix))), mix, strict=True))
            for labels, mix in zip(self.labels, (self.rows, self.columns), strict=True)
        )
        headline = f"Value: {shown(self.value)} to the row player ({kind})".replace("-", "−")
        return mix_chart(
            headline, ("An optimal mix of rows", rows), ("An optimal mix of columns", columns)
        )

    def __repr__(self) -> str:
        kind = "exact" if isinstance(self.value, Fraction) else "rounded"
        return (
            f"Minimax(value={shown(self.value, 6)}, rows={shown_all(self.rows)}, "
            f"columns={shown_all(self.columns)}, {kind})"
        )


def solve_matrix(payoffs: Payoffs) -> Minimax:
    """Solve a zero-sum game of up to 10,000 payoffs. The row player maximises.

    A `Game` must be zero-sum, or have a constant sum: `value` is then the row player's share.
    Whole numbers and fractions give exact fractions. If any payoff is a float, so is the answer.
    Where several mixes are optimal, this is one of them.

    >>> solve_matrix([[2, -1], [-1, 1]])
    Minimax(value=1/5, rows=(2/5, 3/5), columns=(2/5, 3/5), exact)
    """
    matrix = read_matrix(payoffs, "solve_matrix")
    return replace(_solve(matrix), labels=(matrix.rows, matrix.columns))


def _solve(matrix: Matrix) -> Minimax:
    cells, exact = matrix.cells, matrix.exact
    if exact or len(cells) * len(cells[0]) <= _QUICK_IN_FRACTIONS:
        value, rows, columns = solve_exactly(cells)
        if exact:
            return Minimax(value, tuple(rows), tuple(columns))
        return Minimax(float(value), tuple(map(float, rows)), tuple(map(float, columns)))
    game, exponent = scaled(cells)
    row_mix, column_mix, floor, ceiling = (part[0].tolist() for part in solve_batch(game[None]))
    middle = min(max((floor + ceiling) / 2, game.min()), game.max())
    return Minimax(ldexp(middle, exponent), tuple(row_mix), tuple(column_mix))


@dataclass(frozen=True, repr=False)
class Reply:
    """The opponent's best answer to a mix. Payoffs are the row player's, as in the matrix."""

    player: Literal["row", "column"]
    """Who replies."""
    best: tuple[int, ...]
    """Every best reply, numbered from 0."""
    payoff: Number
    payoffs: tuple[Number, ...]
    """The mean payoff after each possible reply."""
    cost: Number
    """How much worse the mix does against this reply than an optimal mix would: 0 if optimal."""
    _names: tuple[str, ...] = field(default=(), compare=False)

    def __repr__(self) -> str:
        best = (self._names[each] if self._names else str(each) for each in self.best)
        kind = "exact" if isinstance(self.cost, Fraction) else "rounded"
        return (
            f"Reply({self.player} {' or '.join(best)}, "
            f"payoff={shown(self.payoff, 6)}, cost={shown(self.cost, 6)}, {kind})"
        )


def best_reply(
    payoffs: Payoffs, *, rows: Iterable[Any] | None = None, columns: Iterable[Any] | None = None
) -> Reply:
    """The reply to one player's mix, given as weights for the `rows` or for the `columns`.

    The game must be zero-sum, or have a constant sum. For any other, see `Game.against`.

    >>> best_reply([[1, -1], [-1, 1]], rows=[3, 1])
    Reply(column 1, payoff=-1/2, cost=1/2, exact)
    """
    return _reply(read_matrix(payoffs, "best_reply"), rows, columns)


def _reply(matrix: Matrix, rows: object, columns: object) -> Reply:
    if (rows is None) == (columns is None):
        raise ValueError("Give one mix to reply to: either rows=[...] or columns=[...].")
    cells, exact = matrix.cells, matrix.exact
    by_row = rows is None
    name = "columns" if by_row else "rows"
    lines = cells if by_row else [list(column) for column in zip(*cells, strict=True)]
    weights = read_weights(name, columns if by_row else rows, len(lines[0]))
    mix = read_mix(name, weights)

    means = [Fraction(sum(p * cell for p, cell in zip(mix, line, strict=True))) for line in lines]
    payoff = max(means) if by_row else min(means)
    value = _solve(matrix).value
    cost = abs(payoff - Fraction(value))
    exact = exact and all(map(is_exact, weights))
    if not exact:
        check_fit_floats(cells)
    noise = 0 if exact else _ROUNDING * max(abs(cell) for row in cells for cell in row)
    number = Fraction if exact else partial(as_float, "The mix's cost")
    return Reply(
        player="row" if by_row else "column",
        best=tuple(index for index, mean in enumerate(means) if abs(mean - payoff) <= noise),
        payoff=number(payoff),
        payoffs=tuple(number(mean) for mean in means),
        cost=number(cost if cost > noise else Fraction(0)),
        _names=matrix.rows if by_row else matrix.columns,
    )


def exploitability(
    payoffs: Payoffs, *, rows: Iterable[Any] | None = None, columns: Iterable[Any] | None = None
) -> Number:
    """What a mix gives away to its best reply, or the sum for two mixes. It is 0 if optimal.

    The game must be zero-sum, or have a constant sum.
    """
    matrix = read_matrix(payoffs, "exploitability")
    if rows is None or columns is None:
        return _reply(matrix, rows, columns).cost
    costs = _reply(matrix, rows, None).cost, _reply(matrix, None, columns).cost
    total = Fraction(costs[0]) + Fraction(costs[1])
    return total if all(map(is_exact, costs)) else as_float("The mixes' cost", total)
