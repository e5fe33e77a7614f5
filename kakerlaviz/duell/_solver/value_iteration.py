"""Shapley's value iteration with safeguarded Newton steps, and certified bounds on the result.

docs/mathematics.md explains the method. Only `certify` has to be right: the rest is a search.
"""

from __future__ import annotations

from math import log, sqrt
from typing import NamedTuple

import numpy as np

from kakerlaviz._core.work import Work, part
from kakerlaviz.duell._solver.stage_games import Stages
from kakerlaviz.theory._payoffs import Floats
from kakerlaviz.theory._simplex_batch import Batch

SETTLED = 2e-13  # the most that one more sweep may change a value
_HALF_WIDTH = 2e-10
# A sum of rounded products of chances, at most 21 of them not 0, is out by less than this.
ROUNDING = 1e-14
_MAX_SWEEPS = 5_000


class Sweep(NamedTuple):
    """Every stage, solved on the assumption that later turns are worth `values`."""

    values: Floats  # (shapes,): the guesser's chance to win
    batch: Batch
    change: Floats  # (shapes,): the Bellman residual

    @property
    def error(self) -> float:
        return float(np.abs(self.change).max())


def first_guess(stages: Stages) -> Floats:
    """The share of the board that the cockroaches have crossed. It halves the work of `search`."""
    return np.asarray((1 + stages.shapes.all.mean(axis=1) / stages.rules.reach) / 2)


def search(stages: Stages, guess: Floats) -> Work[Sweep]:
    """The fixed point: values that a further sweep leaves as they are."""
    now = swept(stages, guess, (yield from part(stages.solve(guess), 0, 0.1)))
    plain_sweeps, pause = 0, 1
    for _ in range(_MAX_SWEEPS):
        if now.error <= SETTLED:
            if stages.crowns[0]:  # the poorer ones have been left unsolved
                batch = yield from part(stages.improve(now.batch, now.values, best=False), 1, 1)
                return now._replace(batch=batch)
            return now
        done = 0.1 + 0.9 * sqrt(max(0, log(now.error) / log(SETTLED)))
        if plain_sweeps:
            now = yield from part(_sweep(stages, now, now.change), done, done)
            plain_sweeps -= 1
            continue
        # Newton step: with the mixes fixed the sweep is linear, so solve for its fixed point.
        accuracy = max(now.error * min(now.error, 0.01), SETTLED / 100)
        step = yield from part(_series(stages, now.batch, now.change, -1, accuracy), done, done)
        trial = yield from part(_sweep(stages, now, step), done, done)
        if trial.error < 0.9 * now.error:
            now = trial
        else:  # a plain sweep is slow, but never makes the error larger
            plain_sweeps, pause = pause, 2 * pause
    raise ArithmeticError(f"The values of {stages.rules} did not settle.")


def certify(stages: Stages, found: Sweep) -> Work[tuple[Floats, Floats]]:
    """Certified lower and upper bounds, each (stages,).

    If a sweep moves both bounds strictly inward in every shape, they hold. To make room for
    that, each shape starts with a margin in proportion to the turns that remain from it.
    """
    turns = yield from _series(stages, found.batch, np.ones(len(stages.choices)), 1, until=0.01)
    slack = _HALF_WIDTH / turns.max()
    low, high = found.values - slack * turns, found.values + slack * turns
    for _ in range(_MAX_SWEEPS):
        floor, ceiling = yield from _bounds_by_stage(stages, found.batch, low, high)
        next_low, next_high = stages.crowned(floor), stages.crowned(ceiling)
        if (next_low > low).all() and (next_high < high).all():
            return floor, ceiling
        low, high = next_low - slack, next_high + slack
    raise ArithmeticError(f"The values of {stages.rules} could not be proven.")


def _bounds_by_stage(
    stages: Stages, near: Batch, low: Floats, high: Floats
) -> Work[tuple[Floats, Floats]]:
    """Sweep both bounds once."""
    # The roles swap, so the next guesser's upper bound gives this guesser's lower one.
    floor = (yield from part(stages.improve(near, high, best=False), 0, 0.5)).floor
    ceiling = (yield from part(stages.improve(near, low, best=False), 0.5, 1)).ceiling
    return floor - ROUNDING, ceiling + ROUNDING


def _sweep(stages: Stages, last: Sweep, step: Floats) -> Work[Sweep]:
    values = (last.values + step).clip(0, 1)
    return swept(stages, values, (yield from stages.improve(last.batch, values, best=True)))


def swept(stages: Stages, values: Floats, batch: Batch) -> Sweep:
    return Sweep(values, batch, stages.crowned(batch.floor + batch.ceiling) / 2 - values)


def _series(stages: Stages, batch: Batch, gains: Floats, sign: int, until: float) -> Work[Floats]:
    """The mean total of `gains` over this turn and all later ones, times `sign` at each swap.

    This Neumann series, unlike a linear solve, is safe when the mixes can cycle for ever.
    """
    chosen = stages.chosen(batch.ceiling)
    following = stages.following[chosen]
    chances = stages.endings.chances(batch.columns[chosen], batch.rows[chosen])
    chances, following = sign * chances * (following >= 0), following.clip(0)
    total, term = gains.copy(), gains
    for _ in range(1_000):
        term = np.einsum("se,se->s", chances, term.take(following))
        total += term
        if np.abs(term).max() <= until:
            break
        yield 0
    return total
