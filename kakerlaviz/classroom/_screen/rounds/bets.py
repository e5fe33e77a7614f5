"""The course's own questions as polls. They are taken from the exercises and the lessons."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kakerlaviz import _exercises
from kakerlaviz._core.formatting import clipped
from kakerlaviz._core.language import ENGLISH, _, using_language
from kakerlaviz._core.lesson import Step
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.scene import Scene
from kakerlaviz._play import catalog
from kakerlaviz.classroom import Poll
from kakerlaviz.classroom._base import limits


class Bet(NamedTuple):
    group: str
    label: str
    question: str
    poll: Callable[[], Poll]
    """Finding the right option may take a moment."""
    scene: Callable[[], Scene] | None = None


def bets() -> dict[str, Bet]:
    """By an exercise's name, or by a lesson's and its question's number, as in "duell.Basic 2"."""
    found = {
        name: Bet(_("Notebooks (in English)"), each.text, each.asked, partial(exercise_poll, each))
        for name, each in _exercises.ALL.items()
        if each.options
    }
    return found | _of_lessons()


def exercise_poll(exercise: _exercises.Question) -> Poll:
    if not exercise.options:
        raise ValueError("That exercise has no options to vote on: its answer is typed.")
    with using_language(ENGLISH):  # an exercise keeps its solution once it is worded
        why = clipped(exercise.solution, limits.QUESTION_LENGTH)
    right = str(exercise.judge.answer) if exercise.has_answer else None
    return Poll(exercise.asked, exercise.options, right, why=why)


def _of_lessons() -> dict[str, Bet]:
    found = {}
    for name, kind in catalog.rule_sets().items():
        game, group = catalog.game_of(kind()), catalog.title_of(kind())
        lesson = game.lesson(kind())
        for number, step in enumerate((each for each in lesson.steps if each.question), 1):
            view = game.engine.view(step.state, step.seat)
            scene = partial(game.picture.draw, view, DisplayState(lesson.names))
            label, poll = f"{number}: {step.title}", partial(_step_poll, step)
            found[f"{name} {number}"] = Bet(group, label, _wording(step), poll, scene)
    return found


def _wording(step: Step) -> str:
    assert step.question
    return " ".join(f"{step.text} {step.question.text}".split())


def _step_poll(step: Step) -> Poll:
    assert step.question
    options = step.question.options
    right = next(option for option in options if option.right)
    return Poll(_wording(step), [option.text for option in options], right.text, why=right.why)
