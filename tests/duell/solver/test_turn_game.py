from fractions import Fraction as F

import pytest

from kakerlaviz import duell, theory


def test_the_queens_turn():
    turn = duell.solve_turn(duell.Queen(), queen="C")
    assert turn.value == theory.solve_matrix(turn.matrix).value == F(-2, 11)
    assert turn.hide == {"A": F(7, 33), "B": F(7, 33), "C": F(4, 11), "D": F(7, 33)}
    assert theory.exploitability(turn.matrix, rows=turn.orders.values()) == 0
    assert turn.first_flip["A"] == turn.first_flip["B"] == turn.first_flip["D"]


def test_the_basic_turn_is_fair():
    turn = duell.solve_turn(duell.Basic())
    assert (turn.value, {*turn.hide.values()}, {*turn.orders.values()}) == (
        0,
        {F(1, 4)},
        {F(1, 24)},
    )
    assert (turn.matrix.rows[0], turn.matrix[0]) == ("ABCD", (-3, -1, 1, 3))


def test_a_win_cuts_the_turn_short():
    assert duell.solve_turn(duell.Basic(), roaches=(3, 0, 0, 0)).matrix[0] == (-3, 1, 1, 1)


def test_the_queens_turn_needs_a_queen():
    with pytest.raises(ValueError, match="must be crowned"):
        duell.solve_turn(duell.Queen())
