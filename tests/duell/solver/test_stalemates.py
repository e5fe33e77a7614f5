"""With several reds, perfect play may go on for ever."""

import numpy as np
import pytest

from kakerlaviz import duell
from kakerlaviz._core.work import finish
from kakerlaviz.duell import Basic, Queen, bots
from kakerlaviz.duell._solver import solution as duell_solution
from kakerlaviz.duell._solver import stalemates
from kakerlaviz.duell._solver.stage_games import best_crowns

RULES = Queen(3, rows=3, reds=2)


@pytest.mark.parametrize("rules", [RULES, Basic(3, reds=3), Queen(3, reds=3)], ids=repr)
def test_an_endless_game_counts_half(rules):
    best, played = duell.solve(rules).at(), duell.matchup(rules, bots.Perfect(), bots.Perfect())
    assert played.unfinished > 0
    assert best.value == pytest.approx(played.wins[1] + played.unfinished / 2, abs=1e-9)
    assert "an endless game counts half" in repr(best)
    assert duell.exploitability(rules, bots.Perfect()) == 0


def test_plain_iteration_leaves_a_gap_around_the_value():
    solution = duell.solve(RULES)
    sweeps = solution.sweeps(count=100)
    assert sweeps.low[-1] + 0.002 < solution.at().value < sweeps.high[-1] - 0.002


def test_rules_without_a_stalemate_say_nothing_of_it():
    assert "endless" not in repr(duell.solve(Basic(reds=2)))


def proof(solution, values=0, orders=None):
    stages = solution._stages
    crowns = best_crowns(solution._by_stage[stages.choices])
    mixes = solution._hides, solution._orders if orders is None else orders
    return finish(stalemates.certify(stages, solution._by_shape + values, crowns, *mixes))


@pytest.mark.parametrize("slip", [-1e-6, 1e-6])
def test_the_bounds_hold_even_if_the_search_was_wrong(slip, monkeypatch):
    monkeypatch.setattr(stalemates, "_PATIENCE", 0)
    solution = duell.solve(RULES)
    low, high = proof(solution, slip)
    assert (low <= solution._high).all()
    assert (solution._low <= high).all()


def test_poor_mixes_prove_only_what_they_secure():
    solution = duell.solve(Basic(2, rows=3, reds=2))
    low, _ = proof(solution, orders=np.full_like(solution._orders, 1 / 3))
    assert (low < solution._low - 0.01).any()


def test_a_solve_that_is_dropped_keeps_nothing_and_old_ones_make_room(monkeypatch):
    monkeypatch.setattr(duell_solution, "_SOLVED", {})
    monkeypatch.setattr(duell_solution, "_MOST_KEPT", 0)
    work = duell_solution.solving(RULES)
    assert max(next(work) for _ in range(5)) < 1
    work.close()
    assert not duell_solution.is_solved(RULES)
    duell.solve(RULES)
    duell.solve(Basic(2))
    assert [*duell_solution._SOLVED] == [Basic(2)]


@pytest.mark.slow
def test_the_search_gets_past_newton_steps_that_go_to_and_fro():
    best = duell.solve(Queen(5, rows=5, reds=4, queen_steps=3)).at()
    assert best.high - best.low <= 1e-9


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "reds"), [(n, r) for n in range(2, 6) for r in range(1, n)])
def test_every_variant_up_to_five_rows_and_reach_four_is_certified(rows, reds):
    for reach in range(1, 5):
        queens = [Queen(reach, rows=rows, reds=reds, queen_steps=n) for n in range(1, 5)]
        for rules in Basic(reach, rows=rows, reds=reds), *queens:
            solution = duell.solve(rules)
            assert (solution._high - solution._low).max() <= 1e-9, rules
