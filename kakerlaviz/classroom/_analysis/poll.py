"""A poll: one question, a few options, and perhaps a right one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from kakerlaviz._core.checks import as_list, quoted
from kakerlaviz._core.language import _
from kakerlaviz.classroom._analysis.answers import Answer
from kakerlaviz.classroom._analysis.roles import LETTERS, ClassQuestion, Role, Score
from kakerlaviz.classroom._base import limits
from kakerlaviz.theory._game import read_label


@dataclass(frozen=True)
class Poll:
    """A `question` with 2 to 8 `options`, for `host.ask`.

    `right` is one of the options, and `why` is shown with it. A poll prints neither, since its
    cell may be on the projector.

    >>> classroom.Poll("Which is likelier?", ["Green", "Red"], right="Green")
    Poll(question='Which is likelier?', options=('Green', 'Red'))
    """

    question: str
    options: Sequence[str]
    right: str | None = field(default=None, repr=False)
    why: str = field(default="", repr=False, kw_only=True)

    def __post_init__(self) -> None:
        question = _read(_("The question"), self.question, limits.QUESTION_LENGTH)
        given = as_list(self.options)
        if given is None:
            raise ValueError(f"options must be a list of texts, not {quoted(self.options)}.")
        if not 2 <= len(given) <= limits.POLL_OPTIONS:
            message = _("A poll has 2 to {most} options, not {number}.")
            raise ValueError(message.format(most=limits.POLL_OPTIONS, number=len(given)))
        options = tuple(_read(_("An option"), text, limits.OPTION_LENGTH) for text in given)
        if twice := [option for option in options if options.count(option) > 1]:
            raise ValueError(
                _("The option {option} is there twice.").format(option=quoted(twice[0]))
            )
        right = None if self.right is None else _read("right", self.right, limits.OPTION_LENGTH)
        if right not in (None, *options):
            raise ValueError(f"right must be one of {options}, not {quoted(self.right)}.")
        why = self.why and _read("why", self.why, limits.QUESTION_LENGTH)
        vars(self).update(question=question, options=options, right=right, why=why)


def _read(what: str, text: object, most: int) -> str:
    try:
        return read_label(text, most)
    except ValueError:
        message = _("{what} must be plain text of 1 to {most} characters, not {value}.")
        raise ValueError(message.format(what=what, most=most, value=quoted(text))) from None


@dataclass(frozen=True)
class AskedPoll(ClassQuestion):
    poll: Poll

    waits_for_explaining = True

    @property
    def roles(self) -> tuple[Role, ...]:
        options = tuple(self.poll.options)
        return (Role("choice", "", options, options),)

    @property
    def name(self) -> str:
        return self.poll.question

    def record(self) -> dict[str, Any]:
        return {"kind": "poll", **vars(self.poll)}

    def scores(self, answers: Sequence[Answer]) -> list[Score | None]:
        right, wrong = Score(1, 1), Score(0, 0)
        if self.poll.right is None:
            return super().scores(answers)
        return [right if answer.first == self.poll.right else wrong for answer in answers]

    def verdict(self, score: Score, rank: str, alone: bool) -> tuple[str, ...]:
        prompt = _("You are right: {option}") if score.mean else _("The right answer: {option}")
        return prompt.format(option=self.poll.right), *filter(None, [self.poll.why])

    def made_up(self, skill: float, rng: Random) -> list[str]:
        options, right = self.poll.options, self.poll.right
        if right and rng.random() < skill:
            return [LETTERS[options.index(right)]]
        return rng.choices(LETTERS[: len(options)], range(len(options), 0, -1))
