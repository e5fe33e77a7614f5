from math import prod

import pytest

from kakerlaviz import duell, theory
from kakerlaviz.duell import Basic, Queen


@pytest.fixture(scope="module")
def edge():
    """Each player is one step from winning."""
    return duell.solve(Queen()).at((-3, 0, 0, 3))


def test_it_prints_briefly(edge):
    assert repr(edge).splitlines()[:2] == [
        "Position((-3, 0, 0, 3), value=0.442213 (rounded; proven to 1e-9),",
        "         crown='A', hide={'A': 0.4422, 'B': 0, 'C': 0, 'D': 0.5578},",
    ]


def test_each_crown_has_its_own_value_and_bounds(edge):
    assert edge.crowns["B"] > edge.crowns["D"] > edge.crowns["A"] == edge.value
    for crown, value in edge.crowns.items():
        given = duell.solve(Queen()).at(edge.roaches, crown.lower())
        assert given.crown == crown
        assert given.low < given.value == value < given.high
        assert theory.solve_matrix(given.matrix).value == pytest.approx(value, abs=1e-11)
    assert duell.solve(Basic()).at().crowns == {}


def test_following_the_advice_plays_the_optimal_orders():
    best = duell.solve(Queen()).at((1, -2, 0, 2))
    for order, chance in best.orders.items():
        assert prod(best.advice(order[:n])[order[n]] for n in range(3)) == pytest.approx(chance)


def test_belief_follows_bayes_rule():
    start = duell.solve(Basic()).at()
    assert start.belief("CA") == {"A": 0, "B": 0.5, "C": 0, "D": 0.5}
    ahead = duell.solve(Basic()).at((0, 0, 0, 3))
    assert ahead.belief(["A"])["D"] == pytest.approx(0.6097 / (1 - 0.1301), abs=1e-4)


def test_there_is_advice_after_flips_that_optimal_play_never_makes(edge):
    best = duell.solve(Basic()).at((1, -2, 0, 2))
    assert best.first_flip["B"] == 0
    values = best.flip_values("B")
    assert best.advice("B")[max(values, key=values.get)] == 1
    assert edge.belief("AD") == {"A": 0, "B": 0.5, "C": 0.5, "D": 0}


def test_optimal_mixes_cannot_be_punished(edge):
    assert edge.punish_hide(edge.hide).cost == 0
    assert edge.punish_orders(edge.orders).cost == 0
    assert edge.punish_first_flip(edge.first_flip).cost == 0


def test_other_mixes_can(edge):
    careless = edge.punish_hide({"A": 1, "B": 1})
    assert (careless.value, careless.cost) == (1, pytest.approx(1 - edge.value))
    assert "DABC" in careless.replies
    assert "55.8 percentage points" in repr(careless)

    eager = edge.punish_orders({"d-a-b": 1})
    assert (eager.replies, eager.value, eager.cost) == (("D",), 0, edge.value)
    assert edge.punish_first_flip({"D": 1}) == eager


def test_a_first_flip_is_not_blamed_for_the_flips_after_it():
    start = duell.solve(Basic()).at()
    assert start.punish_first_flip({"A": 1}).cost > 0
    assert start.punish_first_flip({"A": 1, "B": 1}).cost == 0  # optimal mixes are not unique
    fixed = start.punish_orders({"ABCD": 1, "BACD": 1, "CABD": 1, "DABC": 1})
    assert start.punish_first_flip(dict.fromkeys("ABCD", 1)).cost == 0 < fixed.cost


@pytest.mark.parametrize(
    ("method", "argument", "cause"),
    [
        ("advice", "AA", "different rows"),
        ("advice", "ABC", "at most 2"),
        ("belief", "E", "one of the rows"),
        ("belief", 3, "greens must be"),
        ("punish_hide", [1, 1, 1, 1], "must give weights"),
        ("punish_hide", {"A": 0}, "above 0"),
        ("punish_first_flip", {"A": -1}, "0 or more"),
        ("punish_orders", {"A": 1}, "three or four different rows"),
    ],
)
def test_bad_input(edge, method, argument, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(edge, method)(argument)
