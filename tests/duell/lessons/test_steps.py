import re

import pytest

from kakerlaviz import duell
from kakerlaviz._core.language import using_language
from kakerlaviz._core.protocol import mover
from kakerlaviz.duell._lessons import lesson
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules import rulebook as book

TILES = [{"rows": rows, "reds": reds} for rows in range(2, 7) for reds in range(1, rows)]
# These say what is set up or allowed, so no event can name them.
NO_EVENT = (book.FOUR_ROWS, book.FIRST_DECEIVER, book.ANY_ORDER, book.NO_STOPPING, book.REACH)
# The reasons of the right answers. No other may ever be the engine's answer.
RIGHT = re.compile(
    "You flip until|Each row still face down runs|The turn is over|Your own end|No other tile|"
    "Every row but B|No other row is|The red is found|Steps won with a green are kept, even|"
    r"As far as she runs|The queen, and each|Her tile is never|\d for the queen|Nobody ever runs|"
    "Left face down, she|Only a queen takes"
)


def variants(tiles, reaches):
    for reach in reaches:
        yield duell.Basic(reach, **tiles)
        yield from (duell.Queen(reach, queen_steps=steps, **tiles) for steps in range(1, 5))


def check(rules):
    steps, rulebook = lesson(rules).steps, set(engine.rulebook(rules))
    assert {rule for step in steps for rule in step.teaches} == rulebook
    assert steps[0].teaches == (book.WIN,)
    assert [step.quiz for step in steps[-4:]] == [False, True, True, True]
    assert ("too short" in steps[0].text) == (steps[0].state.rules.reach != rules.reach)
    happened, learners_moves = set(), set()
    for step in steps:
        state, options = step.state, step.question.options if step.question else ()
        assert (state.rules.rows, state.rules.reds) == (rules.rows, rules.reds)
        assert max(map(abs, state.roaches)) < state.rules.reach
        assert len({option.text for option in options}) == len(options) != 1
        assert all(option.right == bool(RIGHT.match(option.why)) for option in options), step
        said = " ".join([step.text, *(f"{each.text} {each.why}" for each in options)])
        named = set(re.findall(r"\b[B-F]\b", said))
        assert named <= set("ABCDEF"[: rules.rows]), said
        if secret := re.search(r"The reds? (?:is|are) in (.*?)\.", step.text):
            assert "".join(re.findall("[A-F]", secret[1])) == state.red
        for move in step.moves:
            if mover(engine, state, move) == step.seat:
                learners_moves.add(str(move).split()[0])
            state, events = engine.apply(state, move)
            happened |= {event.rule for event in events}
        assert not state.winners or "star" in step.text
    unseen = [*NO_EVENT, book.CROWN_IN_SIGHT, book.AT_ONCE]
    unseen += [book.TWO_IN_ALL] * (rules.rows - rules.reds == 1)  # no red can follow a green
    assert rulebook - happened <= {book.in_force(rule, rules) for rule in unseen}
    assert learners_moves == {"hide", "flip"}


@pytest.mark.parametrize("tiles", TILES, ids=str)
def test_every_rule_is_taught_truly_and_seen_to_happen(tiles):
    for rules in variants(tiles, [1, 4]):
        check(rules)


@pytest.mark.slow
def test_on_every_other_board_and_in_german():
    for tiles in TILES:
        for rules in variants(tiles, [2, 3, 5, 6, 7, 8]):
            check(rules)
        with using_language("de"):
            for rules in variants(tiles, [4]):
                steps = lesson(rules).steps
                assert {r for step in steps for r in step.teaches} == set(engine.rulebook(rules))
                assert not any(re.search(r"\bthe\b|\{", step.text) for step in steps)


def right_answers(*rule_sets):
    questions = [s.question for rules in rule_sets for s in lesson(rules).steps if s.question]
    return [option.text for each in questions for option in each.options if option.right]


def test_the_answers_for_the_printed_rules():
    basic = ["No, I must go on", "A and D", "It stays", "I do", "No, I win at once"]
    assert right_answers(duell.Basic(), duell.Queen()) == [
        *(*basic, "Three", "Only B", "In B"),
        *(*basic, "She stays", "2 steps", "A, C and D", "She stays"),
        *("4 steps", "She stops on the star", "D"),
    ]


def test_the_answers_under_house_rules():
    basic = ["No, I must go on", "A, D and E", "It stays", "I do", "No, I win at once"]
    tiles = {"rows": 5, "reds": 2}
    assert right_answers(duell.Basic(**tiles), duell.Queen(queen_steps=3, **tiles)) == [
        *(*basic, "Four", "B and C", "In B"),
        *(*basic, "She stays", "3 steps", "A, C, D and E", "She stays"),
        *("6 steps", "She stops on the star", "E"),
    ]
