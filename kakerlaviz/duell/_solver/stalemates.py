"""The search and the proof for rules under which perfect play may go on for ever.

With several reds, both players may do best to push the same cockroaches to and fro. Such a game
counts as half a win for each. A sweep then has many fixed points, and the right one is the limit
of games that are called off with an ever smaller chance in each turn. See docs/mathematics.md.
"""

from __future__ import annotations

from math import log, sqrt

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.work import Work, part
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.stage_games import Stages, slices
from kakerlaviz.duell._solver.value_iteration import ROUNDING, SETTLED, Sweep, swept
from kakerlaviz.theory._payoffs import Floats, Ints
from kakerlaviz.theory._simplex_batch import Batch

_FIRST_DISCOUNT, _LAST_DISCOUNT = 0.1, 2e-11
# By the number of Newton steps that a discount took: the power by which its factor is raised.
_HASTE = (3, 2, 1.3, 1, 1, 0.7, 0.7, 0.5, 0.5, 0.5)
_STEP_LENGTHS = (1, 0.4, 0.15, 0.05)  # tried in turn, since whole steps can go to and fro
_MAX_DISCOUNTS = 200
_STRAY = 1e-8  # a smaller chance in a mix comes from the discount
_BLOCK = 64
_PATIENCE = 5_000  # sweeps of the proof


def cleaned(mixes: Floats) -> Floats:
    kept = np.where(mixes > _STRAY, mixes, 0)
    return np.asarray(kept / kept.sum(axis=-1, keepdims=True))


def search(stages: Stages, values: Floats) -> Work[Sweep]:
    """Follow the solution by Newton's method as the discount falls, more slowly if that fails."""
    good = Sweep(values, (yield from part(stages.solve(values), 0, 0.05)), values)
    reached, factor = 1.0, _FIRST_DISCOUNT
    for _ in range(_MAX_DISCOUNTS):
        discount = max(reached * factor, _LAST_DISCOUNT)
        done = 0.05 + 0.9 * sqrt(log(reached) / log(_LAST_DISCOUNT))
        now = good._replace(change=np.ones_like(values))
        for haste in _HASTE:
            now = yield from part(_newton_step(stages, now, discount), done, done)
            if now.error <= _enough(discount):
                good, reached, factor = now, discount, factor**haste
                break
        else:
            factor = sqrt(discount / reached)
        if reached == _LAST_DISCOUNT:
            later = 0.5 + _kept(good.values, discount) * (good.values - 0.5)
            every_crown = stages.improve(good.batch, later, SETTLED, best=False)
            return Sweep(later, (yield from part(every_crown, done, 1)), good.change)
    raise ArithmeticError(f"The values of {stages.rules} did not settle.")


def _enough(discount: float) -> float:
    return SETTLED if discount == _LAST_DISCOUNT else discount / 30


def _kept(values: Floats, discount: float) -> Floats:
    """(shapes,): how much of its lead over a half still counts a turn earlier."""
    if discount > _LAST_DISCOUNT:
        return np.full_like(values, 1 - discount)
    # A small lead must shrink by more than rounding too, or its owner might wait for ever.
    return np.asarray(1 - discount / (4 * abs(values - 0.5)).clip(1e-6, 1))


def _newton_step(stages: Stages, last: Sweep, discount: float) -> Work[Sweep]:
    kept = _kept(last.values, discount)
    step = (yield from _evaluate(stages, last.batch, kept)) - last.values
    for length in _STEP_LENGTHS:
        values = last.values + length * step
        later = 0.5 + kept * (values - 0.5)
        batch = yield from stages.improve(last.batch, later, _enough(discount) / 3, best=True)
        now = swept(stages, values, batch)
        if now.error < last.error:
            break
    return now


def has_stalemates(stages: Stages, batch: Batch) -> bool:
    return not _chain(stages, batch)[2].all()


def _chain(stages: Stages, batch: Batch) -> tuple[Floats, Ints, NDArray[np.bool_]]:
    """Each shape's chances of its endings, where they lead, and whether its game can end."""
    chosen = stages.chosen(batch.ceiling)
    chances = stages.endings.chances(cleaned(batch.columns[chosen]), cleaned(batch.rows[chosen]))
    following, count = stages.following[chosen], len(chosen)
    ending = np.arange(count + 2) >= count  # the last two stand for the wins
    while (more := ((chances > 0) & ending[following]).any(axis=1) & ~ending[:count]).any():
        ending[:count] |= more
    return chances, following, ending[:count]


def _evaluate(stages: Stages, batch: Batch, kept: Floats) -> Work[Floats]:
    """(shapes,): the guesser's chance under these mixes, if a shape's lead counts `kept` times."""
    chances, following, ending = _chain(stages, batch)
    # Leaving out the shapes from which no game ends keeps the equations well conditioned.
    chances, count = chances * ending[:, None], len(ending)
    cells = following % (count + 2) + (count + 2) * np.arange(count)[:, None]
    sums = np.bincount(cells.ravel(), chances.ravel(), count * (count + 2))
    table: Floats = np.asarray(sums, float).reshape(count, -1)
    leads = (table[:, transitions.GUESSER_WON] - table[:, transitions.DECEIVER_WON]) / 2
    table[:, :count] *= kept
    table[range(count), range(count)] += 1
    table[:, count] = leads
    return 0.5 + (yield from _eliminate(table[:, :-1]))


def _eliminate(equations: Floats) -> Work[Floats]:
    """Gaussian elimination in short steps. The diagonal dominates, so no rows are exchanged."""
    count = len(equations)
    starts = range(0, count, _BLOCK)
    for start in starts:
        end = min(start + _BLOCK, count)
        pivots = equations[start:end]
        pivots[:, end:] = np.linalg.solve(pivots[:, start:end], pivots[:, end:])
        for first in range(end, count, 8 * _BLOCK):
            strip = equations[first : first + 8 * _BLOCK]
            strip[:, end:] -= strip[:, start:end] @ pivots[:, end:]
            yield 0
    unknowns = equations[:, -1].copy()
    for start in reversed(starts):
        end = min(start + _BLOCK, count)
        unknowns[start:end] -= equations[start:end, end:-1] @ unknowns[end:]
    return unknowns


def certify(
    stages: Stages, values: Floats, crowns: Floats, hides: Floats, orders: Floats
) -> Work[tuple[Floats, Floats]]:
    """What these very mixes are proven to secure: lower and upper bounds, each (stages,).

    `crowns` are chances (shapes, crowns). A player's score is its bound, less a half. Scores are
    lowered until no reply can lower them on average, and every reply raises those above 0.
    """
    table, grid = stages.endings, 2.0**-42  # on a grid, equal scores are exactly equal
    leads, fits = orders @ table.leads_to, hides @ table.fits
    guessing = np.floor((values - 0.5) / grid) * grid
    deceiving = np.floor((0.5 - values) / grid) * grid
    shape = stages.shape_of

    def gains(now: Floats, then: Floats, won: float, own: Floats, replies: Floats) -> Work[Floats]:
        """(stages,): the least that the score gains, whatever the reply."""
        least = np.empty(len(shape))
        for some in slices(len(shape), own.shape[1]):
            change = np.append(then, (won, -won)).take(stages.following[some])
            change -= now[shape[some], None]
            change -= 2 * ROUNDING * abs(change)  # these sums have up to 100 terms
            least[some] = (replies @ (change * own[some]).T).min(axis=0)
            yield 0
        return least

    for sweep in range(1, 100_000):
        as_guesser = yield from gains(guessing, deceiving, 0.5, leads, table.fits)
        guessing, steady = _lowered(guessing, stages.crowned(as_guesser), grid)
        as_deceiver = yield from gains(deceiving, guessing, -0.5, fits, table.leads_to)
        mean = (crowns * as_deceiver[stages.choices]).sum(axis=1)
        deceiving, also_steady = _lowered(deceiving, mean, grid)
        if steady and also_steady:
            low, high = guessing[shape] + as_guesser, -deceiving[shape] - as_deceiver
            return 0.5 + low - ROUNDING, 0.5 + high + ROUNDING
        if sweep > _PATIENCE and sweep % 100 == 0:  # settle for wider bounds rather than creep on
            grid *= 4
    raise ArithmeticError(f"The values of {stages.rules} could not be proven.")


def _lowered(scores: Floats, gains: Floats, grid: float) -> tuple[Floats, bool]:
    failed = (gains < 0) | ((gains == 0) & (scores > 0))
    lower = np.minimum(np.floor((scores + gains) / grid), np.ceil(scores / grid) - 1) * grid
    return np.where(failed, lower.clip(-0.5), scores), not failed.any()
