"""Notebook 00: its prose figures as computed, and a right and a wrong answer to each exercise."""

from kakerlaviz import duell

ANSWERS = {"bet-none-or-three": ("They are equally likely", "No greens")}


def figures():
    greens = duell.turn_odds(duell.Basic()).greens
    return {"1/4": [greens[0], greens[3]]}
