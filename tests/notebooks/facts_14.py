"""Notebook 08: its prose figures as computed, and a right and a wrong answer to each exercise."""

from fractions import Fraction
from itertools import product

from kakerlaviz import duell, theory

ANSWERS = {
    "bet-two-in-three": ("1/3", "2/3"),
    "bet-settling": ("Only their averages settle", "Nothing ever settles"),
    "bet-raised-stakes": ("Less than half", "Still half"),
    "bet-under-the-queen": ("About one in three", "One time in four"),
    "punish-pennies": ("0.4", "0.7"),
    "safe-hiding": ("1 2 2", "1 1 1"),
    "queen-mix": ("21%, 21%, 36%, 21%", "0.22 0.22 0.34 0.22"),
}
SOLUTION = """
def value(game):
    at_least, at_most = max(map(min, game)), min(map(max, zip(*game)))
    return at_least if at_least == at_most else crossing(game)[1]
"""
ALSO_RIGHT = [
    SOLUTION.replace("crossing(game)[1]", "float(crossing(game)[1])"),
]
MISTAKES = [
    "def value(game): return crossing(game)[1]",
    """
def value(game):
    (a, b), (c, d) = game
    crosses = a - b - c + d and 0 <= crossing(game)[0] <= 1
    return crossing(game)[1] if crosses else max(map(min, game))
""",
    """
def value(game):
    (a, b), (c, d) = game
    return crossing(game)[1] if (a - c) * (b - d) < 0 else max(map(min, game))
""",
    SOLUTION.replace("crossing(game)[1]", "crossing(game)[0]"),
    SOLUTION.replace("crossing(game)[1]", "(at_least + at_most) / 2"),
    SOLUTION.replace("zip(*game)", "game"),
]


def figures():
    basic, queen = duell.solve_turn(duell.Basic()).matrix, duell.solve_turn(duell.Queen(), "A")
    first, second, third, last = (
        duell.turn_odds(duell.Queen(), queen.hide, order, queen="A").net_steps
        for order in ("ABCD", "BACD", "BCAD", "BCDA")
    )
    assert max(second, third) < first
    assert theory.solve_matrix([[5, 0], [3, 1]]).rows == (0, 1)
    for a, b, c, d in product(range(3), repeat=4):
        if (a - c) * (b - d) < 0 and 0 <= (p := Fraction(d - c, a - b - c + d)) <= 1:
            assert theory.solve_matrix([[a, b], [c, d]]).rows[0] == p
    return {
        "1/3": [
            theory.best_reply([[1, -1], [-1, 1]], columns=(2, 1)).payoff,
            theory.solve_matrix([[3, -1], [-1, 1]]).rows[0],
            theory.solve_matrix([[3, -1], [-1, 1]]).value,
        ],
        "−1/3": theory.best_reply([[1, -1], [-1, 1]], columns=(2, 1)).payoffs[1],
        "−4": duell.turn_odds(duell.Queen(), {"A": 1}, queen="A").net_steps,
        "+2": duell.turn_odds(duell.Queen(), dict.fromkeys("BCD", 1), queen="A").net_steps,
        "36.4%": queen.hide["A"],
        "−3": [min(order) for order in basic],
        "+3": [max(row) for row in zip(*basic, strict=True)],
        "4/11": queen.hide["A"],
        "7/33": [queen.hide[row] for row in "BCD"],
        "−2/11": [queen.value, first, last],
    }
