import dataclasses
import json
import pickle

from kakerlaviz import duell


def test_a_mix_is_a_plain_dict():
    best = duell.solve(duell.Basic(2)).at()
    assert json.loads(json.dumps(best.hide)) == dict.fromkeys("ABCD", 0.25)
    assert best.hide | {"A": 0} == {"A": 0, "B": 0.25, "C": 0.25, "D": 0.25}
    assert dataclasses.asdict(best)["orders"] == best.orders.copy()


def test_orders_never_played_are_held_but_not_printed():
    orders = pickle.loads(pickle.dumps(duell.solve(duell.Basic()).at((0, 0, 0, 3)).orders))
    played = [order for order in orders if orders[order]]
    assert len(played) < len(orders) == 24
    assert [order for order in orders if order in repr(orders)] == played


def test_changing_a_mix_leaves_the_solution_as_it_was():
    duell.solve(duell.Basic(2)).at().hide["A"] = 1
    assert duell.solve(duell.Basic(2)).at().hide["A"] == 0.25
