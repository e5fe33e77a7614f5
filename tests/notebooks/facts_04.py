"""Notebook 04: its prose figures as computed, and a right and a wrong answer to each exercise."""

from kakerlaviz import loop

ANSWERS = {
    "bet-ten-rolls": ("About six times in ten", "Nearly always"),
    "action-catch": ("3 points", "4"),
}


def figures():
    return {"62%": loop.attack_within(loop.Action(), 10)}
