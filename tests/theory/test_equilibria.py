"""Equilibria and dominance, against Nashpy and against a brute force that shares no code."""

from fractions import Fraction as F
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from kakerlaviz import duell, theory


def random_game(rng, height, width, top):
    cells = [
        [(rng.randint(-top, top), rng.randint(0, top)) for _ in range(width)] for _ in range(height)
    ]
    return theory.Game(cells)


def solved(equations):
    """The one solution of a square system, by Gauss and Jordan, or None."""
    rows = [[*map(F, row)] for row in equations]
    for k in range(len(rows)):
        rows[k:] = sorted(rows[k:], key=lambda row: not row[k])
        if not rows[k][k]:
            return None
        lead = [x / rows[k][k] for x in rows[k]]
        rows = [[x - row[k] * y for x, y in zip(row, lead, strict=True)] for row in rows]
        rows[k] = lead
    return [row[-1] for row in rows]


def dot(xs, ys):
    return sum(x * y for x, y in zip(xs, ys, strict=True))


def corners(others):
    """Each mix that is fixed by leaving choices out and making the other's replies tie for best."""
    size = len(others[0])
    bounds = [[*line, -1, 0] for line in others]
    bounds += [[-(i == j) for j in range(size)] + [0, 0] for i in range(size)]
    points = (solved([*tight, [1] * size + [0, 1]]) for tight in combinations(bounds, size))
    return {tuple(x[:-1]) for x in points if x and all(dot(b[:-1], x) <= 0 for b in bounds)}


def brute_force(game):
    a = [[cell[0] for cell in line] for line in game.payoffs]
    b = [[cell[1] for cell in line] for line in zip(*game.payoffs, strict=True)]
    found = set()
    for x, y in product(corners(b), corners(a)):
        by_row, by_column = [dot(line, y) for line in a], [dot(line, x) for line in b]
        if dot(x, by_row) == max(by_row) and dot(y, by_column) == max(by_column):
            found.add((x, y, (max(by_row), max(by_column))))
    return found


def listed(game):
    return sorted((each.rows, each.columns, each.payoffs) for each in theory.equilibria(game))


@pytest.mark.parametrize(
    ("height", "width", "games"),
    [
        *[(1, 3, 5), (3, 1, 5), (2, 2, 60), (2, 4, 30), (3, 3, 40), (4, 3, 15)],
        pytest.param(4, 4, 25, marks=pytest.mark.slow),
        pytest.param(6, 6, 1, marks=pytest.mark.slow),
    ],
)
def test_degenerate_games_agree_with_the_brute_force(height, width, games):
    rng = Random(height * 10 + width)
    for _ in range(games):
        game = random_game(rng, height, width, rng.choice([1, 1, 2]))
        assert listed(game) == sorted(brute_force(game)), game


@pytest.mark.parametrize("shape", [(2, 2), (3, 3), (3, 5), (5, 4), (6, 6)])
def test_other_games_agree_with_nashpy(shape):
    nashpy = pytest.importorskip("nashpy")
    rng = Random(sum(shape))
    for _ in range(3):
        game = random_game(rng, *shape, 10**6)
        a, b = np.array(game.payoffs, dtype=float).transpose(2, 0, 1) / 10**6
        theirs = [np.concatenate(pair) for pair in nashpy.Game(a, b).vertex_enumeration()]
        ours = theory.equilibria(game)
        assert len(ours) == len(theirs)
        assert not ours.infinite
        for each in ours:
            mixes = np.array(each.rows + each.columns, dtype=float)
            assert any(np.allclose(mixes, other, atol=1e-7) for other in theirs)


def test_a_coordination_game_has_an_equilibrium_for_each_set_of_choices():
    found = theory.equilibria([[(int(i == j),) * 2 for j in range(10)] for i in range(10)])
    assert len(found) == 2**10 - 1
    assert not found.infinite
    assert [each.pure for each in found[:11]] == [True] * 10 + [False]


def test_it_says_when_there_are_infinitely_many():
    entry = theory.equilibria([[(0, 2), (0, 2)], [(-1, -1), (1, 1)]])
    assert entry.infinite
    assert "Infinitely many" in repr(entry)
    assert {each.columns for each in entry if each.rows == (1, 0)} == {(1, 0), (F(1, 2), F(1, 2))}
    assert len(theory.equilibria([[0] * 6] * 6)) == 36
    # Degenerate, and yet only the two corners.
    assert not theory.equilibria([[(1, 1), (0, 0)], [(0, 0), (0, 0)]]).infinite


@pytest.mark.parametrize(
    ("name", "firsts"),
    [
        ("Matching Pennies", [(F(1, 2), F(1, 2))]),
        ("rock paper scissors", [(F(1, 3), F(1, 3))]),
        ("penalty_kicks", [(F(23, 60), F(5, 12))]),
        ("prisoners dilemma", [(0, 0)]),
        ("stag hunt", [(1, 1), (0, 0), (F(3, 4), F(3, 4))]),
        ("chicken", [(1, 0), (0, 1), (F(9, 10), F(9, 10))]),
    ],
)
def test_the_classics(name, firsts):
    assert [(e.rows[0], e.columns[0]) for e in theory.equilibria(theory.classic(name))] == firsts


def test_every_equilibrium_of_a_duell_turn_has_its_value():
    found = theory.equilibria(duell.solve_turn(duell.Queen(), "A").matrix)
    assert found.infinite
    assert {each.payoffs for each in found} == {(F(-2, 11), F(2, 11))}
    assert {each.columns for each in found} == {(F(4, 11), F(7, 33), F(7, 33), F(7, 33))}


def test_what_would_take_long_is_refused():
    with pytest.raises(ValueError, match="11 by 10 is too large: the limit is 100 cells"):
        theory.equilibria([[0] * 10] * 11)
    with pytest.raises(ValueError, match="limit of 200 digits"):
        theory.equilibria([[F(1, 10**50 + 3 * i + j) for j in range(3)] for i in range(3)])
    with pytest.raises(ValueError, match="limit is 400 cells"):
        theory.dominance([[0] * 21] * 20)


def test_one_step_of_dominance_opens_the_next():
    cells = [[(1, 0), (1, 2), (0, 1)], [(0, 3), (0, 1), (2, 0)]]
    result = theory.dominance(theory.Game(cells, ["Up", "Down"], ["Left", "Middle", "Right"]))
    steps = [(step.player, step.choice) for step in result.steps]
    assert steps == [("column", "Right"), ("row", "Down"), ("column", "Left")]
    assert result.remaining == theory.Game([[(1, 2)]], ["Up"], ["Middle"])


def test_a_mix_can_dominate_where_no_choice_does():
    (step,) = theory.dominance([[(3, 0), (0, 0)], [(0, 0), (3, 0)], [(1, 0), (1, 0)]]).steps
    assert (step.choice, step.by) == ("C", (F(1, 2), F(1, 2), 0))
    assert repr(step) == "Row drops C: 1/2 A + 1/2 B earns more against all that is left."


def test_weak_dominance_is_asked_for():
    cells = [[(1, 1), (0, 0)], [(0, 0), (0, 0)]]
    assert not theory.dominance(cells).steps
    result = theory.dominance(cells, weak=True)
    assert not result.steps[0].strict
    assert result.remaining.payoffs == (((1, 1),),)


def test_strict_dominance_loses_no_equilibrium_and_leaves_only_best_replies():
    def by_label(game):
        return {
            tuple(frozenset((n, p) for n, p in zip(*side, strict=True) if p) for side in sides)
            for each in theory.equilibria(game)
            for sides in [((game.rows, each.rows), (game.columns, each.columns))]
        }

    rng, steps = Random(3), 0
    for _ in range(60):
        result = theory.dominance(game := random_game(rng, 4, 3, 4))
        steps += len(result.steps)
        assert by_label(result.remaining) == by_label(game)
        own = [[cell[0] for cell in line] for line in result.remaining.payoffs]
        earned = [[dot(line, mix) for line in own] for mix in corners(own)]
        assert all(any(each[i] == max(each) for each in earned) for i in range(len(own)))
    assert steps > 60
