"""Notebook 20: its prose figures as computed, and a right and a wrong answer to each exercise."""

import re
from fractions import Fraction
from itertools import permutations, product

from kakerlaviz._exercises import ALL
from kakerlaviz._exercises.course.randomness import RUNS
from kakerlaviz.theory._randomness import LEVEL
from tests.notebooks.reader import Reader

ANSWERS = {
    "bet-which-is-random": ("The first", "The second"),
    "bet-repeats": ("About 95%", "About 25%"),
    "bet-power": ("Four in five", "Always"),
    "four-alike": ("1/64", "1/256"),
    "false-alarm": ("64%", "1"),
}
SOLUTION = """
from itertools import groupby
def longest_streak(run):
    return max(len(list(streak)) for _, streak in groupby(run))
"""
ALSO_RIGHT = [
    "def longest_streak(run): return max(n for n in range(27) for r in 'ABCD' if r * n in run)",
]
MISTAKES = [
    "longest_streak = top_count",
    "def longest_streak(run): return len(run) - switches(run)",
    SOLUTION.replace("groupby(run))", "groupby(run) if _ == max(run, key=run.count))"),
    SOLUTION.replace("groupby(run)", "groupby(run[1:] or run)"),
]
EXPERIMENTS = {
    'TYPED = "CCACBCCDCCCCBCACCCDC"': lambda book: re.match(
        "Signs of bias.*\nNo sign of a pattern", book.shown("TYPED =")
    ),
    "WEIGHTS = [1, 1, 2, 1]": lambda book: book.caught["24 turns"] < 1 / 2,
    "WEIGHTS = [1, 1, 1, 1]": lambda book: 0 < max(book.caught.values()) < 0.08,
}


def figures():
    book = Reader("20").run_all()
    assert book.made_up == RUNS["The second"]
    assert book.switches(book.made_up) == 39 > max(map(book.switches, book.shuffles))
    assert {book.made_up.count(row) for row in "ABCD"} == {10}
    assert (book.top_count("CCACC"), book.top_count(book.hers)) == (4, 8)
    assert book.p_value(book.hers, book.top_count, book.redrawn(book.hers)) < LEVEL
    tops = [*map(book.top_count, book.all_runs)]
    assert (tops.count(5), tops.count(4), len(tops)) == (4, 60, 1024)
    no_repeat = Fraction(sum(one != other for one, other in product("ABCD", repeat=2)), 16)
    orders = set(permutations("ABABAB"))
    return {
        "3/4": no_repeat,
        "9/16": no_repeat**2,
        "4.2%": no_repeat**11,
        "1/16": Fraction(sum(top >= 4 for top in tops), len(tops)),
        "0.05": LEVEL,
        "1/10": Fraction(sum(book.switches(order) == 5 for order in orders), len(orders)),
        "79%": ALL["bet-power"]._answer,
    }
