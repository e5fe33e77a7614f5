"""House rules on the teacher's Tables and Machine pages."""

import pytest

import kakerlaviz as kv
from kakerlaviz import duell
from kakerlaviz.duell._solver import solution
from tests.widgets.host.test_host import network  # noqa: F401
from tests.widgets.user import buttons, field, picture, press, reads


def choose(screen, page, **choices):
    press(screen, page)
    field(screen, "House rules").value = True
    for label, value in choices.items():
        field(screen, label.replace("_", " ")).value = value


@pytest.mark.parametrize(
    ("page", "start"), [("Tables", "Seat the class"), ("Machine", "Start the game")]
)
def test_the_class_plays_by_house_rules_and_its_file_brings_them_back(page, start):
    screen = kv.host("class.jsonl")
    choose(screen, page, Rows=3, Red_tiles=2)
    press(screen, start)
    height = picture(screen).height
    screen = kv.host("class.jsonl")
    press(screen, page)
    assert "House rules: 3 rows, 2 reds" in reads(screen)
    assert picture(screen).height == height < 400


def test_a_bot_that_cannot_play_says_so():
    screen = kv.host()
    choose(screen, "Machine", Rows=5)
    field(screen, "Machine", 1).value = duell.bots.MindReader()
    press(screen, "Start the game")
    assert "rows=5" in reads(screen)
    assert "Draw a vote" not in buttons(screen)


def test_a_long_solve_shows_a_bar_and_can_be_cancelled(clock, monkeypatch):
    monkeypatch.setattr(solution, "_SOLVED", {})
    screen = kv.host()
    choose(screen, "Machine", Rows=3)
    monkeypatch.setattr("kakerlaviz.classroom._screen.games_panel._NO_BAR_SECONDS", 0)
    press(screen, "Start the game")
    assert "Solving every position" in reads(screen)
    press(screen, "Cancel")
    clock.wait(5)
    assert "Vote for" not in reads(screen)
    press(screen, "Start the game")
    clock.wait(10)
    assert "Vote for" in reads(screen)


def test_a_solve_of_minutes_is_asked_about_first():
    screen = kv.host()
    press(screen, "Machine")
    field(screen, "Game").label = "Kakerlaloop Intro, 2 players"
    field(screen, "Machine", 1).label = "Perfect"
    press(screen, "Start the game")
    assert " MB" in reads(screen)
    assert "Solving" not in reads(screen)
    assert {"Solve", "Cancel"} <= set(buttons(screen))
