"""Exercises on Duell's rules and on the odds of one turn."""

from __future__ import annotations

from fractions import Fraction

from kakerlaviz._exercises.checking import Exercise
from kakerlaviz._exercises.named_answers import order
from kakerlaviz._exercises.quantities import DECEIVERS_STEPS, GUESSERS_STEPS, number
from kakerlaviz.duell import Basic, Queen, best_orders, turn_odds

_LIKES_A = {"A": 2, "B": 1, "C": 1, "D": 1}

EXERCISES = {
    "green-then-red": Exercise(
        "Your first flip is green and your second is red. Add up all four cockroaches' steps, "
        "counting those toward you as positive. What is the total?",
        (
            "The green gives you one step. How many tiles are face down after the red?",
            "The red row stays. Each face-down row takes one step away from you.",
        ),
        number(
            lambda: turn_odds(Basic(), {"B": 1}).net_steps,
            "One step toward you and two away make {answer}.",
            GUESSERS_STEPS,
        ),
    ),
    "second-flip": Exercise(
        "The red is hidden at random, and your first flip was green. "
        "What is the chance that your second flip is the red?",
        (
            "How many tiles are still face down?",
            "One of those tiles is red, and each is as likely.",
        ),
        number(
            lambda: 1 - turn_odds(Basic()).next_green[1],
            "One red among three tiles: exactly {answer}.",
        ),
    ),
    "one-step-from-home": Exercise(
        "Cockroach A is one step from your star, and you flip A first. The red is hidden at "
        "random. What is your chance to win with that flip?",
        ("You win at once if A is green.", "How many of the four tiles are green?"),
        number(
            lambda: turn_odds(Basic(), roaches=(3, 0, 0, 0)).guesser_wins,
            "Exactly {answer}. But would a real deceiver hide at random here?",
        ),
    ),
    "queen-on-red": Exercise(
        "The red is under the queen, and you flip her tile first. "
        "How many steps does the deceiver gain in all?",
        (
            "Unlike the others, a queen moves on her own red.",
            "She takes one step, and so does each row still face down.",
        ),
        number(
            lambda: -turn_odds(Queen(), {"A": 1}, queen="A").net_steps,
            "One for the queen and three for the face-down rows: {answer}.",
            DECEIVERS_STEPS,
        ),
    ),
    "queen-in-danger": Exercise(
        "The queen, D, is two steps from the deceiver's star. You flip A, B and C, and the red is "
        "hidden at random. What is the chance that you lose this turn?",
        (
            "She runs two steps if a red is turned while her tile is face down.",
            "You are safe only if the red is never turned. Where must it be?",
        ),
        number(
            lambda: turn_odds(Queen(), queen="D", roaches=(0, 0, 0, -2)).deceiver_wins,
            "Exactly {answer}: any red in A, B or C ends the game. Flip her tile first instead.",
        ),
    ),
    "two-greens-or-more": Exercise(
        "The red is hidden at random. What is the chance that you turn at least two greens?",
        ("Your first two flips must both be green.", "Multiply along the top of the tree."),
        number(
            lambda: sum(turn_odds(Basic()).greens[2:], Fraction(0)),
            "The first flip and then the second must be green: exactly {answer}.",
        ),
    ),
    "updating": Exercise(
        "A deceiver uses row A twice as often as each other row. You flip B, and it is green. "
        "What is now the chance that the red is in A?",
        ("Give A a weight of 2, and each other row 1.", "Cross out B. What share is left to A?"),
        number(
            lambda: 1 - turn_odds(Basic(), _LIKES_A, "BACD").next_green[1],
            "A holds 2 of the 4 weights that remain: exactly {answer}.",
        ),
    ),
    "best-order": Exercise(
        "A deceiver hides the red in A, B, C and D with weights 3, 1, 4 and 2. "
        "Which flip order gains the most net steps?",
        ("The later you meet the red, the better.", "Start with the least likely row."),
        order(
            lambda: best_orders(Basic(), {"A": 3, "B": 1, "C": 4, "D": 2}),
            "Flip from the least likely row to the most likely.",
        ),
    ),
}
