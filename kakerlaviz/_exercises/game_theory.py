"""Bets and exercises on mixed strategies, and on Duell's solution."""

from __future__ import annotations

from fractions import Fraction

from kakerlaviz import duell
from kakerlaviz._core.formatting import percent
from kakerlaviz._exercises import mixes
from kakerlaviz._exercises.checking import Exercise
from kakerlaviz._exercises.named_answers import bet
from kakerlaviz._exercises.quantities import POINTS, number
from kakerlaviz.duell._rules.arguments import ORDERS
from kakerlaviz.duell._rules.model import ROWS

_BASIC, _QUEEN = duell.Basic(), duell.Queen()
_PENNIES = ((Fraction(1), Fraction(-1)), (Fraction(-1), Fraction(1)))
_BOUNDED = "(bounded to within a billionth, then rounded)"


def _nearest(value: float | Fraction, guesses: tuple[float, ...]) -> int:
    return min(range(len(guesses)), key=lambda index: abs(guesses[index] - value))


def _raised_stakes() -> tuple[int, str]:
    from kakerlaviz import theory

    heads = theory.solve_matrix([[3, -1], [-1, 1]]).rows[0]
    facts = f"The matcher shows heads exactly {heads} of the time: the hider now avoids it."
    return 1 if heads == Fraction(1, 2) else 0 if heads > Fraction(1, 2) else 2, facts


def _queen_turn() -> tuple[int, str]:
    turn = duell.solve_turn(_QUEEN, "A")
    facts = f"Under the queen, exactly {turn.hide['A']} of the time."
    return _nearest(turn.hide["A"], (0.1, 0.25, 0.35, 0.75)), facts


def _one_step_from_losing() -> tuple[int, str]:
    share = duell.solve(_BASIC).at((0, 0, 0, 3)).hide["D"]
    facts = f"The optimal mix hides it there {percent(share)} of the time."
    return _nearest(share, (0.25, 0.6, 0.9, 1)), facts


def _who_starts() -> tuple[int, str]:
    value = duell.solve(_BASIC).at().value
    facts = f"The first guesser wins {percent(value, 2)} of perfect games {_BOUNDED}."
    return _nearest(value, (0.55, 0.5, 0.45)), facts


def _whom_to_crown() -> tuple[int, str]:
    best = duell.solve(_QUEEN).at((-2, 0, 0, 2))
    assert best.crown
    facts = f"Crowning {best.crown} holds the guesser to {percent(best.value)} {_BOUNDED}."
    return {"A": 0, "D": 2}.get(best.crown, 1), facts


def _luck() -> tuple[int, str]:
    wins = duell.best_reply(_BASIC, duell.bots.Random(), progress=lambda _: None).wins[1]
    facts = f"As first guesser, the best reply wins {percent(wins)} (exact, then rounded)."
    return _nearest(wins, (0.5, 0.6, 0.8, 1)), facts


def _repeats() -> tuple[int, str]:
    none = (1 - Fraction(1, len(ROWS))) ** 11
    facts = f"A run of 12 has no repeat at all only {percent(none)} of the time (exact, rounded)."
    return _nearest(1 - none, (0.25, 0.5, 0.75, 0.95)), facts


def _cost_of_a_sure_thing() -> float:
    return duell.solve(_BASIC).at((0, 0, 0, 3)).punish_hide({"D": 1}).value


def _pennies_payoff() -> Fraction:
    from kakerlaviz import theory

    return Fraction(theory.best_reply(_PENNIES, columns=[7, 3]).payoff)


def _all_in_one_row() -> Fraction:
    return len(ROWS) * Fraction(1, len(ROWS)) ** 4


EXERCISES = {
    "bet-raised-stakes": bet(
        "Matching on heads now pays the matcher 3, not 1. How often should the matcher show heads?",
        ("More than half the time", "Still half", "Less than half"),
        _raised_stakes,
    ),
    "bet-under-the-queen": bet(
        "How often should the deceiver put the red under the queen?",
        ("Hardly ever", "One time in four", "About one in three", "Most of the time"),
        _queen_turn,
    ),
    "bet-one-step": bet(
        "D is one step from the guesser's star. How often do you hide the red in D?",
        ("One time in four", "Six times in ten", "Nine times in ten", "Always"),
        _one_step_from_losing,
    ),
    "bet-who-starts": bet(
        "Between perfect players of the basic game, who has the better start?",
        ("The guesser, by 5 points", "It is within 1 point", "The deceiver, by 5 points"),
        _who_starts,
    ),
    "bet-crown": bet(
        "You deceive. A is two steps toward you, and D two toward the guesser. Whom do you crown?",
        ("A, my leader", "B or C, in the middle", "D, their leader"),
        _whom_to_crown,
    ),
    "bet-luck": bet(
        "Your opponent chooses entirely at random, and you know it. How many games can you win?",
        ("Half: it is all luck", "Six in ten", "Eight in ten", "Nearly all"),
        _luck,
    ),
    "bet-repeats": bet(
        "A die picks one of the four rows 12 times. How likely is the same row twice running?",
        ("About 25%", "About 50%", "About 75%", "About 95%"),
        _repeats,
    ),
    "punish-pennies": Exercise(
        "In matching pennies, the hider shows heads 70% of the time. "
        "What does the matcher's best reply win a round, on average?",
        ("The best reply has no need to mix: it always shows heads.", "It wins 1 or loses 1."),
        number(
            _pennies_payoff, "Win seven rounds and lose three: exactly {answer} a round.", POINTS
        ),
    ),
    "safe-hiding": Exercise(
        "The guesser wins 2 for matching A, 1 for matching B or C, and nothing for a miss. "
        "You hide in A, B or C. Give a mix that holds the guesser to the least.",
        ("Make every guess earn the same.", "A costs you twice as much, so use it half as often."),
        mixes.mix(
            lambda: [[Fraction(p * (i == j)) for j in range(3)] for i, p in enumerate((2, 1, 1))],
            "ABC",
            "Guessing {reply} then earns {payoff}, and you can hold the guesser to {value}.",
            "Every guess earns exactly {value}.",
        ),
    ),
    "queen-mix": Exercise(
        "The queen is in row C. Give chances for the red in A, B, C and D that hold the guesser "
        "to the fewest net steps.",
        ("Only the queen's place has changed.", "What she does not get, the others share equally."),
        mixes.mix(
            lambda: duell.solve_turn(_QUEEN, "C").matrix.cells,
            ORDERS,
            "The order {reply} then gains {payoff} steps, and you can hold it to {value}.",
            "The guesser's mean is exactly {value} steps.",
            queen="C",
        ),
    ),
    "always-in-d": Exercise(
        "D is one step from the guesser's star, and the guesser knows that you will hide the red "
        "there this turn. What is now the guesser's chance to win the game?",
        (
            "The guesser will leave D for last.",
            "Try it under “Your mix” in the sandbox. What you do not win, the guesser does.",
        ),
        number(_cost_of_a_sure_thing, "Three free greens lift it to {answer} " + _BOUNDED + "."),
    ),
    "hold-the-line": Exercise(
        "In the basic game, A is three steps toward you and D three toward the guesser. "
        "Give optimal chances for the red in A, B, C and D.",
        ("B and C are alike.", "Set it up in the sandbox, and open “Best play”."),
        mixes.mix(
            lambda: duell.solve(_BASIC).at((-3, 0, 0, 3)).matrix.cells,
            ORDERS,
            "The order {reply} then wins with chance {payoff}, and you can hold it to {value}.",
            "The guesser wins with chance {value} " + _BOUNDED + ".",
        ),
    ),
    "four-alike": Exercise(
        "A player who chooses at random hides four times. What is the chance that all four reds "
        "are in one row, whichever it is?",
        ("The first choice can be anything.", "Each of the other three must match it."),
        number(_all_in_one_row, "Exactly {answer}. In a large class, expect someone to do it."),
    ),
}
