"""One turn as a matrix and as Gambit text. These need no extra but Nashpy."""

import re
import subprocess
import sys
from fractions import Fraction

import nashpy
import numpy as np
import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop

TURNS = [
    (duell.Basic(), (0, 0, 0, 3), None, "wins", 0.783158349),
    (duell.Queen(), (-3, 0, 0, 3), None, "wins", 0.442213419),
    (duell.Queen(), (0, 0, 0, 0), "B", "wins", 0.496195134),
    (duell.Queen(), (0, 0, 0, 0), "A", "steps", -2 / 11),
]


@pytest.mark.parametrize("turn", TURNS)
def test_nashpy_finds_our_value(turn):
    matrix = kv.interop.turn_matrix(*turn[:-1])
    rows, columns = nashpy.Game(matrix).linear_program()
    assert matrix.shape == (24, 4)
    assert rows @ matrix @ columns == pytest.approx(turn[-1], abs=1e-8)


@pytest.mark.parametrize("turn", TURNS)
def test_the_first_player_varies_fastest_in_an_nfg(turn):
    header, body = kv.interop.nfg(*turn[:-1]).split("\n\n")
    assert re.fullmatch(r'NFG 1 R "[^"]+" \{ "Guesser" "Deceiver" \} \{ 24 4 \}', header)
    assert "." not in body
    cells = np.array([float(Fraction(word)) for word in body.split()]).reshape(4, 24, 2)
    assert (kv.interop.turn_matrix(*turn[:-1]) == cells[..., 0].T).all()
    assert (cells.sum(axis=2) == 0).all()


def test_the_guessers_information_sets_span_every_possible_red():
    text = kv.interop.efg(duell.Basic())
    sets = re.findall(r'^p "" 1 (\d+) "greens (\w+)"', text, re.M)
    for number, greens in sets:
        assert sets.count((number, greens)) == 4 - len(greens.replace("none", ""))
    assert len(dict(sets)) == 1 + 4 + 12


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([loop.Intro()], "duell.Basic"),
        ([duell.Basic(), (0, 0, 0, 4)], "short of a final square"),
        ([duell.Basic(), (0, 0, 0, 0), "A"], "no queen"),
        ([duell.Queen(), (0, 0, 0, 0), None, "steps"], "must be crowned"),
        ([duell.Basic(), (0, 0, 0, 0), None, "points"], "'wins' or 'steps'"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        kv.interop.nfg(*arguments)


def test_a_missing_extra_is_named_and_stops_nothing_else():
    code = """
import sys
sys.modules.update(pyspiel=None, pettingzoo=None, gymnasium=None, nashpy=None)
import kakerlaviz as kv
assert kv.interop.efg(kv.duell.Basic(1))
for adapter in kv.interop.openspiel_game, kv.interop.pettingzoo_env:
    try:
        adapter(kv.duell.Basic())
    except ImportError as error:
        print(error)
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert re.findall(r"\.\[(\w+)\]", printed) == ["openspiel", "pettingzoo"]
