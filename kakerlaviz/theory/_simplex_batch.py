"""The simplex method for thousands of small games at once, in floating point."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from kakerlaviz.theory._payoffs import Floats
from kakerlaviz.theory._simplex import solve_exactly

_GAP = 2e-13  # how far from optimal a pair of mixes may be, as a share of the largest payoff
_NO_GAIN = 2e-14
_SMALLEST_PIVOT = 1e-11


class Batch(NamedTuple):
    """Both players' mixes in each game, and the bounds on its value that they prove."""

    rows: Floats  # (games, rows)
    columns: Floats  # (games, columns)
    floor: Floats  # (games,): the least that `rows` wins
    ceiling: Floats  # (games,): the most that `columns` concedes


def solve_batch(games: Floats) -> Batch:
    """Solve payoffs (games, rows, columns). Each answer is checked, and if loose redone exactly."""
    least = games.min(axis=(1, 2), keepdims=True)
    most = games.max(axis=(1, 2), keepdims=True)
    with np.errstate(all="ignore"):  # a game that goes wrong fails the check below
        costs = (most - games) / np.where(most > least, most - least, 1) + 1
        batch = measured(games, *_simplex(costs))
        tight = batch.ceiling - batch.floor <= _GAP * np.maximum(most, -least).ravel()
    if tight.all():
        return batch
    for index in np.flatnonzero(~tight):
        cells = [[Fraction(cell) for cell in row] for row in games[index].tolist()]
        _, batch.rows[index], batch.columns[index] = solve_exactly(cells)
    return measured(games, batch.rows, batch.columns)


def measured(games: Floats, rows: Floats, columns: Floats) -> Batch:
    floor = (rows[:, None, :] @ games).min(axis=(1, 2))
    ceiling = (games @ columns[:, :, None]).max(axis=(1, 2))
    return Batch(rows, columns, floor, ceiling)


def _simplex(costs: Floats) -> tuple[Floats, Floats]:
    """Maximise sum(x) subject to x @ costs <= 1. Games drop out of the stack as they finish."""
    count, height, width = costs.shape
    tableau = np.ones((count, width + 1, height + 1))
    tableau[:, :-1, :-1] = costs.transpose(0, 2, 1)
    tableau[:, -1, :-1], tableau[:, -1, -1] = -1, 0
    # Variables below `height` are the game's rows. The rest are its columns' slacks.
    free = np.tile(np.arange(height), (count, 1))
    basic = np.tile(np.arange(height, height + width), (count, 1))
    primal, dual = np.zeros((2, count, height + width))
    games = each = np.arange(count)
    entering = costs.max(axis=2).argmin(axis=1)  # the safest single row is a good start

    for _ in range(10 * (height + width)):
        column = tableau[each, :, entering]
        # The ratio test. The 1e-15 settles ties in favour of the larger pivot.
        steps = (tableau[:, :-1, -1] + 1e-15) / column[:, :-1]
        leaving = np.where(column[:, :-1] > _SMALLEST_PIVOT, steps, np.inf).argmin(axis=1)
        pivot = column[each, leaving][:, None]
        tableau[each, :, entering] = 0
        tableau[each, leaving, entering] = 1
        lead = tableau[each, leaving] / pivot
        tableau -= np.einsum("gi,gj->gij", column, lead)
        tableau[each, leaving] = lead
        free[games, entering], basic[games, leaving] = basic[games, leaving], free[games, entering]

        entering = tableau[:, -1, :-1].argmin(axis=1)
        going = tableau[each, -1, entering] < -_NO_GAIN
        if not going.all():
            done = games[~going]
            primal[done[:, None], basic[done]] = tableau[~going, :-1, -1]
            dual[done[:, None], free[done]] = tableau[~going, -1, :-1]
            games, tableau, entering = games[going], tableau[going], entering[going]
            each = each[: len(games)]
            if not len(games):
                break
    return _as_chances(primal[:, :height]), _as_chances(dual[:, height:])


def _as_chances(weights: Floats) -> Floats:
    weights = np.where(weights > _NO_GAIN, weights, 0.0)
    chances: Floats = weights / weights.sum(axis=1, keepdims=True)
    return chances
