"""Notebook 15: its figures as computed, its experiments, and right and wrong answers."""

import re

import nbformat
import pytest

from kakerlaviz import duell, theory
from tests.notebooks.reader import FOLDER

ANSWERS = {
    "bet-under-the-queen": ("About one in three", "One time in four"),
    "bet-settling": ("Only their averages settle", "Nothing ever settles"),
    "strike-and-cross": ("11/3", "2"),
    "queen-mix": ("7/39 7/39 6/13 7/39", "7/33 7/33 4/11 7/33"),
}
EXPERIMENTS = {
    "QUEEN_STEPS = 4": lambda book: book.turn.hide["A"] > 1 / 2,
    "ROUNDS = 5000": lambda book: abs(book.shares[-1] - 4 / 11) < 0.01,
}
SOLUTION = """
def given_away(game, mix):
    best = max(sum(a * q for a, q in zip(row, mix)) for row in game)
    return best - theory.solve_matrix(game).value
"""
ALSO_RIGHT = ["def given_away(game, mix): return theory.best_reply(game, columns=mix).cost"]
MISTAKES = [
    SOLUTION.replace("max(", "min("),
    SOLUTION.replace(" - theory.solve_matrix(game).value", ""),
    SOLUTION.replace("in game", "in game[:2]"),
]


def hides_by_nashpy(turn):
    """What the lines in the prose give."""
    cells = nbformat.read(next(FOLDER.glob("15_*")), 4).cells
    lines = re.search("(?s)```python(.*)```", "".join(cell.source for cell in cells))[1]
    exec(lines, names := {"turn": turn})
    return [*names["hides"]]


def figures():
    basic, queen = duell.solve_turn(duell.Basic()), duell.solve_turn(duell.Queen(), "A")
    first, second, third, last = small = [
        [
            duell.turn_odds(duell.Queen(), red, order, queen="A").net_steps
            for red in ({"A": 1}, dict.fromkeys("BCD", 1))
        ]
        for order in ("ABCD", "BACD", "BCAD", "BCDA")
    ]
    assert basic.value == 0
    assert hides_by_nashpy(queen) == pytest.approx([*map(float, queen.hide.values())])
    assert theory.dominance(small).remaining.rows == ("A", "D")
    under, elsewhere = theory.best_reply(small, rows=[7, 0, 0, 3]).payoffs
    beating = theory.best_reply(small, rows=[2, 0, 0, 3]).payoffs
    assert all(better > worse for better, worse in zip(beating, third, strict=True))
    three_tiles = duell.solve_turn(duell.Basic(rows=3)).matrix[0]
    shrunk = theory.solve_matrix([first, last])
    assert shrunk.rows[0] == queen.first_flip["A"]
    return {
        "−3": [min(order) for order in basic.matrix],
        "−1": basic.matrix[0][1],
        "+1": [basic.matrix[0][2], first[1] - 1],
        "+3": [*map(max, zip(*basic.matrix, strict=True)), last[0]],
        "−4": first[0],
        "−5": first[0] - 1,
        "−2": [three_tiles[0], second[0]],
        "+2": [three_tiles[2], first[1]],
        "2/3": second[1],
        "−19/10": under,
        "4/5": elsewhere,
        "4/11": [queen.hide["A"], shrunk.columns[0]],
        "7/33": [queen.hide[row] for row in "BCD"],
        "−2/11": [queen.value, shrunk.value],
    }
