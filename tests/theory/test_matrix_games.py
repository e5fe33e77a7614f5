from decimal import Decimal
from fractions import Fraction as F

import nashpy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from kakerlaviz import duell, theory
from kakerlaviz.theory import _simplex_batch
from kakerlaviz.theory._simplex_batch import sharpest_mixes

ONEILL = [[1, -1, -1, -1], [-1, -1, 1, 1], [-1, 1, -1, 1], [-1, 1, 1, -1]]
PENNIES = [[1, -1], [-1, 1]]


def scipy_value(game):
    height, width = game.shape
    result = linprog(
        [0] * height + [-1],
        A_ub=np.column_stack([-game.T, np.ones(width)]),
        b_ub=np.zeros(width),
        A_eq=[[1] * height + [0]],
        b_eq=[1],
        bounds=[(0, None)] * height + [(None, None)],
    )
    assert result.success
    return -result.fun


def test_oneills_game():
    solved = theory.solve_matrix(ONEILL)
    assert solved.value == F(-1, 5)
    assert solved.rows == solved.columns == (F(2, 5), F(1, 5), F(1, 5), F(1, 5))
    assert repr(solved).startswith("Minimax(value=-1/5, rows=(2/5, 1/5, 1/5, 1/5),")
    assert nashpy.Game(ONEILL).linear_program()[0] == pytest.approx(np.array(solved.rows, float))


@pytest.mark.parametrize("seed", range(30))
def test_random_games_agree_with_scipy(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 36, 2)
    for game, kind in (rng.integers(-2, 3, shape), F), (rng.normal(size=shape), float):
        solved = theory.solve_matrix(game)
        assert {type(x) for x in (solved.value, *solved.rows, *solved.columns)} == {kind}
        assert solved.value == pytest.approx(scipy_value(game), abs=1e-8)
        assert min(np.array(solved.rows) @ game) == pytest.approx(solved.value, abs=1e-12)
        assert max(game @ np.array(solved.columns)) == pytest.approx(solved.value, abs=1e-12)


def rows_of(width):
    cells = st.sampled_from([0, 0, 1, -1, F(1, 3), 10**30])
    return st.lists(st.lists(cells, min_size=width, max_size=width), min_size=1, max_size=6)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(1, 6).flatmap(rows_of))
def test_degenerate_games_are_solved_exactly(game):
    solved, cells = theory.solve_matrix(game), np.array(game, dtype=object)
    assert sum(solved.rows) == sum(solved.columns) == 1
    assert min(solved.rows + solved.columns) >= 0
    assert min(solved.rows @ cells) == solved.value == max(cells @ solved.columns)


@pytest.mark.parametrize("scale", [1e-300, 1e-9, 1e9, 1e99])
def test_floats_of_any_size(scale):
    assert theory.solve_matrix(np.array(ONEILL) * scale).rows == (0.4, 0.2, 0.2, 0.2)


def test_decimals_and_generators_are_exact():
    assert theory.solve_matrix([Decimal("0.1"), 1] for _ in range(2)).value == F(1, 10)


def test_a_batch_of_nearly_degenerate_games_is_tight():
    rng = np.random.default_rng(0)
    games = rng.integers(0, 2, (500, 24, 4)) * [1, 1, 0.1, 0.1] + rng.normal(0, 1e-11, (500, 24, 4))
    batch = _simplex_batch.solve_batch(games)
    assert (batch.ceiling - batch.floor).max() < 1e-12


def test_a_batch_redoes_what_floating_point_gets_wrong(monkeypatch):
    monkeypatch.setattr(_simplex_batch, "_NO_GAIN", 0.2)  # stops the simplex method early
    assert _simplex_batch.solve_batch(np.array([ONEILL], float)).floor == pytest.approx([-0.2])


def test_the_sharpest_mix_punishes_mistakes_but_never_at_a_price():
    free, at_a_price = [[0.5, 0.5], [0.5, 0.9]], [[0.5, 0.5], [0.5 - 1e-9, 0.9]]
    rows, _ = sharpest_mixes(np.array([free, at_a_price]))
    assert rows == pytest.approx(np.array([[0, 1], [1, 0]]))


@pytest.mark.parametrize(
    ("payoffs", "cause"),
    [
        ([], "empty"),
        ([[]], "empty"),
        (np.zeros((0, 3)), "empty"),
        ([[1, 2], [3]], "ragged"),
        ([[1, "2"]], "row 0, column 1 must be a finite number"),
        ([[1], [None]], "row 1, column 0"),
        ([[float("nan")]], "finite number"),
        (np.array([[np.inf]]), "finite number"),
        ([[1j]], "finite number"),
        (np.zeros((2, 2, 3)), "finite number"),
        ([1, 2], "Row 0 .* must be a list"),
        ("12", "must be a list of rows"),
        (None, "must be a list of rows"),
        (np.zeros((101, 100)), "limit of 10,000"),
        (np.broadcast_to(1, (10**5, 10**5)), "limit of 10,000"),
        ([range(10**4)] * 10**4, "limit of 10,000"),
        ([[1e300]], "at most 100 digits"),
        ([[Decimal("1e999999999")]], "digits"),
    ],
)
def test_bad_payoffs(payoffs, cause):
    with pytest.raises(ValueError, match=cause):
        theory.solve_matrix(payoffs)


def test_a_wrong_mix_is_answered_with_the_reply_that_beats_it():
    reply = theory.best_reply(ONEILL, rows=[1, 1, 1, 1])
    assert (reply.player, reply.best) == ("column", (0,))
    assert (reply.payoff, reply.cost) == (F(-1, 2), F(3, 10))
    reply = theory.best_reply(ONEILL, columns=[1, 1, 1, 1])
    assert (reply.player, reply.best, reply.payoff, reply.cost) == ("row", (1, 2, 3), 0, F(1, 5))
    assert theory.exploitability(ONEILL, rows=[1] * 4, columns=[1] * 4) == F(1, 2)


@pytest.mark.parametrize("mix", [[1, 1, 0], [0, 1, 1], [0.1, 0.5, 0.4], np.array([1, 3, 2]) / 6])
def test_every_optimal_mix_costs_nothing(mix):
    reply = theory.best_reply([*PENNIES, PENNIES[0]], rows=mix)
    assert (reply.cost, reply.best) == (0, (0, 1))


@pytest.mark.parametrize(
    ("mixes", "cause"),
    [
        ({}, "either rows"),
        ({"rows": [1, 1], "columns": [1, 1]}, "either rows"),
        ({"rows": [1]}, "2 weights"),
        ({"rows": [0, 0]}, "one above 0"),
        ({"columns": [2, -1]}, "0 or more"),
        ({"columns": [1.0, -1e-3]}, "0 or more"),
        ({"columns": [-1e-17, -1e-17]}, "0 or more"),
        ({"columns": [1, F(-1, 10**17)]}, "0 or more"),
        ({"columns": ["a", 1]}, "finite number"),
    ],
)
def test_bad_mixes(mixes, cause):
    with pytest.raises(ValueError, match=cause):
        theory.best_reply(PENNIES, **mixes)


@pytest.mark.parametrize("learn", [theory.fictitious_play, theory.regret_matching])
def test_learners_close_in_on_the_solution(learn):
    game = [*ONEILL, [-1, -1, -1, 1]]
    run = learn(game, steps=4000)
    assert (run.rows.shape, run.columns.shape) == ((4000, 5), (4000, 4))
    assert run.low.max() - 1e-12 <= -0.2 <= run.high.min() + 1e-12
    assert run.exploitability[-1] < 0.05 < run.exploitability[10]
    assert run.columns[-1] == pytest.approx([0.4, 0.2, 0.2, 0.2], abs=0.03)
    checked = theory.exploitability(game, rows=run.rows[99], columns=run.columns[99])
    assert run.exploitability[99] == pytest.approx(checked)
    with pytest.raises(ValueError, match="steps"):
        learn(game, steps=0)


def test_other_solvers_mixes_are_taken_with_their_dust():
    assert theory.best_reply([*PENNIES, [-1, -1]], rows=[0.5, 0.5, -3e-17]).cost == 0
    assert theory.check_bias("ABAB", {"A": 0.5, "B": 0.5, "C": -3e-17}).p_value == pytest.approx(1)
    for roaches in (0, 0, 0, 0), (0, 0, 0, 3), (-3, 0, 0, 3), (1, 2, -1, 0):
        game = np.array(duell.solve(duell.Queen()).at(roaches).matrix)
        rows, columns = nashpy.Game(game).linear_program()
        assert theory.exploitability(game, rows=rows, columns=columns) < 1e-7


@pytest.mark.parametrize(("size", "first"), [(3, -1e15), (21, -1e15), (21, 2)])
def test_a_huge_payoff_that_nobody_meets_hides_nothing(size, first):
    small = np.random.default_rng(0).random((size, size))
    game, value = (
        np.vstack([small, [first] + [-1e15] * (size - 1)]),
        theory.solve_matrix(small).value,
    )
    for table, sign in (game, 1), (-game.T, -1):
        solved = theory.solve_matrix(table)
        assert solved.value == pytest.approx(sign * value, abs=1e-9)
        assert (solved.rows @ table).min() == pytest.approx(sign * value, abs=1e-9)
    reply, earned = theory.best_reply(game, columns=[1] * size), small.mean(axis=1)
    assert (reply.best, reply.cost) == ((earned.argmax(),), pytest.approx(earned.max() - value))
