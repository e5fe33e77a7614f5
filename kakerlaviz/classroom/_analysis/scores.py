"""What each student gets against the rest of the class."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from kakerlaviz.classroom._analysis.roles import Pair
from kakerlaviz.theory._payoffs import Floats


class Score(NamedTuple):
    """In each of the two roles."""

    first: float
    second: float

    @property
    def mean(self) -> float:
        return round((self.first + self.second) / 2, 9) + 0.0  # so that equals share a rank


def tally(options: Sequence[str], made: Sequence[str]) -> Floats:
    seen = Counter(made)
    return np.array([seen[option] for option in options], dtype=float)


def scores(
    options: Sequence[Sequence[str]],
    payoffs: Sequence[Floats],
    pairs: Sequence[Pair],
    perfect_mix: Callable[[int], Sequence[float]],
) -> list[Score | None]:
    """`payoffs` has each role's, by its own option and the other's. Half an answer gets None.

    Nobody meets themselves, and a lone student meets the other role's `perfect_mix`.
    """
    tallies = [tally(options[role], [pair[role] for pair in pairs]) for role in (0, 1)]

    def earned(pair: Pair, own: int, other: int) -> float:
        rest = tallies[other] - tally(options[other], [pair[other]])
        mix = rest / rest.sum() if rest.any() else perfect_mix(other)
        return float(payoffs[own][options[own].index(pair[own])] @ mix)

    by_pair = {p: Score(earned(p, 0, 1), earned(p, 1, 0)) for p in set(pairs) if all(p)}
    return [by_pair.get(pair) for pair in pairs]


def ranks(means: Sequence[float]) -> list[int]:
    """1 for the highest. Equals share a rank."""
    rising = sorted(means)
    return [len(means) - bisect_right(rising, mean) + 1 for mean in means]
