"""Regret matching: lean toward the choices that would have done better."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from kakerlaviz.theory._learning import Learning, record
from kakerlaviz.theory._payoffs import Floats, Payoffs


def regret_matching(payoffs: Payoffs, steps: int = 1000) -> Learning:
    """At each step both players mix their choices in proportion to their regrets.

    They start from their first choices, since equal chances already solve many textbook games.
    """
    return record(_play, payoffs, steps)


def _play(game: Floats) -> Iterator[tuple[Floats, Floats]]:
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
