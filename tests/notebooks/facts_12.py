"""Notebook 12: its prose figures as computed, its experiments, and answers to its exercises."""

from fractions import Fraction

from kakerlaviz import loop
from tests.notebooks.facts_08 import over

ANSWERS = {
    "bet-lone-beetle": ("About 6", "About 8"),
    "turns-to-go": ("29/16", "7/4"),
}
EXPERIMENTS = {
    "NEEDED = 1000": lambda book: 0 < saved(book) < 1 and arrived(book.trip[10:]) < 0.002,
    "NEEDED = 1": lambda book: saved(book) < -2 and 1 - arrived(book.trip) < 1e-4,
}
SOLUTION = """
def turns_left(away):
    if away <= 0:
        return 0
    return 1 + sum(p * turns_left(away - roll) for roll, p in rolls.items())
"""
ALSO_RIGHT = [SOLUTION.replace("1 + sum", "1.0 + sum")]
MISTAKES = [
    SOLUTION.replace("1 + sum", "sum"),
    SOLUTION.replace("<= 0", "< 0"),
    SOLUTION.replace("<= 0", "== 0"),
    "def turns_left(away): return away / sum(roll * p for roll, p in rolls.items())",
]


def arrived(lines):
    return sum(line["home"] for line in lines)


def saved(book):
    """The turns that the experiment saves, once the notebook's own journey has proved right."""
    assert abs(book.mean_turns(book.lines) - loop.solo(beetles=1).turns) < 1e-6
    assert 1 - arrived(book.lines) < 1e-11
    assert max(range(20), key=lambda turn: book.lines[turn]["home"]) == 5
    return book.mean_turns(book.lines) - book.mean_turns(book.trip)


def figures():
    totals, rules = loop.dice_totals(), loop.Intro()
    two, three = (
        Fraction(loop.solo(beetles=1).turns_from(space)).limit_denominator(100)
        for space in ("P14", "P13")
    )
    caught = loop.catch_odds(loop.position(rules, "P6")).caught["P6"]
    return {
        "1/6": totals[1],
        "2/9": totals[2],
        "11/18": 1 - totals[1] - totals[2],
        "51/36": over(36, three),
        "17/12": three,
        "7/6": two,
        "1/3": Fraction(rules.board.points_die.count(1), 6),
        "1/2": loop.attack_within(rules, 1, face_up=3),
        "1/12": [totals[1] * caught, totals[1] * (1 - caught)],
        "5.93": loop.solo(beetles=1).turns,
    }
