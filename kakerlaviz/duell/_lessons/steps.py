"""The walk-throughs of Basic and Queen, under any house rules. The engine supplies every answer."""

from __future__ import annotations

from dataclasses import fields, replace

from kakerlaviz._core.language import _
from kakerlaviz._core.lesson import Lesson
from kakerlaviz.duell._lessons import basic, queen
from kakerlaviz.duell._lessons.script import DuellScript, green_steps
from kakerlaviz.duell._rules import rulebook as book
from kakerlaviz.duell._rules.model import Basic, DuellRules, Queen, State


def lesson(rules: DuellRules) -> Lesson:
    """A subclass is refused if it changes an answer, since the reasons are written for ours."""
    kind = Queen if isinstance(rules, Queen) else Basic
    if type(rules) is kind:
        return _write(rules)
    refusal = ValueError(_("The lesson does not fit the rules of {rules}.").format(rules=rules))
    ours = kind(**{each.name: getattr(rules, each.name) for each in fields(kind)})
    try:
        own, usual = _write(rules), _write(ours)
    except ValueError as error:
        raise refusal from error
    same_answers = [step.question for step in own.steps] == [step.question for step in usual.steps]
    if not same_answers or green_steps(own.steps[0].state.rules) != green_steps(rules):
        raise refusal
    return own


def _write(rules: DuellRules) -> Lesson:
    # On a shorter board the game ends before some rules can be seen.
    queens = rules.queen_steps if isinstance(rules, Queen) else 0
    staged = replace(rules, reach=max(rules.reach, green_steps(rules) + 2, queens + 1))
    script = DuellScript(staged.without_crown() if isinstance(staged, Queen) else staged)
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
