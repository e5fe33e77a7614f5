"""Notebook 03: its prose figures as computed, and a right and a wrong answer to each exercise."""

ANSWERS = {
    "bet-run-or-hide": ("A new one, then P2", "P2, both times"),
    "loop-chain": ("P5", "P4"),
    "loop-last-tile": ("1/4", "1/2"),
}


def figures():
    return {}
