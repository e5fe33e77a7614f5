"""Notebook 22: its prose figures as computed, and a right and a wrong answer to each exercise."""

from pathlib import Path

import nbformat

from kakerlaviz import duell
from kakerlaviz._core.runners import CONFIDENCE

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "22_write_a_bot.ipynb"

ANSWERS = {
    "bet-a-first": ("About half", "One game in four"),
    "bet-nemesis": ("Every game", "Eight in ten"),
    "bet-perfect": ("A little over half", "Every game"),
    "bot-weights": ("1/2", "3/4"),
    "ten-times-sharper": ("1000000", "100000"),
    "d-first": ("51.5%", "79%"),
}
SOLUTION = """
def bot(view, moves):
    steps = dict(zip("ABCD", view.toward(view.guesser)))
    lead = max("ABCD", key=steps.get)
    if not view.laid:
        return "hide " + lead
    ranks = {r: (steps[r] == 3, r != lead, r != "C", steps[r]) for r in view.face_down}
    return "flip " + max(ranks, key=ranks.get)
"""
ALSO_RIGHT = []
MISTAKES = [
    "bot = leader",
    "bot = a_first",
    "def bot(view, moves): return moves",
]


RULES = duell.Basic()


def wins(bot, rival):
    return (duell.matchup(RULES, bot, rival).wins[0] + duell.matchup(RULES, rival, bot).wins[1]) / 2


def figures():
    bots = {"__name__": "__main__"}
    for cell in nbformat.read(NOTEBOOK, 4).cells:
        if cell.cell_type == "code" and cell.source.startswith("def "):
            exec(cell.source.split("\n\n\n")[0], bots)
    a_first, leader, perfect = bots["a_first"], bots["leader"], duell.bots.Perfect()

    def in_d(view, moves):
        return moves if view.laid else "hide D"

    return {
        "98%": wins(duell.bots.Stubborn(), in_d),
        "95%": CONFIDENCE,
        "17%": wins(a_first, duell.bots.Greedy()),
        "100%": [0.5 + duell.exploitability(RULES, bot) for bot in (a_first, leader)],
        "60%": wins(leader, duell.bots.Random()),
        "50%": 0.5 + duell.exploitability(RULES, perfect),
        "53%": [wins(perfect, a_first), wins(perfect, leader)],
    }
