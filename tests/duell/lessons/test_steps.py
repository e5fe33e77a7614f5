import pytest

from kakerlaviz import duell
from kakerlaviz._core.protocol import mover
from kakerlaviz.duell._lessons.steps import lesson
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules import rulebook as book

EVERY_BOARD = [kind(reach) for kind in (duell.Basic, duell.Queen) for reach in range(1, 9)]
# These say what is set up or allowed, so no event can name them.
NO_EVENT = {book.FOUR_ROWS, book.FIRST_DECEIVER, book.ANY_ORDER, book.NO_STOPPING}


@pytest.mark.parametrize("rules", EVERY_BOARD, ids=repr)
def test_every_rule_is_taught_and_seen_to_happen(rules):
    steps, rulebook = lesson(rules).steps, set(engine.rulebook(rules))
    assert {rule for step in steps for rule in step.teaches} == rulebook
    happened, learners_moves = set(), set()
    for step in steps:
        state = step.state
        for move in step.moves:
            if mover(engine, state, move) == step.seat:
                learners_moves.add(str(move).split()[0])
            state, events = engine.apply(state, move)
            happened |= {event.rule for event in events}
    assert rulebook - happened <= NO_EVENT | {book.reach(rules), book.CROWN_IN_SIGHT, book.AT_ONCE}
    assert learners_moves == {"hide", "flip"}


@pytest.mark.parametrize("rules", EVERY_BOARD, ids=repr)
def test_the_goal_comes_first_and_a_quiz_last(rules):
    steps = lesson(rules).steps
    assert steps[0].teaches == (book.WIN,)
    assert [step.quiz for step in steps[-4:]] == [False, True, True, True]
    assert ("too short" in steps[0].text) == (rules.reach < 3)


def test_the_engines_answers_are_those_that_the_reasons_explain():
    questions = [s.question for r in EVERY_BOARD[3::8] for s in lesson(r).steps if s.question]
    right = [option.text for each in questions for option in each.options if option.right]
    basic = ["No, I must go on", "A and D", "It stays", "I do", "No, I win at once"]
    assert right == [
        *(*basic, "Three", "Only B", "In B"),
        *(*basic, "She stays", "2 steps", "A, C and D", "She stays"),
        *("4 steps", "She stops on the star", "D"),
    ]
