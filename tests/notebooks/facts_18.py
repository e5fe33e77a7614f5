"""Notebook 15: its prose figures as computed, and a right and a wrong answer to each exercise."""

from itertools import product

from kakerlaviz import duell, theory

SOLUTION = """
def is_equilibrium(game, rows, columns):
    sides = [(rows, game.against(columns=columns)), (columns, game.against(rows=rows))]
    return all(x == max(earned) for mix, earned in sides for p, x in zip(mix, earned) if p)
"""
ALSO_RIGHT = [
    SOLUTION.replace("x == max(earned)", "float(x) > max(earned) - 1e-9"),
]
MISTAKES = [
    SOLUTION.replace(" in sides ", " in sides[:1] "),
    SOLUTION.replace(" if p)", ")"),
    SOLUTION.replace("return all(", "return any("),
    SOLUTION.replace("x == max(earned)", "x == max(earned) and (p < 1 or earned.count(x) == 1)"),
]
ANSWERS = {
    "bet-share-or-grab": ("1 each", "3 each"),
    "bet-trust": ("Three in four", "One in two"),
    "bet-fatter-stag": ("Less often", "More often"),
    "fine-for-grabbing": ("3", "2"),
    "chicken-mix": ("90%", "1/10"),
    "stable-pairs": ("12", "3"),
}


def figures():
    turn = theory.equilibria(duell.solve_turn(duell.Basic()).matrix)
    assert not any(each.pure for each in turn)
    assert len({each.payoffs for each in turn}) == 1
    for w, x, y, z in product(range(3), repeat=4):
        chance = (w - y) + (z - x) and (z - x) / ((w - y) + (z - x))
        assert (0 < chance < 1) == ((w - y) * (z - x) > 0)
    (greedy,) = theory.equilibria([[(4, 4), (0, 5)], [(5, 0), (3, 3)]])
    assert greedy.payoffs == (3, 3)
    trust = theory.equilibria(theory.classic("stag hunt"))[-1].columns[0]
    fatter = theory.equilibria([[(6, 6), (0, 3)], [(3, 0), (3, 3)]])[-1].columns[0]
    return {"3/4": trust, "75%": trust, "1/2": fatter}
