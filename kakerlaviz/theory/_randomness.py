"""The multinomial test for a bias, and a permutation test for a pattern."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from math import comb, lgamma, log
from typing import Any, Literal, NamedTuple

import numpy as np

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz.theory._numbers import read_list, read_mix
from kakerlaviz.theory._payoffs import Floats, Ints

LEVEL = 0.05
FEWEST = 10  # with fewer choices, even a strong habit usually goes unseen
MAX_CHOICES = 100_000
MAX_OPTIONS = 100
_TIE = 1e-9
_BIAS_SAMPLES, _PATTERN_SAMPLES = 20_000, 2_000
_MAX_COUNTS = 1_000_000  # in all the tallies of an exact test: 112 choices among four options
_MAX_WORK = 50_000_000
_MAX_CELLS = 2_000_000  # in all the arrangements held at once
_SWAP_ROUNDS = 20

_VERDICTS = {
    ("bias", "found"): N_("Signs of bias in {choices}: some options come up too often for chance"),
    ("bias", "not found"): N_("No sign of bias in {choices}, which does not prove there is none"),
    ("bias", "too few"): N_("Too few to tell whether there is a bias: {choices}"),
    ("pattern", "found"): N_("Signs of a pattern in {choices}: each one helps to predict the next"),
    ("pattern", "not found"): N_("No sign of a pattern in {choices}, which does not rule one out"),
    ("pattern", "too few"): N_(
        "Too few or too alike to tell whether there is a pattern: {choices}"
    ),
}

Chances = Mapping[Any, Any] | Iterable[Mapping[Any, Any]]


class Sample(NamedTuple):
    made: Ints  # (turns,): the number of the option
    chances: Floats  # (turns, options)

    @property
    def steady(self) -> bool:
        return bool((self.chances == self.chances[:1]).all())


@dataclass(frozen=True, repr=False)
class Evidence:
    """The result of a test. It prints as a sentence."""

    of: Literal["bias", "pattern"]
    choices: int
    p_value: float
    """How often chance alone gives a result at least as striking."""
    samples: int
    """How many sequences were simulated: 0 if every possibility was counted."""
    too_few: bool
    """There are under ten choices, or no result could have reached a p-value of 0.05."""

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def found(self) -> bool:
        return self.p_value <= LEVEL and not self.too_few

    def __repr__(self) -> str:
        verdict = "too few" if self.too_few else "found" if self.found else "not found"
        size = local("p < 0.001" if self.p_value < 0.001 else f"p = {round(self.p_value, 12):.3f}")
        method = _("exact")
        if self.samples:
            method = _("simulated {count} times").format(count=local(f"{self.samples:,}"))
        made = ngettext("{count} choice", "{count} choices", self.choices).format(
            count=local(f"{self.choices:,}")
        )
        return f"{_(_VERDICTS[self.of, verdict]).format(choices=made)} ({size}, {method})."


def _read_choices(choices: Iterable[Hashable], chances: Chances | None) -> Sample:
    """Without `chances`, the options are those that were chosen, all alike."""
    if isinstance(choices, str):
        made: list[Any] = _letters(choices, chances)
    else:
        made = read_list("choices", choices, "choices")
    if len(made) > MAX_CHOICES:
        raise ValueError(f"{len(made):,} choices are over the limit of {MAX_CHOICES:,}.")
    if not all(isinstance(choice, Hashable) for choice in made):
        raise ValueError(f"choices must be names or numbers, not {quoted(made)}.")
    if chances is None:
        chances = dict.fromkeys(made or [None], 1)
    if isinstance(chances, Mapping):
        mixes = [chances]
    else:
        mixes = read_list("chances", chances, "mappings, or one mapping such as {'A': 1, 'B': 1}")
        if len(mixes) != len(made) or not all(isinstance(mix, Mapping) for mix in mixes):
            raise ValueError(
                "chances must be one mapping such as {'A': 1, 'B': 1}, "
                f"or one for each of the {len(made):,} choices, not {quoted(mixes)}."
            )
    options = list(dict.fromkeys(option for mix in mixes for option in mix))
    if len(options) > MAX_OPTIONS:
        raise ValueError(f"{len(options):,} options are over the limit of {MAX_OPTIONS}.")
    for choice in made:
        if choice not in options:
            raise ValueError(f"The choice {quoted(choice)} is not among {quoted(options)}.")
    table = [read_mix("chances", [mix.get(option, 0) for option in options]) for mix in mixes]
    return Sample(
        np.array([options.index(choice) for choice in made], dtype=np.intp),
        np.broadcast_to(np.array(table, dtype=float), (len(made), len(options))),
    )


def _letters(typed: str, chances: Chances | None) -> list[str]:
    """Typed choices may be spaced out, and in the other case than the options."""
    named = chances if isinstance(chances, Mapping) else ()
    return [
        letter.swapcase() if letter not in named and letter.swapcase() in named else letter
        for letter in typed
        if letter in named or not (letter.isspace() or letter in ",;")
    ]


def _generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(whole_number("seed", seed, 0, 2**63 - 1))


def _weigh(
    of: Literal["bias", "pattern"],
    choices: int,
    seen: float,
    scores: Floats,
    weights: Floats | None = None,
) -> Evidence:
    """Rank the score `seen` among every possible score, with `weights`, or among simulated ones."""
    samples = len(scores) if weights is None else 0
    if weights is None:  # counting the real result among the samples keeps the p-value honest
        scores, weights = np.append(scores, seen), np.ones(samples + 1)

    def tail(score: float) -> float:
        return min(1.0, float(weights[scores >= score - _TIE].sum() / weights.sum()))

    hopeless = tail(max(seen, scores[weights > 0].max())) > LEVEL
    return Evidence(of, choices, tail(seen), samples, choices < FEWEST or hopeless)


def check_bias(choices: Iterable[Hashable], chances: Chances, seed: int = 0) -> Evidence:
    """Test `choices` against `chances`: weights by option, or a list of them, one for each turn.

    The p-value is the chance of a tally no likelier than this one, with likelihood judged by the
    mean chances. It is exact when the tallies are few enough to list. Otherwise it is simulated,
    from `seed`.

    >>> theory.check_bias("AAAABAAACAAA", {"A": 1, "B": 1, "C": 1, "D": 1}).found
    True
    """
    if chances is None:
        raise ValueError("chances must give each option a weight, as in {'A': 1, 'B': 1}.")
    read, rng = _read_choices(choices, chances), _generator(seed)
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
        return _weigh("bias", turns, seen, scores, weights)

    mixes, repeats = np.unique(read.chances, axis=0, return_counts=True)
    tallies = np.zeros((_BIAS_SAMPLES, options), dtype=np.intp)
    for mix, times in zip(mixes, repeats, strict=True):
        tallies += rng.multinomial(times, mix, _BIAS_SAMPLES)
    return _weigh("bias", turns, seen, _surprise(tallies, mean))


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


def check_pattern(
    choices: Iterable[Hashable], chances: Chances | None = None, seed: int = 0
) -> Evidence:
    """Compare `choices` with other arrangements of the same choices, so that bias does not count.

    If the `chances` differ from turn to turn, give a list with weights by option for each turn:
    an arrangement then counts as much as it is likely. The p-value is exact when the
    arrangements are few enough to list, and otherwise simulated from `seed`.

    >>> theory.check_pattern("ABCDABCDABCDABCD").found
    True
    """
    read, rng = _read_choices(choices, chances), _generator(seed)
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
        return _weigh("pattern", turns, seen, _dependence(others, options), _weights(others, read))

    samples = min(_PATTERN_SAMPLES, max(room, 200))
    if read.steady:
        others = rng.permuted(np.tile(read.made, (samples, 1)), axis=1)
    else:
        others = _likely_arrangements(read, samples, rng)
    return _weigh("pattern", turns, seen, _dependence(others, options))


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
    for _turn in range(tally.sum()):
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
