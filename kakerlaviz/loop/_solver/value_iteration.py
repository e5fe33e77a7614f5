"""Value iteration for one player alone. docs/kakerlaloop-odds.md says why the bound holds.

Between two visits of the cockroach beetles only go forward. So, given a guess at the values just
after a visit, one backward Gauss-Seidel sweep finds all the others exactly, and a better guess.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.work import Work, part
from kakerlaviz.loop._rules import dice
from kakerlaviz.loop._rules.board import Board
from kakerlaviz.loop._rules.model import Hunt, Intro
from kakerlaviz.loop._solver.transitions import Layer, Placements, roll_counts

Values = NDArray[np.float64]

TILES = Intro.tiles
_AIM = 1e-12  # for the residual, in turns
_ROUNDING = 8 * np.finfo(np.float64).eps
_MEMORY = 30  # sweeps that an extrapolation looks back on
_MAX_SWEEPS = 3000


class SoloValues(NamedTuple):
    placements: Placements
    turns: Values
    """(placements, tiles up): the mean turns to finish. With all up, the coin is about to fall."""
    residual: float
    """The most by which any entry misses its own Bellman equation."""


def solve(board: Board, beetles: int) -> Work[SoloValues]:
    placements = Placements(board.track, beetles)
    turns = np.zeros((len(placements.rows), TILES + 1))
    signs = np.full_like(turns, -1)
    residual, (totals, counts) = 0.0, roll_counts(board)
    # A beetle in the goal stays there, so each number of beetles still out is solved in turn.
    for out in range(1, beetles + 1):
        layers = []
        for layer in placements.layers(out, totals):
            layers.append(layer)
            yield (out - 1) / beetles
        step = _SweepStep(placements, layers, counts / counts.sum())
        # If the die can miss, a run of misses brings any beetle home, whatever the play.
        doomed = np.zeros(len(step.restarts), dtype=bool)
        if Hunt(False) not in dice.cockroach_die(board).chance:
            doomed = yield from step.doomed(signs)
        found = yield from part(step.solve(turns, doomed), (out - 1) / beetles, out / beetles)
        residual = max(residual, found)
    return SoloValues(placements, turns, residual)


class _SweepStep:
    """The placements with one number of beetles not yet home."""

    def __init__(self, placements: Placements, layers: list[Layer], weights: Values) -> None:
        # Rolls that cannot happen are left out, since 0 times infinity is not 0.
        self._rolls = [(np.flatnonzero(row), row[row > 0]) for row in weights]
        self._layers = layers
        self._rows = slice(self._layers[0].rows.start, self._layers[-1].rows.stop)
        after = placements.after_the_coin()[:, self._rows]
        self.restarts, where = np.unique(after, return_inverse=True)  # placements after a coin
        self._after_the_coin = where.reshape(after.shape)

    def sweep(
        self, table: Values, guess: Values, finish: Callable[[Values], Values]
    ) -> Work[Values]:
        """Fill in `table` from `guess`, the values at `restarts`, and return their new values."""
        table[self._rows, TILES] = guess[self._after_the_coin].mean(axis=0)
        for rows, options in self._layers:
            best = table.take(options[0], axis=0)
            for option in options[1:]:
                np.minimum(best, table.take(option, axis=0), out=best)
            quiet, symbol = (chances @ best[:, totals] for totals, chances in self._rolls)
            table[rows, :TILES] = finish(quiet[:, :-1] + symbol[:, 1:])
            yield 0
        return table[:, 0].take(self.restarts)

    def doomed(self, signs: Values) -> Work[NDArray[np.bool_]]:
        """The restarts from which no play is sure to finish, found by reachability alone.

        In `signs`, infinity is doomed, a negative entry can finish without ever risking doom,
        and 0 is not yet known. Whatever stays 0 is doomed too, and then the search starts again.
        """
        doomed = np.zeros(len(self.restarts), dtype=bool)
        while True:
            known, found = None, np.where(doomed, np.inf, 0)
            while known is None or (found != known).any():
                known, found = found, (yield from self.sweep(signs, found, _sign))
                found = np.where(doomed, np.inf, np.minimum(found, 0))
            if (doomed == (found >= 0)).all():
                return doomed
            doomed = found >= 0

    def solve(self, turns: Values, doomed: NDArray[np.bool_]) -> Work[float]:
        """Fill in `turns`, and return the residual."""
        guess = np.full(len(doomed), np.inf)

        def improve(finite: Values) -> Work[Values]:
            guess[~doomed] = finite
            return (yield from self.sweep(turns, guess, lambda later: later + 1))[~doomed]

        residual = yield from _fixed_point(improve, np.zeros(np.count_nonzero(~doomed)))
        return float(residual + _ROUNDING * turns[np.isfinite(turns)].max())


def _sign(values: Values) -> Values:
    return np.where(values < 0, -1.0, values)


def _fixed_point(improve: Callable[[Values], Work[Values]], guess: Values) -> Work[float]:
    """Iterate with Anderson acceleration, without which a slow board needs a million sweeps.

    Extrapolating cannot make the answer wrong: the residual is that of the last plain sweep.
    """
    results: list[Values] = []
    gaps: list[Values] = []
    for _ in range(_MAX_SWEEPS):
        result = yield from improve(guess)
        results.append(result)
        gaps.append(result - guess)
        residual = float(np.abs(gaps[-1]).max(initial=0))
        if residual <= _AIM + _ROUNDING * result.max(initial=0):
            break
        guess = result
        if len(gaps) > 1:
            shares = np.linalg.lstsq(np.diff(gaps, axis=0).T, gaps[-1], rcond=1e-12)[0]
            guess = np.maximum(result - shares @ np.diff(results, axis=0), 0)
        if len(gaps) == _MEMORY:
            results, gaps = [], []
    return residual
