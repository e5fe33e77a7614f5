import pytest

from kakerlaviz import loop
from kakerlaviz.loop import Duel, bots
from tests.loop.boards import ALL_BLUE, ENDLESS


def test_a_faster_cockroach_wins_more():
    slow, fast = (loop.cockroach_wins(Duel(), bots.Hasty(), pace, 40) for pace in (0.5, 3))
    assert slow.interval[1] < 0.5 < fast.interval[0]
    assert "Simulated: 40 rounds" in repr(slow)


def test_the_fair_pace_wins_about_half_in_a_fresh_run():
    fair = loop.fair_pace(Duel(), bots.Hasty(), rounds=200)
    assert fair.interval[0] < fair.pace < fair.interval[1] < 1.3 * fair.interval[0]
    check = loop.cockroach_wins(Duel(), bots.Hasty(), fair.pace, rounds=200, seed=1)
    assert check.share == pytest.approx(0.5, abs=0.12)


def test_unfinished_rounds_are_no_wins_for_the_cockroach():
    # A beetle leaps from the start to the goal, and a fast cockroach stops it before it can.
    board = loop.Board((12,), ("roach",), ALL_BLUE.pink, ALL_BLUE.yellow)
    fair = loop.fair_pace(Duel(2, board), bots.Hasty(), rounds=100)
    assert fair.pace is None
    assert f"Unfinished: {fair.unfinished}." in repr(fair)
    assert loop.cockroach_wins(Duel(2, board), bots.Hasty(), pace=4, rounds=100).wins == 0


def test_a_fair_pace_is_found_below_those_that_freeze_the_beetles():
    rules = Duel(2, loop.Board(cockroach_die=("roach",)))
    fair = loop.fair_pace(rules, bots.Hasty())
    assert fair.unfinished
    assert "half of the rounds that were finished" in repr(fair)
    check = loop.cockroach_wins(rules, bots.Hasty(), fair.pace, rounds=2000, seed=1)
    assert (check.share, check.unfinished) == (pytest.approx(0.5, abs=0.08), 0)


def test_no_pace_is_fair_where_the_cockroach_cannot_win():
    board = loop.Board((12,), ("roach", 0), ALL_BLUE.pink, ALL_BLUE.yellow)
    assert loop.fair_pace(Duel(2, board), bots.Hasty(), rounds=30).pace is None
    assert repr(loop.fair_pace(Duel(), bots.Hasty(), rounds=1)).startswith("Too few rounds")


def test_beetles_frozen_for_ever_are_unfinished():
    result = loop.cockroach_wins(Duel(2, ENDLESS), bots.Hasty(), pace=10, rounds=2)
    assert (result.wins, result.unfinished) == (0, 2)
