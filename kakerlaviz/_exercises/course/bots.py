"""Exercises on writing bots and on judging them."""

from __future__ import annotations

from collections.abc import Sequence

from kakerlaviz import duell
from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.protocol import Bot, Move
from kakerlaviz._exercises.course.habits import UNEVEN, Weights, added, by_row
from kakerlaviz._exercises.question import Question, bet, chance_question
from kakerlaviz._exercises.versions import Versions
from kakerlaviz.duell._rules.model import State
from kakerlaviz.duell._rules.standard import ROWS

_A_FIRST = "A Duell bot hides at random, and always flips A, then B, then C."


def _bot_weights(weights: Weights = (3, 1, 1, 1), first: str = "A") -> Question:
    returned = ", ".join(f'"hide {row}": {weight}' for row, weight in by_row(weights).items())
    order = duell.Basic().full_order(first)
    return chance_question(
        f"A bot returns {{{returned}}}. You flip {first} first. "
        "What is the chance that you turn up the red at once?",
        lambda: duell.turn_odds(duell.Basic(), by_row(weights), order).greens[0],
        ["Weights need not add up to 1.", f"Divide {first}'s weight by the sum of all four."],
        f"The weights are {added(weights, order)}, and {first} holds {added(weights, first)} of "
        "them: exactly {answer}.",
    )


def _sharper(games: int = 10_000, times: int = 10) -> Question:
    return Question(
        f"You have simulated {games:,} games. "
        f"How many games in all make the interval {times} times narrower?",
        games * times**2,
        [
            "Simulate 10,000 games and then 40,000, and compare the widths.",
            "The width shrinks with the square root of the number of games.",
        ],
        f"The width falls as one over the square root, so you need {times} × {times} times as many "
        f"as {games:,}: {{answer}}.",
        kind="games",
    )


def _d_first(view: State, moves: Sequence[Move]) -> object:
    return moves[-1] if view.laid else moves


def _a_first(view: State, moves: Sequence[Move]) -> object:
    return moves[0] if view.laid else moves


def _wins(bot: Strategy, opponent: Bot) -> float:
    rules = duell.Basic()
    first = duell.matchup(rules, bot, opponent, progress=lambda share: None)
    second = duell.matchup(rules, opponent, bot, progress=lambda share: None)
    return (first.wins[0] + second.wins[1]) / 2


def _beats_three_bots(bot: Strategy) -> None:
    for rival in duell.bots.Random(), duell.bots.Stubborn(), duell.bots.Greedy():
        if (wins := _wins(bot, rival)) < 0.501:
            raise ValueError(f"it wins {wins:.1%} against {rival.name} (exact, then rounded).")


TRIALS = {"beats-three-bots": _beats_three_bots}
EXERCISES = {
    "bet-a-first": bet(
        f"{_A_FIRST} How often does it beat a bot that leaves everything to chance?",
        lambda: _wins(_a_first, duell.bots.Random()),
        options={"One game in four": 0.25, "About half": 0.5, "Three games in four": 0.75},
        solution="With the seats drawn by lot, it wins {percent} (exact, then rounded).",
    ),
    "bet-nemesis": bet(
        f"{_A_FIRST} How often does it lose to the best opponent who knows that?",
        lambda: 0.5 + duell.best_reply(duell.Basic(), _a_first, lambda share: None).exploitability,
        options={"Six games in ten": 0.6, "Eight in ten": 0.8, "Every game": 1},
        solution="It loses {percent} of its games (exact, then rounded).",
    ),
    "bet-perfect": bet(
        f"{_A_FIRST} How often does it lose to Perfect, which has solved the game?",
        lambda: 1 - _wins(_a_first, duell.bots.Perfect()),
        options={"A little over half": 0.55, "Eight in ten": 0.8, "Every game": 1},
        solution="It loses only {percent} of its games (exact, then rounded).",
    ),
    "bot-weights": Versions(
        _bot_weights,
        ((w, row) for w in UNEVEN[::7] for row in ROWS if 4 * by_row(w)[row] != sum(w)),
    ),
    "ten-times-sharper": Versions(
        _sharper, ((games, times) for games in range(1500, 7000, 700) for times in range(3, 11))
    ),
    "d-first": chance_question(
        "Write a bot that hides at random, and always flips D, then C, then B. In the basic game, "
        "with the seats drawn by lot, what share of its games does it win against Stubborn?",
        lambda: _wins(_d_first, duell.bots.Stubborn()),
        [
            "Start from a_first. The last of the legal moves is moves[-1].",
            "duell.report_card(rules, your_bot) has a row for Stubborn.",
        ],
        "It wins {answer} (exact, then rounded): it meets Stubborn's favourite row too soon.",
    ),
}
