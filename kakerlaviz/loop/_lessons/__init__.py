"""The walk-throughs of Intro, Action and Duel. The engine supplies every answer."""

from __future__ import annotations

from kakerlaviz._core.lesson import Lesson
from kakerlaviz._game import Sheet
from kakerlaviz.loop._lessons import action, duel, intro
from kakerlaviz.loop._lessons.script import LoopScript
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.model import Action, Coin, Duel, Hunt, Intro, Rules
from kakerlaviz.loop._rules.track import PINK

_STEPS = {Intro: intro.STEPS, Action: action.STEPS, Duel: duel.STEPS}


def lesson(rules: Rules) -> Lesson:
    # Two rounds of Duel are just enough to play each role, and to see a game end.
    script = LoopScript(Duel(2, rules.board) if isinstance(rules, Duel) else rules)
    for step in _STEPS[type(rules)]:
        script.write(step)
    return script.lesson()


def sheet(rules: Rules) -> Sheet:
    """Its example is a turn in which the cockroach comes."""
    script, in_turns = LoopScript(rules), isinstance(rules, Intro)
    script.set([], [script.on(PINK)], face_up=rules.tiles - 1)
    roll = script.symbol_roll() if in_turns else script.rolls()[0]
    moves = roll, script.options(roll)[-1], *([] if in_turns else [Hunt(True)]), Coin(PINK)
    roles = book.ACTION_COCKROACH, book.ACTION_FIRST, book.SIDES, book.DUEL_FIRST
    set_up = book.yard(rules.board), book.dice(rules.board), *book.house_rules(rules), *roles
    scoring = book.ROTATE, book.CATCH_SCORES, book.ACTION_ROUND, book.ONE_EACH, book.SWAP
    winning = script.in_force(book.INTRO_WIN), book.DUEL_ROUND, *scoring
    return Sheet(set_up, winning, script.state, moves)
