"""Notebook 09: its prose figures as computed, and a right and a wrong answer to each exercise."""

from fractions import Fraction

from kakerlaviz import duell

ANSWERS = {
    "bet-first-guess": ("No, the error fades away", "Yes"),
    "bet-one-step": ("Six times in ten", "Always"),
    "bet-who-starts": ("It is within 1 point", "The guesser, by 5 points"),
    "bet-crown": ("A, my leader", "D, their leader"),
    "bet-luck": ("Eight in ten", "Half: it is all luck"),
    "always-in-d": ("87.6%", "78%"),
    "hold-the-line": ("0.39 0.06 0.06 0.49", "1/2 0 0 1/2"),
}
SOLUTION = """
def against_random(values):
    return {
        at: max(sum(payoff(at, order, red, values) for red in range(4)) / 4 for order in ORDERS)
        for at in POSITIONS
    }
"""
ALSO_RIGHT = [
    SOLUTION.replace("/ 4", "* 0.25"),
]
MISTAKES = [
    SOLUTION.replace("max(", "min("),
    "against_random = sweep",
    SOLUTION.replace("/ 4", ""),
    SOLUTION.replace("in ORDERS", "in ORDERS[:1]"),
]


def figures():
    basic, random = duell.Basic(), duell.bots.Random()
    solution = duell.solve(basic)
    sweeps = solution.sweeps(count=30)
    ahead, behind = (solution.at((steps, 0, 0, 0)).value for steps in (3, -3))
    return {
        "78.3%": ahead,
        "22.3%": behind,
        "46.02%": duell.solve(duell.Basic(2)).at().value,
        "51.4%": solution.at((-3, 3, 0, 0)).value,
        "1.7%": sweeps.high[-1] - sweeps.low[-1],
        "61%": solution.at((0, 0, 0, 3)).hide["D"],
        "49.85%": solution.at().value,
        "3/4": Fraction(duell.solve(duell.Basic(1)).at().value),
        "79%": duell.best_reply(basic, random).wins[1],
        "90%": duell.best_reply(duell.Queen(), random).wins[1],
        "53%": duell.matchup(basic, random, duell.bots.Perfect()).wins[1],
    }
