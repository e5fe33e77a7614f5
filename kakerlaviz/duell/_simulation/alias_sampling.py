"""Walker's alias method, which draws from any row of chances with one random number."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from kakerlaviz.theory._payoffs import Floats, Ints


def alias_tables(chances: Floats) -> tuple[NDArray[np.uint32], Ints]:
    """From chances (rows, choices): limits (rows, columns) and outcomes (rows, columns, 2).

    The columns are the choices, padded to a power of two so that the top bits of a 32-bit number
    pick one. The draw is that column's first outcome if the number is below its limit, and
    otherwise its second. So each chance is right to within 1e-7, and one of 0 is never drawn.
    """
    count, choices = chances.shape
    width = 1 << (choices - 1).bit_length()
    rows, full = np.arange(count), 2**32 // width
    # Whole numbers, so that the last bits of a chance, which vary by machine, change no draw.
    mass = np.zeros((count, width), np.int64)
    mass[:, :choices] = (chances * 2**32).round()
    mass[rows, mass.argmax(axis=1)] += 2**32 - mass.sum(axis=1)
    order = mass.argsort(axis=1, kind="stable")
    mass = np.take_along_axis(mass, order, axis=1)
    order[order >= choices] = 0  # padding is never drawn, but must be a valid index
    lightest, heaviest = np.zeros(count, int), np.full(count, width - 1)
    keeps, outcomes = np.zeros_like(mass), np.empty((count, width, 2), int)
    for column in range(width - 1):
        # A column holds one choice of less than a column's mass, and the heaviest as its alias.
        # Once the heaviest has less than that left, it takes the next column itself.
        used_up = mass[rows, heaviest] < full
        light = np.where(used_up, heaviest, lightest)
        lightest, heaviest = lightest + ~used_up, heaviest - used_up
        keeps[:, column] = mass[rows, light]
        mass[rows, heaviest] -= full - keeps[:, column]
        outcomes[:, column, 0], outcomes[:, column, 1] = order[rows, light], order[rows, heaviest]
    outcomes[:, -1] = order[rows, heaviest, None]
    return (np.arange(width) * full + keeps).astype(np.uint32), outcomes
