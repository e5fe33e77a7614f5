"""Bets and exercises on Duell's house rules."""

from __future__ import annotations

from fractions import Fraction
from math import comb

from kakerlaviz import duell
from kakerlaviz._core.formatting import count
from kakerlaviz._exercises.course.duell_turns import likeliest_greens
from kakerlaviz._exercises.functions import agrees_with
from kakerlaviz._exercises.question import Question, bet, chance_question
from kakerlaviz._exercises.versions import Versions

_TWO_REDS = duell.Basic(reds=2)
_BOARDS = {
    "Two rows": duell.Basic(rows=2),
    "The printed game": duell.Basic(),
    "Two reds": _TWO_REDS,
}
_GREENS = ("No green", "One green", "Two greens", "All are equally likely")


def _most_skill() -> str:
    return max(_BOARDS, key=lambda name: duell.exploitability(_BOARDS[name], duell.bots.Random()))


def _exactly(n: int = 6, r: int = 2, k: int = 1) -> Question:
    behind, in_all = comb(n - k - 1, r - 1), comb(n, r)
    return chance_question(
        f"There are {n} rows, and {r} reds hidden at random. "
        f"What is the chance that you turn exactly {count(k, 'green')}?",
        Fraction(behind, in_all),
        [f"Tile {k + 1} must be the first red.", "In how many ways can the other reds lie behind?"],
        f"The first red is tile {k + 1}, and the rest lie behind it in comb({n - k - 1}, {r - 1}) "
        f"ways, among comb({n}, {r}) in all. That is {behind} of {in_all}: exactly {{answer}}.",
    )


EXERCISES = {
    "bet-two-reds": bet(
        "Two of four tiles are red, and they are hidden at random. "
        "How many greens are you most likely to turn before your turn ends?",
        lambda: likeliest_greens(_TWO_REDS, _GREENS),
        options=_GREENS,
        solution=lambda: "The chances of 0, 1 and 2 greens are exactly {}, {} and {}.".format(
            *duell.turn_odds(_TWO_REDS).greens
        ),
    ),
    "bet-fast-queen": bet(
        "The queen now takes 3 steps, not 2. Between perfect players, who has the better start?",
        lambda: duell.solve(duell.Queen(queen_steps=3)).at().value,
        options={
            "The deceiver, who chooses her": 0.48,
            "It is within 1 percentage point": 0.5,
            "The guesser": 0.52,
        },
        solution="The first guesser wins {percent} (bounded to within a billionth, then rounded).",
    ),
    "bet-skill": bet(
        "In which basic game can an expert beat a random player most often?",
        _most_skill,
        options=[*_BOARDS],
        solution="“{answer}” leaves the most to skill.",
    ),
    "six-rows": Versions(_exactly, ((n, 3, k) for n in range(8, 16) for k in range(1, n - 4))),
    "two-reds-habit": chance_question(
        "A deceiver hides two reds in AB, AC and CD with weights 3, 2 and 1. You flip B, and it is "
        "green. What is now the chance of a red in A?",
        lambda: duell.turn_odds(_TWO_REDS, {"AB": 3, "AC": 2, "CD": 1}).belief("B")["A"],
        ["Cross out each pair that has a red in B.", "Which share of the weight left includes A?"],
        "AC and CD are left, and AC holds 2 of their 3 weights: exactly {answer}.",
    ),
}
TRIALS = {
    "expected-greens": agrees_with(
        lambda n, r: Fraction(n - r, r + 1), [(4, 1), (4, 2), (5, 2), (6, 4), (9, 3)]
    )
}
