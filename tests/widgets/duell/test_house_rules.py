"""House rules on the screens: play, the lesson and the explorer."""

import pytest

import kakerlaviz as kv
from kakerlaviz import duell
from kakerlaviz._draw.svg import to_svg
from kakerlaviz.duell._solver import solution
from tests.widgets.duell.test_explorer import unfolded
from tests.widgets.user import buttons, click, field, picture, press, reads, styled

TABS = ("Best play", "Matrix", "Map", "Your mix", "Odds")


def explorer(rules, **choices):
    screen = unfolded(rules)
    field(screen, "House rules").value = True
    for label, value in choices.items():
        field(screen, label.replace("_", " ")).value = value
    return screen


def test_reds_are_hidden_one_by_one_and_can_be_taken_back():
    screen = kv.play(duell.Queen(rows=5, reds=3), ["Ada", duell.bots.Random()])
    assert "pick 3 slots" in styled(screen, "prompt")
    for pick in ("hide A", "crown B", "hide E", "hide A", "crown C"):
        click(screen, pick)
    assert "hide 2 more reds" in styled(screen, "prompt")
    press(screen, "Red in B", "Red in D")
    assert "C (queen)" in reads(screen)
    assert "The reds are in B, D and E." in reads(screen)


def test_a_shared_screen_sends_the_same_wherever_the_reds_go(wire):
    def sent(*picks):
        wire()
        screen = kv.play(duell.Queen(reds=2), ["Ada", "Bo"])
        for pick in picks:
            click(screen, pick)
        assert "Hand over" in buttons(screen)
        return wire()

    sent("hide A", "hide B", "crown A")
    assert sent("hide A", "hide B", "crown A") == sent("hide D", "hide C", "crown A")


def test_a_lesson_with_two_reds_is_played_by_clicks(clock):
    screen = kv.learn(duell.Basic(rows=5, reds=2))
    press(screen, *["Next"] * 6)
    assert "Hide the reds in rows A and E." in reads(screen)
    click(screen, "hide E")
    click(screen, "hide A")
    clock.wait(5)
    assert "4 steps for you" in reads(screen)
    assert "house rule Showing the reds" in reads(screen)


def test_hints_and_the_review_follow_house_rules(clock):
    screen = kv.play(duell.Basic(1, rows=3, reds=2), ["Ada", duell.bots.Random()], seed=1)
    press(screen, "Hint")
    clock.wait(1)
    assert to_svg(picture(screen)).count("67%") == 3
    click(screen, "hide A")
    assert "is placed already" not in reads(screen)
    click(screen, "hide C")
    clock.wait(10)
    press(screen, "Review")
    clock.wait(1)
    assert "Ada's chance to win is 66.7%" in reads(screen)


def test_the_tables_follow_at_once_and_the_chances_when_solved(clock, monkeypatch):
    monkeypatch.setattr(solution, "_SOLVED", {})
    screen = explorer(duell.Basic(), Red_tiles=2)
    assert "chance 1/2 1/3 1/6 – 50% 33.3% 16.7% – standard game 1/4 1/4 1/4 1/4" in reads(screen)
    assert "2: B 0 2/3 2/3 2/3 1/3" in reads(screen)
    press(screen, "Stop solving", "Best play")
    clock.wait(1)
    assert "needs the game solved" in reads(screen)
    press(screen, "Solve")
    clock.wait(1)
    assert "best play 44.9%" in reads(screen)
    assert "standard game, from (0, 0, 0, 0), the guesser wins 49.9%" in reads(screen)
    assert "hide a red in 50% 50% 50% 50%" in reads(screen)
    field(screen, "Red tiles").value = 1
    assert "standard game" not in reads(screen)


def test_the_standard_game_keeps_the_cockroaches_that_matter(clock):
    screen = explorer(duell.Basic(3), Rows=5, E=2)
    clock.wait(1)
    assert "best play 73.2%" in reads(screen)
    assert "from (0, 0, 0, +2)" in reads(screen)


def test_a_look_at_other_rules_loses_nothing():
    screen = explorer(duell.Basic(), D=2, Red_in_A=10)
    before = reads(screen)
    for label, value in (("Rows", 2), ("Rows", 4), ("Red tiles", 3), ("Red tiles", 1)):
        field(screen, label).value = value
    assert reads(screen) == before


def test_a_game_too_large_to_solve_still_has_its_odds(clock):
    screen = unfolded(duell.Queen(8, rows=6, reds=2))
    press(screen, "Map")
    assert "too large to solve" in reads(screen)
    assert not {"Solve", "Stop solving"} & set(buttons(screen))
    press(screen, "Odds")
    assert "chance 1/3 4/15 1/5 2/15 1/15" in reads(screen)


@pytest.mark.parametrize(("rows", "reds"), [(2, 1), (3, 2), (5, 2), (6, 1), (6, 3), (6, 5)])
def test_every_page_opens_and_a_snapshot_brings_it_back(rows, reds, clock):
    rules = duell.Queen(1, rows=rows, reds=reds, queen_steps=3)
    screen, again = unfolded(rules), kv.explore(rules)
    click(screen, "first B")
    clock.wait(1)
    for tab in TABS:
        press(screen, tab)
    again.restore(screen.snapshot())
    press(again, "Show more")
    clock.wait(1)
    assert reads(again) in reads(screen)
    assert "most net steps" in reads(again)


def test_six_outcomes_are_played_out():
    screen = unfolded(duell.Basic(8, rows=6))
    press(screen, "Play it out", "10 times")
    assert "5 greens 1/6" in reads(screen)
