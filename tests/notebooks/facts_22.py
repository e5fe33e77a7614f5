"""Notebook 22: its prose figures as computed, and a right and a wrong answer to each exercise."""

import re
from fractions import Fraction
from statistics import pstdev

from kakerlaviz import duell
from kakerlaviz._core.runners import CONFIDENCE
from tests.notebooks.reader import Reader

ANSWERS = {
    "bet-a-first": ("About half", "One game in four"),
    "bet-nemesis": ("Every game", "Eight in ten"),
    "bet-perfect": ("A little over half", "Every game"),
    "bot-weights": ("1/2", "3/4"),
    "ten-times-sharper": ("1000000", "100000"),
    "d-first": ("51.5%", "79%"),
}
SOLUTION = """
def bot(view, moves):
    steps = dict(zip("ABCD", view.toward(view.guesser)))
    lead = max("ABCD", key=steps.get)
    if not view.laid:
        return "hide " + lead
    ranks = {r: (steps[r] == 3, r != lead, r != "C", steps[r]) for r in view.face_down}
    return "flip " + max(ranks, key=ranks.get)
"""
ALSO_RIGHT = []
MISTAKES = [
    "bot = leader",
    "bot = a_first",
    "def bot(view, moves): return moves",
]
EXPERIMENTS = {
    "GAMES = [100, 400, 1600, 500_000]": lambda book: 0.5 < book.interval(book.GAMES[-1])[2] < 0.51,
    "LEAN = 20": lambda book: book.bluffers_grades["Nemesis"] < 0.15,
}


def figures():
    book = Reader("22").run_all()
    a_first, leader = book.grades(book.a_first), book.grades(book.leader)
    assert max(a_first["Nemesis"], leader["Nemesis"]) < 1e-9
    assert all(low < 1 / 2 < high for *_, low, high in map(book.interval, book.GAMES))
    assert re.search(r"1\. Eve.*\n *2\. Perfect", book.shown("def ambush"))
    assert re.search(r"(?s)1\. Ada.*4\. Eve", book.shown("duell.best_reply("))
    _, share, low, high = book.interval(100)
    return {
        "1/2": Fraction(pstdev([0, 1])),
        "1/4": Fraction(pstdev([0, 1]) ** 2),
        "95%": CONFIDENCE,
        "49%": share,
        "39%": low,
        "59%": high,
        "50%": 0.5 - duell.exploitability(book.rules, duell.bots.Perfect()),
        "53%": 1 - a_first["Perfect"],
        "60%": leader["Random"],
        "26%": book.bluffers_grades["Nemesis"],
    }
