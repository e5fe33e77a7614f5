"""The value of a zero-sum game, an optimal mix for each player, and what another mix gives away."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, cast

import numpy as np

from kakerlaviz._core.formatting import shown
from kakerlaviz._draw.diagrams import mix_chart
from kakerlaviz._draw.scene import Scene
from kakerlaviz._draw.svg import Drawn
from kakerlaviz.theory._game import Game, Payoffs, mean
from kakerlaviz.theory._numbers import Number, is_exact, read_mix, read_weights, shown_all
from kakerlaviz.theory._payoffs import Matrix, read_matrix, read_table
from kakerlaviz.theory._simplex import solve_exactly
from kakerlaviz.theory._simplex_batch import solve_batch

_QUICK_IN_FRACTIONS = 400  # payoffs; past this, the long fractions that floats stand for are slow
_NOISE = 1e-11  # of the payoffs in play: a huge one that nobody meets must not hide the rest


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
    """Solve a zero-sum game of up to 10,000 `payoffs`. The row player maximises.

    A `Game` must be zero-sum, or have a constant sum: `value` is then the row player's share.
    Whole numbers and fractions give exact fractions. If any payoff is a float, so is the answer.
    Where several mixes are optimal, this is one of them.

    >>> theory.solve_matrix([[2, -1], [-1, 1]])
    Minimax(value=1/5, rows=(2/5, 3/5), columns=(2/5, 3/5), exact)
    """
    return _solve(read_matrix(payoffs, "solve_matrix"))


def _solve(matrix: Matrix) -> Minimax:
    cells, labels = matrix.cells, (matrix.rows, matrix.columns)
    if not matrix.exact and len(cells) * len(cells[0]) > _QUICK_IN_FRACTIONS:
        game = np.array(cells, dtype=float)
        # A choice whose best is worse than another's worst is never made, and would blur the rest.
        used = game.max(1) >= game.min(1).max(), game.min(0) <= game.max(0).min()
        game, (mix, reply) = game[np.ix_(*used)], map(np.zeros, game.shape)
        mix[used[0]], reply[used[1]], low, high = (part[0] for part in solve_batch(game[None]))
        if high - low <= _NOISE * (mix[used[0]] @ abs(game) @ reply[used[1]]):
            return Minimax(float(low + high) / 2, (*mix.tolist(),), (*reply.tolist(),), labels)
    value, rows, columns = solve_exactly(cells)
    number = Fraction if matrix.exact else float
    return Minimax(number(value), tuple(map(number, rows)), tuple(map(number, columns)), labels)


@dataclass(frozen=True, repr=False)
class Reply:
    """The opponent's best answer to a mix."""

    player: Literal["row", "column"]
    """Who replies."""
    best: tuple[int, ...]
    """Every best reply, numbered from 0."""
    payoff: Number
    payoffs: tuple[Number, ...]
    """The mean payoff after each possible reply."""
    cost: Number | None
    """How much worse the mix does than an optimal one. Without a constant sum there is none."""
    _names: tuple[str, ...] = field(default=(), compare=False)

    def __repr__(self) -> str:
        best = (self._names[reply] if self._names else str(reply) for reply in self.best)
        kind = "exact" if isinstance(self.payoff, Fraction) else "rounded"
        payoff = f"payoff={shown(self.payoff, 6)}"
        rest = f"own {payoff}" if self.cost is None else f"{payoff}, cost={shown(self.cost, 6)}"
        return f"Reply({self.player} {' or '.join(best)}, {rest}, {kind})"


def best_reply(
    payoffs: Payoffs, *, rows: Iterable[Any] | None = None, columns: Iterable[Any] | None = None
) -> Reply:
    """Find the reply to one player's mix, given as weights for the `rows` or for the `columns`.

    If `payoffs` is zero-sum, or has a constant sum, the result holds the row player's payoffs and
    what the mix costs. For any other game it holds the payoffs of the player who replies.

    >>> theory.best_reply([[1, -1], [-1, 1]], rows=[3, 1])
    Reply(column 1, payoff=-1/2, cost=1/2, exact)
    >>> theory.best_reply(theory.classic("stag hunt"), rows=[1, 1])
    Reply(column Hare, own payoff=3, exact)
    """
    table = read_table(payoffs)
    if not isinstance(table, Game) or table.constant_sum is not None:
        return _reply(read_matrix(table, "best_reply"), rows, columns)
    earned, seat = table.against(rows=rows, columns=columns), 0 if rows is None else 1
    best = tuple(index for index, payoff in enumerate(earned) if payoff == max(earned))
    return Reply("column" if seat else "row", best, max(earned), earned, None, table.labels(seat))


def _reply(matrix: Matrix, rows: object, columns: object) -> Reply:
    if (rows is None) == (columns is None):
        raise ValueError("Give one mix to reply to: either rows=[...] or columns=[...].")
    cells, by_row = matrix.cells, rows is None
    name = "columns" if by_row else "rows"
    lines = cells if by_row else [list(column) for column in zip(*cells, strict=True)]
    weights = read_weights(name, columns if by_row else rows, len(lines[0]))
    mix = read_mix(name, weights)

    means = [mean(mix, line) for line in lines]
    payoff = max(means) if by_row else min(means)
    cost = abs(payoff - Fraction(_solve(matrix).value))
    exact = matrix.exact and all(map(is_exact, weights))
    noise = 0 if exact else _NOISE * mean(mix, map(abs, lines[means.index(payoff)]))
    number = Fraction if exact else float
    return Reply(
        player="row" if by_row else "column",
        best=tuple(index for index, other in enumerate(means) if abs(other - payoff) <= noise),
        payoff=number(payoff),
        payoffs=tuple(map(number, means)),
        cost=number(cost if cost > noise else 0),
        _names=matrix.rows if by_row else matrix.columns,
    )


def exploitability(
    payoffs: Payoffs, *, rows: Iterable[Any] | None = None, columns: Iterable[Any] | None = None
) -> Number:
    """Work out what a mix of `rows` or of `columns` gives away to its best reply: 0 if optimal.

    Given both mixes, it is their sum. `payoffs` must be zero-sum, or have a constant sum.

    >>> theory.exploitability([[1, -1], [-1, 1]], rows=[3, 1])
    Fraction(1, 2)
    """
    matrix = read_matrix(payoffs, "exploitability")
    both = rows is not None and columns is not None
    mixes = [(rows, None), (None, columns)] if both else [(rows, columns)]
    return sum(cast("Number", _reply(matrix, *mix).cost) for mix in mixes)
