"""What the tests of randomness share: reading the choices, and weighing the evidence."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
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


def read_choices(choices: Iterable[Hashable], chances: Chances | None) -> Sample:
    """Without `chances`, the options are those that were chosen, all alike."""
    if isinstance(choices, str):
        made: list[Any] = _letters(choices, chances)
    else:
        made = read_list("choices", choices, "choices")
    if len(made) > MAX_CHOICES:
        raise ValueError(f"{len(made):,} choices are over the limit of {MAX_CHOICES:,}.")
    try:
        set(made)
    except TypeError:
        raise ValueError(f"choices must be names or numbers, not {quoted(made)}.") from None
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
        each.swapcase() if each not in named and each.swapcase() in named else each
        for each in typed
        if each in named or not (each.isspace() or each in ",;")
    ]


def generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(whole_number("seed", seed, 0, 2**63 - 1))


def weigh(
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
