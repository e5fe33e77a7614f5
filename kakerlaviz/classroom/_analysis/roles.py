"""What every kind of question shares: one or two roles, their form on a phone, and scores."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import permutations
from random import Random
from typing import Any, ClassVar, NamedTuple

import numpy as np

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _
from kakerlaviz.classroom._analysis.answers import Answer, Pair, tally
from kakerlaviz.classroom._base.phone_view import Key, KeyGroup, PhonePage
from kakerlaviz.theory._payoffs import Floats

LETTERS = "ABCDEFGH"


class Role(NamedTuple):
    """One of the one or two things that each student is asked."""

    column: str
    """Its heading in exports and sheets, which is never translated."""
    title: str
    options: tuple[str, ...]
    phrases: tuple[str, ...]
    """Each option in words that also name the role."""
    prompt: str = ""
    """What a phone says above the options."""
    taps: int = 1
    """With more than one tap, the options are letters and the choice is an order of them."""

    def counts(self, choices: Iterable[str]) -> dict[str, int]:
        """An order counts for its first option."""
        return tally(self.options, (made[:1] if self.taps > 1 else made for made in choices))

    def by_letters(self, whole: bool) -> dict[str, str]:
        """Return the whole choices, or the drafts, by the letters that a phone sends for them."""
        if self.taps == 1:
            choices = dict(zip(LETTERS, self.options, strict=False))
            return choices if whole else {"": "", **choices}
        orders = ["".join(order) for order in permutations(self.options)]
        if whole:
            return {order[:taps]: order for order in orders for taps in (self.taps, None)}
        return {order[:taps]: order[:taps] for order in orders for taps in range(self.taps + 1)}


class Score(NamedTuple):
    """A student's score in each of the two roles."""

    first: float
    second: float

    @property
    def mean(self) -> float:
        return round((self.first + self.second) / 2, 9) + 0.0  # so that equals share a rank


class ClassQuestion(ABC):
    """A Duell turn, a game, a poll or Flips. Each is frozen, so equal ones are repeats."""

    one_each: ClassVar[bool] = True
    """Whether a student gives one answer. If not, its own kind of round makes the phones' pages."""
    waits_for_explaining: ClassVar[bool] = False
    """Whether scores stay off the phones after Reveal, so that the class can vote again."""
    missed_score: ClassVar[float | None] = None
    """What a missed round counts for. With None it is the mean of those who answered."""

    @property
    @abstractmethod
    def roles(self) -> tuple[Role, ...]: ...

    @property
    @abstractmethod
    def name(self) -> str:
        """One line that tells the question from others in the class's data."""

    @abstractmethod
    def record(self) -> dict[str, Any]:
        """Return the record that begins its round. `Room` has a method for each such kind."""

    def page(self, answer: Pair) -> PhonePage:
        """Return a phone's prompt and pictures, for as much of an answer as there is."""
        return PhonePage(self.name)

    def scores(self, answers: Sequence[Answer]) -> list[Score | None]:
        return [None] * len(answers)

    def verdict(self, score: Score, rank: str, alone: bool) -> tuple[str, ...]:
        """Return a phone's prompt and first lines, once it may know its score."""
        raise NotImplementedError

    def made_up(self, skill: float, rng: Random) -> Sequence[str]:
        """Return a simulated student's letters by role, which are perfect with chance `skill`."""
        raise NotImplementedError

    @cached_property
    def _choices(self) -> dict[bool, list[dict[str, str]]]:
        return {whole: [role.by_letters(whole) for role in self.roles] for whole in (False, True)}

    def read(self, letters: Sequence[str], sent: bool) -> Pair | None:
        """Return the answer or draft that a phone means, if there is such a one."""
        try:
            first, *second = (
                choices[typed] for choices, typed in zip(self._choices[sent], letters, strict=True)
            )
        except (KeyError, ValueError):
            return None
        return first, "".join(second)

    def check(self, answer: Pair, sent: bool) -> None:
        """Refuse a stored answer that cannot be one. Unless it was `sent`, a part is enough."""
        allowed = [[*choices.values()] for choices in self._choices[True]]
        if not sent:
            for known, drafts in zip(allowed, self._choices[False], strict=True):
                known += drafts.values()
        for choice, known in zip(answer, [*allowed, [""]], strict=False):
            if choice not in known:
                raise ValueError(
                    _("{choice} is none of the options.").format(choice=quoted(choice))
                )

    def counts(self, answers: Sequence[Answer]) -> list[dict[str, int]]:
        """Count the answers by role and option."""
        return [
            role.counts(answer.pair[place] for answer in answers)
            for place, role in enumerate(self.roles)
        ]

    def form(self, draft: Pair) -> PhonePage:
        """The phone itself marks what is tapped, starting from `draft`."""
        groups, form = [], []
        for role, choices, choice in zip(self.roles, self._choices[False], draft, strict=False):
            groups.append(KeyGroup(role.prompt, tuple(map(Key, role.options, LETTERS))))
            letters = {made: typed for typed, made in choices.items()}
            form.append((letters.get(choice, ""), role.taps))
        keys = [Key(_("Send"), "send")]
        if any(role.taps > 1 for role in self.roles):
            keys.insert(0, Key(_("Start again"), "again"))
        return self.page(draft)._replace(groups=(*groups, KeyGroup("", (*keys,))), form=(*form,))

    def receipt(self, answer: Pair) -> PhonePage:
        """Return the question with this answer, if there is one, and nothing to press."""
        page = self.page(answer)
        groups = tuple(
            KeyGroup(
                role.prompt or page.prompt,
                tuple(Key(option, None, option == choice) for option in role.options),
            )
            for role, choice in zip(self.roles, answer, strict=False)
        )
        return page._replace(groups=groups)


def scores_against_the_rest(
    options: Sequence[Sequence[str]],
    payoffs: Sequence[Floats],
    pairs: Sequence[Pair],
    perfect_mix: Callable[[int], Sequence[float]],
) -> list[Score | None]:
    """`payoffs` has each role's, by its own option and the other's. Half an answer gets None.

    Nobody meets themselves, and a lone student meets the other role's `perfect_mix`.
    """
    seen = [tally(options[role], (pair[role] for pair in pairs)) for role in (0, 1)]

    def earned(pair: Pair, own: int, other: int) -> float:
        rest = np.array([*seen[other].values()])
        rest[options[other].index(pair[other])] -= 1
        mix = rest / rest.sum() if rest.any() else perfect_mix(other)
        return float(payoffs[own][options[own].index(pair[own])] @ mix)

    by_pair = {p: Score(earned(p, 0, 1), earned(p, 1, 0)) for p in set(pairs) if all(p)}
    return [by_pair.get(pair) for pair in pairs]


def ranks(means: Sequence[float]) -> list[int]:
    """The highest gets 1, and equals share a rank."""
    rising = sorted(means)
    return [len(means) - bisect_right(rising, mean) + 1 for mean in means]
