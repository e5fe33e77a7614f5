import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from tests.widgets.user import buttons, field, press, reads, source


def reviewed(clock, rules, *moves, names=("Ada", "Ben")):
    match = kv.Match(rules, names)
    match.play(*moves)
    screen = kv.review(match)
    clock.wait(1)
    return screen


def test_an_error_is_found_and_explained(clock):
    first = ["hide C crown A", "flip A", "flip C"]  # which leaves A two steps from Ben's star
    screen = reviewed(clock, duell.Queen(), *first, "hide B crown C", "flip B")
    assert "Ada's chance to win is 50.4%" in reads(screen)
    press(screen, "Next error")
    assert field(screen, "Move").value == 4
    assert "Ben crowned C, which gave up" in reads(screen)
    press(screen, "Summary")
    assert "Too few turns to tell whether Ada is predictable" in reads(screen)


def test_a_turn_under_way_stays_secret(clock):
    one, other = (
        reviewed(clock, duell.Basic(), "hide A", "flip A", f"hide {red}", "flip D") for red in "BC"
    )
    press(one, "Next", "Next")
    field(other, "Move").value = 4
    assert source(one) == source(other)
    assert "Next" not in buttons(one)


def test_steps_won_and_lost_with_the_guides_choice(clock):
    turns = ["roll 3 roach", "move start P3", "roll 1 roach", "move start Y1"]
    turns += ["roll 2 roach", "move P3 P5", "roll 3 roach", "move Y1 Y4", "coin pink"]
    screen = reviewed(clock, loop.Intro(), *turns, names=("$\\x$<b>", "Ben"))
    press(screen, "Next disagreement")
    assert "The solo guide would move" in reads(screen)
    field(screen, "Move").value = 9
    assert "$\\x$<b> 5 5 Ben 4 0" in reads(screen)


def test_it_needs_a_match():
    with pytest.raises(ValueError, match=r"game\.match"):
        kv.review(kv.play(duell.Basic()))
