"""Walker's alias method, which draws from any row of chances with one random number."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from kakerlaviz.theory._payoffs import Floats, Ints


def alias_tables(chances: Floats) -> tuple[NDArray[np.uint32], Ints]:
    """Limits and outcomes, by row and column. The number of columns must be a power of two.

    The top bits of a 32-bit number pick a column. The draw is that column's first outcome if the
    number is below its limit, and otherwise its second. So each chance is right to within 1e-7,
    and what has no chance is never drawn.
    """
    count, width = chances.shape
    order = chances.argsort(axis=1, kind="stable")
    mass = np.take_along_axis(chances, order, axis=1) * width
    rows, poorest, richest = np.arange(count), np.zeros(count, int), np.full(count, width - 1)
    keeps, outcomes = np.zeros((count, width)), np.empty((count, width, 2), int)
    for column in range(width - 1):
        # The richest tops up the poorest, until it falls short itself and is the next to be served.
        spent = mass[rows, richest] < 1
        needy = np.where(spent, richest, poorest)
        poorest, richest = poorest + ~spent, richest - spent
        keeps[:, column] = mass[rows, needy]
        mass[rows, richest] -= 1 - keeps[:, column]
        outcomes[:, column, 0], outcomes[:, column, 1] = order[rows, needy], order[rows, richest]
    outcomes[:, -1] = order[rows, richest, None]
    limits = (np.arange(width) + keeps.clip(0, 1)) * (2**32 // width)
    return limits.round().astype(np.uint32), outcomes
