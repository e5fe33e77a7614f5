"""Notebook 12: its prose figures as computed, and a right and a wrong answer to each exercise."""

from functools import cache
from pathlib import Path

import nbformat

from kakerlaviz import duell
from kakerlaviz._core.runners import CONFIDENCE

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "12_write_a_bot.ipynb"

ANSWERS = {
    "bot-weights": ("1/2", "3/4"),
    "ten-times-sharper": ("1000000", "100000"),
    "d-first": ("51.5%", "79%"),
}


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
