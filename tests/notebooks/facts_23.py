"""Notebook 23: its prose figures as computed, and a right and a wrong answer to each exercise."""

from kakerlaviz import duell
from kakerlaviz.theory._randomness import LEVEL

SOLUTION = """
def best_reply(counts):
    return "".join(sorted(counts, key=counts.get))
"""
ALSO_RIGHT = [
    SOLUTION.replace('"".join(sorted(counts, key=counts.get))', "sorted(counts, key=counts.get)"),
    SOLUTION.replace("counts.get))", "counts.get))[:3]"),
]
MISTAKES = [
    SOLUTION.replace("counts.get", "counts.get, reverse=True"),
    'def best_reply(counts): return "ABCD"',
    SOLUTION.replace("counts.get", "lambda row: counts[row] == max(counts.values())"),
]
ANSWERS = {
    "bet-one-step": ("Six times in ten", "Always"),
    "bet-perfect-class": ("About 3", "None"),
    "bet-halve-luck": ("120", "60"),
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
