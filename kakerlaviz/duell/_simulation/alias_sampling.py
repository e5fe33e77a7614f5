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
    rows, full = np.arange(count), 2**32 // width
    # Whole numbers, so that the last bits of a chance, which vary by machine, change no draw.
    mass = (chances * 2**32).round().astype(np.int64)
    mass[rows, mass.argmax(axis=1)] += 2**32 - mass.sum(axis=1)
    order = mass.argsort(axis=1, kind="stable")
    mass = np.take_along_axis(mass, order, axis=1)
    poorest, richest = np.zeros(count, int), np.full(count, width - 1)
    keeps, outcomes = np.zeros_like(mass), np.empty((count, width, 2), int)
    for column in range(width - 1):
        # The richest tops up the poorest, until it falls short itself and is the next to be served.
        spent = mass[rows, richest] < full
        needy = np.where(spent, richest, poorest)
        poorest, richest = poorest + ~spent, richest - spent
        keeps[:, column] = mass[rows, needy]
        mass[rows, richest] -= full - keeps[:, column]
        outcomes[:, column, 0], outcomes[:, column, 1] = order[rows, needy], order[rows, richest]
    outcomes[:, -1] = order[rows, richest, None]
    return (np.arange(width) * full + keeps).astype(np.uint32), outcomes
