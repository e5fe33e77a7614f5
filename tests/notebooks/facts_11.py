"""Notebook 11: its prose figures as computed, and a right and a wrong answer to each exercise."""

from kakerlaviz import duell
from kakerlaviz.theory._randomness import LEVEL

ANSWERS = {
    "beat-the-class": ("ADB", "CBDA"),
    "perfect-foursome": ("3/32", "1/4"),
    "drawn-vote": ("40%", "0"),
}


def figures():
    best = duell.solve(duell.Basic()).at((0, 0, 0, 3))
    return {
        "61%": best.hide["D"],
        "78.3%": best.value,
        "95%": 1 - LEVEL,
    }
