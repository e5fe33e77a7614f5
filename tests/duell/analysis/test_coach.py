from dataclasses import replace
from itertools import pairwise, product
from random import Random as Dice

import pytest

from kakerlaviz import duell
from kakerlaviz._core.work import finish
from kakerlaviz.duell import Basic, Queen
from kakerlaviz.duell._analysis import coach
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import Flip, Hide, State
from kakerlaviz.duell.bots import Perfect, Random

NAMES = ("Ada", "Bo")


def review(start, moves):
    turns = finish(coach.played_turns(start, moves, lambda moves: NAMES))
    return finish(coach.review(start, turns, lambda moves: NAMES))


def habits(rules, moves):
    turns = finish(coach.played_turns(State(rules), moves, lambda moves: NAMES))
    return [coach.habits(name, turns) for name in NAMES]


def cost(turn, seat):
    return sum(error.cost for error in turn.errors if error.seat == seat)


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
        marks, sentence = coach.advise(State(Queen(), roaches, deceiver=seat), seat, ())
        assert (marks["hide D"], marks["crown A"]) == ("56%", "crown")
        assert sentence.startswith("Crown A. Hide the red at random, with these chances: A 44% and")


def test_a_hint_in_mid_turn_starts_from_before_the_greens_and_ignores_the_red():
    state = State(Queen(), (-1, 2, 0, -2), deceiver=1)
    for move in Hide("B", "A"), Flip("A"):
        state, _ = engine.apply(state, move)
    (only,) = {repr(coach.advise(replace(state, red=red), 0, ())) for red in (None, "B", "C", "D")}
    advice = duell.solve(Queen()).at((1, -2, 0, 2), "A").advice("A")
    assert coach.advise(state, 0, ()).marks == {f"flip {r}": f"{advice[r]:.0%}" for r in "BCD"}
    assert "perfect deceiver" in only


@pytest.mark.parametrize(("rules", "seed"), list(product([Basic(), Queen(), Queen(1)], range(5))))
def test_only_the_careless_player_errs_and_everything_adds_up(rules, seed):
    careless = seed % 2
    moves, winner = game(rules, [Perfect(), Random()][:: 1 if careless else -1], seed)
    result = review(State(rules), moves)
    assert result.chances[0] == 1 - duell.solve(rules).at().value
    assert result.chances[-1] == (winner == 0)
    assert [index for turn in result.turns for index in turn.moves] == list(range(len(moves)))
    for turn, (before, after) in zip(result.turns, pairwise(result.chances), strict=True):
        assert after - before == pytest.approx(cost(turn, 1) - cost(turn, 0) + turn.luck)
        assert cost(turn, 1 - careless) == 0
        assert all(error.sentence.startswith(NAMES[careless]) for error in turn.errors)


def last_turn(rules, roaches, hide, order):
    """Seat 0 deceives in this position, and the turn is reviewed."""
    start = State(rules, roaches)
    state, flips = engine.apply(start, hide)[0], []
    while state.laid:
        flips.append(Flip(order[len(flips)]))
        state, _ = engine.apply(state, flips[-1])
    return review(start, [hide, *flips]).turns[0]


@pytest.mark.parametrize("order", ["BACD", "ADCB", "DCBA", "CBDA"])
def test_luck_averages_to_nothing_against_the_optimal_hides(order):
    best = duell.solve(Queen()).at((1, -2, 0, 2))
    turns = {red: last_turn(Queen(), best.roaches, Hide(red, best.crown), order) for red in "ABCD"}
    assert sum(best.hide[red] * turn.luck for red, turn in turns.items()) == pytest.approx(
        0, abs=1e-9
    )
    mean_error = sum(best.hide[red] * cost(turn, 1) for red, turn in turns.items())
    cells = best.matrix[best.matrix.rows.index(order)]
    worth = sum(p * cell for p, cell in zip(best.hide.values(), cells, strict=True))
    assert mean_error == pytest.approx(best.value - worth, abs=1e-9)


@pytest.mark.parametrize("hide", [Hide("B", "A"), Hide("D", "C")])
def test_luck_averages_to_nothing_against_the_optimal_orders(hide):
    best = duell.solve(Queen()).at((-3, 0, 0, 3), hide.crown)
    turns = {order: last_turn(Queen(), best.roaches, hide, order) for order in best.orders}
    luck = sum(best.orders[order] * turn.luck for order, turn in turns.items())
    assert luck == pytest.approx(0, abs=1e-9)
    assert cost(turns["ABCD"], 0) > 0.01


def test_errors_are_explained():
    (error,) = last_turn(Queen(), (-3, 0, 0, 3), Hide("D", "C"), "DABC").errors
    assert error.sentence == (
        "Ada crowned C, which gave up 11.3 percentage points of winning chance. "
        "Crowning A was best."
    )
    first = last_turn(Queen(), (-3, 0, 0, 3), Hide("B", "A"), "BCDA").errors[0]
    assert first.sentence.endswith("A perfect deceiver hides it only in A or D here.")


def test_a_turn_in_play_is_kept_secret():
    assert review(State(Basic()), ["hide C", "flip A"]) == review(State(Basic()), [])
    moves = ["hide C", "flip C", "hide A"]
    assert len(review(State(Basic()), moves).turns) == 1
    ada, bo = habits(Basic(), moves)
    assert ada.startswith("Too few turns to find a habit for Ada")
    assert bo.startswith("Too few turns to find a habit for Bo")


def test_a_habit_is_predictable_without_being_an_error():
    dice, moves = Dice(3), []
    for _ in range(16):  # the greens of each turn undo the last, so every hide is as good
        moves += ["hide D", *(f"flip {row}" for row in dice.sample("ABC", 3))]
        moves += ["hide D", "flip A", "flip B", "flip C"]
    errors = [error for turn in review(State(Basic()), moves).turns for error in turn.errors]
    assert not any(moves[error.move].startswith("hide") for error in errors)
    ada, _bo = habits(Basic(), moves)
    assert ada.startswith("Ada looks predictable")
    hides = [coach.Choice("D", duell.solve(Basic()).at().hide)] * 16
    assert "the hides favour some rows" in coach.judge("Ada", hides, [])


def test_perfect_play_is_not_called_predictable():
    games = [game(Basic(6), [Perfect()] * 2, seed)[0] for seed in range(8)]
    verdicts = [verdict for moves in games for verdict in habits(Basic(6), moves)]
    assert sum("found no habit" in verdict for verdict in verdicts) >= 4
    assert sum("looks predictable" in verdict for verdict in verdicts) <= 1
