"""Notebook 05: its prose figures as computed, and a right and a wrong answer to each exercise."""

from kakerlaviz import loop

ANSWERS = {"bet-careful-beetles": ("About 1 in 6", "About half"), "duel-sudden-death": ("50%", "1")}


def figures():
    careless, careful = (
        loop.cockroach_wins(loop.Duel(), bot, pace=1, rounds=2000, seed=1).share
        for bot in (loop.bots.Random(), loop.bots.Planner())
    )
    return {"94%": careless, "16%": careful}
