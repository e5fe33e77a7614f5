"""Notebook 06: its prose figures as computed, and a right and a wrong answer to each exercise."""

ANSWERS = {"duel-sudden-death": ("50%", "1")}


def figures():
    return {}
