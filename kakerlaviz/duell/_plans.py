"""Writing down how a bot plays in every position, by asking it."""

from __future__ import annotations

import pickle
import random
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import isclose
from numbers import Real
from typing import NoReturn

import numpy as np

from kakerlaviz._core import players
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.function_bots import GameBot
from kakerlaviz._core.game import Bot, Event, Move
from kakerlaviz._core.lineups import seeded
from kakerlaviz._core.progress import Progress
from kakerlaviz.duell import _turns
from kakerlaviz.duell._habits import Greedy, Random, Stubborn
from kakerlaviz.duell._model import ROWS, Flip, Hide, Rules, State
from kakerlaviz.duell._planned import Planned
from kakerlaviz.duell._setup import ORDERS
from kakerlaviz.duell._turns import Plan

_FLIPS = {row: Flip(row) for row in ROWS}
_ASKED_AGAIN = 500  # positions, spread evenly


class NoPlan(ValueError):
    """The bot's play depends on more than the position, so no table can describe it."""

    def __init__(self, bot: Bot, habit: str = "remembers earlier turns", advice: str = "") -> None:
        super().__init__(f"{bot!r} {habit}, so its chances can only be simulated.{advice}")


class _NoPast(Sequence[Event]):
    """Stands in for the past, to catch a bot that looks at it."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def __len__(self) -> int:
        raise NoPlan(self._bot)

    def __getitem__(self, index: object) -> NoReturn:
        raise NoPlan(self._bot)


def read_bot(name: str, bot: object) -> Bot:
    if isinstance(bot, Bot) and not isinstance(bot, GameBot):
        return bot
    if isinstance(bot, type) or not (isinstance(bot, Bot) or callable(bot)):
        raise ValueError(
            f"{name} must be a bot, such as duell.bots.Random(), or a function of the view, "
            f"not {quoted(bot)}."
        )
    return players.read_bot(bot, [Random()])


def plan_of(bot: Bot, rules: Rules, seat: int, report: Progress) -> Plan:
    """How `bot` plays from `seat`. It may tell rows and seats apart, so nothing is sorted."""
    if isinstance(bot, Planned) and type(bot).chances is Planned.chances:
        return bot._plan(rules, seat, _turns.all_positions(rules))
    if type(bot) is Random:  # the usual yardstick, and the slowest to ask: it tries everything
        return _uniform(rules)
    if type(bot) in (Greedy, Stubborn):
        return _habit(bot, rules, seat)
    # A function is asked afresh each time: it may read a variable that has changed since.
    with seeded((0,)):
        return _interview(bot, rules, seat, report)


def both_plans(bot: Bot, rules: Rules, report: Progress) -> tuple[Plan, Plan]:
    return (
        plan_of(bot, rules, 0, lambda share: report(share / 2)),
        plan_of(bot, rules, 1, lambda share: report((1 + share) / 2)),
    )


def _uniform(rules: Rules) -> Plan:
    shape = len(_turns.all_positions(rules)), len(_turns.crowns(rules))
    hides = np.full((*shape, len(ROWS)), 1 / (shape[1] * len(ROWS)))
    return Plan(hides, np.full((*shape, len(ORDERS)), 1 / len(ORDERS)))


@lru_cache(maxsize=8)
def _habit(bot: Bot, rules: Rules, seat: int) -> Plan:
    """A habit ignores the seat, so one interview serves for both."""
    return _habit(bot, rules, 0) if seat else _interview(bot, rules, seat, lambda share: None)


def _interview(bot: Bot, rules: Rules, seat: int, report: Progress) -> Plan:
    positions, crowns = _turns.all_positions(rules), _turns.crowns(rules)
    plan, past, toward_seat = _uniform(rules), _NoPast(bot), 1 if seat else -1
    hiding: list[Move] = [Hide(red, crown) for crown in crowns for red in ROWS]

    def ask(index: int, question: int) -> list[float]:
        """Question 0 is how it hides, and the others are how it flips under each crown."""
        roaches = tuple(toward_seat * steps for steps in positions[index].tolist())
        if question:
            view = State(rules, roaches, 1 - seat, laid=True, queen=crowns[question - 1])
            return _orders(bot, view, past)
        return _ask(bot, State(rules, tuple(-steps for steps in roaches), seat), hiding, past)

    dice, answers = _global_dice(), dict[tuple[int, int], list[float]]()
    # From the middle outward, so that a failure is shown in the plainest position.
    for done, index in enumerate(abs(positions).sum(axis=1).argsort(kind="stable").tolist()):
        given = {(index, question): ask(index, question) for question in range(1 + len(crowns))}
        plan.hides[index].flat, *plan.orders[index] = given.values()
        if done % -(-len(positions) // _ASKED_AGAIN) == 0:
            answers |= given
        if done in (0, len(positions) - 1) and _global_dice() != dice:
            advice = " Return a list of moves, or weights by move, and let the table draw one."
            raise NoPlan(bot, "draws random numbers of its own", advice)
        report(done / len(positions))
    # A table would freeze a bot that keeps notes, or its own dice, in one of its moods.
    again = [*answers] * (1 + _ASKED_AGAIN // len(answers))
    random.Random(0).shuffle(again)
    if any(ask(*asked) != answers[asked] for asked in again):
        raise NoPlan(bot, "gives different answers in the same position")
    return plan


def _global_dice() -> object:
    return random.getstate(), pickle.dumps(np.random.get_state())


def _orders(bot: Bot, first: State, past: Sequence[Event]) -> list[float]:
    """The chance of each order: follow the bot's flips as though every tile were green."""
    rules, queen, toward_guesser = first.rules, first.queen, 1 if first.guesser else -1
    steps = _turns.green_steps(queen)

    def next_flips(greens: tuple[str, ...]) -> list[tuple[str, float]]:
        rows = [row for row in ROWS if row not in greens]
        roaches = list(first.roaches)
        for row in greens:
            roaches[ROWS.index(row)] += toward_guesser * steps[row]
        if max(map(abs, roaches)) >= rules.reach:  # no flip comes after a win, so any will do
            return [(rows[0], 1.0)]
        view = State(rules, tuple(roaches), first.deceiver, True, None, queen, greens)
        chances = _ask(bot, view, [_FLIPS[row] for row in rows], past)
        return [pair for pair in zip(rows, chances, strict=True) if pair[1]]

    begun = {"": 1.0}
    for _ in ROWS[:-1]:
        # The engine keeps its greens sorted, so two of them look alike in either order.
        asked = {greens: next_flips(greens) for greens in dict.fromkeys(map(_sorted, begun))}
        begun = {
            flips + row: reached * chance
            for flips, reached in begun.items()
            for row, chance in asked[_sorted(flips)]
        }
    return [begun.get(order[:-1], 0.0) for order in ORDERS]


@cache
def _sorted(flips: str) -> tuple[str, ...]:
    return tuple(sorted(flips))


def _ask(bot: Bot, view: State, legal: Sequence[Move], past: Sequence[Event]) -> list[float]:
    answer = bot.chances(view, past)
    if isinstance(answer, Mapping):
        chances = [answer.get(move, 0.0) for move in legal]
        if all(isinstance(chance, float | Real) and chance >= 0 for chance in chances):
            total = float(sum(chances))
            if isclose(total, 1, abs_tol=1e-6):
                return [chance / total for chance in chances]
    raise ValueError(
        f"{bot!r} must give chances that add up to 1 over its legal moves, "
        f"but gave {quoted(answer)} at {view}."
    )
