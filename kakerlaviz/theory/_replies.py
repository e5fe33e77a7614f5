"""The best reply to a mix, and what the mix gives away."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, Literal

from kakerlaviz._core.formatting import shown
from kakerlaviz.theory import _payoffs
from kakerlaviz.theory._minimax import solve_matrix
from kakerlaviz.theory._payoffs import Number, Payoffs, as_float, is_exact

_ROUNDING = Fraction(1, 10**12)  # as a share of the largest payoff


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

    def __repr__(self) -> str:
        kind = "exact" if isinstance(self.cost, Fraction) else "rounded"
        return (
            f"Reply({self.player} {' or '.join(map(str, self.best))}, "
            f"payoff={shown(self.payoff, 6)}, cost={shown(self.cost, 6)}, {kind})"
        )


def best_reply(
    payoffs: Payoffs, *, rows: Iterable[Any] | None = None, columns: Iterable[Any] | None = None
) -> Reply:
    """The reply to one player's mix, given as weights for the `rows` or for the `columns`.

    >>> best_reply([[1, -1], [-1, 1]], rows=[3, 1])
    Reply(column 1, payoff=-1/2, cost=1/2, exact)
    """
    if (rows is None) == (columns is None):
        raise ValueError("Give one mix to reply to: either rows=[...] or columns=[...].")
    cells, exact = _payoffs.read_matrix(payoffs)
    by_row = rows is None
    name = "columns" if by_row else "rows"
    weights = _payoffs.read_list(name, columns if by_row else rows, most=_payoffs.MAX_PAYOFFS)
    lines = cells if by_row else [list(column) for column in zip(*cells, strict=True)]
    if len(weights) != len(lines[0]):
        raise ValueError(
            f"{name} must have {len(lines[0])} weights, one for each, not {len(weights)}."
        )
    mix = _payoffs.read_mix(name, weights)

    means = [Fraction(sum(p * cell for p, cell in zip(mix, line, strict=True))) for line in lines]
    payoff = max(means) if by_row else min(means)
    value = solve_matrix(cells if exact else [map(float, row) for row in cells]).value
    cost = abs(payoff - Fraction(value))
    exact = exact and all(map(is_exact, weights))
    if not exact:
        _payoffs.check_fit_floats(cells)
    noise = 0 if exact else _ROUNDING * max(abs(cell) for row in cells for cell in row)
    number = Fraction if exact else partial(as_float, "The mix's cost")
    return Reply(
        player="row" if by_row else "column",
        best=tuple(index for index, mean in enumerate(means) if abs(mean - payoff) <= noise),
        payoff=number(payoff),
        payoffs=tuple(number(mean) for mean in means),
        cost=number(cost if cost > noise else Fraction(0)),
    )


def exploitability(
    payoffs: Payoffs, *, rows: Iterable[Any] | None = None, columns: Iterable[Any] | None = None
) -> Number:
    """What a mix gives away to its best reply, or the sum for two mixes. It is 0 if optimal."""
    if rows is None or columns is None:
        return best_reply(payoffs, rows=rows, columns=columns).cost
    payoffs = _payoffs.read_rows(payoffs)
    costs = best_reply(payoffs, rows=rows).cost, best_reply(payoffs, columns=columns).cost
    total = Fraction(costs[0]) + Fraction(costs[1])
    return total if all(map(is_exact, costs)) else as_float("The mixes' cost", total)
