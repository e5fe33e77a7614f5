"""The bots, their contests, the pace model and the coach."""

import math
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from kakerlaviz import loop
from kakerlaviz._core.work import finish
from kakerlaviz.loop import Action, Duel, Intro, bots, position
from kakerlaviz.loop._analysis import coach
from kakerlaviz.loop._analysis.pace import FairPaceTrial, PaceTrial
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._rules.model import Advance, Hunt
from kakerlaviz.loop._simulation.move_by_move import play_out
from tests.loop.boards import ALL_BLUE, random_board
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


def test_a_faster_cockroach_wins_more():
    slow, fast = (loop.cockroach_wins(Duel(), bots.Hasty(), pace, 40) for pace in (0.5, 3))
    assert slow.interval[1] < 0.5 < fast.interval[0]
    assert "Simulated: 40 rounds" in repr(slow)


def test_the_fair_pace_wins_about_half_in_a_fresh_run():
    fair = loop.fair_pace(Duel(), bots.Hasty(), rounds=200)
    assert fair.interval[0] < fair.pace < fair.interval[1] < 1.3 * fair.interval[0]
    check = loop.cockroach_wins(Duel(), bots.Hasty(), fair.pace, rounds=200, seed=1)
    assert check.share == pytest.approx(0.5, abs=0.12)


def test_batches_do_not_change_the_result():
    for make in (
        lambda: PaceTrial(Duel(), bots.Random(), 0.4),
        lambda: FairPaceTrial(Duel(), bots.Random()),
    ):
        trial = make()
        assert [finish(trial.play(5)) for _ in range(4)][-1] == finish(make().play(20))


def test_no_pace_is_fair_where_the_cockroach_cannot_win():
    board = loop.Board((12,), ("roach", 0), ALL_BLUE.pink, ALL_BLUE.yellow)
    assert loop.fair_pace(Duel(2, board), bots.Hasty(), rounds=30).pace is None
    assert repr(loop.fair_pace(Duel(), bots.Hasty(), rounds=1)).startswith("Too few rounds")


def test_beetles_frozen_for_ever_are_unfinished():
    result = loop.cockroach_wins(Duel(2, HOPELESS), bots.Hasty(), pace=10, rounds=2)
    assert (result.wins, result.unfinished) == (0, 2)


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


def test_a_hint_is_a_guide_and_only_for_the_mover():
    before = position(Intro(), "P2 Y9", face_up=3)
    state = play(before, "roll 2 roach")
    hint = coach.hint(state, 0)
    assert (str(hint.move), "a guide, not a proof" in hint.sentence) == ("move P2 P4", True)
    for view, seat in ((state, 1), (before, 0)):
        with pytest.raises(ValueError, match="no roll to move"):
            coach.hint(view, seat)
    hopeless = play(position(Intro(2, HOPELESS), "goal goal"), "roll 1 roach")
    assert "no move is sure to finish" in coach.hint(hopeless, 0).sentence


def test_a_review_counts_steps_won_and_lost():
    review = finish(
        coach.review(
            Intro(),
            [
                *("roll 3 roach", "move start P3", "roll 3 roach", "move start P4"),
                *("roll 2 roach", "move start Y2", "roll 4 roach", "move P4 loop", "coin pink"),
            ],
        )
    )
    mean = Fraction(19, 6)
    assert [seat[:3] for seat in review.seats] == [(5, 3, 5 - 2 * mean), (8, 8, 7 - 2 * mean)]
    blunder, toss = review.notes[-2:]
    assert blunder.guide.start == "start"
    assert "would move from the start" in blunder.sentence
    assert (toss.seat, toss.lost, toss.guide) == (1, (3, 8), None)
    assert review.sentences[1].startswith("Seat 1 won 8 steps with the dice (luck: +0.7)")


@pytest.mark.parametrize("rules", rule_sets(loop.Board()))
def test_the_guide_agrees_with_the_planner(rules):
    game = play_out(rules, [bots.Planner()] * rules.players, Random(3))
    seats = finish(coach.review(rules, [move for move, _ in game])).seats
    assert sum(seat.agreed for seat in seats) == sum(seat.choices for seat in seats) > 0
