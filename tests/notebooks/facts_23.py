"""Notebook 23: its prose figures as computed, and a right and a wrong answer to each exercise."""

from statistics import mean

from kakerlaviz.theory._randomness import LEVEL
from tests.notebooks.reader import Reader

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
    "bet-perfect-class": ("About 3", "None"),
    "bet-halve-luck": ("120", "60"),
    "beat-the-class": ("ADB", "CBDA"),
    "perfect-foursome": ("3/32", "1/4"),
    "drawn-vote": ("40%", "0"),
}
EXPERIMENTS = {"SIZES = [8, 30, 120]": lambda book: abs(book.luck[8] - book.gain(book.reds)) < 1}


def figures():
    book = Reader("23").run_all()
    assert book.choices.hide == {"A": 0, "B": 2, "C": 3, "D": 25}
    assert round(mean(book.gains)) == 3
    assert 0 < mean(gain >= book.gain(book.reds) for gain in book.gains) < LEVEL
    assert book.results.hiding.p_value < LEVEL
    assert abs(book.luck[30] / book.luck[120] - 2) < 0.25
    first, last = book.wins["DABC"], book.wins["ABCD"]
    return {
        "61%": book.best.hide["D"],
        "78.3%": book.best.value,
        "100%": list(first[:3]),
        "64.4%": first[3],
        "70.4%": book.wins_against("DABC", book.reds),
        **dict(zip(["63.8%", "75.0%", "87.6%"], last[1:], strict=True)),
        "84.7%": book.wins_against("ABCD", book.reds),
        "6.4": [book.gain(book.reds), 100 * book.results.hiding.gain],
        "0.05": LEVEL,
        "95%": 1 - LEVEL,
    }
