"""A game as a value, and the functions that take one."""

import json
from fractions import Fraction as F
from functools import partial

import numpy as np
import pytest

from kakerlaviz import duell, theory
from kakerlaviz._core.language import using_language
from kakerlaviz._draw.scene import Text
from kakerlaviz.theory import Game, classic
from kakerlaviz.theory._game import from_plain, to_plain
from kakerlaviz.theory._picture import table_scene

ZERO_SUM_ONLY = {
    "solve_matrix": theory.solve_matrix,
    "exploitability": partial(theory.exploitability, rows=[1, 1], columns=[1, 1]),
    "fictitious_play": theory.fictitious_play,
    "regret_matching": theory.regret_matching,
}


@pytest.mark.parametrize("name", ZERO_SUM_ONLY)
def test_what_assumes_zero_sum_says_so_and_refuses_by_name(name):
    assert "zero-sum" in getattr(theory, name).__doc__
    with pytest.raises(ValueError, match=f"{name} is for zero-sum games, and Stag hunt is not"):
        ZERO_SUM_ONLY[name](classic("stag hunt"))
    with pytest.raises(ValueError, match=r"not zero-sum: its payoffs add up to 6 .* but to 2"):
        ZERO_SUM_ONLY[name]([[(3, 3), (0, 5)], [(5, 0), (1, 1)]])


def test_a_best_reply_needs_no_zero_sum():
    game = [[(2, 1), (0, 0), (1, 0)], [(0, 0), (1, 3), (1, 2)]]
    reply = theory.best_reply(iter(game), rows=[1, 1])
    assert (reply.player, reply.best, reply.cost) == ("column", (1,), None)
    assert (reply.payoff, reply.payoffs) == (F(3, 2), (F(1, 2), F(3, 2), 1))
    reply = theory.best_reply(game, columns=[1, 0, 1])
    assert (reply.player, reply.best, reply.payoffs) == ("row", (0,), (F(3, 2), F(1, 2)))
    assert theory.best_reply(classic("chicken"), rows=[0.9, 0.1]).best == (0, 1)
    with pytest.raises(ValueError, match="either rows"):
        theory.best_reply(game)


def test_a_constant_sum_will_do():
    kicks = classic("penalty kicks")
    assert (kicks.constant_sum, kicks.zero_sum) == (100, False)
    best, (only,) = theory.solve_matrix(kicks), theory.equilibria(kicks)
    assert (best.rows, best.columns, best.value) == (only.rows, only.columns, F(955, 12))
    assert repr(theory.best_reply(kicks, rows=[1, 1])).startswith("Reply(column Left, payoff=151/2")
    assert theory.exploitability(kicks, rows=only.rows, columns=only.columns) == 0
    for learn in (theory.fictitious_play, theory.regret_matching):
        assert learn(kicks).low[-1] <= best.value <= learn(kicks).high[-1]


def test_floats_count_as_they_were_meant():
    game = Game([[(p, 1 - p) for p in line] for line in [[0.58, 0.9999], [2 / 3, 0.123456]]])
    assert game.payoffs[1] == ((F(2, 3), F(1, 3)), (F("0.123456"), F("0.876544")))
    assert game.constant_sum == 1
    assert Game(np.array([[0.1]])).payoffs[0][0][0] == F(1, 10)
    assert classic("chicken").against(rows=[0.9, 0.1]) == (F(-1, 10), F(-1, 10))


def test_a_sum_that_only_rounding_spoils_is_constant():
    game = Game([[(p, 100 - p) for p in line] for line in [[99.9, 58.3], [0.1, 70]]])
    assert (game.constant_sum, game.payoffs[0][0]) == (100, (F("99.9"), F("0.1")))
    table = np.random.default_rng(0).random((3, 3)) * 100
    assert Game([[(100 - p, p) for p in line] for line in table]).constant_sum == 100
    assert Game([[(99.9, 0.1), (50, 50.000001)]]).constant_sum is None


def test_a_duell_turn_brings_its_labels():
    turn = duell.solve_turn(duell.Queen(), "A")
    game = Game(turn.matrix)
    assert (game.rows[0], game.columns, game.zero_sum) == ("ABCD", tuple("ABCD"), True)
    assert theory.solve_matrix(game).value == F(-2, 11)
    position = duell.solve(duell.Basic(2)).at((0, 0, 0, 1))
    assert theory.solve_matrix(Game(position.matrix)).value == pytest.approx(position.value)


def test_symmetry_needs_the_same_labels_and_payoffs():
    assert classic("rock-paper-scissors").symmetric
    assert not classic("matching pennies").symmetric
    assert not Game(classic("stag hunt"), columns=["Deer", "Hare"]).symmetric


def test_the_picture_marks_the_best_replies():
    parts = table_scene(Game([[(11, 12), (13, 14)], [(15, 18), (13, 17)]])).backdrop.parts
    marked = [p.text for p in parts if isinstance(p, Text) and p.bold and p.text.isdigit()]
    assert marked == ["13", "14", "15", "18", "13"]
    assert theory.dominance(classic("prisoner's dilemma"))._repr_png_().startswith(b"\x89PNG")


def test_without_resvg_the_picture_is_svg(monkeypatch):
    game = classic("chicken")
    assert game._repr_svg_() is None
    monkeypatch.setattr("kakerlaviz._draw.svg.find_spec", lambda name: None)
    assert all("Swerve" in each._repr_svg_() for each in (game, theory.dominance(game)))
    assert Game([[0] * 31] * 30)._repr_svg_() is None


def test_a_file_holds_a_game_exactly():
    for game in (classic("penalty kicks"), Game([[F(1, 3), -0.25]])):
        assert from_plain(json.loads(json.dumps(to_plain(game)))) == game
    for damaged in (None, {}, to_plain(game) | {"payoffs": [[["1/0", "1"]]]}):
        with pytest.raises(ValueError, match="damaged"):
            from_plain(damaged)


def test_classics_speak_the_language_in_use():
    with using_language("de"):
        assert classic("stag hunt") == classic("Hirschjagd")
        assert classic("stag hunt").rows == ("Hirsch", "Hase")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Game([]), "empty"),
        (lambda: Game([[1, 2], [3]]), "ragged"),
        (lambda: Game([[(1, 2), 3]]), "row 0, column 1 holds 3"),
        (lambda: Game([[(1, 2, 3)]]), "must be a pair of payoffs"),
        (lambda: Game([["3, 3"]]), "must be a pair of payoffs"),
        (lambda: Game([[(1, float("nan"))]]), "finite number"),
        (lambda: Game([[1e300]]), "100 digits"),
        (lambda: Game([[1, 2]], columns=["A"]), "columns must have 2 labels"),
        (lambda: Game([[1, 2]], columns="AB"), "must be a list of labels"),
        (lambda: Game([[1, 2]], columns=["A", " A "]), "there twice"),
        (lambda: Game([[1]], rows=[None]), "text or a number"),
        (lambda: Game([[1]], rows=["\x00"]), "control characters"),
        (lambda: Game([[1]], title="x" * 121), "1 to 120 characters"),
        (lambda: Game([[1, 2]]).against(), "either rows"),
        (lambda: Game([[1, 2]]).against(columns=[1, -1]), "weights of 0 or more"),
        (lambda: classic("poker"), "must be one of 'matching pennies'"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
