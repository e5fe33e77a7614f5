from dataclasses import replace
from itertools import product
from random import Random as Dice

import pytest

from kakerlaviz import duell
from kakerlaviz._core.protocol import IllegalMove
from kakerlaviz._core.work import finish
from kakerlaviz.duell import Basic, Queen
from kakerlaviz.duell._analysis import coach
from kakerlaviz.duell._analysis.coach import hint
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import Flip, Hide, State
from kakerlaviz.duell.bots import Perfect, Random

NAMES = ("Ada", "Bo")


def review(*arguments):
    return finish(coach.review(*arguments))


def game(rules, bots, seed):
    dice, state, moves = Dice(seed), engine.start(rules), []
    while not state.winners:
        (turn,) = engine.turns(state)
        chances = bots[turn.seat].chances(engine.view(state, turn.seat))
        moves += dice.choices(list(chances), chances.values())
        state, _ = engine.apply(state, moves[-1])
    return moves, state.winners[0]


def test_a_hint_for_the_deceiver_in_either_seat():
    for seat, roaches in (0, (-3, 0, 0, 3)), (1, (3, 0, 0, -3)):
        chances, sentence = hint(State(Queen(), roaches, deceiver=seat), seat)
        assert len(chances) == 16
        assert chances[Hide("D", "A")] == pytest.approx(0.5578, abs=1e-4)
        assert sentence.startswith("Crown A. Hide the red at random, with these chances: A 44% and")


def test_a_hint_in_mid_turn_starts_from_before_the_greens_and_ignores_the_red():
    state = State(Queen(), (-1, 2, 0, -2), deceiver=1)
    for move in Hide("B", "A"), Flip("A"):
        state, _ = engine.apply(state, move)
    (only,) = {repr(hint(replace(state, red=red), 0)) for red in (None, "B", "C", "D")}
    advice = duell.solve(Queen()).at((1, -2, 0, 2), "A").advice("A")
    assert hint(state, 0).chances == {Flip(row): advice[row] for row in "BCD"}
    assert "perfect deceiver" in only


def test_there_is_no_hint_out_of_turn():
    for view, seat in (State(Basic()), 1), (State(Basic(), winners=(0,)), 0):
        with pytest.raises(ValueError, match="no move to make"):
            hint(view, seat)


@pytest.mark.parametrize(("rules", "seed"), list(product([Basic(), Queen(), Queen(1)], range(5))))
def test_only_the_careless_player_errs_and_everything_adds_up(rules, seed):
    careless = seed % 2
    moves, winner = game(rules, [Perfect(), Random()][:: 1 if careless else -1], seed)
    result = review(rules, moves, NAMES)
    assert result.chances[0] == 1 - duell.solve(rules).at().value
    assert result.chances[-1] == (winner == 0)
    assert [index for turn in result.turns for index in turn.moves] == list(range(len(moves)))
    assert result.given_up[1 - careless] == 0
    explained = result.given_up[1] - result.given_up[0] + result.luck
    assert result.chances[-1] - result.chances[0] == pytest.approx(explained)
    for turn, before in zip(result.turns, result.chances, strict=False):
        assert turn.before == before
        assert turn.after - before == pytest.approx(
            turn.deceiver_error + turn.guesser_error + turn.luck
        )
        assert all(error.sentence.startswith(NAMES[careless]) for error in turn.errors)


def last_turn(rules, roaches, hide, order):
    """Seat 0 deceives in this position, and the turn is reviewed."""
    start = State(rules, roaches)
    state, flips = engine.apply(start, hide)[0], ""
    while state.laid:
        flips += order[len(flips)]
        state, _ = engine.apply(state, Flip(flips[-1]))
    played = coach._Played(range(1 + len(flips)), start, hide, flips, state)
    solution = duell.solve(rules)
    return coach._reviewed(played, solution, lambda moves: NAMES)


@pytest.mark.parametrize("order", ["BACD", "ADCB", "DCBA", "CBDA"])
def test_luck_averages_to_nothing_against_the_optimal_hides(order):
    best = duell.solve(Queen()).at((1, -2, 0, 2))
    turns = {red: last_turn(Queen(), best.roaches, Hide(red, best.crown), order) for red in "ABCD"}
    assert sum(best.hide[red] * turn.luck for red, turn in turns.items()) == pytest.approx(
        0, abs=1e-9
    )
    mean_error = sum(best.hide[red] * turn.guesser_error for red, turn in turns.items())
    cells = best.matrix[best.matrix.rows.index(order)]
    worth = sum(p * cell for p, cell in zip(best.hide.values(), cells, strict=True))
    assert mean_error == pytest.approx(best.value - worth, abs=1e-9)


@pytest.mark.parametrize("hide", [Hide("B", "A"), Hide("D", "C")])
def test_luck_averages_to_nothing_against_the_optimal_orders(hide):
    best = duell.solve(Queen()).at((-3, 0, 0, 3), hide.crown)
    turns = {order: last_turn(Queen(), best.roaches, hide, order) for order in best.orders}
    luck = sum(best.orders[order] * turn.luck for order, turn in turns.items())
    assert luck == pytest.approx(0, abs=1e-9)
    assert turns["ABCD"].deceiver_error < -0.01


def test_errors_are_explained():
    (error,) = last_turn(Queen(), (-3, 0, 0, 3), Hide("D", "C"), "DABC").errors
    assert error.sentence == (
        "Ada crowned C, which gave up 11.3 points of winning chance. Crowning A was best."
    )
    first = last_turn(Queen(), (-3, 0, 0, 3), Hide("B", "A"), "BCDA").errors[0]
    assert first.sentence.endswith("A perfect deceiver hides it only in A or D here.")


def test_a_turn_in_play_is_kept_secret():
    assert review(Basic(), ["hide C", "flip A"]) == review(Basic(), [])
    result = review(Basic(), ["hide C", "flip C", "hide A"], NAMES)
    assert len(result.turns) == 1
    assert [each.verdict for each in result.predictability] == ["too few"] * 2
    assert result.predictability[1].sentence.startswith("Too few turns to tell whether Bo")


def test_a_habit_is_predictable_without_being_an_error():
    dice, moves = Dice(3), []
    for _ in range(16):  # the greens of each turn undo the last, so every hide is as good
        moves += ["hide D", *(f"flip {row}" for row in dice.sample("ABC", 3))]
        moves += ["hide D", "flip A", "flip B", "flip C"]
    result = review(Basic(), moves, NAMES)
    assert not any(turn.deceiver_error for turn in result.turns)
    assert result.predictability[0].verdict == "predictable"
    assert result.predictability[0].tests["hide", "bias"].found
    assert result.predictability[0].sentence.startswith("Ada looks predictable")


def test_perfect_play_is_not_called_predictable():
    reviews = [review(Basic(6), game(Basic(6), [Perfect()] * 2, seed)[0]) for seed in range(8)]
    verdicts = [each.verdict for result in reviews for each in result.predictability]
    assert verdicts.count("no sign") >= 4
    assert verdicts.count("predictable") <= 1


def test_bad_input():
    with pytest.raises(IllegalMove):
        review(Basic(), ["flip A"])
    with pytest.raises(ValueError, match="two names"):
        review(Basic(), [], ["Ada"])
