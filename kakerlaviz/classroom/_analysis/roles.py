"""What a round needs of its question, and what questions with labelled options share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Protocol

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import Key, KeyGroup, PhonePage

if TYPE_CHECKING:
    from kakerlaviz.classroom._analysis.answers import Answer
    from kakerlaviz.classroom._analysis.scores import Score

Pair = tuple[str, str]
"""A student's choice in each role. It is empty where there is none, or no second role."""

BLANK: Pair = ("", "")
LETTERS = "ABCDEFGH"


class Role(NamedTuple):
    """One of the one or two things that each student is asked."""

    column: str
    """Its heading in exports and sheets, which is never translated."""
    title: str
    options: tuple[str, ...]
    phrases: tuple[str, ...]
    """Each option in words that also name the role."""

    def counts(self, choices: Iterable[str]) -> dict[str, int]:
        """A flip order counts for its first row."""
        seen = Counter(each[:1] if self.column == "order" else each for each in choices)
        return {option: seen[option] for option in self.options}


class ClassQuestion(Protocol):
    """A Duell turn, a game or a poll. It is a value: rounds with equal ones repeat it."""

    @property
    def roles(self) -> tuple[Role, ...]: ...

    @property
    def name(self) -> str:
        """One line for the class's data."""

    def checked(self, answer: Pair, /) -> Pair:
        """A stored answer or part of one. ValueError if it cannot be one."""

    def press(self, draft: Pair, pick: str, /) -> tuple[Pair, bool] | None:
        """The draft after a tap, and whether it is now sent. None for a pick not on offer."""

    def form(self, draft: Pair, /) -> PhonePage: ...

    def receipt(self, answer: Pair, /) -> PhonePage:
        """The question, with this answer if there is one, and nothing to press."""

    def scores(self, answers: Sequence[Answer], /) -> list[Score | None]: ...

    def verdict(self, score: Score, rank: str, alone: bool, /) -> tuple[str, ...]:
        """A phone's prompt and first lines, once it may know its score."""

    def simulated_pick(self, skill: float, rng: Random, /) -> str:
        """A made-up student's whole answer. With chance `skill` it is a perfect player's."""


def counts(question: ClassQuestion, answers: Sequence[Answer]) -> list[dict[str, int]]:
    """By role and option."""
    return [
        role.counts(answer.pair[place] for answer in answers)
        for place, role in enumerate(question.roles)
    ]


class LabelledQuestion:
    """One option is chosen in each role. A pick names options by their places, never by text."""

    @property
    def roles(self) -> tuple[Role, ...]:
        raise NotImplementedError

    @cached_property
    def _by_place(self) -> list[dict[str, str]]:
        return [{str(n): each for n, each in enumerate(role.options)} for role in self.roles]

    def checked(self, answer: Pair) -> Pair:
        for choice, options in zip(answer, [*self._by_place, {}], strict=False):
            if choice and choice not in options.values():
                raise ValueError(
                    _("{choice} is none of the options.").format(choice=quoted(choice))
                )
        return answer

    def press(self, draft: Pair, pick: str) -> tuple[Pair, bool] | None:
        by_place = self._by_place
        match pick.split():
            case ["answer", *places] if len(places) == len(by_place):
                chosen = [options.get(at, "") for options, at in zip(by_place, places, strict=True)]
                return ((chosen[0], "".join(chosen[1:])), True) if all(chosen) else None
            case ["choose", "0", place] if place in by_place[0]:
                return (by_place[0][place], draft[1]), False
            case ["choose", "1", place] if by_place[1:] and place in by_place[1]:
                return (draft[0], by_place[1][place]), False
        return None

    def _pick_of(self, answer: Sequence[str]) -> str | None:
        given = [*zip(self.roles, answer, strict=False)]
        if not all(choice for _role, choice in given):
            return None
        return "answer " + " ".join(str(role.options.index(choice)) for role, choice in given)

    def _groups(self, titles: Sequence[str], draft: Pair, *, live: bool) -> tuple[KeyGroup, ...]:
        groups = [
            KeyGroup(
                title,
                tuple(
                    Key(option, f"choose {place} {n}" if live else None, option == draft[place])
                    for n, option in enumerate(role.options)
                ),
            )
            for place, (role, title) in enumerate(zip(self.roles, titles, strict=True))
        ]
        return (*groups, *[KeyGroup("", (Key(_(words.SEND), self._pick_of(draft)),))] * live)
