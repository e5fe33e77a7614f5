"""Bets and exercises on zero-sum games: tables, trees, and Duell's solution."""

from __future__ import annotations

from fractions import Fraction
from itertools import permutations, product

from kakerlaviz import duell, theory
from kakerlaviz._core.formatting import listing
from kakerlaviz._exercises.checking import written
from kakerlaviz._exercises.functions import agrees_with
from kakerlaviz._exercises.question import Question, bet, chance_question
from kakerlaviz._exercises.versions import Versions

_BASIC, _QUEEN = duell.Basic(), duell.Queen()
_BOUNDED = "(bounded to within a billionth, then rounded)"
_SETTLING = ("Both settle on one side", "Only their averages settle", "Nothing ever settles")
_GUESSES = ("Yes, a wrong guess stays wrong", "No, the error fades away")
_CROWNS = {"A": "A, my leader", "B": "B or C, in the middle", "D": "D, their leader"}
# Tables with the rows a, b and c, d, whose two lines cross, and never at half and half.
_CROSSING = [
    (a, b, c, d)
    for (a, d), (b, c) in product(permutations(range(5, 10), 2), permutations(range(1, 4), 2))
    if a - b != d - c and (a * d - b * c) % (a - b - c + d)
]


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
        kind="number",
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


def _strike_and_cross(a: int = 7, b: int = 2, c: int = 1, d: int = 5) -> Question:
    share = Fraction(d - c, a - b - c + d)
    return Question(
        f"Against Left and Right, a row player wins {a} and {b} with Top, {a - 2} and {b - 1} with "
        f"Middle, and {c} and {d} with Bottom. The column player pays. What is the game's value?",
        lambda: theory.solve_matrix([[a, b], [a - 2, b - 1], [c, d]]).value,
        ["One row is dominated.", "Mix the other two so that both columns pay the same."],
        f"Top dominates Middle. Both columns pay the same if Top has the chance {share} and Bottom "
        f"the rest: {share} × {a} + {1 - share} × {c}, which is exactly {{answer}}.",
        kind="number",
    )


def _price_of_a_peek(a: int = 6, b: int = 1, c: int = 2, d: int = 8) -> Question:
    table, peeking = [[a, b], [c, d]], min(a, d)
    value = Fraction(a * d - b * c, a - b - c + d)
    return Question(
        f"Against a red in A and in B, a guesser wins {a} and {b} by flipping A, and {c} and {d} "
        "by flipping B. The deceiver pays. How much more is this game worth to a guesser who sees "
        "the red before flipping, if the deceiver knows that?",
        lambda: min(map(max, zip(*table, strict=True))) - theory.solve_matrix(table).value,
        ["With the peek, work backward from the flip.", "Without it, cross two lines."],
        f"A peeking guesser wins {a} or {d}, and the deceiver picks the lower. With no peek the "
        f"lines cross at a payoff of {value}: {peeking} − {value}, which is exactly {{answer}}.",
        kind="number",
    )


def _turn_about(win: int = 30, lose: int = 10) -> Question:
    rest = 100 - win - lose
    return chance_question(
        f"Two players take turns. On your turn you win at once with chance {win}%, and lose at "
        f"once with chance {lose}%. Otherwise the turn passes. What is your chance, if you begin?",
        Fraction(win + rest, 100 + rest),
        ["Call it v. If the turn passes, the other player has the chance v, and you have 1 − v."],
        f"v = {win}% + {rest}% × (1 − v). Bring v to one side, and divide: "
        f"({win} + {rest})/(100 + {rest}), which is exactly {{answer}}.",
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
    "bet-one-peek": bet(
        "In the first turn of Duell, the guesser sees where the red is. After that both play "
        "perfectly, and nobody peeks. How many games does this guesser win?",
        lambda: max(map(max, duell.solve(_BASIC).at().matrix)),
        options={"Just over half": 0.52, "Seven in ten": 0.7, "Nine in ten": 0.9, "All": 1},
        solution=f"Three free greens win {{percent}} of games {_BOUNDED}.",
    ),
    "bet-one-step": bet(
        "D is one step from the guesser's star. How often should the deceiver hide the red in D?",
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
        "On a short board, each star is two steps from the middle. Between perfect players, who "
        "has the better start?",
        lambda: duell.solve(duell.Basic(reach=2)).at().value,
        options={"The first guesser": 0.55, "Neither": 0.5, "The first deceiver": 0.45},
        solution=f"The first guesser wins only {{percent}} of perfect games {_BOUNDED}.",
    ),
    "bet-crown": bet(
        "You deceive. A is two steps toward you, and D two toward the guesser. Whom do you crown?",
        lambda: _CROWNS.get(str(duell.solve(_QUEEN).at((-2, 0, 0, 2)).crown), _CROWNS["B"]),
        options=list(_CROWNS.values()),
        solution="Crowning “{answer}” leaves the guesser the lowest chance to win.",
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
    "strike-and-cross": Versions(_strike_and_cross, _CROSSING),
    "price-of-a-peek": Versions(_price_of_a_peek, _CROSSING),
    "turn-about": Versions(_turn_about, permutations(range(5, 50, 5), 2)),
    "information-sets": Question(
        "In one turn of the basic game with four tiles, how many information sets has the guesser?",
        len({order[:greens] for order in _BASIC.orders for greens in range(_BASIC.green_tiles)}),
        ["There is one for each sequence of greens after which the guesser must flip again."],
        "There is 1 before any green, 4 after one, and 4 × 3 after two. That makes {answer}.",
    ),
    "queen-mix": Question(
        "The queen is in row C, and by a house rule takes 3 steps instead of 2. Give chances for "
        "the red in A, B, C and D that hold the guesser to the fewest net steps.",
        lambda: duell.solve_turn(duell.Queen(queen_steps=3), "C"),
        ["Under her and elsewhere, flipping her first earns −4 and 3. Last earns 3 and −3."],
        "With chance q under her, −4q + 3(1 − q) = 3q − 3(1 − q). So q is 6/13, and the other rows "
        "share the rest equally. The guesser's mean is exactly {answer} steps.",
        kind="column mix",
        queen="C",
    ),
    "always-in-d": chance_question(
        "D is one step from the guesser's star, and the guesser knows that you will hide the red "
        "there this turn. What is now the guesser's chance to win the game?",
        lambda: duell.solve(_BASIC).at((0, 0, 0, 3)).punish_hide({"D": 1}).value,
        [
            "The guesser leaves D for last, and collects three greens. Then the roles swap.",
            "As the new guesser you stand at (-1, -1, -1, -3). Look that up with solution.at.",
        ],
        f"Three free greens lift it to {{answer}} {_BOUNDED}.",
    ),
    "hold-the-line": Question(
        "In the basic game, A is three steps toward you and D three toward the guesser. "
        "Give optimal chances for the red in A, B, C and D.",
        lambda: duell.solve(_BASIC).at((-3, 0, 0, 3)),
        [
            "B and C are alike.",
            "Look the position up with solution.at, as steps toward the guesser.",
        ],
        f"The guesser wins with chance {{answer}} {_BOUNDED}.",
        kind="column mix",
    ),
}
_TABLES = [_pennies(3), *([[a, b], [c, d]] for a, b, c, d in product([5, 1, 0, -2], repeat=4))]
_FLIPS = {"A": 0.5, "B": 0.5, "C": 0, "AB": 0.2, "AC": 0.8, "BA": 1, "BC": 0, "CA": 0.5, "CB": 0.5}
TRIALS = {
    "value": agrees_with(lambda game: theory.solve_matrix(game).value, zip(_TABLES)),
    "given-away": agrees_with(
        lambda game, mix: theory.exploitability(game, columns=mix),
        product([_pennies(3), [[-4, 2], [-2, 1], [3, -2]]], [[0.5, 0.5], [0.25, 0.75], [0, 1]]),
    ),
    "chance-of-order": agrees_with(
        lambda behaviour, order: behaviour[order[0]] * behaviour[order[:2]],
        product([_FLIPS], duell.Basic(rows=3).orders),
    ),
    "against-random": agrees_with(
        lambda at: duell.solve(duell.Basic(2)).at(at).punish_hide(dict.fromkeys("ABCD", 1)).value,
        zip([(0, 0, 0, 0), (0, 0, 0, 1), (-1, 0, 0, 1), (-1, -1, 0, 0)]),
        within=0.001,
    ),
}
