"""Bets and exercises on the solved short race, on the board that we assume."""

from __future__ import annotations

from fractions import Fraction
from itertools import product

from kakerlaviz import loop
from kakerlaviz._exercises.course.loop_odds import ASSUMED
from kakerlaviz._exercises.functions import agrees_with
from kakerlaviz._exercises.question import Question, bet, chance_question
from kakerlaviz._exercises.versions import Versions
from kakerlaviz.loop._solver.solution import Position

_DICE = "A roll makes 1 step with chance {}, 2 steps with chance {}, and otherwise more."
_CHANCES = list(product([Fraction(n, 20) for n in range(1, 9)], repeat=2))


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


def _turns_to_go(one: Fraction = Fraction(1, 4), two: Fraction = Fraction(1, 2)) -> Question:
    return Question(
        f"A beetle is three steps from the goal, and no tile is up. {_DICE.format(one, two)} "
        "How many turns does it need, on average?",
        1 + one * (1 + one) + two,
        ["Work backward, from one step away.", f"From two steps away it needs 1 + {one} turns."],
        f"It needs 1 turn from one step away, and 1 + {one} from two. So from three it needs this "
        f"turn and what is left: 1 + {one} × (1 + {one}) + {two} × 1, which is exactly {{answer}}.",
    )


def _two_rolls(one: Fraction = Fraction(1, 6), two: Fraction = Fraction(2, 9)) -> Question:
    return chance_question(
        "You are about to roll, two steps from the goal. The rival is three steps from it, and no "
        f"tile is up. {_DICE.format(one, two)} What is your chance to win?",
        1 - one * (1 - one - two),
        ["You finish at once unless you roll a 1.", "After a 1, the rival gets just one roll."],
        "You lose only if you roll a 1 and the rival then rolls 3 or more: "
        f"1 − {one} × (1 − {one} − {two}), which is exactly {{answer}}.",
    )


def _turns_left(steps: int) -> Fraction:
    rolls = loop.dice_totals().items()
    return Fraction(1 + sum(p * _turns_left(steps - roll) for roll, p in rolls if roll < steps))


def _best_end(me: str, rival: str, tiles: int, total: int) -> str:
    return _solved(1, me, rival, face_up=tiles).best_move(f"{total - 1} 1").end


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
    "race-two-rolls": Versions(_two_rolls, _CHANCES),
    "turns-to-go": Versions(_turns_to_go, _CHANCES),
}
_FORKS = product(["P6", "loop"], ["P3", "Y5", "Y9", "P10"], [3], [3])
TRIALS = {
    "turns-left": agrees_with(_turns_left, [(1,), (2,), (3,), (5,), (9,)]),
    "choose-a-path": agrees_with(_best_end, [*_FORKS, ("P6", "P10", 0, 3)]),
}
