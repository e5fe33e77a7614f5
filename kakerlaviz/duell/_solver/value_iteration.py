"""Shapley's value iteration with safeguarded Newton steps, and certified bounds on the result.

docs/mathematics.md explains the method. Only `certify` has to be right: the rest is a search.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import log
from typing import NamedTuple

import numpy as np

from kakerlaviz.duell._solver.stage_games import Stages
from kakerlaviz.duell._solver.transitions import ending_chances
from kakerlaviz.theory._payoffs import Floats, Ints
from kakerlaviz.theory._simplex_batch import Batch

_SETTLED = 2e-13  # the most that one more sweep may change a value
_HALF_WIDTH = 2e-10
_ROUNDING = 1e-14  # more than a sum of 24 rounded products of chances can be out by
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
    return np.asarray((1 + stages.shapes.mean(axis=1) / stages.rules.reach) / 2)


def search(stages: Stages, guess: Floats, report: Callable[[float], object]) -> Sweep:
    """The fixed point: values that a further sweep leaves as they are."""
    now = _sweep(stages, guess)
    plain_sweeps, pause = 0, 1
    for _ in range(_MAX_SWEEPS):
        if now.error <= _SETTLED:
            return now
        report(log(now.error) / log(_SETTLED))
        if plain_sweeps:
            now, plain_sweeps = _sweep(stages, now.values + now.change), plain_sweeps - 1
            continue
        # Newton step: with the mixes fixed the sweep is linear, so solve for its fixed point.
        accuracy = max(now.error * min(now.error, 0.01), _SETTLED / 100)
        step = _series(*_chain(stages, now.batch), now.change, sign=-1, until=accuracy)
        trial = _sweep(stages, (now.values + step).clip(0, 1))
        if trial.error < 0.9 * now.error:
            now = trial
        else:  # a plain sweep is slow, but never makes the error larger
            plain_sweeps, pause = pause, 2 * pause
    raise ArithmeticError(f"The values of {stages.rules} did not settle.")


def certify(stages: Stages, found: Sweep) -> tuple[Floats, Floats]:
    """Certified lower and upper bounds, each (stages,).

    If a sweep moves both bounds strictly inward in every shape, they hold. To make room for
    that, each shape starts with a margin in proportion to the turns that remain from it.
    """
    turns = _series(*_chain(stages, found.batch), np.ones(len(stages.shapes)), sign=1, until=0.01)
    slack = _HALF_WIDTH / turns.max()
    low, high = found.values - slack * turns, found.values + slack * turns
    for _ in range(_MAX_SWEEPS):
        floor, ceiling = _bounds_by_stage(stages, low, high)
        next_low, next_high = stages.crowned(floor), stages.crowned(ceiling)
        if (next_low > low).all() and (next_high < high).all():
            return floor, ceiling
        low, high = next_low - slack, next_high + slack
    raise ArithmeticError(f"The values of {stages.rules} could not be proven.")


def plain_iteration(stages: Stages) -> Iterator[tuple[Floats, Floats]]:
    """Bounds by shape, from knowing nothing, and then after each sweep."""
    low, high = np.zeros(len(stages.shapes)), np.ones(len(stages.shapes))
    while True:
        yield low, high
        floor, ceiling = _bounds_by_stage(stages, low, high)
        low, high = stages.crowned(floor).clip(low), stages.crowned(ceiling).clip(None, high)


def _bounds_by_stage(stages: Stages, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    # The roles swap, so the next guesser's upper bound gives this guesser's lower one.
    return stages.solve(high).floor - _ROUNDING, stages.solve(low).ceiling + _ROUNDING


def _sweep(stages: Stages, values: Floats) -> Sweep:
    batch = stages.solve(values)
    return Sweep(values, batch, stages.crowned(batch.floor + batch.ceiling) / 2 - values)


def _chain(stages: Stages, batch: Batch) -> tuple[Floats, Ints]:
    """Both (shapes, endings): the chance that these mixes play on so, and the next shape."""
    crown = batch.ceiling[stages.choices].argmin(axis=1)
    chosen = stages.choices[np.arange(len(crown)), crown]
    following = stages.following[chosen]
    chances = ending_chances(batch.columns[chosen], batch.rows[chosen])
    return chances * (following >= 0), following.clip(0)


def _series(chances: Floats, following: Ints, gains: Floats, sign: int, until: float) -> Floats:
    """The mean total of `gains` over this turn and all later ones, times `sign` at each swap.

    This Neumann series, unlike a linear solve, is safe when the mixes can cycle for ever.
    """
    total, term, chances = gains.copy(), gains, sign * chances
    for _ in range(1_000):
        term = np.einsum("se,se->s", chances, term.take(following))
        total += term
        if np.abs(term).max() <= until:
            break
    return total
