"""Notebook 14: its prose figures as computed, and a right and a wrong answer to each exercise."""

from fractions import Fraction
from itertools import combinations_with_replacement

from kakerlaviz import loop
from kakerlaviz.loop._rules.movement import is_caught

ANSWERS = {
    "bet-last-moves": ("About 2 in 3", "About 1 in 3"),
    "bet-first-player": ("About 57%", "About 50%"),
    "bet-gamble": ("Only when you are behind", "Never"),
    "race-one-roll": ("5/12", "11/18"),
    "race-two-rolls": ("97/108", "5/6"),
}
SOLUTION = """
def choose(me, rival, tiles, total):
    return max(ends(me, total, rival), key=lambda to: moved(to, rival, tiles, 20))
"""
ALSO_RIGHT = [
    SOLUTION.replace("20", "24"),
]
MISTAKES = [
    SOLUTION.replace("max(", "min("),
    SOLUTION.replace("moved(to, rival, tiles, 20)", "to[0] == rival[0]"),
    SOLUTION.replace("moved(to, rival, tiles, 20)", "to[0] != rival[0]"),
    SOLUTION.replace("moved(to, rival, tiles, 20)", "to"),
    SOLUTION.replace("moved(to, rival, tiles, 20)", "value(to, rival, tiles, 20)"),
    SOLUTION.replace("moved(to, rival, tiles, 20)", "moved(to, rival, 3, 20)"),
    SOLUTION.replace("moved(to, rival, tiles, 20)", "moved(to, rival, 0, 20)"),
    SOLUTION.replace("total, rival), key", "total, None), key"),
]
ONE, TWO = loop.Intro(beetles=1), loop.Intro(beetles=2)


def chances(rival):
    return loop.solve(TWO).at(loop.position(TWO, "P1 P13", rival, face_up=3)).options("4 2")


def check_the_map(fastest, gamble, turns):
    track, alone = TWO.board.track, loop.solo(beetles=2)
    free = [at for at in track.spaces if at not in ("P1", "P7", "P13")]
    rivals = [(a, b) for a, b in combinations_with_replacement(free, 2) if a != b or a == "start"]
    gain = {rival: found[gamble] - found[fastest] for rival in rivals for found in [chances(rival)]}
    good = [rival for rival in rivals if gain[rival] > 0]
    assert max(gain, key=gain.get) == ("Y14", "Y15")
    assert round(100 * min(gain.values())) == -17
    assert all(alone.turns_from(rival, 3) < turns for rival in good)
    assert sum(any(is_caught(track, at, "yellow") for at in r) for r in good) > 0.9 * len(good)


def figures():
    totals = loop.dice_totals()
    (fastest, fast), (gamble, slow) = loop.solo(beetles=2).options("P1 P13", "4 2", 3).items()
    check_the_map(fastest, gamble, fast)
    for face_up in 0, 1, 2:
        assert next(iter(loop.solo(beetles=2).options("P1 P13", "4 2", face_up))) == gamble
    last_moves = loop.solve(ONE).at(loop.position(ONE, "P13", "Y14")).value
    return {
        "1/6": totals[1],
        "2/9": totals[2],
        "5/6": 1 - totals[1],
        "11/18": 1 - totals[1] - totals[2],
        "145/216": Fraction(last_moves).limit_denominator(1000),
        "57.3%": loop.solve(ONE).value,
        "54.3%": loop.solve(TWO).value,
        "6.23": fast,
        "6.69": slow,
        "28.2%": chances("Y14 Y15")[gamble],
        "22.8%": chances("Y14 Y15")[fastest],
    }
