from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakerlaviz import duell
from kakerlaviz.duell._rules.standard import ORDERS

BASIC, QUEEN = duell.Basic(), duell.Queen()


def test_a_red_placed_at_random():
    odds = duell.turn_odds(BASIC)
    assert odds.next_green == (F(3, 4), F(2, 3), F(1, 2))
    assert odds.greens == (F(1, 4),) * 4
    assert odds.steps == {"A": F(3, 4), "B": F(1, 4), "C": F(-1, 4), "D": F(-3, 4)}
    assert (odds.net_steps, odds.guesser_wins, odds.deceiver_wins) == (0, 0, 0)
    assert {type(each) for each in (*odds.greens, odds.net_steps, odds.guesser_wins)} == {F}


def test_the_queens_place_in_the_order():
    gains = [duell.turn_odds(QUEEN, queen=row).net_steps for row in "ABCD"]
    assert gains == [F(1, 2), 0, F(-1, 2), F(-3, 4)]


def test_the_best_any_order_does_against_four_elevenths_under_the_queen():
    red = {"A": F(4, 11), "B": F(7, 33), "C": F(7, 33), "D": F(7, 33)}
    assert max(duell.turn_odds(QUEEN, red, order, "A").net_steps for order in ORDERS) == F(-2, 11)


def test_beliefs_update_after_each_green():
    odds = duell.turn_odds(BASIC, {"A": 2, "B": 1, "C": 1, "D": 1}, "BCA")
    assert [flip.belief["A"] for flip in odds.branches] == [F(2, 5), F(1, 2), F(2, 3)]
    assert odds.greens == (F(1, 5), F(1, 5), F(2, 5), F(1, 5))


def test_the_turn_stops_at_a_win():
    odds = duell.turn_odds(BASIC, roaches=(3, 0, 0, -3))
    assert (odds.guesser_wins, odds.deceiver_wins) == (F(3, 4), F(1, 4))
    assert (odds.greens, odds.next_green) == ((F(1, 4), F(3, 4), 0, 0), (F(3, 4),))
    assert duell.turn_odds(QUEEN, {"B": 1}, queen="A", roaches=(3, 0, 0, 0)).net_steps == 1


def test_weights_and_orders_as_people_write_them():
    clean = duell.turn_odds(BASIC, {"A": 1, "B": 3, "C": 0, "D": 0}, "CABD")
    assert duell.turn_odds(BASIC, {"a": 0.1, " b": 0.3}, "c, a, b") == clean
    assert duell.turn_odds(BASIC, {"A": F(1, 4), "B": 0.75}, list("CABD")) == clean


def test_best_orders():
    assert duell.best_orders(BASIC, {"A": 3, "B": 1, "C": 4, "D": 2}) == ("BDAC",)
    assert duell.best_orders(BASIC) == ORDERS


@pytest.mark.parametrize(
    ("rules", "arguments", "cause"),
    [
        (QUEEN, {}, "a queen must be crowned"),
        (BASIC, {"queen": "A"}, "no queen"),
        (QUEEN, {"queen": "AB"}, "queen must be one of the rows"),
        (BASIC, {"red": {"A": 0}}, "at least one row"),
        (BASIC, {"red": {"A": -1, "B": 2}}, r"red\['A'\]"),
        (BASIC, {"red": {"A": float("nan")}}, r"red\['A'\]"),
        (BASIC, {"red": {"E": 1}}, "'E'"),
        (BASIC, {"red": [1, 1, 1, 1]}, "weights by row"),
        (BASIC, {"order": "AABC"}, "different rows"),
        (BASIC, {"order": 5}, "different rows"),
        (BASIC, {"roaches": (0, 0, 0)}, "four numbers"),
        (BASIC, {"roaches": (0, 4, 0, 0)}, "row B"),
        (duell.Basic, {}, "rules must be"),
    ],
)
def test_bad_arguments_are_named(rules, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        duell.turn_odds(rules, **arguments)


@given(
    st.lists(st.integers(0, 9), min_size=4, max_size=4).filter(any),
    st.sampled_from(ORDERS),
    st.tuples(*[st.integers(-3, 3)] * 4),
)
def test_the_tree_multiplies_out_to_the_number_of_greens(weights, order, roaches):
    odds = duell.turn_odds(QUEEN, dict(zip("ABCD", weights, strict=True)), order, "B", roaches)
    assert sum(odds.greens) == 1
    along = F(1)
    for done, green in enumerate(odds.next_green, 1):
        along *= green
        assert sum(odds.greens[done:]) == along
