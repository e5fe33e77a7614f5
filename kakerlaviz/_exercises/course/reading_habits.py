"""Bets and exercises on learning a deceiver's habit across turns."""

from __future__ import annotations

from fractions import Fraction
from itertools import count, product
from math import prod
from statistics import mean

from kakerlaviz._exercises.course.habits import chance_of
from kakerlaviz._exercises.functions import agrees_with
from kakerlaviz._exercises.question import Question, bet, chance_question
from kakerlaviz._exercises.versions import Versions
from kakerlaviz.duell import Basic, best_orders, turn_odds
from kakerlaviz.duell._rules.standard import ROWS

_KINDS = (
    "A deceiver is one of five kinds, all equally likely. One hides evenly. Each of the others "
    "has a favourite row, uses it seven times in ten, and the other rows evenly."
)
_HABITS = {
    favourite: {row: Fraction(7 if row == favourite else 1, 10) for row in ROWS}
    for favourite in ROWS
} | {"even": dict.fromkeys(ROWS, Fraction(1, len(ROWS)))}


def _likelihood(kind: str, seen: str) -> Fraction:
    return prod((_HABITS[kind][row] for row in seen), start=Fraction(1))


def _posterior(kind: str, seen: str) -> Fraction:
    return _likelihood(kind, seen) / sum(_likelihood(other, seen) for other in _HABITS)


def _forecast(seen: str) -> dict[str, Fraction]:
    belief = {kind: _posterior(kind, seen) for kind in _HABITS}
    return {
        row: sum((belief[kind] * _HABITS[kind][row] for kind in belief), Fraction()) for row in ROWS
    }


def _turns_until_sure() -> int:
    def sure(seen: str) -> bool:
        return _posterior("C", seen) >= Fraction(9, 10)

    return next(turns for turns in count(1) if chance_of(sure, _HABITS["C"], turns) > 0.5)


def _against_a_cycle() -> Fraction:
    def gain(seen: str, red: str) -> Fraction:
        orders = best_orders(Basic(), _forecast(seen))
        return mean(turn_odds(Basic(), {red: 1}, order).net_steps for order in orders)

    return mean(gain("".join(ROWS[:turn]), red) for turn, red in enumerate(ROWS))


def _two_sightings(often: int = 70, row: str = "C") -> Question:
    kinds, other = _KINDS.replace("seven times in ten", f"{often}% of the time"), (100 - often) // 3
    return chance_question(
        f"{kinds} You see two reds, both in {row}. How likely is the favourite to be {row}?",
        Fraction(often**2, often**2 + 3 * other**2 + 25**2),
        [f"Square each kind's chance of a red in {row}.", "Take one square's share of all five."],
        f"A red in {row} has the chance {often}% if that is the favourite, {other}% for each other "
        "favourite, and 25% for the even kind. Square these, and take the first one's share of the "
        f"sum: {often}^2 / ({often}^2 + 3 × {other}^2 + 25^2), which is exactly {{answer}}.",
    )


EXERCISES = {
    "bet-one-sighting": bet(
        f"{_KINDS} You see one red, in C. How likely is it now that C is the favourite?",
        lambda: _posterior("C", "C"),
        options={"One in five": 0.2, "One in three": 0.33, "Over half": 0.55, "Seven in ten": 0.7},
        solution="Exactly {answer}, or {percent}.",
    ),
    "bet-how-many-turns": bet(
        f"{_KINDS} In truth the favourite is C. How many reds does it usually take until you are "
        "90% sure of that?",
        _turns_until_sure,
        options={"About 5": 5, "About 15": 15, "About 50": 50},
        solution="After {answer} reds you are that sure more often than not.",
    ),
    "bet-baiting": bet(
        "A guesser always flips first the rows where the red has been least often. A deceiver "
        "hides in A, B, C, D, and then starts again. What does the guesser gain a turn?",
        _against_a_cycle,
        options={"About a step": 1, "Nothing": 0, "It loses a step or two": -1.5},
        solution="The guesser's mean is exactly {answer} steps a turn.",
    ),
    "habit-two-sightings": Versions(_two_sightings, product(range(37, 89, 3), ROWS)),
    "habit-even": chance_question(
        f"{_KINDS} You see a red in A, and then one in B. How likely is the even kind now?",
        lambda: _posterior("even", "AB"),
        ["Two favourites fit one red each, and two fit neither.", "Work in 400ths."],
        "In 400ths the likelihoods are 28 for A and for B, 4 for C and for D, and 25 for the even "
        "kind. The priors are equal, so take the last one's share of their sum: exactly {answer}.",
    ),
}
TRIALS = {
    "predict-lately": agrees_with(
        lambda seen, memory: _forecast(seen[::-1][:memory]),
        [("CCCCA", 2), ("DABCB", 3), ("AB", 3), ("DDD", 0)],
    )
}
