"""Among the optimal mixes of a game, one that gains the most from the opponent's mistakes."""

from __future__ import annotations

import numpy as np

from kakerlaviz.theory._payoffs import Floats
from kakerlaviz.theory._simplex_batch import measured, solve_batch

_TREMBLE = 1e-6
_GAP = 5e-13


def sharpest_mixes(games: Floats) -> tuple[Floats, Floats]:
    """Both players' mixes for (games, rows, columns) of chances, by perturbing the payoffs.

    Each prepares for an opponent who very rarely chooses at random. That small a change to a
    linear program's objective only picks among its optimal corners.
    """
    rows = solve_batch(games + _TREMBLE * games.mean(axis=2, keepdims=True)).rows
    columns = solve_batch(games + _TREMBLE * games.mean(axis=1, keepdims=True)).columns
    batch = measured(games, rows, columns)
    if (loose := np.flatnonzero(batch.ceiling - batch.floor > _GAP)).size:  # not small enough
        rows[loose], columns[loose], _, _ = solve_batch(games[loose])
    return rows, columns
