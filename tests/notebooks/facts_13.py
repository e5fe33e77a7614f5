"""Notebook 13: its prose figures as computed, its experiments, and answers to its exercises."""

from fractions import Fraction

from kakerlaviz import loop

ONE, TWO = loop.Intro(beetles=1), loop.Intro(beetles=2)


def value(me, rival):
    return loop.solve(ONE).at(loop.position(ONE, me, rival)).value


def exactly(me, rival):
    return Fraction(value(me, rival)).limit_denominator(1000)


ANSWERS = {
    "bet-last-moves": ("About 2 in 3", "About 1 in 3"),
    "bet-first-player": ("About 57%", "About 50%"),
    "bet-gamble": ("Only when you are behind", "Never"),
    "race-one-roll": ("5/12", "11/18"),
    "race-two-rolls": ("97/108", "5/6"),
}
EXPERIMENTS = {
    'RIVAL = "start Y2"': lambda book: gain(book, book.RIVAL) < -0.1 and is_as_told(book),
    'RIVAL = "P14 P15"': lambda book: gain(book, book.RIVAL) < 0,
}
SOLUTION = """
def choose(me, rival, tiles, steps):
    return max(ends(me, steps, rival), key=lambda to: moved(to, rival, tiles, 20))
"""
ALSO_RIGHT = [SOLUTION.replace("20", "18")]
MISTAKES = [
    SOLUTION.replace("max(", "min("),
    SOLUTION.replace("moved(to, rival, tiles, 20)", "to[0] == rival[0]"),
    SOLUTION.replace("moved(to, rival, tiles, 20)", "to[0] != rival[0]"),
    SOLUTION.replace("moved(to, rival, tiles, 20)", "to"),
    SOLUTION.replace("moved(to, rival, tiles, 20)", "moved(to, rival, 3, 20)"),
    SOLUTION.replace("moved(to, rival, tiles, 20)", "moved(to, rival, 0, 20)"),
    SOLUTION.replace("steps, rival), key", "steps, None), key"),
]


def gain(book, rival):
    chances = book.chances(rival)
    return chances[book.gamble] - chances[book.fastest]


def is_as_told(book):
    """What the prose says of the notebook's own functions, and of its last picture."""
    assert book.wins(3, 2) == exactly("P13", "Y14")
    assert all(book.wins(steps, steps) > 1 / 2 for steps in range(1, 13))
    assert abs(book.found["4 turns"] - 1 / 2) < 1e-12
    assert abs(book.found["20 turns"] - loop.solve(ONE).value) < 0.003
    gains = {rival: gain(book, rival) for rival in book.rivals}
    good = [rival for rival in gains if gains[rival] > 0]
    assert round(100 * min(gains.values())) == -17
    assert all(book.alone.turns_from(rival, 3) < book.turns_left[book.fastest] for rival in good)
    return len(set(good) & set(book.on_yellow)) > 0.9 * len(good)


def figures():
    totals = loop.dice_totals()
    (fastest, fast), (gamble, slow) = loop.solo(beetles=2).options("P1 P13", "4 2", 3).items()
    behind = loop.solve(TWO).at(loop.position(TWO, "P1 P13", "Y14 Y15", face_up=3)).options("4 2")
    fork = loop.solve(ONE).at(loop.position(ONE, "P6", "Y13", face_up=3))
    assert fork.best_move("3 roach").end == "P9"
    assert exactly("P14", "Y13") == Fraction(ANSWERS["race-two-rolls"][0])
    return {
        "1/6": [totals[1], 1 - exactly("P14", "Y15")],
        "2/9": totals[2],
        "11/18": 1 - totals[1] - totals[2],
        "5/6": [1 - totals[1], exactly("P14", "Y15")],
        "31/36": exactly("P14", "Y14"),
        "5/36": 1 - exactly("P14", "Y14"),
        "145/216": exactly("P13", "Y14"),
        "67%": value("P13", "Y14"),
        "89.7%": 1 - value("start", "P9"),
        "44.9%": max(fork.options("3 roach").values()),
        "57.3%": loop.solve(ONE).value,
        "6.23": fast,
        "6.69": slow,
        "28%": behind[gamble],
        "23%": behind[fastest],
    }
