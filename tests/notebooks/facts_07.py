"""Notebook 07: its prose figures as computed, its experiments, and answers to its exercises."""

from fractions import Fraction
from math import sqrt

from kakerlaviz import duell

ANSWERS = {
    "bet-who-gains": ("Nobody", "The guesser"),
    "mean-steps": ("-4/5", "4/5"),
    "best-order": ("b, d, a", "CADB"),
}
EXPERIMENTS = {
    'HABIT = {"A": 1, "B": 5, "C": 2, "D": 2}': lambda book: (
        book.best[-1] == "B"
        and book.best in duell.best_orders(duell.Basic(), book.HABIT)
        and book.gain == steps(book.HABIT, book.best) > Fraction(3, 5)
    ),
}
SOLUTION = """
def mean_greens(order, habit):
    return Fraction(sum(n * habit[row] for n, row in enumerate(order)), sum(habit.values()))
"""
ALSO_RIGHT = ["def mean_greens(order, habit): return (mean(net_steps(order, habit)) + 3) / 2"]
MISTAKES = [
    SOLUTION.replace("enumerate(order)", "enumerate(order, 1)"),
    SOLUTION.replace("enumerate(order)", "enumerate(habit)"),
    SOLUTION.replace("sum(habit.values())", "4"),
    "def mean_greens(order, habit): return mean(net_steps(order, habit))",
]


def steps(habit, order="ABCD"):
    return duell.turn_odds(duell.Basic(), habit, order).net_steps


def figures():
    likes_a, odds = {"A": 2, "B": 1, "C": 1, "D": 1}, duell.turn_odds(duell.Basic())
    rows = duell.turn_odds(duell.Basic(), likes_a).belief()
    endings = [steps({row: 1}) for row in "ABCD"]
    variance = sum(ending**2 for ending in endings) / 4
    assert (odds.net_steps, steps({"B": 1, "C": 1}), variance) == (0, 0, 5)
    swap = {row: rows[row] * (steps({row: 1}, "BACD") - steps({row: 1})) for row in "AB"}
    return {
        **dict(zip(["−3", "−1", "+1", "+3"], endings, strict=True)),
        "2/5": [rows["A"], -swap["B"]],
        "1/5": [rows[row] for row in "BCD"],
        "4/5": swap["A"],
        "−3/5": steps(likes_a),
        "3/5": [-steps(likes_a), steps(likes_a, "BCDA")],
        "1/4": [*odds.greens, odds.steps["B"]],
        "2.2": sqrt(variance),
    }
