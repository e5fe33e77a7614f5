"""The walk-throughs of Intro, Action and Duel. The engine supplies every answer."""

from __future__ import annotations

from kakerlaviz._core.lesson import Lesson
from kakerlaviz.loop import _action_steps, _duel_steps, _intro_steps
from kakerlaviz.loop._model import Action, Duel, Intro, Rules
from kakerlaviz.loop._staging import Stage

_STEPS = {Intro: _intro_steps.STEPS, Action: _action_steps.STEPS, Duel: _duel_steps.STEPS}


def lesson(rules: Rules) -> Lesson:
    # Two rounds of Duel are just enough to play each role, and to see a game end.
    stage = Stage(Duel(2, rules.board) if isinstance(rules, Duel) else rules)
    stage.write(*_STEPS[type(rules)])
    return stage.script.lesson()
