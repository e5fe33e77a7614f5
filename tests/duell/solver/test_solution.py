import subprocess
import sys
from itertools import combinations_with_replacement, permutations, product
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.sparse import block_diag

from kakerlaviz import duell
from kakerlaviz._core import work
from kakerlaviz._core.work import finish
from kakerlaviz.duell import Basic, Queen
from kakerlaviz.duell._odds import GUESSER, play_turn
from kakerlaviz.duell._solver import solution as duell_solution
from kakerlaviz.duell._solver import value_iteration
from kakerlaviz.duell._solver.stage_games import Stages

ORDERS = ["".join(order) for order in permutations("ABCD")]


def squares(rules):
    return range(1 - rules.reach, rules.reach)


def crowns(rules):
    return "ABCD" if isinstance(rules, Queen) else [None]


@pytest.mark.parametrize(
    ("rules", "roaches", "value", "crown", "hide"),
    [
        (Basic(), (0, 0, 0, 0), 0.498532530, None, [0.25] * 4),
        (Basic(), (0, 0, 0, 3), 0.783158349, None, [0.1301, 0.1301, 0.1301, 0.6097]),
        (Basic(), (-3, 0, 0, 3), 0.513995408, None, [0.3935, 0.0603, 0.0603, 0.4860]),
        (Queen(), (0, 0, 0, 0), 0.496195134, "A", [0.4317, 0.1894, 0.1894, 0.1894]),
        (Queen(), (-3, 0, 0, 3), 0.442213419, "A", [0.4422, 0, 0, 0.5578]),
        (Queen(), (0, 3, -3, 0), 0.442213419, "C", [0, 0.5578, 0.4422, 0]),
    ],
)
def test_values_worked_out_elsewhere(rules, roaches, value, crown, hide):
    best = duell.solve(rules).at(roaches)
    assert best.value == pytest.approx(value, abs=6e-10)
    assert best.crown == crown
    assert list(best.hide.values()) == pytest.approx(hide, abs=6e-5)


@pytest.mark.parametrize("kind", [Basic, Queen])
@pytest.mark.parametrize(
    "reach", [1, 2, 3, 4, *(pytest.param(n, marks=pytest.mark.slow) for n in (5, 6, 7, 8))]
)
def test_every_stage_is_certified(kind, reach):
    solution = duell.solve(kind(reach))
    low, value, high = solution._low, solution._by_stage, solution._high
    assert ((low >= 0) & (low < value) & (value < high) & (high <= 1)).all()
    assert (high - low).max() <= 1e-9


@pytest.mark.parametrize("rules", [Basic(1), Queen(1), Queen(2), Basic(), Queen()], ids=repr)
def test_the_matrices_are_the_engines_own_turns(rules):
    solution, rng = duell.solve(rules), Random(1)
    for _ in range(12):
        roaches, queen = tuple(rng.choices(squares(rules), k=4)), rng.choice(crowns(rules))
        matrix = solution.at(roaches, queen).matrix
        for (i, order), (j, red) in product(enumerate(matrix.rows), enumerate(matrix.columns)):
            end = play_turn(rules, roaches, red, queen, order)
            if end.winner is None:
                after = [-(at + steps) for at, steps in zip(roaches, end.steps, strict=True)]
                assert matrix[i][j] == pytest.approx(1 - solution.at(after).value, abs=1e-11)
            else:
                assert matrix[i][j] == (end.winner == GUESSER)


def scipy_values(games):
    """All the games as one linear program: minimise v, where no order wins more than v."""
    count, tight = len(games), {"primal_feasibility_tolerance": 1e-10}
    result = linprog(
        np.tile([0, 0, 0, 0, 1], count),
        A_ub=block_diag([np.column_stack([game, -np.ones(24)]) for game in games]),
        b_ub=np.zeros(24 * count),
        A_eq=block_diag([[[1, 1, 1, 1, 0]]] * count),
        b_eq=np.ones(count),
        options=tight | {"dual_feasibility_tolerance": 1e-10},
    )
    assert result.success
    return result.x[4::5]


@pytest.mark.parametrize("rules", [Basic(), Queen()], ids=repr)
def test_no_mix_is_exploitable_in_any_position(rules):
    solution = duell.solve(rules)
    shapes = list(combinations_with_replacement(squares(rules), 4))
    stages = [solution.at(shape, queen) for shape in shapes for queen in crowns(rules)]
    values = scipy_values([np.array(stage.matrix) for stage in stages])
    assert [stage.value for stage in stages] == pytest.approx(values, abs=1e-9)

    by_shape = dict(zip(shapes, values.reshape(len(shapes), -1).min(axis=1), strict=True))
    for roaches in product(squares(rules), repeat=4):
        best, value = solution.at(roaches), by_shape[tuple(sorted(roaches))]
        game, hide, orders = np.array(best.matrix.cells), best.hide.values(), best.orders.values()
        assert (game @ list(hide)).max() <= value + 1e-8
        assert (list(orders) @ game).min() >= value - 1e-8
        assert min(*hide, *orders) >= 0
        assert abs(sum(hide) - 1) + abs(sum(orders) - 1) < 1e-12


@pytest.mark.parametrize("rules", [Basic(1), Basic(3), Queen(3)], ids=repr)
def test_interchangeable_rows_get_equal_chances(rules):
    for shape, queen in product(combinations_with_replacement(squares(rules), 4), crowns(rules)):
        best = duell.solve(rules).at(shape, queen)
        for a, b in "AB", "BC", "CD", "AC", "BD", "AD":
            if shape["ABCD".index(a)] == shape["ABCD".index(b)] and queen not in (a, b):
                swap = str.maketrans(a + b, b + a)
                assert (best.hide[a], best.first_flip[a]) == (best.hide[b], best.first_flip[b])
                assert all(best.orders[o] == best.orders[o.translate(swap)] for o in ORDERS)


def test_flips_that_are_never_reached_get_equal_chances():
    orders = duell.solve(Basic()).at((0, 1, 2, 3)).orders
    assert orders["DABC"] == orders["DCBA"] > 0


@pytest.mark.parametrize("guess", [0.0, 0.5, 1.0])
def test_the_search_recovers_from_a_poor_first_guess(guess):
    stages = finish(Stages.build(Basic(6)))
    found = finish(value_iteration.search(stages, np.full(len(stages.shapes), guess)))
    assert found.values == pytest.approx(duell.solve(Basic(6))._by_shape, abs=1e-10)


@pytest.mark.parametrize("slip", [-1e-6, 1e-6])
def test_the_bounds_hold_even_if_the_search_was_wrong(slip):
    stages = finish(Stages.build(Queen(3)))
    found = finish(value_iteration.search(stages, value_iteration.first_guess(stages)))
    low, high = finish(value_iteration.certify(stages, found._replace(values=found.values + slip)))
    assert (stages.crowned(low) < found.values).all()
    assert (found.values < stages.crowned(high)).all()


def test_plain_iteration_closes_in_on_the_same_value():
    solution = duell.solve(Basic())
    sweeps, best = solution.sweeps((0, 3, 0, 0), count=150), solution.at((0, 3, 0, 0))
    assert (sweeps.low[0], sweeps.high[0], len(sweeps.low)) == (0, 1, 151)
    assert sweeps.low[1] == 0 < sweeps.low[10]  # a red under B prevents a win in one turn
    assert list(sweeps.low) == sorted(sweeps.low)
    assert list(sweeps.high) == sorted(sweeps.high, reverse=True)
    assert best.low <= sweeps.low[-1] <= sweeps.high[-1] <= best.high


def test_the_grid_holds_the_values_of_its_positions():
    solution = duell.solve(Queen())
    grid = solution.grid("DB", roaches=(1, 0, -2, 0))
    for (i, d), (j, b) in product(enumerate(grid.rows), enumerate(grid.columns)):
        assert grid[i][j] == solution.at((1, b, -2, d)).value
    assert np.array(grid).shape == (7, 7)


def test_progress_goes_to_a_callback_and_the_result_is_kept(monkeypatch, capsys):
    monkeypatch.setattr(duell_solution, "_SOLVED", {})
    monkeypatch.setattr(work, "_PATIENCE", -1)
    shares = []
    solution = duell.solve(Basic(3), progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] == 1
    assert capsys.readouterr().err == ""
    assert duell.solve(Basic(3)) is solution is not duell.solve(Queen(3))


@pytest.mark.parametrize(("patience", "shown"), [(-1, True), (3600, False)])
def test_only_a_slow_solve_shows_a_bar(patience, shown, monkeypatch, capsys):
    monkeypatch.delenv("TQDM_DISABLE")
    monkeypatch.setattr(duell_solution, "_SOLVED", {})
    monkeypatch.setattr(work, "_PATIENCE", patience)
    duell.solve(Basic(2))
    assert ("Solving Basic(reach=2)" in capsys.readouterr().err) == shown


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: duell.solve(Basic), "rules must be"),
        (lambda: duell.solve(Basic()).at((0, 0, 0, 4)), "row D"),
        (lambda: duell.solve(Basic()).at((0, 0, 0)), "four numbers"),
        (lambda: duell.solve(Basic()).at(queen="A"), "no queen"),
        (lambda: duell.solve(Queen()).at(queen="E"), "queen must be"),
        (lambda: duell.solve(Basic()).grid("AA"), "two different rows"),
        (lambda: duell.solve(Basic()).sweeps(count=0), "count must be"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_importing_the_game_loads_nothing_heavy():
    code = "import sys, kakerlaviz.duell.bots; print({'numpy', 'scipy', 'tqdm'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
