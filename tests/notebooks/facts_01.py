"""Notebook 01: its prose figures as computed, and a right and a wrong answer to each exercise."""

ANSWERS = {
    "bet-stubborn": ("A", "C"),
    "bet-greedy": ("Under its leader", "Under my leader"),
    "green-then-red": ("−1", "1"),
    "second-flip": ("1/3", "1/4"),
    "one-step-from-home": ("75%", "25%"),
}


def figures():
    return {}
