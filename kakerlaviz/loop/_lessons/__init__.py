"""The walk-throughs of Intro, Action and Duel. The engine supplies every answer."""

from __future__ import annotations

from kakerlaviz._core.lesson import Lesson
from kakerlaviz.loop._lessons import action, duel, intro
from kakerlaviz.loop._lessons.script import LoopScript
from kakerlaviz.loop._rules.model import Action, Duel, Intro, Rules

_STEPS = {Intro: intro.STEPS, Action: action.STEPS, Duel: duel.STEPS}


def lesson(rules: Rules) -> Lesson:
    # Two rounds of Duel are just enough to play each role, and to see a game end.
    script = LoopScript(Duel(2, rules.board) if isinstance(rules, Duel) else rules)
    for step in _STEPS[type(rules)]:
        script.write(step)
    return script.lesson()
