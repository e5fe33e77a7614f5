"""The multinomial test: do the options come up as often as their chances say?"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import combinations
from math import comb

import numpy as np

from kakerlaviz.theory._payoffs import Floats, Ints
from kakerlaviz.theory._randomness import Chances, Evidence, generator, read_choices, weigh

_SAMPLES = 20_000
_MAX_COUNTS = 1_000_000  # in all the tallies of an exact test: 112 choices among four options
_MAX_WORK = 50_000_000


def check_bias(choices: Iterable[Hashable], chances: Chances, seed: int = 0) -> Evidence:
    """Test `choices` against `chances`: weights by option, or a list of them, one for each turn.

    The p-value is the chance of a tally no likelier than this one, with likelihood judged by the
    mean chances. It is exact when the tallies are few enough to list, and otherwise simulated.

    >>> check_bias("AAAABAAACAAA", {"A": 1, "B": 1, "C": 1, "D": 1}).found
    True
    """
    if chances is None:
        raise ValueError("chances must give each option a weight, as in {'A': 1, 'B': 1}.")
    read, rng = read_choices(choices, chances), generator(seed)
    turns, options = read.chances.shape
    if not turns or not read.chances[np.arange(turns), read.made].all():
        # Either there is nothing to go on, or something happened that chance never does.
        return Evidence("bias", turns, p_value=0.0 if turns else 1.0, samples=0, too_few=not turns)

    mean = read.chances.mean(axis=0)
    seen = float(_surprise(np.bincount(read.made, minlength=options)[None], mean)[0])
    listable = comb(turns + options - 1, turns) * options <= _MAX_COUNTS
    if listable and (read.steady or (turns + 1) ** options * options <= _MAX_WORK):
        tallies = _all_tallies(turns, options)
        scores = _surprise(tallies, mean)
        weights = np.exp(-scores) if read.steady else _tally_chances(read.chances, tallies)
        return weigh("bias", turns, seen, scores, weights)

    mixes, repeats = np.unique(read.chances, axis=0, return_counts=True)
    tallies = np.zeros((_SAMPLES, options), dtype=np.intp)
    for mix, times in zip(mixes, repeats, strict=True):
        tallies += rng.multinomial(times, mix, _SAMPLES)
    return weigh("bias", turns, seen, _surprise(tallies, mean))


def _surprise(tallies: Ints, mix: Floats) -> Floats:
    """Minus the logarithm of each tally's multinomial chance."""
    turns = tallies[0].sum()
    log_factorial = np.log(np.arange(turns + 1).clip(1)).cumsum()
    log_mix = np.log(mix.clip(np.finfo(float).tiny))
    scores: Floats = (log_factorial[tallies] - tallies * log_mix).sum(axis=1) - log_factorial[turns]
    return scores


def _all_tallies(turns: int, options: int) -> Ints:
    """(tallies, options): every way to share out the turns, by stars and bars."""
    places = turns + options - 1
    dividers = np.array(list(combinations(range(places), options - 1)), dtype=np.intp)
    return np.diff(dividers, axis=1, prepend=-1, append=places) - 1


def _tally_chances(chances: Floats, tallies: Ints) -> Floats:
    """(tallies,): each one's chance, by convolving the turns. The last count is implied."""
    turns, options = chances.shape
    grid = np.zeros((turns + 1,) * (options - 1))
    grid.flat[0] = 1
    for *mix, last in chances:
        grid = grid * last + sum(p * np.roll(grid, 1, axis) for axis, p in enumerate(mix))
    return np.asarray(grid[tuple(tallies.T[:-1])])
