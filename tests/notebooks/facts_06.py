"""Notebook 03: its prose figures as computed, and a right and a wrong answer to each exercise."""

from kakerlaviz import duell

ANSWERS = {
    "bet-likeliest-greens": ("All are equally likely", "No greens"),
    "bet-who-gains": ("Nobody", "The guesser"),
    "bet-suspicion": ("Two in three", "One in two"),
    "bet-frequency": ("10,000", "1,000"),
    "two-greens-or-more": ("0.5", "2/3"),
    "updating": ("1 in 2", "2/5"),
    "best-order": ("b, d, a", "CADB"),
}
SOLUTION = """
def next_is_green(row, greens, habit):
    return 1 - given(row, set("ABCD") - set(greens), habit)
"""
ALSO_RIGHT = [
    SOLUTION.replace("1 - given", "1.0 - given"),
]
MISTAKES = [
    "def next_is_green(row, greens, habit): return 1 - chance(row, habit)",
    SOLUTION.replace("1 - given", "given"),
    SOLUTION.replace("set(greens)", "set(greens[-1:])"),
    SOLUTION.replace(", habit)\n", ", at_random)\n"),
    "def next_is_green(row, greens, habit): return float('nan')",
]


def figures():
    odds = duell.turn_odds(duell.Basic())
    likes_a = {"A": 2, "B": 1, "C": 1, "D": 1}
    suspicion = [
        flip.belief["A"] for flip in duell.turn_odds(duell.Basic(), likes_a, "BCAD").branches
    ]
    endings = [duell.turn_odds(duell.Basic(), {row: 1}).net_steps for row in "ABCD"]
    own_first, other_first = (
        duell.turn_odds(duell.Basic(), order=order, roaches=(3, -3, 0, 0))
        for order in ("ABCD", "BACD")
    )
    assert other_first.deceiver_wins == 0
    assert own_first.guesser_wins > other_first.guesser_wins
    habit = {"A": 5, "B": 3, "C": 3, "D": 3}
    best = duell.best_orders(duell.Queen(), habit, queen="A")[0]
    assert duell.turn_odds(duell.Queen(), habit, best, queen="A").net_steps < 0
    return {
        "3/4": odds.next_green[0],
        "2/3": [odds.next_green[1], suspicion[2]],
        "1/2": odds.next_green[2],
        "3/16": odds.greens[3] * (1 - odds.greens[3]),
        "1/4": list(odds.greens),
        "2/5": suspicion[0],
        "3/5": duell.turn_odds(duell.Basic(), likes_a, "BCDA").net_steps,
        **dict(zip(["−3", "−1", "+1", "+3"], endings, strict=True)),
    }
