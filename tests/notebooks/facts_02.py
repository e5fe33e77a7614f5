"""Notebook 02: its prose figures as computed, and a right and a wrong answer to each exercise."""

from kakerlaviz import duell

ANSWERS = {
    "bet-queen-first": ("First", "Last"),
    "queen-second": ("−2", "−1"),
    "queen-in-danger": ("0.75", "0.5"),
}


def steps(habit, order):
    return duell.turn_odds(duell.Queen(), habit, order, queen="A").net_steps


def figures():
    first, last = ([steps({red: 1}, order) for red in "ABCD"] for order in ("ABCD", "BCDA"))
    sly = {"A": 3, "B": 1, "C": 1, "D": 1}
    assert first[1] == last[3] == 0
    return {
        "+1": duell.turn_odds(duell.Basic(), {"D": 1}).steps["A"],
        "−1": steps(sly, "ABCD"),
        "−4": [first[0], last[1]],
        "+2": [first[2], sum(first)],
        "+4": first[3],
        "+3": [last[0], 6 * steps(sly, "BCDA")],
        "−2": last[2],
        "−3": sum(last),
        "−6": 6 * steps(sly, "ABCD"),
        "1/2": [steps(None, "ABCD"), steps(sly, "BCDA")],
        "3/4": -steps(None, "BCDA"),
    }
