"""Notebook 02: its prose figures as computed, and a right and a wrong answer to each exercise."""

from kakerlaviz import duell

ANSWERS = {
    "bet-queen-first": ("First", "Last"),
    "queen-on-red": ("4", "5"),
    "queen-in-danger": ("0.75", "0.5"),
}


def figures():
    first, last = (duell.turn_odds(duell.Queen(), queen=row).net_steps for row in "AD")
    trap = {"A": 3, "B": 1, "C": 1, "D": 1}
    sprung, avoided = (duell.turn_odds(duell.Queen(), trap, o, queen="A") for o in ("ABCD", "BCDA"))
    assert sprung.net_steps == -1
    return {"1/2": [first, avoided.net_steps], "3/4": -last}
