"""Notebook 16: its figures as computed, its experiments, and right and wrong answers."""

from fractions import Fraction

import pytest

from kakerlaviz import duell
from tests.notebooks.reader import Reader

ANSWERS = {
    "bet-one-peek": ("Seven in ten", "Nine in ten"),
    "information-sets": ("17", "16"),
    "price-of-a-peek": ("20/11", "6"),
}


def at_the_brink(book):
    """The guesser now has more to lose by being seen than the deceiver has."""
    seen, fair, seeing = book.chances.values()
    known = pytest.approx([0.644369283, 0.783158349, 0.875670418], abs=1e-8)
    return [seen, fair, seeing] == known and fair - seen > seeing - fair


def columns_agree(book):
    return all(book.planned(book.MIX, red) == book.flip_by_flip(book.MIX, red) for red in "abc")


EXPERIMENTS = {
    "POSITION = (0, 0, 0, 3)": at_the_brink,
    'MIX = {"CAB": 5, "CBA": 2, "BAC": 1}': columns_agree,
}
SOLUTION = "def chance_of_order(chance, order): return chance[order[0]] * chance[order[:2]]"
ALSO_RIGHT = [SOLUTION.replace("chance[order[0]]", "Fraction(chance[order[:1]])")]
MISTAKES = [
    SOLUTION.replace("*", "+"),
    SOLUTION.replace("chance[order[0]] * ", ""),
    SOLUTION.replace("order[:2]", "order[1:]"),
]


def figures():
    book, three = Reader("16").run_all(), duell.Basic(rows=3)
    by_the_rules = duell.solve_turn(three).matrix
    assert book.matrix == [list(row) for row in by_the_rules]
    assert (len(book.leaves), len(book.looks_like), book.value("value('')")) == (15, 4, 2)
    assert (book.payoff("bAB"), book.payoff("bAC"), book.payoff("cAC")) == (0, 2, 0)
    assert [*book.three_games(by_the_rules).values()] == [-2, 0, 2]
    assert columns_agree(book)
    seen, fair, seeing = chances = [*book.chances.values()]
    assert chances == pytest.approx([0.315164933, 0.498532530, 0.684543256], abs=1e-8)
    in_b = duell.turn_odds(three, {"A": 1, "B": 3, "C": 1}).belief("A")["B"]
    a_first, then_b = book.next_flips(book.die, "")["A"], book.next_flips(book.die, "A")["B"]
    return {
        "−2": [book.payoff("bB"), *map(min, by_the_rules)],
        "3/4": [in_b, then_b],
        "3/2": book.earns("C", in_b),
        "1/2": [book.earns("B", in_b), a_first * then_b, Fraction(book.die["ABC"], 6)],
        "2/3": a_first,
        "31.5%": seen,
        "49.9%": fair,
        "68.5%": seeing,
    }
