"""Notebook 17: its figures as computed, its experiments, and right and wrong answers."""

from fractions import Fraction

from kakerlaviz import duell, theory

ANSWERS = {
    "bet-first-guess": ("No, the error fades away", "Yes"),
    "bet-who-starts": ("The first deceiver", "The first guesser"),
    "bet-one-step": ("Six times in ten", "Always"),
    "bet-crown": ("A, my leader", "D, their leader"),
    "bet-luck": ("Eight in ten", "Half: it is all luck"),
    "bet-fast-queen": ("The guesser", "The deceiver, who chooses her"),
    "bet-skill": ("Two reds", "Two rows"),
    "turn-about": ("9/16", "3/4"),
    "always-in-d": ("87.6%", "78%"),
    "hold-the-line": ("0.39 0.06 0.06 0.49", "1/2 0 0 1/2"),
}
EXPERIMENTS = {
    "FIRST_GUESS = 0": lambda book: all(
        abs(book.values[at] - book.short.at(at).value) < 0.0005 for at in book.POSITIONS
    ),
    "MY_RULES = duell.Queen(queen_steps=4)": lambda book: (
        abs(book.measured["My rules"][0] - 0.5) < 0.01 and book.measured["My rules"][1] > 0.95
    ),
}
SOLUTION = """
def against_random(at):
    return max(sum(payoff(at, order, red, values) for red in range(4)) / 4 for order in ORDERS)
"""
ALSO_RIGHT = [SOLUTION.replace("/ 4", "* 0.25")]
MISTAKES = [
    SOLUTION.replace("max(", "min("),
    "def against_random(at): return values[at]",
    SOLUTION.replace("/ 4", ""),
    SOLUTION.replace("in ORDERS", "in ORDERS[:1]"),
]


def figures():
    basic, random, heads = duell.Basic(), duell.bots.Random(), Fraction(1, 2)
    solution, short = duell.solve(basic), duell.solve(duell.Basic(2))
    sweeps = solution.sweeps(count=30)
    assert 0.01 < sweeps.high[-1] - sweeps.low[-1] < 0.02
    assert "2,401 positions" in repr(solution)
    assert duell.solve(duell.Basic(reds=2)).at().value < 0.49
    from_halves = theory.solve_matrix([[heads, 1], [1, heads]])
    return {
        "2/3": heads / (1 - heads**2),  # heads at the first, third or fifth toss, and so on
        "1/2": [heads + heads * (1 - 1), from_halves.rows[0]],
        "1/4": heads**2,
        "3/4": [heads + heads * (1 - heads), from_halves.value],
        "46.0%": short.at().value,
        "49.85%": solution.at().value,
        "61%": solution.at((0, 0, 0, 3)).hide["D"],
        "79%": duell.best_reply(basic, random).wins[1],
        "53%": duell.matchup(basic, random, duell.bots.Perfect()).wins[1],
        "52.2%": duell.solve(duell.Queen(queen_steps=3)).at().value,
    }
