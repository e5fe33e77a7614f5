"""Exercises on Duell's rules and on the odds of one turn."""

from __future__ import annotations

from fractions import Fraction
from itertools import permutations

from kakerlaviz._core.formatting import count, listing
from kakerlaviz._exercises.course.habits import (
    EVEN,
    UNEVEN,
    Weights,
    added,
    by_row,
    described,
    rising,
)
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


def _so_many_greens(rows: int = 4, reds: int = 1, greens: int = 2, exact: bool = False) -> Question:
    all_green = [f"{rows - reds - done}/{rows - done}" for done in range(greens)]
    then_red = [f"{reds}/{rows - greens}"] if exact and greens < rows - reds else []
    tiles = f"House rules: there are {rows} tiles, with {count(reds, 'red')} hidden at random."

    def answer() -> Fraction:
        chances = turn_odds(Basic(rows=rows, reds=reds)).greens
        return chances[greens] if exact else sum(chances[greens:], Fraction(0))

    return chance_question(
        f"{described(EVEN) if (rows, reds) == (4, 1) else tiles} What is the chance that you turn "
        f"{'exactly' if exact else 'at least'} {count(greens, 'green')}?",
        answer,
        ["Each flip changes what is left face down.", "Multiply along one branch of the tree."],
        f"You need {count(greens, 'green')} first{', and then a red' if then_red else ''}: "
        f"{' × '.join(all_green + then_red)}, which is exactly {{answer}}.",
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
    "bet-frequency": bet(
        "You estimate a chance by counting in 100 turns, and are typically about 4 points out. "
        "How many turns make that error ten times smaller?",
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
    "two-greens-or-more": Versions(
        _so_many_greens,
        (
            (rows, reds, greens, exact)
            for rows in range(3, 7)
            for reds in range(1, rows)
            for greens in range(1, rows - reds + 1)
            for exact in (False, True)
            if greens > 1 or (exact and greens < rows - reds)  # or it takes no product
        ),
    ),
    "updating": Versions(
        _updating, ((w, *rows) for w in UNEVEN[::7] for rows in permutations(ROWS, 2))
    ),
    "best-order": Versions(_best_order, ((w,) for w in UNEVEN if list(w) != sorted(w))),
}
