"""Bets and exercises on games that are not zero-sum, played once or again and again."""

from __future__ import annotations

from fractions import Fraction
from itertools import count, product
from typing import Any

from kakerlaviz import theory
from kakerlaviz._exercises.functions import agrees_with
from kakerlaviz._exercises.question import Question, bet, chance_question
from kakerlaviz._exercises.versions import Versions
from kakerlaviz.theory._game import Mix

# The payoffs for sharing, for grabbing alone and for grabbing together.
_DILEMMAS = [*product([20], range(22, 40, 2), range(3, 18, 2))]
_ENTRY, _HUNT = [[(0, 2), (0, 2)], [(-1, -1), (1, 1)]], [[(4, 4), (0, 3)], [(3, 0), (3, 3)]]
_MIXES = [(Fraction(n, 20), 1 - Fraction(n, 20)) for n in range(21)]


def _mixed(game: theory.Game) -> Fraction:
    """The column player's chance of the first choice, in the one equilibrium that is not pure."""
    (mixed,) = (found for found in theory.equilibria(game) if not found.pure)
    return mixed.columns[0]


def _hunt(stag: int) -> theory.Game:
    return theory.Game([[(stag, stag), (0, 3)], [(3, 0), (3, 3)]])


def _fine(sharing: int = 3, alone: int = 5, grabbing: int = 1) -> Question:
    def sharing_dominates(fine: int) -> bool:
        return sharing > alone - fine and grabbing - fine < 0

    return Question(
        f"Two players Share or Grab. Sharers get {sharing} each, and grabbers {grabbing} each. A "
        f"lone grabber gets {alone}, and the other 0. Now whoever grabs must pay a fine. What is "
        "the smallest whole fine that makes Share strictly dominate Grab?",
        next(filter(sharing_dominates, count())),
        ["Share must earn more against Share, and also against Grab. A tie is not enough."],
        f"Grabbing gains {alone - sharing} against Share, and {grabbing} against Grab. The fine "
        f"must be more than both: {max(alone - sharing, grabbing)} + 1, which is {{answer}}.",
    )


def _chicken(glory: int = 1, crash: int = 10) -> Question:
    return chance_question(
        "In chicken, two drivers who both swerve get 0 each. One who swerves alone gets −1, and "
        f"the other {glory}. If neither swerves, both get −{crash}. "
        "How often does each swerve in the mixed equilibrium?",
        lambda: _mixed(theory.Game([[(0, 0), (-1, glory)], [(glory, -1), (-crash, -crash)]])),
        ["If the other swerves with chance q, what does each choice earn? Make the two equal."],
        f"Swerving earns −(1 − q), and driving on earns {glory} × q − {crash} × (1 − q). Make them "
        f"equal, and solve: {crash - 1}/({crash - 1} + {glory}), which is exactly {{answer}}.",
    )


def _another_round(sharing: int = 6, alone: int = 9, grabbing: int = 4) -> Question:
    return chance_question(
        f"Two players Share or Grab again and again. Sharers get {sharing} each, and grabbers "
        f"{grabbing} each. A lone grabber gets {alone}, and the other 0. What is the least chance "
        "of another round at which grim trigger against itself is an equilibrium?",
        Fraction(alone - sharing, alone - grabbing),
        ["If that chance is c, then c/(1 − c) more rounds follow this one, on average."],
        f"A grab gains {alone - sharing} now, and loses {sharing - grabbing} in each of c/(1 − c) "
        f"later rounds. Make gain and loss equal, and solve for c: {alone - sharing}/"
        f"({alone - sharing} + {sharing - grabbing}), which is exactly {{answer}}.",
    )


def _is_equilibrium(game: Any, rows: Mix, columns: Mix) -> bool:
    replies = theory.best_reply(game, columns=columns), theory.best_reply(game, rows=rows)
    sides = zip((rows, columns), replies, strict=True)
    return all(choice in reply.best for mix, reply in sides for choice in (0, 1) if mix[choice])


EXERCISES = {
    "bet-share-or-grab": bet(
        "Two strangers play Share or Grab once. Sharers get 3 each, and grabbers 1 each. A lone "
        "grabber gets 5, and the other 0. If each wants only a high payoff, what do they get?",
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
    "bet-last-round": bet(
        "You play ten rounds of Share or Grab. Sharers get 3 each, and grabbers 1. A lone grabber "
        "gets 5, and the other 0. Your partner shares until you grab, and then grabs for ever. "
        "When should you first grab?",
        max(range(1, 12), key=lambda first: sum(([3] * (first - 1) + [5] + [1] * 9)[:10])),
        options={"At once": 1, "Half way": 5, "In the last round": 10, "Never": 11},
        solution="In round {answer}, when it is too late to punish you.",
    ),
    "bet-echo": bet(
        "In Share or Grab, sharers get 3 each, and grabbers 1. A lone grabber gets 5, and the "
        "other 0. Two players each copy the other's last move. Both share, until one grabs once by "
        "mistake. What does each earn a round from then on?",
        sum(theory.classic("prisoner's dilemma").payoffs[0][1]) / 2,
        options={"3, as before": 3, "Between 2 and 3": 2.5, "Only 1": 1},
        solution="They take turns to grab for ever, and average exactly {answer}.",
    ),
    "fine-for-grabbing": Versions(_fine, product([30], range(33, 37), range(12, 27))),
    "chicken-mix": Versions(_chicken, product(range(2, 8), range(9, 21))),
    "another-round": Versions(_another_round, _DILEMMAS),
    "stable-pairs": Question(
        "If New stays out, New gets 0 and Old gets 2. If New enters, both get −1 if Old fights, "
        "and 1 if Old yields. Let the chances of Stay out and of Fight each be one of 0, 1/20, "
        "2/20 and so on up to 1. How many of these 441 pairs of mixes are Nash equilibria?",
        lambda: sum(_is_equilibrium(_ENTRY, *mixes) for mixes in product(_MIXES, repeat=2)),
        [
            "Mixes are an equilibrium if each choice with a chance above 0 is a best reply.",
            "Use Fraction(n, 20), since floats can miss a tie.",
        ],
        "Enter and Yield is one. So is Stay out against any chance of Fight from 1/2 up, which "
        "gives infinitely many. Among these pairs that makes {answer}.",
        kind="number",
    ),
}
TRIALS = {
    "is-equilibrium": agrees_with(
        _is_equilibrium, product([_HUNT, _ENTRY], _MIXES[::5], _MIXES[::5])
    ),
    "two-chances": agrees_with(
        lambda mine, theirs: "G" if theirs.endswith("GG") else "S",
        [("", ""), ("S", "G"), ("SS", "GG"), ("SSG", "GGS"), ("SSS", "GSG"), ("SSS", "SGG")],
    ),
}
