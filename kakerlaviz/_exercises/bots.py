"""Exercises on writing bots and on judging them."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from kakerlaviz import duell
from kakerlaviz._core.protocol import Move
from kakerlaviz._exercises.checking import Exercise
from kakerlaviz._exercises.quantities import GAMES, number
from kakerlaviz.duell._rules.model import State

_LIKES_A = {"A": 3, "B": 1, "C": 1, "D": 1}


def _d_first(view: State, moves: Sequence[Move]) -> object:
    return moves[-1] if view.laid else moves


def _against_stubborn() -> float:
    rules, stubborn = duell.Basic(), duell.bots.Stubborn()
    first = duell.matchup(rules, _d_first, stubborn, progress=lambda share: None)
    second = duell.matchup(rules, stubborn, _d_first, progress=lambda share: None)
    return (first.wins[0] + second.wins[1]) / 2


EXERCISES = {
    "bot-weights": Exercise(
        'A bot returns {"hide A": 3, "hide B": 1, "hide C": 1, "hide D": 1}. You flip A first. '
        "What is the chance that you turn up the red at once?",
        ("Weights need not add up to 1.", "Divide A's weight by the sum of all four."),
        number(
            lambda: duell.turn_odds(duell.Basic(), _LIKES_A).greens[0],
            "A holds 3 of the 6 weights: exactly {answer}.",
        ),
    ),
    "ten-times-sharper": Exercise(
        "After 10,000 games an interval is about 2 points wide. "
        "How many games make it ten times narrower?",
        (
            "Simulate 10,000 games and then 40,000, and compare the widths.",
            "The width shrinks with the square root of the number of games.",
        ),
        number(
            lambda: Fraction(10_000 * 10**2),
            "Each further digit takes a hundred times as many games: {answer}.",
            GAMES,
        ),
    ),
    "d-first": Exercise(
        "Write a bot that hides at random, and always flips D, then C, then B. In the basic game, "
        "with the seats drawn by lot, what share of its games does it win against Stubborn?",
        (
            "Start from a_first. The last of the legal moves is moves[-1].",
            "duell.report_card(rules, your_bot) has a row for Stubborn.",
        ),
        number(
            _against_stubborn,
            "It wins {answer} (exact, then rounded): it meets Stubborn's favourite row too soon.",
        ),
    ),
}
