"""Bets and exercises on telling random choices from habits."""

from __future__ import annotations

from fractions import Fraction
from itertools import groupby, product
from random import Random

from kakerlaviz import duell, theory
from kakerlaviz._core.formatting import percent
from kakerlaviz._exercises.course.habits import EVEN, by_row, chance_of
from kakerlaviz._exercises.functions import agrees_with
from kakerlaviz._exercises.question import Question, bet, chance_question
from kakerlaviz._exercises.versions import Versions
from kakerlaviz._play.match import Match
from kakerlaviz.duell._rules.standard import ROWS

_NO_REPEAT = (1 - Fraction(1, len(ROWS))) ** 11
_DRAWN = "".join(Random(2).choices(ROWS, k=40))
RUNS = {"The first": _DRAWN, "The second": "BDACBADCABDBCADCBACDABCDBADACBDCADBCABDC"}


def _stubborn_is_caught() -> float:
    hides = duell.bots.Stubborn().chances(Match(duell.Basic()).view(0))
    habit = {str(move)[-1]: Fraction(chance) for move, chance in hides.items()}
    return float(chance_of(lambda run: theory.check_bias(run, by_row(EVEN)).found, habit, 12))


def _false_alarm(students: int = 20, times: int = 20) -> Question:
    return chance_question(
        f"{students} students all choose at random, independently. A test accuses such a player "
        f"one time in {times}. What is the chance that it accuses at least one of them?",
        1 - (1 - 1 / times) ** students,
        ["First find the chance that nobody is accused.", f"Multiply {students} equal chances."],
        "Multiply their chances of escaping, and take that from 1: "
        f"1 − ({times - 1}/{times})^{students}, which is {{answer}} (exact, then rounded).",
    )


EXERCISES = {
    "bet-which-is-random": bet(
        "One of two runs was drawn by a random generator, and the other was written to look "
        f"random. {' '.join(f'{name} is {run}.' for name, run in RUNS.items())} Which was drawn?",
        next(name for name, run in RUNS.items() if run == _DRAWN),
        options=list(RUNS),
        solution="{answer} was drawn. The other never has the same letter twice running.",
    ),
    "bet-repeats": bet(
        "A die picks one of the four rows 12 times. "
        "How likely is it to pick the same row twice running, at least once?",
        1 - _NO_REPEAT,
        options={"About 25%": 0.25, "About 50%": 0.5, "About 75%": 0.75, "About 95%": 0.95},
        solution=f"A run of 12 has no repeat at all only {percent(_NO_REPEAT)} of the time "
        "(exact, rounded).",
    ),
    "bet-power": bet(
        "Stubborn hides the red in C seven times in ten. You watch 12 turns, and test them for "
        "bias at the usual level of one in twenty. How often does the test catch Stubborn?",
        _stubborn_is_caught,
        options={"One time in four": 0.25, "Half the time": 0.5, "Four in five": 0.8, "Always": 1},
        solution="The test catches Stubborn {percent} of the time (exact, then rounded).",
    ),
    "false-alarm": Versions(_false_alarm, product(range(11, 31), (20, 25, 50))),
    "four-alike": chance_question(
        "A player who chooses at random hides four times. What is the chance that all four reds "
        "are in one row, whichever it is?",
        len(ROWS) * Fraction(1, len(ROWS)) ** 4,
        ["The first choice can be anything.", "Each of the other three must match it."],
        "Exactly {answer}. In a large class, expect someone to do it.",
    ),
}


def _longest_streak(run: str) -> int:
    return max(len(list(streak)) for _row, streak in groupby(run))


_STREAKY = ["ABBBAC", "ABAB", "CADDDD", "AABAA", "B", "DDDAAB", "ABACCA"]
TRIALS = {"longest-streak": agrees_with(_longest_streak, [(run,) for run in _STREAKY])}
