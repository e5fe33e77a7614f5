"""The walk-throughs of Basic and Queen, under any house rules. The engine supplies every answer."""

from __future__ import annotations

from dataclasses import replace

from kakerlaviz._core.language import _
from kakerlaviz._core.lesson import Lesson
from kakerlaviz.duell._lessons import basic, queen
from kakerlaviz.duell._lessons.script import DuellScript
from kakerlaviz.duell._rules import rulebook as book
from kakerlaviz.duell._rules.model import Basic, DuellRules, Queen, State


def lesson(rules: DuellRules) -> Lesson:
    # On a shorter board the game ends before some rules can be seen.
    queens = rules.queen_steps if isinstance(rules, Queen) else 0
    staged = replace(rules, reach=max(rules.reach, 3, queens + 1))
    script = DuellScript(Basic(staged.reach, rows=rules.rows, reds=rules.reds))
    basic.teach(script, rules)
    if not isinstance(staged, Queen):
        basic.quiz(script)
        return script.lesson()
    script.state = State(staged)
    queen.teach(script, staged.queen_steps)
    queen.quiz(script, staged.queen_steps)
    whole = script.lesson()
    crown = next(index for index, step in enumerate(whole.steps) if book.CROWN in step.teaches)
    return whole._replace(shortcut=(_("I know the basic game: skip to the crown"), crown))
