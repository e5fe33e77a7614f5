"""The permutation test: does one choice help to predict the next?"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from math import lgamma, log

import numpy as np

from kakerlaviz.theory._payoffs import Floats, Ints
from kakerlaviz.theory._randomness import Chances, Evidence, Sample, generator, read_choices, weigh

_SAMPLES = 2_000
_MAX_CELLS = 2_000_000  # in all the arrangements held at once
_SWAP_ROUNDS = 20


def check_pattern(
    choices: Iterable[Hashable], chances: Chances | None = None, seed: int = 0
) -> Evidence:
    """Compare `choices` with other arrangements of the same choices, so that bias does not count.

    If the chances differ from turn to turn, give a list with weights by option for each turn:
    an arrangement then counts as much as it is likely. The p-value is exact when the
    arrangements are few enough to list, and otherwise simulated.

    >>> check_pattern("ABCDABCDABCDABCD").found
    True
    """
    read, rng = read_choices(choices, chances), generator(seed)
    turns, options = read.chances.shape
    if len(set(read.made)) < 2:
        return Evidence("pattern", turns, p_value=1.0, samples=0, too_few=True)
    likelihoods = read.chances[np.arange(turns), read.made]
    if not read.steady and not likelihoods.all():
        raise ValueError(f"Choice {likelihoods.argmin()} was made, but its chance is given as 0.")

    seen = float(_dependence(read.made[None], options)[0])
    tally = np.bincount(read.made, minlength=options)
    room = _MAX_CELLS // max(turns, options**2)
    if lgamma(turns + 1) - sum(lgamma(count + 1) for count in tally) <= log(room):
        others = _all_arrangements(tally)
        return weigh("pattern", turns, seen, _dependence(others, options), _weights(others, read))

    samples = min(_SAMPLES, max(room, 200))
    if read.steady:
        others = rng.permuted(np.tile(read.made, (samples, 1)), axis=1)
    else:
        others = _likely_arrangements(read, samples, rng)
    return weigh("pattern", turns, seen, _dependence(others, options))


def _dependence(sequences: Ints, options: int) -> Floats:
    """The G statistic of each sequence's table of neighbouring pairs, up to a constant."""
    count = len(sequences)
    cells = (np.arange(count)[:, None] * options + sequences[:, :-1]) * options + sequences[:, 1:]
    pairs = np.bincount(cells.ravel(), minlength=count * options**2).reshape(count, options, -1)

    def spread(counts: Ints) -> Floats:
        return np.asarray((counts * np.log(counts.clip(1))).reshape(count, -1).sum(axis=1))

    return spread(pairs) - spread(pairs.sum(axis=1)) - spread(pairs.sum(axis=2))


def _all_arrangements(tally: Ints) -> Ints:
    """(arrangements, turns): the permutations of a multiset."""
    starts, left = np.empty((1, 0), dtype=np.intp), tally[None]
    for _ in range(tally.sum()):
        start, option = left.nonzero()
        starts = np.column_stack([starts[start], option])
        left = left[start] - np.eye(len(tally), dtype=np.intp)[option]
    return starts


def _weights(arrangements: Ints, read: Sample) -> Floats:
    if read.steady:
        return np.ones(len(arrangements))
    with np.errstate(divide="ignore"):
        logs = np.log(read.chances)[np.arange(len(read.made)), arrangements].sum(axis=1)
    return np.asarray(np.exp(logs - logs.max()))


def _likely_arrangements(read: Sample, samples: int, rng: np.random.Generator) -> Ints:
    """(samples, turns): Markov chain Monte Carlo, swapping pairs of choices by Barker's rule.

    One walk leads back from the real sequence, and every sample walks forward from where it
    ends. The real sequence is then one more such sample, so the p-value is valid however short
    the walks are (Besag and Clifford's parallel method).
    """
    turns = len(read.made)
    rounds = [rng.permutation(turns)[turns % 2 :].reshape(2, -1) for _ in range(_SWAP_ROUNDS)]

    def walk(sequences: Ints, pairings: Iterable[Ints]) -> Ints:
        for here, there in pairings:
            a, b = sequences[:, here], sequences[:, there]
            kept = read.chances[here, a] * read.chances[there, b]
            swapped = read.chances[here, b] * read.chances[there, a]
            swap = rng.random(a.shape) * (kept + swapped) < swapped
            sequences[:, here], sequences[:, there] = np.where(swap, b, a), np.where(swap, a, b)
        return sequences

    hub = walk(read.made[None].copy(), reversed(rounds))
    return walk(np.tile(hub, (samples, 1)), rounds)
