import pytest

from kakerlaviz import loop
from kakerlaviz._core.lesson import LessonProgress
from kakerlaviz._core.protocol import mover
from kakerlaviz.loop._lessons import lesson
from kakerlaviz.loop._lessons.script import BORROWED, MORE_BEETLES
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._rules.model import Bumped, Caught, Forked, RoundBegan, Spared, Voided
from tests.loop.boards import EXTREMES, random_board
from tests.loop.playing import rule_sets

BOARDS = [loop.Board(), *EXTREMES, *map(random_board, range(18))]


def walk_through(rules):
    """The events of the whole lesson, and the kinds of move that the learner makes."""
    walk, events, made = LessonProgress(engine, lesson(rules)), [], set()
    for index, step in enumerate(walk.lesson.steps):
        walk.go_to(index)
        if step.question:
            (right,) = (option for option in step.question.options if option.right)
            walk.answer(right)
        while move := walk.next_move:
            if mover(engine, walk.state, move) == step.seat:
                made.add(str(move).split()[0])
            events += walk.play_next()
    return events, made


@pytest.mark.parametrize("number", range(len(BOARDS)))
def test_a_lesson_teaches_every_rule_on_any_board(number):
    board = BOARDS[number]
    for rules in rule_sets(board, number):
        names, steps, *_ = lesson(rules)
        assert len(names) == rules.players
        assert {rule for step in steps for rule in step.teaches} == set(engine.rulebook(rules))
        assert [step.title for step in steps[:2]] == ["The goal", "Setting up"]
        assert [step.quiz for step in steps[-4:]] == [False, True, True, True]
        for step in steps:
            assert len(step.text) <= 220
            assert (BORROWED in step.text) == (step.state.rules.board != board)
            taken = [
                at for each in step.state.beetles for at in each if at not in ("start", "goal")
            ]
            assert len(taken) == len(set(taken))
            if step.question:
                options = step.question.options
                assert len({option.text for option in options if option.why}) == len(options)

        events, made = walk_through(rules)
        kinds = {type(event) for event in events}
        assert {Forked, Spared} <= kinds
        assert any(isinstance(event, Bumped) and len(event.spaces) > 1 for event in events)
        assert any(isinstance(event, Caught) and event.space == "loop" for event in events)
        assert {"roll", "move", "coin"} <= made
        if not isinstance(rules, loop.Intro):
            assert {Voided, RoundBegan} <= kinds
            assert "hunt" in made


def test_only_the_step_that_must_borrows_our_board():
    no_blue = loop.Board(pink=loop.Path(5, 9), yellow=loop.Path(6, 4))
    for rules in rule_sets(no_blue):
        borrowed = [step.title for step in lesson(rules).steps if BORROWED in step.text]
        assert borrowed == ["Safe on blue"]


def test_answers_follow_the_board():
    def answer(board):
        steps = lesson(loop.Intro(2, board)).steps
        (step,) = (step for step in steps if step.title == "An occupied space")
        return next(option.text for option in step.question.options if option.right)

    assert answer(loop.Board()) == "On P5"
    assert answer(loop.Board((1,), ("roach", 0))) == "On P3"


@pytest.mark.parametrize("beetles", [1, 2])
@pytest.mark.parametrize("board", BOARDS[:8])
def test_a_short_race_borrows_beetles_only_where_it_says_so(board, beetles):
    rules = loop.Intro(3, board, beetles=beetles)
    steps = lesson(rules).steps
    assert {rule for step in steps for rule in step.teaches} == set(engine.rulebook(rules))
    assert "house rule" in steps[0].text
    for step in steps:
        size = 3 if MORE_BEETLES in step.text else beetles
        assert {len(each) for each in step.state.beetles} == {size}
    assert {"roll", "move", "coin"} <= walk_through(rules)[1]
