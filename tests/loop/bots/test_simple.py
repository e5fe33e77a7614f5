"""The bots, their contests and the pace model."""

import math
from itertools import islice
from random import Random

import pytest

from kakerlaviz import loop
from kakerlaviz._core.work import finish
from kakerlaviz.loop import Action, Duel, Intro, bots, position
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._rules.model import Advance, Hunt
from kakerlaviz.loop._simulation.move_by_move import play_out
from tests.loop.boards import random_board
from tests.loop.playing import play, random_game, rule_sets

EVERYONE = [getattr(bots, name)() for name in bots.__all__ if name != "Perfect"]
HOPELESS = loop.Board((1,), ("roach",), loop.Path(7, 7), loop.Path(7, 7))


@pytest.mark.parametrize("board", [HOPELESS, *(random_board(n, longest=6) for n in range(4))])
def test_bots_choose_legal_moves_everywhere(board):
    for rules in rule_sets(board, 1):
        for state, *_ in random_game(rules, seed=2, most=120):
            for bot in EVERYONE if state.roll else ():
                chances = bot.chances(state)
                assert set(chances) <= set(engine.turns(state)[0].moves)
                assert sum(chances.values()) == pytest.approx(1)


def test_bots_keep_their_characters():
    state = play(position(Intro(), "P2 Y9", face_up=3), "roll 2 roach")

    def choices(bot):
        return [str(move) for move in bot.chances(state)]

    assert choices(bots.Hasty()) == ["move Y9 Y11"]
    assert choices(bots.Cautious()) == choices(bots.Planner()) == ["move P2 P4"]
    assert len(choices(bots.Random())) == 4


def test_only_the_planner_needs_preparing():
    rules = Intro(2, loop.Board((2, 9, 11)))
    assert [bot.name for bot in EVERYONE if not bot.ready(rules)] == ["Planner"]
    finish(bots.Planner().prepare(rules))
    assert bots.Planner().ready(rules)


def test_the_planner_beats_random():
    contest = loop.compare_bots(Intro(), [bots.Random(), bots.Planner()], games=60)
    assert contest.wins[0].interval[1] < 0.5 < contest.wins[1].interval[0]
    assert repr(contest).startswith("Simulated: 60 games")


def test_a_contest_is_seeded_and_counts_every_game():
    def contest(seed):
        return loop.compare_bots(Duel(), [bots.Hasty(), bots.Cautious()], 20, seed)

    assert contest(1) == contest(1) != contest(2)
    assert sum(each.wins for each in contest(1).wins) + contest(1).ties == 20


def test_seats_are_rotated():
    first_wins = loop.Board((12,), ("roach",), loop.Path(1, 1), loop.Path(1, 1))
    rules = Intro(2, first_wins)
    assert [w.wins for w in loop.compare_bots(rules, [bots.Hasty()] * 2, 10).wins] == [5, 5]


def test_games_that_run_on_are_unfinished():
    contest = loop.compare_bots(Action(), [bots.Hasty()] * 3, games=3, max_moves=50)
    assert (contest.unfinished, "3 unfinished" in repr(contest)) == (3, True)


@pytest.mark.parametrize("pace", [0.5, 2])
def test_the_pace_is_rolls_for_each_beetle_turn(pace):
    rare = loop.Board(cockroach_die=("roach", *[0] * 19))
    game = play_out(Duel(100, rare), [bots.Random()] * 2, Random(0), pace)
    kinds = [type(move) for move, _ in islice(game, 3000)]
    assert kinds.count(Hunt) / kinds.count(Advance) == pytest.approx(pace, rel=0.05)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: loop.compare_bots(Intro(), [bots.Hasty()]), "list of 2 bots"),
        (lambda: loop.compare_bots(Intro(), [bots.Hasty] * 2), "brackets"),
        (lambda: loop.compare_bots(Intro(), ["Ada", "Bo"]), "Expected a bot"),
        (lambda: loop.compare_bots(Intro(), EVERYONE[:2], pace=2), "no pace"),
        (lambda: loop.cockroach_wins(Duel(), bots.Hasty(), math.nan), "pace is"),
        (lambda: loop.fair_pace(Intro(), bots.Hasty()), "Duel"),
        (lambda: loop.fair_pace(Duel(), bots.Hasty(), rounds=0), "rounds"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()
