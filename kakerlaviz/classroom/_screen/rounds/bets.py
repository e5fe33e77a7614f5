"""The course's own questions as polls. They are taken from exercises, tours and lessons."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from kakerlaviz import _exercises
from kakerlaviz._core.formatting import clipped
from kakerlaviz._core.language import ENGLISH, _, using_language
from kakerlaviz._core.lesson import Lesson, Step
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.scene import Scene
from kakerlaviz._play import catalog
from kakerlaviz.classroom import Poll
from kakerlaviz.classroom._base import limits
from kakerlaviz.duell._tours import TITLES, tour


class Bet(NamedTuple):
    group: str
    label: str
    question: str
    poll: Callable[[], Poll]
    """Finding the right option may take a moment."""
    scene: Callable[[], Scene] | None = None


def bets() -> dict[str, Bet]:
    """Each goes by its exercise's name, or by a lesson or tour and a number, as in "odds 2"."""
    group = _("Notebooks (in English)")
    found = {
        name: Bet(group, exercise.text, exercise.asked, cache(partial(exercise_poll, exercise)))
        for name, exercise in _exercises.ALL.items()
        if exercise.options
    }
    lessons = {name: (_(title), tour(name)) for name, title in TITLES.items()}
    for name, kind in catalog.rule_sets().items():
        lessons[name] = catalog.title_of(kind()), catalog.game_of(kind()).lesson(kind())
    for name, (group, lesson) in lessons.items():
        for number, step in enumerate((step for step in lesson.steps if step.question), 1):
            label, poll = f"{number}: {step.title}", partial(_step_poll, step)
            scene = partial(_picture, lesson, step)
            found[f"{name} {number}"] = Bet(group, label, _wording(step), poll, scene)
    return found


def exercise_poll(exercise: _exercises.Question) -> Poll:
    if not exercise.options:
        raise ValueError("That exercise has no options to vote on: its answer is typed.")
    with using_language(ENGLISH):  # an exercise keeps its solution once it is worded
        why = clipped(exercise.solution, limits.QUESTION_LENGTH)
    right = str(exercise.judge.answer) if exercise.has_answer else None
    return Poll(exercise.asked, exercise.options, right, why=why)


def _picture(lesson: Lesson, step: Step) -> Scene:
    if step.experiment:
        return step.experiment.show({}).draw(1)
    game = catalog.game_of(step.state.rules)
    return game.picture.draw(game.engine.view(step.state, step.seat), DisplayState(lesson.names))


def _wording(step: Step) -> str:
    assert step.question
    return " ".join(f"{step.text} {step.question.text}".split())


def _step_poll(step: Step) -> Poll:
    assert step.question
    options = step.question.options
    right = next(option for option in options if option.right)
    return Poll(_wording(step), [option.text for option in options], right.text, why=right.why)
