"""Notebook 00: its prose figures as computed, and a right and a wrong answer to each exercise."""

from tests.notebooks.reader import Reader

ANSWERS = {"bet-shortest-game": ("4 turns", "7 turns")}


def figures():
    match = Reader("00").run_all().match
    assert match.winners == (1,)
    assert sum(str(move).startswith("hide") for move in match.moves) == 4
    return {}
