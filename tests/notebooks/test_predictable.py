"""Notebook 10's cells, run as a learner changes them."""

from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

import kakerlaviz as kv
from kakerlaviz import duell, theory

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "10_are_you_predictable.ipynb"


def cell(start):
    return next(c.source for c in nbformat.read(NOTEBOOK, 4).cells if c.source.startswith(start))


@pytest.mark.parametrize(("typed", "choices"), [("abcd DCBA, a b-c e d", 12), ("", 0)])
def test_the_sandbox_reads_what_people_type(typed, choices, capsys):
    scope = {"typed": typed, "theory": theory, "evenly": dict.fromkeys("ABCD", 1)}
    exec(cell("typed =").partition("\n")[2], scope)
    assert capsys.readouterr().out.count(f" {choices} choices") == 2


def test_your_hides_are_collected_from_either_seat(capsys):
    players = ["Ada", duell.bots.MindReader()]
    matches = [kv.Match(duell.Basic(), seated) for seated in (players, players[::-1])]
    for match in matches:
        match.play("hide A", "flip A", "hide B", "flip B")
    game = SimpleNamespace(matches=matches)
    exec(cell("mine ="), {"game": game, "theory": theory, "evenly": dict.fromkeys("ABCD", 1)})
    assert capsys.readouterr().out.startswith("AB\n")
