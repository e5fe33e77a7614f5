from __future__ import annotations

import dataclasses
import json
import pickle
from fractions import Fraction as F

from kakerlaviz import duell
from kakerlaviz._core.formatting import clipped, exactly, percent, signed


def test_a_possible_event_is_never_rounded_away():
    written = [percent(p) for p in (0, 1e-6, 0.5, 1 - 1e-6, 1)]
    assert written == ["0%", "<0.1%", "50%", ">99.9%", "100%"]


def test_rounding_is_marked():
    assert (exactly(F(3, 8)), exactly(F(1, 3))) == ("3/8 = 37.5%", "1/3 ≈ 33.3%")


def test_zero_has_no_sign():
    assert [signed(F(-3, 4)), signed(F(10)), signed(-1e-9, 2)] == ["−3/4", "+10", "0.00"]


def test_a_long_name_is_cut_with_a_sign():
    assert [clipped("Mind reader", n) for n in (11, 10, 6)] == [
        "Mind reader",
        "Mind read…",
        "Mind…",
    ]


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
