"""The walk-throughs of Basic and Queen, under any house rules. The engine supplies every answer."""

from __future__ import annotations

from dataclasses import replace

from kakerlaviz._core.language import _
from kakerlaviz._core.lesson import Lesson
from kakerlaviz.duell._lessons import basic, queen
from kakerlaviz.duell._lessons.script import DuellScript
from kakerlaviz.duell._rules.model import Basic, DuellRules, Queen


def lesson(rules: DuellRules) -> Lesson:
    far = rules.queen_steps if isinstance(rules, Queen) else 0
    reach = max(rules.reach, 3, far + 1)  # a shorter game ends before some rules can be seen
    script = DuellScript(rules, Basic(reach, rows=rules.rows, reds=rules.reds))
    basic.teach(script, rules)
    if not far:
        basic.quiz(script)
        return script.lesson()
    script.rules, crown = replace(rules, reach=reach), len(script.steps)
    queen.teach(script, far)
    queen.quiz(script, far)
    return script.lesson(shortcut=(_("I know the basic game: skip to the crown"), crown))
