import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz._draw import time_lines
from kakerlaviz._draw.scene import Shape, Text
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
    assert "Too few turns to find a habit for Ada" in reads(screen)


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
    assert "The coach would move" in reads(screen)
    field(screen, "Move").value = 9
    assert "$\\x$<b> 5 5 Ben 4 0" in reads(screen)


def test_it_needs_a_match():
    with pytest.raises(ValueError, match=r"game\.match"):
        kv.review(kv.play(duell.Basic()))


def test_a_sound_move_does_not_deny_earlier_errors(clock):
    moves = ["hide C crown A", "flip A", "flip C", "hide B crown C", "flip B"]
    moves += ["hide A crown A", "flip A"]
    screen = reviewed(clock, duell.Queen(), *moves)
    told = []
    while "Next" in buttons(screen):
        press(screen, "Next")
        told.append(reads(screen))
    assert "gave up" in told[3]
    assert "This move was no error." in told[5]


def test_habits_are_read_from_all_games_by_player_and_not_by_seat(clock):
    def game(names, *moves):
        match = kv.Match(duell.Basic(), names)
        match.play(*moves)
        return match

    first = game(["Ada", "Ben"], "hide C", "flip C")
    turned = [game(["Ben", "Ada"], f"hide {r}", f"flip {r}", "hide C", "flip C") for r in "AB"]
    games = [first, turned[0], game(["Cem", "Dee"], "hide C", "flip C"), turned[1]]
    screen = kv.review([*games, game(["Ada", "Ben"])])
    clock.wait(1)
    press(screen, "Summary")
    assert "This reads 3 games" in reads(screen)
    assert "Ada: only 3 hides and 2 first flips" in reads(screen)
    assert "Ben: only 2 hides and 3 first flips" in reads(screen)


def test_a_chart_of_nothing_lost_counts_whole_steps_from_zero():
    scene = time_lines.steps(["Ada", "Ben"], [[0, 3], [0, 0]], [[0, 0], [0, 0]])
    scale = [p.text for p in scene.pieces if isinstance(p, Text) and p.align == "right"]
    assert scale == ["0", "2", "4", "0", "1", "2"]


def test_errors_and_luck_stack_up_to_the_scale():
    causes = {"Ada": [-0.05], "Ben": [0.04], "luck": [0.16]}
    scene = time_lines.winning_chances("Ada", [0.5, 0.65], causes)
    level = {p.text: p.y for p in scene.pieces if isinstance(p, Text)}  # the lower panel's 0% last
    bars = [p.path.split()[2::3] for p in scene.pieces if isinstance(p, Shape) and p.fill][2:]
    unit = (level["0%"] - level["20%"]) / 20
    spans = [[round((level["0%"] - float(y)) / unit) for y in bar[1:3]] for bar in bars]
    assert spans == [[0, -5], [0, 4], [4, 20]]
