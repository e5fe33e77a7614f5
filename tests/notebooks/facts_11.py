"""Notebook 11: its prose figures as computed, its experiments, and answers to its exercises."""

from fractions import Fraction
from itertools import pairwise
from math import comb

from kakerlaviz import loop
from tests.notebooks.facts_08 import over

ANSWERS = {
    "bet-likeliest-total": ("2 and 4", "3"),
    "bet-eight-rolls": ("More than half", "Exactly half"),
    "bet-spreading": ("It is the same", "Yes, fewer"),
    "loop-big-roll": ("1/12", "1/18"),
    "loop-within-three": ("1/2", "3/8"),
    "action-haul": ("5/2", "3"),
}
EXPERIMENTS = {
    "FACES = [1, 2, 3, 4, 5, 6]": lambda book: (
        book.totals == loop.dice_totals(loop.Board(points_die=book.FACES))
        and [t for t, p in sorted(book.totals.items()) if p == Fraction(1, 6)] == [4, 5, 6]
    ),
    "NEEDED = 1": lambda book: (
        book.wait == loop.attack_times(loop.Intro(), 20, face_up=3)
        and {later / p for p, later in pairwise(book.wait.values())} == {Fraction(1, 2)}
    ),
}
SOLUTION = """
def comes_within(rolls, face_up):
    return sum(binomial(k, rolls) for k in range(4 - face_up, rolls + 1))
"""
ALSO_RIGHT = [SOLUTION.replace("(k, rolls)", "(k, rolls, 0.5)")]
MISTAKES = [
    SOLUTION.replace("rolls + 1", "rolls"),
    SOLUTION.replace("4 - face_up", "4"),
    SOLUTION.replace("4 - face_up", "5 - face_up"),
    "def comes_within(rolls, face_up): return binomial(4 - face_up, rolls)",
]


def exactly(symbols, rolls, rules):
    """At least so many symbols, less at least one more."""
    at_least = [loop.attack_within(rules, rolls, rules.tiles - n) for n in (symbols, symbols + 1)]
    return at_least[0] - at_least[1]


def figures():
    rules, totals = loop.Intro(), loop.dice_totals()
    rare = loop.Intro(board=loop.Board(cockroach_die=["roach", 1, 2]))
    both = [loop.catch_odds(loop.position(rules, spaces)) for spaces in ("P5 P6", "P5 Y6")]
    waits = loop.attack_times(rules, 200)
    assert [n for n in waits if waits[n] == max(waits.values())] == [6, 7]
    assert round(sum(n * p for n, p in waits.items()), 9) == 8
    caught, symbol = both[0].caught["P5"], loop.attack_within(rules, 1, face_up=3)
    covariances = [odds.beetles_lost.get(2, 0) - caught**2 for odds in both]
    a_one, a_two = (Fraction(rules.board.points_die.count(face), 6) for face in (1, 2))
    return {
        "8/36": over(36, totals[2]),
        "2/9": [totals[2], totals[4], max(totals.values())],
        "1/3": [a_one, a_two, loop.attack_within(rare, 1, face_up=3)],
        "2/3": 1 - loop.attack_within(rare, 1, face_up=3),
        "1/2": [symbol, caught, 2 * caught * (1 - caught)],
        "1/6": a_two * symbol,
        "1/18": totals[2] - a_two * symbol,
        "1/16": symbol**4,
        "6/16": over(16, exactly(2, 4, rules)),
        "4/81": exactly(2, 4, rare) / comb(4, 2),
        "24/81": over(81, exactly(2, 4, rare)),
        "163/256": loop.attack_within(rules, 8),
        "64%": loop.attack_within(rules, 8),
        "10/32": over(32, exactly(3, 5, rules)),
        "5/32": waits[6],
        "1/4": caught * (1 - caught),
        "+1/2": 1 - caught,
        "−1/2": 0 - caught,
        "+1/4": covariances[0],
        "−1/4": covariances[1],
    }
