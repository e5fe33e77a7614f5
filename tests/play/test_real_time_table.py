from random import Random

import pytest

from kakerlaviz import loop
from kakerlaviz._play.match import Match
from kakerlaviz._play.real_time_table import COUNTDOWN, RealTimeTable

HASTY = loop.bots.Hasty()
NEVER_STOPS = loop.Board(cockroach_die=("roach", *[0] * 19))
ALWAYS_ROACH = loop.Board(cockroach_die=("roach",))


def table(players, board=NEVER_STOPS):
    return RealTimeTable(Match(loop.Duel(2, board), players), Random(1))


def test_nothing_counts_before_the_countdown_ends():
    game = table(["Ada", HASTY])
    assert game.advance(COUNTDOWN - 0.01) == []
    assert game.press(0, "hunt") is None


def test_hammering_gains_nothing():
    def rolls(gap):
        game = table(["Ada", "Ben"])
        for press in range(round(20 / gap)):
            game.advance(COUNTDOWN + press * gap)
            game.press(0, "hunt")
        game.advance(COUNTDOWN + 19.9)
        return len(game.match.moves)

    assert rolls(0.02) == rolls(0.5) == 25


def test_bots_keep_their_pace_while_a_person_thinks():
    game = table([HASTY, "Ben"])
    game.pace = 2
    game.count_down()
    game.advance(COUNTDOWN)
    game.press(1, "roll")
    assert len(game.advance(COUNTDOWN + 10)) == pytest.approx(20, abs=2)


def test_stop_freezes_the_beetles_and_drops_a_late_move():
    game = table([HASTY, "Ben"], ALWAYS_ROACH)
    game.advance(COUNTDOWN)
    game.press(1, "roll")
    move = str(game.match.legal()[0])
    while not game.match.state.stopped:
        game.advance(game.next_due)
    assert game.press(1, move) is game.press(1, "roll") is None
    game.advance(game.time + 4)
    assert game.match.state.beetles[1] == ("start",) * 7
    assert str(game.press(1, "roll").move).startswith("roll")


def test_nobody_rolls_for_another_seat():
    game = table(["Ada", "Ben"])
    game.advance(COUNTDOWN)
    assert game.press(0, "roll") is game.press(1, "hunt") is None


def test_step_by_step_waits_for_the_person():
    game = table([HASTY, "Ben"])
    assert game.step() is None
    game.step("roll")
    seats = []
    for _ in range(30):
        turn = game.next_in_step()
        seats.append(game.step(game.offered(turn)[0] if turn.seat else None).seat)
    assert seats.count(0) == pytest.approx(10, abs=1)


def test_the_way_time_is_cut_up_changes_nothing():
    whole, cut = table([HASTY] * 2, loop.Board()), table([HASTY] * 2, loop.Board())
    whole.advance(1000)
    for tenth in range(10_001):
        cut.advance(tenth / 10)
    assert whole.match.winners
    assert whole.match.entries == cut.match.entries
