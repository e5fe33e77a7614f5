"""Notebook 14: its figures as computed, its experiments, and right and wrong answers."""

from fractions import Fraction
from itertools import product

from kakerlaviz import theory

ANSWERS = {
    "bet-two-in-three": ("1/3", "2/3"),
    "bet-raised-stakes": ("Less than half", "Still half"),
    "punish-pennies": ("0.4", "0.7"),
    "safe-hiding": ("1 2 2", "1 1 1"),
}
EXPERIMENTS = {
    "STAKE = 97": lambda book: (
        book.crossing(book.staked) == (book.solved.rows[0], book.solved.value)
        and book.solved.value < 1
    ),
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
    pennies, raised = [[1, -1], [-1, 1]], [[3, -1], [-1, 1]]
    habit, best = theory.best_reply(pennies, columns=(2, 1)), theory.solve_matrix(raised)
    assert theory.best_reply(raised, rows=(1, 1)).payoffs == (1, 0)
    saddle = theory.solve_matrix([[5, 0], [3, 1]])
    assert (saddle.rows, saddle.columns, saddle.value) == ((0, 1), (0, 1), 1)
    for a, b, c, d in product(range(3), repeat=4):
        if max(min(a, b), min(c, d)) < min(max(a, c), max(b, d)):  # there is no saddle
            assert theory.solve_matrix([[a, b], [c, d]]).rows[0] == Fraction(d - c, a - b - c + d)
    quarters = [Fraction(n, 4) for n in range(5)]
    return {
        "−1": theory.classic("matching pennies").payoffs[0][1][0],
        "1/3": [habit.payoff, best.rows[0], best.columns[0], best.value],
        "−1/3": habit.payoffs[1],
        "1/4": max(p for p in quarters if p < best.rows[0]),
        "1/2": min(p for p in quarters if p > best.rows[0]),
    }
