"""Notebook 18: its figures as computed, its experiments, and right and wrong answers."""

from fractions import Fraction
from itertools import product

from kakerlaviz import duell, theory

ANSWERS = {
    "bet-share-or-grab": ("1 each", "3 each"),
    "bet-trust": ("Three in four", "One in two"),
    "bet-fatter-stag": ("Less often", "More often"),
    "fine-for-grabbing": ("3", "2"),
    "chicken-mix": ("90%", "1/10"),
    "stable-pairs": ("12", "3"),
}
EXPERIMENTS = {
    "STAG = 30": lambda book: "1/10" in book.shown("STAG ="),
    "GAME = dilemma": lambda book: all(
        theory.best_reply(book.GAME, columns=[n, 10 - n]).best == (1,) for n in range(11)
    ),
}
SOLUTION = """
def is_equilibrium(game, rows, columns):
    best_rows = theory.best_reply(game, columns=columns).best
    best_columns = theory.best_reply(game, rows=rows).best
    sides = [(rows, best_rows), (columns, best_columns)]
    return all(i in best for mix, best in sides for i in (0, 1) if mix[i])
"""
ALSO_RIGHT = [SOLUTION.replace("if mix[i]", "if mix[i] > 1e-9")]
MISTAKES = [
    SOLUTION.replace(" in sides ", " in sides[:1] "),
    SOLUTION.replace(" if mix[i]", ""),
    SOLUTION.replace("return all(", "return any("),
    SOLUTION.replace("i in best ", "i == best[0] "),
]


def figures():
    turn = theory.equilibria(duell.solve_turn(duell.Basic(rows=3)).matrix)
    assert not any(found.pure for found in turn)
    assert len({found.payoffs for found in turn}) == 1
    for w, x, y, z in product(range(3), repeat=4):
        if (w - y) * (z - x) > 0:
            q = Fraction(z - x, (w - y) + (z - x))
            assert theory.best_reply([[w, x], [y, z]], columns=[q, 1 - q]).best == (0, 1)
    hunt = theory.classic("stag hunt")
    assert theory.best_reply(hunt, columns=[1, 1]).payoffs == (2, 3)
    trust = theory.equilibria(hunt)[-1].columns[0]
    fatter = theory.equilibria([[(6, 6), (0, 3)], [(3, 0), (3, 3)]])[-1].columns[0]
    return {"3/4": trust, "75%": trust, "1/2": fatter}
