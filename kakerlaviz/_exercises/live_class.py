"""Exercises on playing against a whole class."""

from __future__ import annotations

from fractions import Fraction
from itertools import product

from kakerlaviz import duell
from kakerlaviz._exercises.checking import Exercise
from kakerlaviz._exercises.named_answers import order
from kakerlaviz._exercises.quantities import number
from kakerlaviz.duell._rules.model import ROWS


def _unbeatable_foursomes() -> Fraction:
    opening = duell.solve(duell.Basic()).at()
    classes = list(product(ROWS, repeat=4))
    costs = (opening.punish_hide({row: made.count(row) for row in ROWS}).cost for made in classes)
    return Fraction(sum(not cost for cost in costs), len(classes))


EXERCISES = {
    "beat-the-class": Exercise(
        "All four cockroaches are in the middle. A class hides the red in A, B, C and D "
        "3, 9, 12 and 6 times. Which flip order does best against it?",
        ("No row matters more than another here.", "Meet the red as late as you can."),
        order(
            lambda: (
                duell.solve(duell.Basic())
                .at()
                .punish_hide({"A": 3, "B": 9, "C": 12, "D": 6})
                .replies
            ),
            "Flip from the class's least favourite row to its favourite.",
        ),
    ),
    "perfect-foursome": Exercise(
        "All four cockroaches are in the middle. Four perfect students each hide the red at "
        "random. What is the chance that no flip order gains anything against their four answers?",
        (
            "Their answers must add up to the optimal mix: one in each row.",
            "The second must avoid one row, the third two rows, and the fourth three.",
        ),
        number(
            _unbeatable_foursomes,
            "Exactly {answer}. Even a perfect class nearly always looks beatable afterwards.",
        ),
    ),
    "drawn-vote": Exercise(
        "Of 20 students, 12 vote to hide the red in D. One vote is drawn, and the machine flips D "
        "first. What is the chance that it finds a green?",
        ("The majority does not decide.", "How many of the 20 votes put the red elsewhere?"),
        number(
            lambda: duell.turn_odds(duell.Basic(), {"A": 8, "D": 12}, "DABC").next_green[0],
            "Exactly {answer}. Had the majority decided, the machine could have counted on a red.",
        ),
    ),
}
