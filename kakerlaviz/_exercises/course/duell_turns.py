"""Exercises on Duell's rules and on the odds of one turn."""

from __future__ import annotations

from fractions import Fraction
from itertools import permutations, product
from math import sqrt

from kakerlaviz._core.formatting import listing
from kakerlaviz._exercises.course.habits import (
    EVEN,
    UNEVEN,
    Weights,
    added,
    by_row,
    described,
    rising,
)
from kakerlaviz._exercises.functions import agrees_with
from kakerlaviz._exercises.question import Question, bet, chance_question
from kakerlaviz._exercises.versions import Versions
from kakerlaviz.duell import Basic, Queen, best_orders, turn_odds
from kakerlaviz.duell._rules.standard import ORDERS, ROWS

_GREENS = ("No greens", "One", "Two", "Three", "All are equally likely")


def _one_step_from_home(weights: Weights = EVEN, flips: str = "A") -> Question:
    row, order = flips[-1], Basic().full_order(flips)
    roaches = [3 if letter == row else 0 for letter in ROWS]
    return chance_question(
        f"Cockroach {row} is one step from your star, and you flip {', then '.join(flips)}. "
        f"{described(weights)} What is your chance to win this turn?",
        lambda: turn_odds(Basic(), by_row(weights), order, roaches=roaches).guesser_wins,
        [f"You win once {row} is turned and is green.", "Where may the red be for that to happen?"],
        f"The red must lie in {listing(order[len(flips) :], 'or')}. Those rows weigh "
        f"{added(weights, order[len(flips) :])} out of {sum(weights)}: exactly {{answer}}.",
    )


def _queen_in_danger(weights: Weights = EVEN, order: str = "ABCD", place: int = 3) -> Question:
    queen, before = order[place], order[:place]
    roaches = [-2 if row == queen else 0 for row in ROWS]
    return chance_question(
        f"The queen, {queen}, is two steps from the deceiver's star. You flip "
        f"{listing(order[:3])}, in that order. {described(weights)} "
        "What is the chance that you lose this turn?",
        lambda: turn_odds(Queen(), by_row(weights), order, queen, roaches).deceiver_wins,
        [
            "She runs two steps if a red is turned while her tile is face down.",
            "In which rows would you meet the red before you have turned her tile?",
        ],
        f"A red in {listing(before, 'or')} ends the game, so she is the one to flip first. Those "
        f"rows weigh {added(weights, before)} out of {sum(weights)}: exactly {{answer}}.",
    )


def _two_greens(tiles: int = 7, reds: int = 2) -> Question:
    greens = tiles - reds
    return chance_question(
        f"House rules: there are {tiles} tiles, and {reds} of them are red, hidden at random. "
        "What is the chance that your first two flips are both green?",
        Fraction(greens, tiles) * Fraction(greens - 1, tiles - 1),
        ["After a green, how many tiles are left, and how many are green?", "Use the chain rule."],
        f"The first green leaves one green and one tile fewer: {greens}/{tiles} × "
        f"{greens - 1}/{tiles - 1}, which is exactly {{answer}}.",
    )


def _updating(weights: Weights = (2, 1, 1, 1), green: str = "B", asked: str = "A") -> Question:
    left = "".join(row for row in ROWS if row != green)
    return chance_question(
        f"{described(weights)} You flip {green}, and it is green. "
        f"What is now the chance that the red is in {asked}?",
        lambda: turn_odds(Basic(), by_row(weights)).belief(green)[asked],
        [f"Cross out {green}: the red is not there.", f"What share of the rest is {asked}'s?"],
        f"Without {green}, the weights that remain are {added(weights, left)}, and {asked} holds "
        f"{added(weights, asked)} of them: exactly {{answer}}.",
    )


def _best_order(weights: Weights = (3, 1, 4, 2)) -> Question:
    return Question(
        f"{described(weights)} Which flip order gains the most net steps?",
        lambda: best_orders(Basic(), by_row(weights)),
        ["The later you meet the red, the better.", "Start with the least likely row."],
        f"Flip from the least likely row to the most likely: {rising(weights)}. "
        "That is {answer}.",
        kind="order",
    )


def _mean_steps(weights: Weights = (4, 3, 1, 2)) -> Question:
    return Question(
        f"{described(weights)} You flip A, B and C, in that order, with all the cockroaches in "
        "the middle. What is the expected value of your net steps?",
        lambda: turn_odds(Basic(), by_row(weights)).net_steps,
        ["A red in A, B, C or D brings −3, −1, +1 or +3.", "Multiply each by its chance, and add."],
        "Weigh each result, and divide by the whole weight: (−3 × {} − {} + {} + 3 × {}) / {}, "
        "which is exactly {{answer}}.".format(*weights, sum(weights)),
    )


def _red_after(grins: int, calms: int, tiles: int = 4, red: int = 9, green: int = 4) -> Fraction:
    """The deceiver grins so many times in ten, over a `red` and over a `green`."""
    if_red, if_green = (tenths**grins * (10 - tenths) ** calms for tenths in (red, green))
    return Fraction(if_red, if_red + (tiles - 1) * if_green)


def _a_tell(tiles: int = 3, red: int = 7, green: int = 2) -> Question:
    return chance_question(
        f"One of {tiles} face-down tiles is red, and each is as likely. This deceiver grins {red} "
        f"times in 10 when your hand is over a red, and {green} in 10 when it is over a green. "
        "You hold your hand over a tile, and see a grin. What is the chance that this tile is red?",
        _red_after(1, 0, tiles, red, green),
        [f"Imagine {10 * tiles} such turns. The tile is red in 10.", "Count both kinds of grin."],
        f"In {10 * tiles} turns, the tile is red in 10. Divide the grins over a red by all the "
        f"grins: {red} / ({red} + {tiles - 1} × {green}), which is exactly {{answer}}.",
    )


def _turns_needed(percent: int = 30) -> Question:
    return Question(
        f"Something happens in {percent}% of turns. After how many independent turns is the "
        "standard error of its frequency just half a percentage point?",
        Fraction(percent * (100 - percent), 100**2) * 200**2,
        ["Half a percentage point is 1/200.", "Solve p × (1 − p) / n = 1/200 × 1/200 for n."],
        f"Square the standard error of 1/200, and solve for the turns: {percent}/100 × "
        f"{100 - percent}/100 × 200 × 200, which is exactly {{answer}}.",
    )


def likeliest_greens(rules: Basic, options: tuple[str, ...]) -> str:
    """`options` name each number of greens, and then a tie of them all."""
    chances = turn_odds(rules).greens
    return options[chances.index(max(chances)) if len(set(chances)) > 1 else -1]


EXERCISES = {
    "bet-likeliest-greens": bet(
        "One of Duell's four tiles is red, and it is hidden at random. "
        "How many greens is a turn most likely to bring?",
        lambda: likeliest_greens(Basic(), _GREENS),
        options=_GREENS,
        solution="Each number of greens is just one place of the red in your order.",
    ),
    "bet-all-greens": bet(
        "Now there are six tiles, and one is red. How often do you turn all five greens?",
        lambda: turn_odds(Basic(rows=6)).greens[5],
        options={"1 turn in 120": 1 / 120, "1 turn in 32": 1 / 32, "1 turn in 6": 1 / 6},
        solution="The chance is exactly {answer}.",
    ),
    "bet-who-gains": bet(
        "In Duell each green gives the guesser a step, and a red gives the deceiver one for each "
        "tile still face down. The red is hidden at random. Who gains from a turn, on average?",
        lambda: turn_odds(Basic()).net_steps,
        options={"The guesser": 0.1, "Nobody": 0, "The deceiver": -0.1},
        solution="The guesser's mean is exactly {answer} steps.",
    ),
    "bet-suspicion": bet(
        "A deceiver uses row A twice as often as each other row. You flip B and C, and both are "
        "green. How likely is the red to be in A now?",
        lambda: turn_odds(Basic(), by_row((2, 1, 1, 1))).belief("BC")["A"],
        options={"Two in five": 0.4, "One in two": 0.5, "Two in three": 2 / 3, "Four in five": 0.8},
        solution="Exactly {answer}.",
    ),
    "bet-grin": bet(
        "A deceiver grins 9 times in 10 when your hand is over the red, and 4 in 10 when it is "
        "over a green. You try one of four tiles, and see a grin. How likely is that tile red?",
        _red_after(1, 0),
        options={"Less than half": 0.4, "About 7 in 10": 0.7, "9 in 10": 0.9},
        solution="The chance is exactly {answer}.",
    ),
    "bet-frequency": bet(
        "You estimate a chance by counting in 100 turns, and are typically about 4 percentage "
        "points out. How many turns make that error ten times smaller?",
        100 * 10**2,
        options={"200": 200, "1,000": 1000, "10,000": 10_000, "A million": 10**6},
        solution="It takes {answer}, since the error falls only with the square root.",
    ),
    "green-then-red": Question(
        "Your first flip is green and your second is red. Add up all four cockroaches' steps, "
        "counting those toward you as positive. What is the total?",
        lambda: turn_odds(Basic(), {"B": 1}).net_steps,
        [
            "The green gives you one step. How many tiles are face down after the red?",
            "The red row stays. Each face-down row takes one step away from you.",
        ],
        "One step toward you and two away make {answer}.",
        kind="guesser's steps",
    ),
    "second-flip": chance_question(
        "The red is hidden at random, and your first flip was green. "
        "What is the chance that your second flip is the red?",
        lambda: 1 - turn_odds(Basic()).next_green[1],
        ["How many tiles are still face down?", "One of them is red, and each is as likely."],
        "One red among three tiles: exactly {answer}.",
    ),
    "one-step-from-home": Versions(
        _one_step_from_home,
        ((w, "".join(flips)) for w in UNEVEN[::7] for flips in permutations(ROWS, 2)),
    ),
    "queen-on-red": Question(
        "The red is under the queen, and you flip her tile first. "
        "How many steps does the deceiver gain in all?",
        lambda: -turn_odds(Queen(), {"A": 1}, queen="A").net_steps,
        [
            "Unlike the others, a queen moves on her own red.",
            "She takes one step, and so does each row still face down.",
        ],
        "One for the queen and three for the face-down rows: {answer}.",
        kind="deceiver's steps",
    ),
    "queen-in-danger": Versions(
        _queen_in_danger,
        ((w, order, place) for w in UNEVEN[::23] for order in ORDERS for place in (2, 3)),
    ),
    "two-greens-or-more": Versions(_two_greens, product(range(8, 21), range(2, 6))),
    "updating": Versions(
        _updating, ((w, *rows) for w in UNEVEN[::7] for rows in permutations(ROWS, 2))
    ),
    "best-order": Versions(_best_order, ((w,) for w in UNEVEN if list(w) != sorted(w))),
    "mean-steps": Versions(_mean_steps, ((w,) for w in UNEVEN if 3 * (w[3] - w[0]) != w[1] - w[2])),
    "a-tell": Versions(_a_tell, product((3, 4, 5), range(6, 10), range(1, 6))),
    "turns-needed": Versions(_turns_needed, ((p,) for p in range(11, 90) if p % 5)),
}

_HABITS = [by_row((5, 1, 2, 4)), by_row((1, 3, 6, 2))]
TRIALS = {
    "next-is-green": agrees_with(
        lambda row, greens, habit: 1 - turn_odds(Basic(), habit).belief(greens)[row],
        product("AD", ["", "B", "CB"], _HABITS),
    ),
    "mean-greens": agrees_with(
        lambda order, red: sum(n * p for n, p in enumerate(turn_odds(Basic(), red, order).greens)),
        product(["ABCD", "CADB"], _HABITS),
    ),
    "red-after": agrees_with(_red_after, [(1, 0), (0, 1), (0, 0), (3, 0), (2, 1), (1, 3)]),
    "errors-away": agrees_with(
        lambda count, turns, p: (count / turns - p) / sqrt(p * (1 - p) / turns),
        [(60, 100, 0.5), (45, 100, 0.5), (21, 48, 0.25), (30, 400, 0.1)],
    ),
}
