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
_ROUNDS = 3  # of row generation
_TREMBLE = 1e-6
_TREMBLE_GAP = 5e-13


class Batch(NamedTuple):
    """Both players' mixes in each game, and the bounds on its value that they prove."""

    rows: Floats  # (games, rows)
    columns: Floats  # (games, columns)
    floor: Floats  # (games,): the least that `rows` wins
    ceiling: Floats  # (games,): the most that `columns` concedes


def solve_batch(games: Floats) -> Batch:
    """Solve payoffs (games, rows, columns). Each answer is checked, and if loose redone exactly."""
    batch = measured(games, *_mixes(games))
    gap = _GAP * abs(games).max(axis=(1, 2))
    # Rounding errors depend on the path, so another path mends most answers far more quickly.
    for other_path in _from_the_other_side, _in_reverse:
        if not (loose := np.flatnonzero(~(batch.ceiling - batch.floor <= gap))).size:
            return batch
        for whole, part in zip(
            batch, measured(games[loose], *other_path(games[loose])), strict=True
        ):
            whole[loose] = part
    for index in np.flatnonzero(~(batch.ceiling - batch.floor <= gap)):
        cells = [[Fraction(cell) for cell in row] for row in games[index].tolist()]
        _, batch.rows[index], batch.columns[index] = solve_exactly(cells)
    return measured(games, batch.rows, batch.columns)


def worth_a_warm_start(height: int, width: int) -> bool:
    return height >= max(4 * width, 50)


def solve_near(games: Floats, rows: Floats, columns: Floats, gap: float) -> Batch:
    """Solve games of chances to within `gap`, starting from mixes that are nearly optimal.

    This is row generation: only the rows in use and the best replies are tried, while that works.
    """
    count, height, width = games.shape
    if not worth_a_warm_start(height, width):
        return solve_batch(games)
    batch = Batch(rows.copy(), columns.copy(), np.empty(count), np.empty(count))
    left, tried = np.arange(count), 2 * width
    for _ in range(_ROUNDS):
        merit = (games @ columns[:, :, None])[:, :, 0] + (rows > 0)
        best = merit.argpartition(-tried, axis=1)[:, -tried:]
        stack = np.arange(len(left))[:, None]
        few, columns = _mixes(games[stack, best])
        rows = np.zeros_like(rows)
        rows[stack, best] = few
        found = measured(games, rows, columns)
        for whole, part in zip(batch, found, strict=True):
            whole[left] = part
        loose = ~(found.ceiling - found.floor <= max(gap, _GAP / 4))
        if not loose.any():
            return batch
        left, games, rows, columns = left[loose], games[loose], rows[loose], columns[loose]
    for whole, part in zip(batch, solve_batch(games), strict=True):
        whole[left] = part
    return batch


def sharpest_mixes(games: Floats) -> tuple[Floats, Floats]:
    """For games of chances, the optimal mixes that gain the most from the opponent's mistakes.

    Each player prepares for an opponent who very rarely chooses at random. That small a change to
    a linear program's objective only picks among its optimal corners.
    """
    rows = solve_batch(games + _TREMBLE * games.mean(axis=2, keepdims=True)).rows
    columns = solve_batch(games + _TREMBLE * games.mean(axis=1, keepdims=True)).columns
    batch = measured(games, rows, columns)
    loose = np.flatnonzero(batch.ceiling - batch.floor > _TREMBLE_GAP)
    if loose.size:  # in these games the change was not small enough
        rows[loose], columns[loose], _, _ = solve_batch(games[loose])
    return rows, columns


def _mixes(games: Floats) -> tuple[Floats, Floats]:
    least = games.min(axis=(1, 2), keepdims=True)
    most = games.max(axis=(1, 2), keepdims=True)
    with np.errstate(all="ignore"):  # a game that goes wrong fails the caller's check
        return _simplex((most - games) / np.where(most > least, most - least, 1) + 1)


def _from_the_other_side(games: Floats) -> tuple[Floats, Floats]:
    columns, rows = _mixes(-games.transpose(0, 2, 1))
    return rows, columns


def _in_reverse(games: Floats) -> tuple[Floats, Floats]:
    rows, columns = _mixes(games[:, ::-1, ::-1])
    return rows[:, ::-1], columns[:, ::-1]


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
    games = stack = np.arange(count)
    entering = costs.max(axis=2).argmin(axis=1)  # the safest single row is a good start

    for _ in range(20 * min(height, width) + 20):  # a game that needs more is going in circles
        column = tableau[stack, :, entering]
        # The ratio test. The 1e-15 settles ties in favour of the larger pivot.
        steps = (tableau[:, :-1, -1] + 1e-15) / column[:, :-1]
        leaving = np.where(column[:, :-1] > _SMALLEST_PIVOT, steps, np.inf).argmin(axis=1)
        pivot = column[stack, leaving][:, None]
        tableau[stack, :, entering] = 0
        tableau[stack, leaving, entering] = 1
        lead = tableau[stack, leaving] / pivot
        tableau -= np.einsum("gi,gj->gij", column, lead)
        tableau[stack, leaving] = lead
        free[games, entering], basic[games, leaving] = basic[games, leaving], free[games, entering]

        entering = tableau[:, -1, :-1].argmin(axis=1)
        going = tableau[stack, -1, entering] < -_NO_GAIN
        if not going.all():
            done = games[~going]
            primal[done[:, None], basic[done]] = tableau[~going, :-1, -1]
            dual[done[:, None], free[done]] = tableau[~going, -1, :-1]
            games, tableau, entering = games[going], tableau[going], entering[going]
            stack = stack[: len(games)]
            if not len(games):
                break
    return _as_chances(primal[:, :height]), _as_chances(dual[:, height:])


def _as_chances(weights: Floats) -> Floats:
    weights = np.where(weights > _NO_GAIN, weights, 0.0)
    chances: Floats = weights / weights.sum(axis=1, keepdims=True)
    return chances
