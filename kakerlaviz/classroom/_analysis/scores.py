"""Each student's chance to win against the rest of the class."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from kakerlaviz.classroom._analysis.answers import Answer
from kakerlaviz.classroom._analysis.question import AskedTurn
from kakerlaviz.duell._rules.arguments import ORDERS
from kakerlaviz.duell._rules.model import ROWS
from kakerlaviz.theory._payoffs import Floats

FLIPS = (*ORDERS, *ROWS)  # whole orders, and then the first flips that a show of hands gives


class Score(NamedTuple):
    guessing: float
    hiding: float

    @property
    def mean(self) -> float:
        return round((self.guessing + self.hiding) / 2, 9)  # so that equals share a rank


@lru_cache(maxsize=64)
def payoffs(question: AskedTurn) -> Floats:
    """The guesser's chance by FLIPS and the red's row. A lone first flip goes on optimally."""
    best = question.solved()
    cells = np.array(best.matrix.cells)
    onward = [prod(best.advice(order[:n])[order[n]] for n in (1, 2)) for order in ORDERS]
    starts = np.array([[order[0] == row for order in ORDERS] for row in ROWS])
    return np.vstack([cells, (starts * onward) @ cells])


def tally(options: Sequence[str], made: Sequence[str]) -> Floats:
    seen = Counter(made)
    return np.array([seen[option] for option in options], dtype=float)


def scores(question: AskedTurn, answers: Sequence[Answer]) -> list[Score | None]:
    """None for a raised hand. Nobody meets themselves, and a lone student meets perfect play."""
    best, cells = question.solved(), payoffs(question)
    hides = tally(ROWS, [answer.hide for answer in answers])
    flips = tally(FLIPS, [answer.order for answer in answers])

    def others(counts: Floats, own: int, optimal: Sequence[float]) -> Floats:
        rest = counts - np.eye(len(counts))[own]
        return np.asarray(rest / rest.sum() if rest.any() else optimal)

    def score(hide: str, order: str) -> Score:
        red, flip = ROWS.index(hide), FLIPS.index(order)
        guessing = cells[flip] @ others(hides, red, [*best.hide.values()])
        losing = others(flips, flip, [*best.orders.values(), *[0] * len(ROWS)]) @ cells[:, red]
        return Score(float(guessing), 1 - float(losing))

    pairs = [(answer.hide, answer.order) for answer in answers]
    by_pair = {pair: score(*pair) for pair in set(pairs) if all(pair)}
    return [by_pair.get(pair) for pair in pairs]


def ranks(means: Sequence[float]) -> list[int]:
    """1 for the highest. Equals share a rank."""
    rising = sorted(means)
    return [len(means) - bisect_right(rising, mean) + 1 for mean in means]
