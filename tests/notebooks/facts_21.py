"""Notebook 21: its prose figures as computed, and a right and a wrong answer to each exercise."""

from statistics import mean

from kakerlaviz import duell
from kakerlaviz._exercises import ALL
from tests.notebooks.reader import Reader

ANSWERS = {
    "bet-one-sighting": ("Over half", "Seven in ten"),
    "bet-how-many-turns": ("About 5", "About 15"),
    "bet-baiting": ("It loses a step or two", "Nothing"),
    "habit-two-sightings": ("196/233", "49%"),
    "habit-even": ("25/89", "1/5"),
}
SOLUTION = "def predict_lately(seen, memory): return predict(seen[max(0, len(seen) - memory) :])"
ALSO_RIGHT = [
    "def predict_lately(seen, memory):\n"
    "    return {row: float(p) for row, p in predict(seen[::-1][:memory]).items()}"
]
MISTAKES = [
    "def predict_lately(seen, memory): return predict(seen[-memory:])",
    SOLUTION.replace("seen[max(0, len(seen) - memory) :]", "seen[:memory]"),
    SOLUTION.replace("seen[max(0, len(seen) - memory) :]", "seen[len(seen) - memory :]"),
    SOLUTION.replace("seen[max(0, len(seen) - memory) :]", "seen"),
]
EXPERIMENTS = {
    'SEEN = "ACC"': lambda book: book.posterior(book.SEEN) == book.posterior("CCA"),
    'SEEN = "ABCDABCD"': lambda book: book.posterior(book.SEEN)["even"] > 1 / 2,
    'KIND = "even"': lambda book: abs(book.against_habit["reader"] - 1 / 2) < 0.07,
}


def figures():
    book = Reader("21").run_all()
    worth = [duell.turn_odds(duell.Basic(), {row: 1}).net_steps for row in "ABCD"]
    assert book.convinced[4] < book.convinced[3] < 1 / 2 < book.convinced[5]
    assert book.against_habit["reader"] > 0.75
    assert book.wins_against(book.cycler)["reader"] < 0.2
    assert 1 / 2 < book.advice("C")[-1] < 1
    belief, of_c = book.posterior("C"), {kind: habit["C"] for kind, habit in book.habits.items()}
    return {
        "14/25": [belief["likes C"], ALL["bet-one-sighting"]._answer],
        "7/10": of_c["likes C"],
        "1/10": of_c["likes A"],
        "1/4": of_c["even"],
        "49/1000": book.likelihood("likes C", "CCA"),
        "1/64": book.likelihood("even", "CCA"),
        "66.6%": book.posterior("CCA")["likes C"],
        "90%": 9 / 10,
        "94.8%": book.posterior("CCC")["likes C"],
        "34.3%": book.convinced[3],
        "87.7%": book.posterior("CCCA")["likes C"],
        "0.56": belief["likes C"],
        "0.7": of_c["likes C"],
        "0.392": belief["likes C"] * of_c["likes C"],
        "0.2": belief["even"],
        "0.25": of_c["even"],
        "0.05": belief["even"] * of_c["even"],
        "0.24": 3 * belief["likes A"],
        "0.1": of_c["likes A"],
        "0.024": 3 * belief["likes A"] * of_c["likes A"],
        "0.466": book.predict("C")["C"],
        "−3": worth[0],
        "−1": [worth[1], mean(worth[:3])],
        "+1": worth[2],
        "+3": worth[3],
        "−2": mean(worth[:2]),
        "−3/2": ALL["bet-baiting"]._answer,
    }
