"""Bets and exercises on the solved short race, on the board that we assume."""

from __future__ import annotations

from fractions import Fraction

from kakerlaviz import loop
from kakerlaviz._exercises.course.loop_odds import ASSUMED
from kakerlaviz._exercises.question import bet, chance_question
from kakerlaviz.loop._solver.solution import Position


def _solved(beetles: int, *spaces: str, face_up: int = 0) -> Position:
    rules = loop.Intro(beetles=beetles)
    solution = loop.solve(rules, progress=lambda share: None)
    return solution.at(loop.position(rules, *spaces, face_up=face_up))


def _exactly(*spaces: str, face_up: int = 0) -> Fraction:
    """For a race that is over within a few rolls, whose chance is a simple fraction."""
    return Fraction(_solved(1, *spaces, face_up=face_up).value).limit_denominator(1000)


def _gamble_is_best() -> str:
    best = _solved(2, "P1 P13", "Y14 Y15", face_up=3).best_move("4 2")
    return "Never" if best.end == "goal" else "Only when you are behind"


EXERCISES = {
    "bet-last-moves": bet(
        "You race with one beetle each, and no tile is up. You are three steps from the goal and "
        "about to roll. The rival is two steps from it. How often do you win?",
        lambda: _exactly("P13", "Y14"),
        options={"About 1 in 3": 1 / 3, "About 1 in 2": 1 / 2, "About 2 in 3": 2 / 3},
        solution="You win {percent} of such games, though the rival is nearer the goal.",
    ),
    "bet-first-player": bet(
        "Two players race with one beetle each, and play their best. How often does the player "
        "who starts win?",
        lambda: _solved(1).value,
        options={"About 43%": 0.43, "About 50%": 0.5, "About 57%": 0.57, "About 70%": 0.7},
        solution="On our assumed board it is {percent} (solved, rounded).",
    ),
    "bet-gamble": bet(
        "Your two beetles are on P1 and P13, three tiles are up, and you have rolled 4 and 2. "
        "Bringing one home is fastest on average. When is P1 to P7 likelier to win the race?",
        _gamble_is_best,
        options=["Never", "Only when you are ahead", "Only when you are behind"],
        solution="When only a lucky coin can save you, you play for that.",
    ),
    "race-one-roll": chance_question(
        "With one beetle each, you are on P12 and about to roll. The rival is on Y15, and no "
        "tile is face up. What is your chance to win?" + ASSUMED,
        lambda: _exactly("P12", "Y15"),
        ("The rival finishes with any roll.", "You need a total of 4 or more, right now."),
        "Add the chances of the totals 4, 5, 6 and 7: exactly {answer}.",
    ),
    "race-two-rolls": chance_question(
        "With one beetle each, you are on P14 and about to roll. The rival is on Y13, and no "
        "tile is face up. What is your chance to win?" + ASSUMED,
        lambda: _exactly("P14", "Y13"),
        [
            "You finish at once unless you roll a total of 1.",
            "After a 1 you are sure to finish next time, if the rival rolls less than 3.",
        ],
        "You lose only if you roll a 1 and the rival then finishes. That leaves exactly {answer}.",
    ),
}
