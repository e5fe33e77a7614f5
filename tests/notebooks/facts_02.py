"""Notebook 02: its prose figures as computed, and a right and a wrong answer to each exercise."""

from kakerlaviz import duell

ANSWERS = {"queen-on-red": ("4", "5"), "queen-in-danger": ("0.75", "0.5")}


def figures():
    first, last = (duell.turn_odds(duell.Queen(), queen=row).net_steps for row in "AD")
    return {"1/2": first, "3/4": -last}
