"""Notebook 05: its prose figures as computed, and a right and a wrong answer to each exercise."""

from kakerlaviz import loop

ANSWERS = {"action-quickest-stop": ("1/32", "1/16"), "action-haul": ("2.5", "2")}


def figures():
    return {"62%": loop.attack_within(loop.Action(), 10)}
