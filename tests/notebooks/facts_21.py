"""Notebook 21: its prose figures as computed, and a right and a wrong answer to each exercise."""

from statistics import mean

from kakerlaviz import duell
from kakerlaviz._exercises import ALL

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


def figures():
    worth = [duell.turn_odds(duell.Basic(), {row: 1}).net_steps for row in "ABCD"]
    return {
        "14/25": ALL["bet-one-sighting"]._answer,
        "84.1%": ALL["habit-two-sightings"]._answer,
        "34.3%": 0.7**3,
        "−1": mean(worth[:3]),
        "−2": mean(worth[:2]),
        "−3": worth[0],
        "−3/2": ALL["bet-baiting"]._answer,
    }
