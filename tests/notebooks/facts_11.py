"""Notebook 07: its prose figures as computed, and a right and a wrong answer to each exercise."""

from fractions import Fraction

from kakerlaviz import loop

ANSWERS = {
    "bet-likeliest-total": ("2 and 4", "3"),
    "bet-eight-rolls": ("More than half", "Exactly half"),
    "bet-spreading": ("It is the same", "Yes, fewer"),
    "bet-lone-beetle": ("About 6", "About 8"),
    "loop-big-roll": ("1/12", "1/18"),
    "loop-within-three": ("1/2", "3/8"),
}
SOLUTION = """
def comes_within(rolls, face_up):
    return sum(binomial(rolls, k) for k in range(4 - face_up, rolls + 1))
"""
ALSO_RIGHT = [
    SOLUTION.replace("(rolls, k)", "(rolls, k, 0.5)"),
]
MISTAKES = [
    SOLUTION.replace("rolls + 1", "rolls"),
    SOLUTION.replace("4 - face_up", "4"),
    SOLUTION.replace("4 - face_up", "5 - face_up"),
    "def comes_within(rolls, face_up): return binomial(rolls, 4 - face_up)",
]


def figures():
    rules, totals = loop.Intro(), loop.dice_totals()
    both = [loop.catch_odds(loop.position(rules, spaces)) for spaces in ("P5 P6", "P5 Y6")]
    waits = loop.attack_times(rules, 200)
    assert [n for n in waits if waits[n] == max(waits.values())] == [6, 7]
    assert round(sum(n * p for n, p in waits.items()), 9) == 8
    caught = both[0].caught["P5"]
    covariances = [odds.beetles_lost.get(2, 0) - caught**2 for odds in both]
    return {
        "1/36": totals[7],
        "2/9": [totals[2], totals[4], max(totals.values())],
        "1/2": [loop.attack_within(rules, 1, face_up=3), caught, 2 * caught * (1 - caught)],
        "1/4": caught * (1 - caught),
        "+1/4": covariances[0],
        "−1/4": covariances[1],
        "1/8": waits[5],
        "1/6": totals[1],
        "7/6": Fraction(loop.solo(beetles=1).turns_from("P14")).limit_denominator(100),
        "1/16": loop.attack_within(rules, 4),
        "163/256": loop.attack_within(rules, 8),
        "5.93": loop.solo(beetles=1).turns,
        "17.10": loop.solo().turns,
    }
