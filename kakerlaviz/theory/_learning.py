"""Two players learn a zero-sum game by playing it: fictitious play, and regret matching."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.formatting import shown
from kakerlaviz.theory._game import Payoffs
from kakerlaviz.theory._payoffs import Floats, Matrix, read_matrix

MAX_STEPS = 1_000_000
_MAX_CHANCES = 30_000_000  # kept in one record


@dataclass(frozen=True, repr=False, eq=False)
class Learning:
    """Arrays with one entry a step. Nothing is random, so every run gives the same record."""

    rows: Floats
    """(steps, rows): the row player's average mix so far."""
    columns: Floats
    low: Floats
    """The least that the average in `rows` wins. The game's value is between `low` and `high`."""
    high: Floats
    _names: tuple[str, ...] = ()

    @property
    def exploitability(self) -> Floats:
        """What the two average mixes together give away to their best replies."""
        return np.maximum(self.high - self.low, 0)

    def __repr__(self) -> str:
        low, high, gap = (shown(float(by[-1])) for by in (self.low, self.high, self.exploitability))
        return (
            f"Learning(steps={len(self.low)}, value between {low} and {high}, "
            f"exploitability={gap}, rounded)"
        )

    def _repr_png_(self) -> bytes:
        from kakerlaviz._draw import art, chart

        figure, (mixes, gap) = chart.panels(2, 9, 3.1)
        steps = np.arange(1, len(self.low) + 1)
        for index, shares in enumerate(self.columns.T[:8]):
            style = {"color": art.SEATS[index % 4], "linestyle": chart.DASHES[index % 4]}
            name = self._names[index] if self._names else f"column {index}"
            label = chart.plain(f" {name}")  # matplotlib would skip one that starts with "_"
            mixes.plot(steps, shares, label=label, **style)  # type: ignore[arg-type]
        mixes.set(xscale="log", xlabel="step", title="The column player's average mix")
        mixes.legend(frameon=False, ncols=2, fontsize=9)
        gap.plot(steps, np.maximum(self.exploitability, 1e-6), color=art.INK)
        gap.set(xscale="log", yscale="log", xlabel="step", title="Exploitability of both mixes")
        return chart.png(figure, 90)


def _record(
    method: Callable[[Floats], Iterator[tuple[Floats, Floats]]], matrix: Matrix, steps: int
) -> Learning:
    """Average the mixes that `method` plays."""
    game = np.array(matrix.cells, dtype=float)
    steps = whole_number("steps", steps, 1, min(MAX_STEPS, _MAX_CHANCES // sum(game.shape)))
    rows, columns = (np.empty((steps, size)) for size in game.shape)
    plays = method(game)
    for step in range(steps):
        rows[step], columns[step] = next(plays)
    so_far = np.arange(1, steps + 1)[:, None]
    rows, columns = rows.cumsum(axis=0) / so_far, columns.cumsum(axis=0) / so_far
    bounds = np.array([(rows @ game).min(axis=1), (columns @ game.T).max(axis=1)])
    low, high = bounds.clip(game.min(), game.max())
    return Learning(rows, columns, low, high, matrix.columns)


def fictitious_play(payoffs: Payoffs, steps: int = 1000) -> Learning:
    """Let both players make the first best reply to the other's average so far, `steps` times.

    `payoffs` must be zero-sum, or have a constant sum.

    >>> theory.fictitious_play([[2, -1], [-1, 1]], steps=1000).rows[-1].round(1)
    array([0.4, 0.6])
    """
    return _record(_best_replies, read_matrix(payoffs, "fictitious_play"), steps)


def _best_replies(game: Floats) -> Iterator[tuple[Floats, Floats]]:
    height, width = game.shape
    won, conceded = np.zeros(height), np.zeros(width)  # had that one choice been made every time
    while True:
        row, column = int(won.argmax()), int(conceded.argmin())
        yield np.eye(1, height, row)[0], np.eye(1, width, column)[0]
        won += game[:, column]
        conceded += game[row]


def regret_matching(payoffs: Payoffs, steps: int = 1000) -> Learning:
    """Let both players mix their choices in proportion to their regrets, `steps` times.

    They start from their first choices, since equal chances already solve many textbook games.
    `payoffs` must be zero-sum, or have a constant sum.

    >>> theory.regret_matching([[2, -1], [-1, 1]], steps=1000).rows[-1].round(1)
    array([0.4, 0.6])
    """
    return _record(_matched_regrets, read_matrix(payoffs, "regret_matching"), steps)


def _matched_regrets(game: Floats) -> Iterator[tuple[Floats, Floats]]:
    row_regrets, column_regrets = (np.zeros(size) for size in game.shape)
    while True:
        rows, columns = _matched(row_regrets), _matched(column_regrets)
        yield rows, columns
        # Plain sums, since a matrix product rounds differently from one machine to the next.
        won, conceded = (game * columns).sum(axis=1), (game.T * rows).sum(axis=1)
        payoff = (rows * won).sum()
        row_regrets += won - payoff
        column_regrets += payoff - conceded


def _matched(regrets: Floats) -> Floats:
    weights = np.maximum(regrets, 0)
    if not weights.any():
        weights[0] = 1
    mix: Floats = weights / weights.sum()
    return mix
