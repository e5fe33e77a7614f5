"""Notebook 08: its prose figures as computed, its experiments, and answers to its exercises."""

from fractions import Fraction

from kakerlaviz import duell

ANSWERS = {
    "bet-suspicion": ("Two in three", "One in two"),
    "bet-grin": ("Less than half", "9 in 10"),
    "a-tell": ("7/11", "7/9"),
    "two-reds-habit": ("2/3", "5/6"),
}
EXPERIMENTS = {
    'FACES = ["calm", "grin", "grin", "grin"]': lambda book: book.belief["red"] == red_after(3, 1),
    "ILL = Fraction(1, 4)": lambda book: book.after_alarm["ill"] > book.after_alarm["well"],
}
SOLUTION = """
def red_after(grins, calms):
    belief = prior
    for face in ["grin"] * grins + ["calm"] * calms:
        belief = update(belief, likelihoods[face])
    return belief["red"]
"""
ALSO_RIGHT = [
    """
def red_after(grins, calms):
    red, green = 0.9**grins * 0.1**calms, 0.4**grins * 0.6**calms
    return red / (red + 3 * green)
"""
]
MISTAKES = [
    SOLUTION.replace("update(belief", "update(prior"),
    SOLUTION.replace(' + ["calm"] * calms', ""),
    ALSO_RIGHT[0].replace("3 * green", "green"),
]
RED, IF_RED, IF_GREEN = (
    duell.turn_odds(duell.Basic()).belief()["A"],
    Fraction(9, 10),
    Fraction(2, 5),
)


def over(denominator, value):
    """A fraction as the prose writes it before it is cancelled."""
    return f"{value * denominator}/{denominator}"


def red_after(grins, calms=0):
    red = RED * IF_RED**grins * (1 - IF_RED) ** calms
    return red / (red + (1 - RED) * IF_GREEN**grins * (1 - IF_GREEN) ** calms)


def figures():
    likes_a = duell.turn_odds(duell.Basic(), {"A": 2, "B": 1, "C": 1, "D": 1})
    grins = [RED * IF_RED, (1 - RED) * IF_GREEN]
    assert [200 * share for share in grins] == [45, 60]
    assert red_after(2, 1) < RED
    alarms = [2000 * Fraction(1, 100) * Fraction(9, 10), 2000 * Fraction(99, 100) / 20]
    assert alarms == [18, 99]
    return {
        "2/5": likes_a.belief()["A"],
        "2/3": likes_a.belief("BC")["A"],
        "1/4": RED,
        "3/4": 1 - RED,
        "9/10": IF_RED,
        "1/10": 1 - IF_RED,
        "4/10": over(10, IF_GREEN),
        "6/10": over(10, 1 - IF_GREEN),
        "9/40": grins[0],
        "12/40": over(40, grins[1]),
        "21/40": sum(grins),
        "45/105": over(105, red_after(1)),
        "3/7": red_after(1),
        "4/7": 1 - red_after(1),
        "27/70": red_after(1) * IF_RED,
        "16/70": over(70, (1 - red_after(1)) * IF_GREEN),
        "63%": red_after(2),
        "15%": alarms[0] / sum(alarms),
    }
