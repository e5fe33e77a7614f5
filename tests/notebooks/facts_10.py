"""Notebook 10: its prose figures as computed, its experiments, and answers to its exercises."""

from fractions import Fraction
from itertools import combinations, pairwise

from kakerlaviz import duell
from tests.notebooks.facts_08 import over

ANSWERS = {
    "bet-two-reds": ("No green", "All are equally likely"),
    "six-rows": (duell.turn_odds(duell.Basic(rows=6, reds=2)).greens[1], "1/3"),
}
EXPERIMENTS = {
    "REDS = 1": lambda book: set(book.greens.values()) == {Fraction(1, 5)} and follows_rules(book),
    "TILES = 12": lambda book: (
        {a - b for a, b in pairwise(book.greens.values())} == {Fraction(1, 66)}
    ),
}
SOLUTION = """
def expected_greens(n, r):
    return sum(k * chance_of_greens(k, n, r) for k in range(n - r + 1))
"""
ALSO_RIGHT = ["def expected_greens(n, r): return (n + 1) / (r + 1) - 1"]
MISTAKES = [
    SOLUTION.replace("n - r + 1", "n - r"),
    SOLUTION.replace("k * ", ""),
    "def expected_greens(n, r): return (n - r) / 2",
]


def follows_rules(book):
    """Both of the notebook's formulas, in every game that the engine can play."""
    for n, r in combinations(range(6, 0, -1), 2):
        played = duell.turn_odds(duell.Basic(rows=n, reds=r)).greens
        for k, chance in enumerate(played):
            assert book.chance_of_greens(k, n, r) == chance
            assert book.chance_of_reds(0, k, n, r) == sum(played[k:])
    return True


def figures():
    four = duell.turn_odds(duell.Basic(reds=2)).greens
    five = duell.turn_odds(duell.Basic(rows=5, reds=2)).greens
    assert duell.turn_odds(duell.Basic(rows=6, reds=3)).greens[1] == Fraction(6, 20)
    no_red, both_red = sum(five[2:]), five[0] * Fraction(1, 4)
    return {
        **dict(zip(["3/6", "2/6", "1/6"], [over(6, p) for p in four], strict=True)),
        "2/5": five[0],
        "3/10": [five[1], no_red],
        "1/5": five[2],
        "1/10": five[3],
        "6/10": over(10, 1 - no_red - both_red),
    }
