"""Exercises on Kakerlaloop's rules and odds, on the board that we assume."""

from __future__ import annotations

from fractions import Fraction

from kakerlaviz import loop
from kakerlaviz._exercises.checking import Exercise
from kakerlaviz._exercises.named_answers import space
from kakerlaviz._exercises.quantities import POINTS, number
from kakerlaviz._play.match import Match

_ASSUMED = " (Use our assumed board and dice.)"


def _rests_after_a_chain() -> str:
    match = Match(loop.Intro())
    match.play("roll 3 roach", "move start P3", "roll 4 roach", "move start P4", "roll 2 1")
    return next(str(move).split()[-1] for move in match.legal() if "start P" in str(move))


def _four_at_once() -> Fraction:
    split = loop.position(loop.Duel(), "P1 P2 P3 Y1 Y2 loop")
    return loop.catch_odds(split).beetles_lost[4]


EXERCISES = {
    "loop-chain": Exercise(
        "Beetles stand on P3 and P4. You leave the start on pink with a total of 3. "
        "On which space do you come to rest?",
        ("You would land on P3, but it is taken.", "Keep going until a space is free."),
        space(_rests_after_a_chain, "P3 and P4 are taken, so you slide on to {answer}."),
    ),
    "loop-last-tile": Exercise(
        "Three tiles are face up, and your beetle stands on P6. What is the chance that the next "
        "player's roll gets it caught?" + _ASSUMED,
        ("Two things must happen: the symbol, and then pink.", "Three of six faces are symbols."),
        number(
            lambda: loop.catch_odds(loop.position(loop.Intro(), "P6", face_up=3), 1).caught["P6"],
            "The symbol, and then the wrong side of the coin: exactly {answer}.",
        ),
    ),
    "action-quickest-stop": Exercise(
        "No chip is turned yet. What is the chance that the cockroach calls “Stop!” on the fifth "
        "roll, the earliest possible?" + _ASSUMED,
        ("Every one of the five rolls must show the symbol.", "Each does so half the time."),
        number(lambda: loop.attack_within(loop.Action(), 5), "Five in a row: exactly {answer}."),
    ),
    "action-haul": Exercise(
        "At “Stop!”, beetles stand on P2, P4 (blue), P6, Y3 and the loop. "
        "How many points does the cockroach score on average?",
        (
            "Add up each beetle's own chance of being caught.",
            "Blue is safe, the loop never is, and the rest hang on the coin.",
        ),
        number(
            lambda: (
                loop.catch_odds(loop.position(loop.Action(), "P2 P4 P6", "Y3 loop")).mean_beetles
            ),
            "Three halves and one certainty: exactly {answer}.",
            POINTS,
        ),
    ),
    "duel-sudden-death": Exercise(
        "Nothing is claimed yet. At “Stop!”, beetles stand on P1, P2, P3, Y1, Y2 and the loop. "
        "What is the chance that this one toss wins the round for the cockroach?",
        ("The cockroach needs four.", "Count the catch for each side. The loop is in both."),
        number(_four_at_once, "Pink claims four, and yellow only three: exactly {answer}."),
    ),
    "loop-big-roll": Exercise(
        "In Intro, what is the chance that the two dice add up to 6 or more?" + _ASSUMED,
        (
            "The points die shows 1, 1, 2, 2, 3, 4, and the other adds 0, 0, 0, 1, 2, 3.",
            "Count the pairs out of 36: 3 and 3, 4 and 2, 4 and 3.",
        ),
        number(
            lambda: sum((p for total, p in loop.dice_totals().items() if total >= 6), Fraction(0)),
            "Three pairs of 36: exactly {answer}.",
        ),
    ),
    "loop-within-three": Exercise(
        "Two of the four tiles are face up. What is the chance that the cockroach comes within "
        "three rolls?" + _ASSUMED,
        ("It needs at least two symbols in three rolls.", "List the eight equally likely runs."),
        number(
            lambda: loop.attack_within(loop.Intro(), 3, face_up=2),
            "Four of the eight runs hold two symbols or more: exactly {answer}.",
        ),
    ),
}
