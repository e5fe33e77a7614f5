"""Notebook 06: its prose figures as computed, its experiments, and answers to its exercises."""

from fractions import Fraction

from kakerlaviz import duell

ANSWERS = {
    "bet-all-greens": ("1 turn in 6", "1 turn in 32"),
    "two-greens-or-more": ("10/21", "25/49"),
    "updating": ("1 in 2", "2/5"),
}
EXPERIMENTS = {
    'GREENS = "D"': lambda book: [book.now[row] * 6 for row in "ABCD"] == [1, 2, 3, 0],
    "ROWS = 3": lambda book: book.odds.greens == (Fraction(1, 3),) * 3,
}
SOLUTION = """
def next_is_green(row, greens, habit):
    return 1 - given(row, set("ABCD") - set(greens), habit)
"""
ALSO_RIGHT = [SOLUTION.replace("1 - given", "1.0 - given")]
MISTAKES = [
    "def next_is_green(row, greens, habit): return 1 - probability(row, habit)",
    SOLUTION.replace("1 - given", "given"),
    SOLUTION.replace("set(greens)", "set(greens[-1:])"),
    SOLUTION.replace(", habit)\n", ", at_random)\n"),
    "def next_is_green(row, greens, habit): return float('nan')",
]


def figures():
    odds, six = duell.turn_odds(duell.Basic()), duell.turn_odds(duell.Basic(rows=6))
    likes_d = duell.turn_odds(duell.Basic(), {"A": 1, "B": 2, "C": 3, "D": 4})
    assert [60 * sum(odds.greens[greens:]) for greens in (1, 2, 3)] == [45, 30, 15]
    return {
        "3/4": [odds.next_green[0], six.next_green[2]],
        "2/3": [odds.next_green[1], six.next_green[3]],
        "1/2": [odds.next_green[2], six.next_green[4]],
        "1/4": list(odds.greens),
        "1/10": likes_d.greens[0],
        "9/10": likes_d.next_green[0],
        "7/10": sum(likes_d.greens[2:]),
        "7/9": likes_d.next_green[1],
        "5/6": six.next_green[0],
        "4/5": six.next_green[1],
        "1/6": list(six.greens),
    }
