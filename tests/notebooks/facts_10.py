"""Notebook 10: its prose figures as computed, and a right and a wrong answer to each exercise."""

import kakerlaviz as kv
from kakerlaviz import duell

ANSWERS = {"bet-repeats": ("About 95%", "About 25%"), "four-alike": ("1/64", "1/256")}


def figures():
    chances = duell.bots.Stubborn().chances(kv.Match(duell.Basic()).view(0))
    return {"70%": next(chance for move, chance in chances.items() if str(move) == "hide C")}
