"""Notebook 09: its prose figures as computed, its experiments, and answers to its exercises."""

from fractions import Fraction
from math import comb, isqrt
from statistics import NormalDist

from kakerlaviz import duell
from tests.notebooks.facts_08 import over

ANSWERS = {
    "bet-frequency": ("10,000", "1,000"),
    "turns-needed": ("8,400", "84"),
}
EXPERIMENTS = {
    "SEED = 2": lambda book: abs(book.frequencies[-1] - 1 / 4) < 0.015,
    "WEIGHTS = [6, 1, 1, 4]": lambda book: off_the_bell(book) < 0.06 and 0.94 < book.near < 0.97,
    "TURNS = 2": lambda book: max(book.totals, key=[*book.totals[:500]].count) == 3,
    "COUNTS = [12, 11, 9, 8]": lambda book: not any(book.unusual) and book.whose == "Your flips",
    "COUNTS = [1200, 1100, 900, 800]": lambda book: all(book.unusual),
}
SOLUTION = """
def errors_away(count, turns, p):
    return (count / turns - p) / standard_error(p, turns)
"""
ALSO_RIGHT = ["def errors_away(k, n, p): return (k - n * p) / sqrt(n * p * (1 - p))"]
MISTAKES = [
    SOLUTION.replace("return (", "return abs("),
    SOLUTION.replace("count / turns - p", "count - turns * p"),
    SOLUTION.replace("standard_error(p,", "standard_error(count / turns,"),
]


def off_the_bell(book):
    """The share of the totals that would have to move for the bars to fit the curve."""
    return sum(abs(book.totals.count(n) / len(book.totals) - book.bell(n)) for n in range(61)) / 2


def figures():
    greens = duell.turn_odds(duell.Basic()).greens
    p, mean = greens[3], sum(n * chance for n, chance in enumerate(greens))
    one_turn = p * (1 - p) ** 2 + (1 - p) * p**2
    two_turns = {2: p * p, 1: 2 * p * (1 - p), 0: (1 - p) ** 2}
    variance = sum((n - mean) ** 2 * chance for n, chance in enumerate(greens))
    assert (20 * mean, 20 * variance, 48 * one_turn, 192 * one_turn) == (30, 25, 9, 36)
    inside = range(60, 91)  # two standard errors, in a class of 300 turns
    pairs = [sum(comb(n, a) for a in inside if n - a in inside) for n in range(301)]
    all_inside = sum(comb(300, n) * pairs[n] * pairs[300 - n] for n in range(301)) / 4**300
    assert round(1 / (1 - all_inside)) == 8
    return {
        "1/4": [p, (1 - 2 * p) ** 2, (1 - mean) ** 2],
        "3/4": 1 - p,
        "−1/4": 0 - p,
        "3/8": Fraction([2, 3, 0, 3, 1, 1, 3, 0].count(3), 8),
        "24.5%": 980 * p / 1000,
        "9/16": two_turns[0],
        "1/16": two_turns[2],
        "6/16": [
            over(16, two_turns[1]),
            over(16, sum((n - 2 * p) ** 2 * chance for n, chance in two_turns.items())),
            over(16, 2 * one_turn),
        ],
        "3/16": one_turn,
        "1/2": 2 * p,
        "−1/2": 0 - 2 * p,
        "3/2": [mean, 2 - 2 * p],
        "9/4": [mean**2, (2 - 2 * p) ** 2],
        "5/4": variance,
        "3/48": f"{isqrt(int(48 * one_turn))}/48",
        "6/192": f"{isqrt(int(192 * one_turn))}/192",
        "95%": NormalDist().cdf(2) - NormalDist().cdf(-2),
    }
