"""Notebook 07: its prose figures as computed, and a right and a wrong answer to each exercise."""

from kakerlaviz import loop

ANSWERS = {"loop-big-roll": ("1/12", "1/18"), "loop-within-three": ("1/2", "3/8")}


def figures():
    rules, totals = loop.Intro(), loop.dice_totals()
    both = [loop.catch_odds(loop.position(rules, spaces)) for spaces in ("P5 P6", "P5 Y6")]
    even = [loop.attack_within(rules, 1, face_up=3), loop.attack_within(rules, 7)]
    return {
        "1/36": totals[7],
        "2/9": [totals[2], totals[4], max(totals.values())],
        "1/2": [*even, *(odds.caught["P5"] for odds in both)],
        "1/4": (1 - both[0].caught["P5"]) ** 2,
        "1/16": loop.attack_within(rules, 4),
        "163/256": loop.attack_within(rules, 8),
        "11/2": [odds.mean_steps for odds in both],
        "5.93": loop.solo(beetles=1).turns,
        "17.10": loop.solo().turns,
    }
