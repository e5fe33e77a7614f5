"""The kernel's side of a page that falls silent, and comes back."""

import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from tests.widgets.user import buttons, page_says, press, reads


@pytest.mark.parametrize("rules", [duell.Basic(reach=8), loop.Intro(), loop.Duel()])
@pytest.mark.parametrize("answers", [True, False])
def test_a_game_of_bots_stops_sending_frames_to_a_silent_page(wire, clock, rules, answers):
    bot = (duell if isinstance(rules, duell.Basic) else loop).bots.Random()
    screen = kv.play(rules, [bot, bot], seed=1)
    press(screen, *{"Start"} & set(buttons(screen)))
    page_says(screen, ping=True)
    for _ in range(20):
        wire()
        clock.wait(1)
        if answers:
            page_says(screen, seen=clock.time)
    assert not screen.match.winners
    wire()
    clock.wait(3)
    assert bool(wire()) == answers


@pytest.mark.parametrize(
    ("lag", "smooth", "paused"), [(0.1, True, False), (1.5, False, False), (4, False, True)]
)
def test_a_slow_page_gets_fewer_frames_and_a_very_slow_one_a_pause(
    wire, clock, lag, smooth, paused
):
    screen = kv.play(loop.Duel(), [loop.bots.Random()] * 2, seed=1)
    press(screen, "Start")
    page_says(screen, ping=True)
    for tenth in range(150):
        if tenth == 100:
            wire()
        clock.wait(0.1)
        page_says(screen, seen=clock.time - lag, ping=True)
    assert (wire().count('"dtype": "uint8"') > 50) == smooth
    assert ("This page fell behind" in reads(screen)) == ("Resume" in buttons(screen)) == paused


def test_a_page_that_missed_something_gets_the_words_and_the_whole_board(wire):
    screen = kv.learn(duell.Basic())
    wire()
    page_says(screen, missed=True)
    again = wire()
    assert "step 1 of" in again
    assert again.count('"dtype": "uint8"') == 1


def test_a_reloaded_page_gets_everything_once_more_when_it_listens(wire):
    screen = kv.learn(duell.Basic())

    def answer_to_a_ping():
        wire()
        page_says(screen, ping=True)
        return wire()

    assert "step 1 of" not in answer_to_a_ping()
    screen.page.get_state()  # as ipywidgets does for a page that loads
    assert "step 1 of" in answer_to_a_ping()
    assert "step 1 of" not in answer_to_a_ping()
