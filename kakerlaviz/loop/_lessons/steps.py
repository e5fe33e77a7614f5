"""The walk-throughs of Intro, Action and Duel. The engine supplies every answer."""

from __future__ import annotations

from kakerlaviz._core.language import _
from kakerlaviz._core.lesson import Lesson
from kakerlaviz.loop._lessons import action, duel, intro
from kakerlaviz.loop._lessons.script import LoopScript
from kakerlaviz.loop._rules.model import Action, Duel, Intro, Rules, is_standard

_STEPS = {Intro: intro.STEPS, Action: action.STEPS, Duel: duel.STEPS}


def lesson(rules: Rules) -> Lesson:
    if not is_standard(rules):
        name = type(rules).__name__
        raise ValueError(_("The lesson does not fit the rules of {rules}.").format(rules=name))
    # Two rounds of Duel are just enough to play each role, and to see a game end.
    script = LoopScript(Duel(2, rules.board) if isinstance(rules, Duel) else rules)
    script.write(*_STEPS[type(rules)])
    return script.lesson()
