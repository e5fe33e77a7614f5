"""Bets and exercises on games that are not zero-sum."""

from __future__ import annotations

from fractions import Fraction
from itertools import product

from kakerlaviz import theory
from kakerlaviz._exercises.question import Question, bet, chance_question


def _mixed(game: theory.Game) -> Fraction:
    """The column player's chance of the first choice, in the one equilibrium that is not pure."""
    (mixed,) = (found for found in theory.equilibria(game) if not found.pure)
    return mixed.columns[0]


def _hunt(stag: int) -> theory.Game:
    return theory.Game([[(stag, stag), (0, 3)], [(3, 0), (3, 3)]])


def _smallest_fine() -> int:
    def sharing_dominates(fine: int) -> bool:
        cells = [[(3, 3), (0, 5 - fine)], [(5 - fine, 0), (1 - fine, 1 - fine)]]
        return theory.dominance(theory.Game(cells, ["Share", "Grab"])).remaining.rows == ("Share",)

    return next(filter(sharing_dominates, range(10)))


def _stable_pairs() -> int:
    game = theory.Game([[(0, 2), (0, 2)], [(-1, -1), (1, 1)]])
    mixes = [(Fraction(n, 20), 1 - Fraction(n, 20)) for n in range(21)]

    def best(mix: tuple[Fraction, ...], earned: tuple[Fraction, ...]) -> bool:
        return all(x == max(earned) for p, x in zip(mix, earned, strict=True) if p)

    return sum(
        best(rows, game.against(columns=columns)) and best(columns, game.against(rows=rows))
        for rows, columns in product(mixes, mixes)
    )


EXERCISES = {
    "bet-share-or-grab": bet(
        "Two strangers play Share or Grab once. Sharers get 3 each, and grabbers 1 each. A lone "
        "grabber gets 5, and the other 0. If each cares only for their points, what do they get?",
        lambda: theory.equilibria(theory.classic("prisoner's dilemma"))[0].payoffs[0],
        options={"1 each": 1, "3 each": 3, "5 each": 5},
        solution="Both grab, and each gets exactly {answer}.",
    ),
    "bet-trust": bet(
        "The stag is worth 4 if both hunt it, and else 0. A hare is always worth 3. How sure must "
        "you be that the other hunts the stag, before it pays you to do so?",
        lambda: _mixed(theory.classic("stag hunt")),
        options={"One in four": 0.25, "One in two": 0.5, "Three in four": 0.75, "Certain": 1},
        solution="The two choices earn the same at a chance of exactly {answer}.",
    ),
    "bet-fatter-stag": bet(
        "In the stag hunt a hare is worth 3. The stag, if both hunt it, is now worth 6 to each, "
        "not 4. How often is it hunted in the mixed equilibrium?",
        lambda: _mixed(_hunt(6)) - _mixed(_hunt(4)),
        options={"More often": 0.1, "Just as often": 0, "Less often": -0.1},
        solution=lambda: f"The chance falls from {_mixed(_hunt(4))} to exactly {_mixed(_hunt(6))}.",
    ),
    "fine-for-grabbing": Question(
        "In Share or Grab, whoever grabs must now pay a fine. What is the smallest whole number "
        "of points that makes Share strictly dominate Grab?",
        _smallest_fine,
        [
            "Share must earn more against Share, and also against Grab.",
            "Grabbing gains 2 against Share, and 1 against Grab. A tie is not enough.",
        ],
        "The fine must be more than both of grabbing's gains, 2 and 1, so it is {answer}.",
        kind="number",
    ),
    "chicken-mix": chance_question(
        "In chicken, two drivers who both swerve get 0 each. One who swerves alone gets −1, and "
        "the other 1. If neither swerves, both get −10. "
        "How often does each swerve in the mixed equilibrium?",
        lambda: _mixed(theory.classic("chicken")),
        [
            "Say that the other driver swerves with chance q. What does each choice earn you?",
            "Swerving earns −(1 − q), and driving on earns q − 10(1 − q). Make them equal.",
        ],
        "−(1 − q) = q − 10(1 − q), so q is exactly {answer}.",
    ),
    "stable-pairs": Question(
        "In the game entry, let each player's chance of their first choice be one of 0, 1/20, "
        "2/20 and so on up to 1. How many of these 441 pairs of mixes are Nash equilibria?",
        _stable_pairs,
        [
            "Mixes are an equilibrium if each choice with a chance above 0 is a best reply.",
            "Use Fraction(n, 20), since floats can miss a tie.",
        ],
        "Enter and Yield is one. So is Stay out against any chance of Fight from 1/2 up, which "
        "gives infinitely many. Among these pairs that makes {answer}.",
        kind="number",
    ),
}
