"""Bets and exercises on mixed strategies, and on Duell's solution."""

from __future__ import annotations

from fractions import Fraction
from itertools import product

from kakerlaviz import duell, theory
from kakerlaviz._core.formatting import listing, percent
from kakerlaviz._exercises.checking import written
from kakerlaviz._exercises.question import Question, bet, chance_question
from kakerlaviz._exercises.versions import Versions

_BASIC, _QUEEN = duell.Basic(), duell.Queen()
_BOUNDED = "(bounded to within a billionth, then rounded)"
_SETTLING = ("Both settle on one side", "Only their averages settle", "Nothing ever settles")
_GUESSES = ("Yes, a wrong guess stays wrong", "No, the error fades away")
_CROWNS = {"A": "A, my leader", "B": "B or C, in the middle", "D": "D, their leader"}


def _pennies(stake: int) -> list[list[int]]:
    return [[stake, -1], [-1, 1]]


def _what_settles() -> str:
    learnt = theory.fictitious_play(_pennies(3), 2000)
    heads_of_late = round(2000 * learnt.rows[-1, 0] - 1000 * learnt.rows[999, 0])
    if heads_of_late in (0, 1000):
        return _SETTLING[0]
    return _SETTLING[1 if learnt.exploitability[-1] < 0.1 else 2]


def _first_guess_matters() -> str:
    sweeps = duell.solve(duell.Basic(2)).sweeps(count=100)
    return _GUESSES[sweeps.high[-1] - sweeps.low[-1] < 1e-6]


def _crown_facts() -> str:
    best = duell.solve(_QUEEN).at((-2, 0, 0, 2))
    return f"Crowning {best.crown} holds the guesser to {percent(best.value)} {_BOUNDED}."


def _punish_pennies(heads: int = 70, stake: int = 1) -> Question:
    share = Fraction(heads, 100)
    both = stake * share - (1 - share), (1 - share) - share
    raised = f"a match on heads pays the matcher {stake} instead of 1, and " if stake > 1 else ""
    return Question(
        f"In matching pennies, {raised}the hider shows heads {heads}% of the time. "
        "What does the matcher's best reply win a round, on average?",
        lambda: theory.best_reply(_pennies(stake), columns=[share, 1 - share]).payoff,
        ["The best reply has no need to mix.", "Work out what each side of the coin earns."],
        f"Heads earns {stake} × {heads}% − {100 - heads}% = {written(both[0])}, and tails earns "
        f"{100 - heads}% − {heads}% = {written(both[1])}. The better one is exactly {{answer}}.",
        kind="points",
    )


def _safe_hiding(prizes: tuple[int, ...] = (2, 1, 1)) -> Question:
    wins = listing(f"{prize} for matching {row}" for row, prize in zip("ABC", prizes, strict=True))
    total = sum(Fraction(1, prize) for prize in prizes)
    return Question(
        f"The guesser wins {wins}, and nothing for a miss. "
        "You hide in A, B or C. Give a mix that holds the guesser to the least.",
        lambda: [[prize if i == j else 0 for j in range(3)] for i, prize in enumerate(prizes)],
        ["Make every guess earn the same.", "Use a row that costs twice as much half as often."],
        f"Give the rows weights of {listing(str(Fraction(1, prize)) for prize in prizes)}. As "
        f"chances these are {listing(str(Fraction(1, prize) / total) for prize in prizes)}, and "
        "every guess earns exactly {answer}.",
        kind="column mix",
    )


EXERCISES = {
    "bet-two-in-three": bet(
        "In matching pennies the matcher wins 1 for a match, and else loses 1. The hider shows "
        "heads two times in three. What can a matcher who knows that win a round, on average?",
        lambda: theory.best_reply(_pennies(1), columns=[2, 1]).payoff,
        options={"Nothing": 0, "1/9": 1 / 9, "1/3": 1 / 3, "2/3": 2 / 3},
        solution="Exactly {answer}, by always showing heads.",
    ),
    "bet-settling": bet(
        "Two people play matching pennies again and again, and a match on heads pays 3. Each makes "
        "the best reply to all that the other has done so far. What happens in the long run?",
        _what_settles,
        options=_SETTLING,
        solution="They keep changing sides, but their shares of heads approach the optimal mix.",
    ),
    "bet-first-guess": bet(
        "You guess the winning chance of every position of Duell, however badly. Then you improve "
        "each guess from the others, again and again. Does your first guess matter in the end?",
        _first_guess_matters,
        options=_GUESSES,
        solution="Even the guesses that you always win, and that you always lose, close in on the "
        "same value.",
    ),
    "bet-raised-stakes": bet(
        "In matching pennies, a match on heads now pays the matcher 3, not 1. "
        "How often should the matcher show heads?",
        lambda: theory.solve_matrix(_pennies(3)).rows[0],
        options={"More than half the time": 0.6, "Still half": 0.5, "Less than half": 0.4},
        solution="The matcher shows heads exactly {answer} of the time: the hider now avoids it.",
    ),
    "bet-under-the-queen": bet(
        "In one turn of Duell, counting net steps, how often should the red go under the queen?",
        lambda: duell.solve_turn(_QUEEN, "A").hide["A"],
        options={
            "Hardly ever": 0.1,
            "One time in four": 0.25,
            "About one in three": 0.35,
            "Most of the time": 0.75,
        },
        solution="Under the queen, exactly {answer} of the time.",
    ),
    "bet-one-step": bet(
        "D is one step from the guesser's star. How often do you hide the red in D?",
        lambda: duell.solve(_BASIC).at((0, 0, 0, 3)).hide["D"],
        options={
            "One time in four": 0.25,
            "Six times in ten": 0.6,
            "Nine times in ten": 0.9,
            "Always": 1,
        },
        solution="The optimal mix hides it there {percent} of the time.",
    ),
    "bet-who-starts": bet(
        "Between perfect players of the basic game, who has the better start?",
        lambda: duell.solve(_BASIC).at().value,
        options={
            "The guesser, by 5 points": 0.55,
            "It is within 1 point": 0.5,
            "The deceiver, by 5 points": 0.45,
        },
        solution=f"The first guesser wins {{percent}} of perfect games {_BOUNDED}.",
    ),
    "bet-crown": bet(
        "You deceive. A is two steps toward you, and D two toward the guesser. Whom do you crown?",
        lambda: _CROWNS.get(str(duell.solve(_QUEEN).at((-2, 0, 0, 2)).crown), _CROWNS["B"]),
        options=list(_CROWNS.values()),
        solution=_crown_facts,
    ),
    "bet-luck": bet(
        "Your opponent chooses entirely at random, and you know it. How many games can you win?",
        lambda: duell.best_reply(_BASIC, duell.bots.Random(), progress=lambda _: None).wins[1],
        options={
            "Half: it is all luck": 0.5,
            "Six in ten": 0.6,
            "Eight in ten": 0.8,
            "Nearly all": 1,
        },
        solution="As first guesser, the best reply wins {percent} (exact, then rounded).",
    ),
    "punish-pennies": Versions(
        _punish_pennies, product((10, 15, 20, 25, 30, 35, 60, 65, 70, 75, 80, 85), range(2, 7))
    ),
    "safe-hiding": Versions(
        _safe_hiding, ((p,) for p in product(range(1, 6), repeat=3) if len(set(p)) == 3)
    ),
    "queen-mix": Question(
        "The queen is in row C. Give chances for the red in A, B, C and D that hold the guesser "
        "to the fewest net steps.",
        lambda: duell.solve_turn(_QUEEN, "C"),
        ["Only the queen's place has changed.", "What she does not get, the others share equally."],
        "The guesser's mean is exactly {answer} steps.",
        kind="column mix",
        queen="C",
    ),
    "always-in-d": chance_question(
        "D is one step from the guesser's star, and the guesser knows that you will hide the red "
        "there this turn. What is now the guesser's chance to win the game?",
        lambda: duell.solve(_BASIC).at((0, 0, 0, 3)).punish_hide({"D": 1}).value,
        [
            "The guesser will leave D for last.",
            "Try it under “Your mix” in the sandbox. What you do not win, the guesser does.",
        ],
        f"Three free greens lift it to {{answer}} {_BOUNDED}.",
    ),
    "hold-the-line": Question(
        "In the basic game, A is three steps toward you and D three toward the guesser. "
        "Give optimal chances for the red in A, B, C and D.",
        lambda: duell.solve(_BASIC).at((-3, 0, 0, 3)),
        ["B and C are alike.", "Set it up in the sandbox, and open “Best play”."],
        f"The guesser wins with chance {{answer}} {_BOUNDED}.",
        kind="column mix",
    ),
}
