"""The walk-throughs of Basic and Queen, under any house rules. The engine supplies every answer."""

from __future__ import annotations

from dataclasses import replace

from kakerlaviz._core.language import _
from kakerlaviz._core.lesson import Lesson
from kakerlaviz._game import Sheet
from kakerlaviz.duell._lessons import basic, queen
from kakerlaviz.duell._lessons.script import TUTOR, DuellScript, flips
from kakerlaviz.duell._rules import rulebook as book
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


def sheet(rules: DuellRules) -> Sheet:
    """Its example is a whole turn: a green, and then a red unless that was the only green."""
    script, crown = DuellScript(rules, rules), "B" if isinstance(rules, Queen) else None
    script.set_up(TUTOR)
    moves = script.hide("A", "B", crown), *flips("BA"[: rules.green_tiles])
    set_up = [*map(script.in_force, (book.FOUR_ROWS, book.REACH, book.FIRST_DECEIVER))]
    return Sheet(set_up, (book.WIN, book.OWN_END, book.AT_ONCE), script.state, moves)
