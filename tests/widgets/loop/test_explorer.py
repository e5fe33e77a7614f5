import pytest

import kakerlaviz as kv
from kakerlaviz import loop
from kakerlaviz._draw.svg import to_svg
from tests.loop.boards import EXTREMES
from tests.widgets.duell.test_explorer import unfolded
from tests.widgets.user import click, field, picture, press, reads


def test_it_opens_on_the_danger_of_the_ringed_beetle():
    screen = kv.explore(loop.Intro())
    field(screen, "Rolls ahead").value = 1
    assert "caught within 1 roll with chance 25%" in reads(screen)
    click(screen, "take 1 loop")
    assert "caught within 1 roll with chance 50%" in reads(screen)
    assert "loop 50%<" in to_svg(picture(screen))
    assert "Steps lost" not in reads(screen)


def test_moving_a_beetle_changes_its_odds():
    screen = unfolded(loop.Intro())
    field(screen, "Rolls ahead").value = 1
    assert "loop (Player 2) 1/2 = 50% 1/2 = 50%" in reads(screen)
    click(screen, "take 1 loop")
    click(screen, "put Y4")
    assert "Y4 (Player 2) 0 0" in reads(screen)
    click(screen, "take 1 start")
    click(screen, "put Y5")
    assert "Y5 (Player 2) 1/4 = 25%" in reads(screen)


def test_two_beetles_cannot_share_a_space():
    screen = unfolded(loop.Intro())
    field(screen, "on").value = "loop"
    assert "cannot share the loop" in reads(screen)
    assert field(screen, "on").value == "P7"


def test_when_the_cockroach_comes():
    screen = unfolded(loop.Intro())
    field(screen, "Tiles face up").value = 0
    press(screen, "When")
    assert "within 6 rolls with chance 11/32" in reads(screen)


@pytest.mark.parametrize("board", EXTREMES)
@pytest.mark.parametrize("kind", [loop.Intro, loop.Action, loop.Duel])
def test_every_page_follows_any_board(kind, board):
    screen = unfolded(kind(board=board))
    press(screen, "When", "Dice", "One coin")
    assert reads(screen).count("mean loss 1 ") == 2
    assert "Edited board and dice" in reads(screen)


def test_the_pace_slider_simulates_behind_a_progress_bar(clock):
    screen = unfolded(loop.Duel(), seed=1)
    press(screen, "Fair pace")
    assert "Simulating…" in reads(screen)
    field(screen, "Pace").value = 0.1
    clock.wait(5)
    assert "The cockroach wins 0" in reads(screen)
    assert "Simulated: 4,000 rounds" in reads(screen)
    press(screen, "Find the fair pace")
    clock.wait(5)
    assert "wins half at 0.4" in reads(screen)
    assert f"wins half at {field(screen, 'Pace').value:.2f} rolls" in reads(screen)
    assert "Simulated: 4,000 rounds" in reads(screen)
    field(screen, "Pace").value = 10
    clock.wait(5)
    assert "The cockroach wins" in reads(screen)
    assert "wins half" not in reads(screen)


@pytest.mark.parametrize(
    ("rolls", "on_the_loop"), [(1, "0%"), (4, "6%"), (6, "34%"), (8, "64%"), (12, "93%")]
)
def test_danger_looks_as_far_ahead_as_the_slider(rolls, on_the_loop):
    screen = unfolded(loop.Intro())
    field(screen, "Tiles face up").value = 0
    field(screen, "Rolls ahead").value = rolls
    drawn = to_svg(picture(screen))
    assert f">{on_the_loop}<" in drawn
    assert f"loop {on_the_loop}<" in drawn
    assert (f"{rolls} rolls" if rolls > 1 else "the next roll") in drawn
