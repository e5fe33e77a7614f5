"""Made-up students, for rehearsing. Their habits are our invention, not a finding about people."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from kakerlaviz._core.checks import weight, whole_number
from kakerlaviz._core.language import _
from kakerlaviz.classroom._analysis.answers import Answer, Choices
from kakerlaviz.classroom._analysis.question import make_up, read_question
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.duell._rules.model import DuellRules


def simulated_choices(
    rules: DuellRules,
    roaches: Sequence[int] = (0, 0, 0, 0),
    queen: str | None = None,
    *,
    students: int = 30,
    skill: float = 0,
    seed: int | None = None,
) -> Choices:
    """The answers of a made-up class, marked as simulated.

    With chance `skill` a student draws from the optimal mixes. The others follow a hunch: they
    go for the cockroach nearest the guesser, and otherwise favour the middle rows.
    """
    question = read_question(rules, roaches, queen)
    students = whole_number("students", students, 1, limits.SHEET_ROWS)
    if weight("skill", skill) > 1:
        raise ValueError(f"skill must be a chance from 0 to 1, not {skill}.")
    rng = Random(None if seed is None else whole_number("seed", seed, 0, 2**64))
    names = (_(words.SIMULATED_NAME).format(number=n + 1) for n in range(students))
    made = make_up(question, skill, rng, students)
    return Choices(
        tuple(Answer(n, *each, "simulated") for n, each in zip(names, made, strict=True))
    )
