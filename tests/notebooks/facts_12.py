"""Notebook 12: its prose figures as computed, and a right and a wrong answer to each exercise."""

from functools import cache
from pathlib import Path

import nbformat

from kakerlaviz import duell
from kakerlaviz._core.runners import CONFIDENCE

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "12_write_a_bot.ipynb"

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


@cache
def figures():
    bots = {}
    for cell in nbformat.read(NOTEBOOK, 4).cells:
        if cell.cell_type == "code" and cell.source.startswith("def "):
            exec(cell.source.split("\n\n\n")[0], bots)
    a_first, leader, perfect = (
        duell.report_card(duell.Basic(), bot).against
        for bot in (bots["a_first"], bots["leader"], duell.bots.Perfect())
    )
    in_d = duell.report_card(duell.Basic(), lambda view, moves: moves if view.laid else "hide D")
    return {
        "98%": in_d.against["Stubborn"].loses,
        "95%": CONFIDENCE,
        "17%": a_first["Greedy"].wins,
        "100%": [a_first["Nemesis"].loses, leader["Nemesis"].loses],
        "60%": leader["Random"].wins,
        "50%": perfect["Nemesis"].wins,
        "53%": [a_first["Perfect"].loses, leader["Perfect"].loses],
    }
