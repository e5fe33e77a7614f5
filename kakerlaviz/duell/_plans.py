"""Writing down how a bot plays in every position, by asking it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import isclose
from numbers import Real
from typing import NoReturn

import numpy as np

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.game import Bot, Event, Move
from kakerlaviz.duell import _turns
from kakerlaviz.duell._habits import Random
from kakerlaviz.duell._model import ROWS, Flip, Hide, Rules, State
from kakerlaviz.duell._planned import Planned
from kakerlaviz.duell._progress import Progress
from kakerlaviz.duell._setup import ORDERS
from kakerlaviz.duell._turns import Plan

_FLIPS = {row: Flip(row) for row in ROWS}
_ORDER_NUMBERS = {order[:-1]: number for number, order in enumerate(ORDERS)}


class _NoPast(Sequence[Event]):
    """Stands in for the past, to catch a bot whose play no table could describe."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def __len__(self) -> int:
        self._refuse()

    def __getitem__(self, index: object) -> NoReturn:
        self._refuse()

    def _refuse(self) -> NoReturn:
        raise ValueError(
            f"{self._bot!r} remembers earlier turns, so its chances can only be simulated."
        )


def read_bot(name: str, bot: object) -> Bot:
    if not isinstance(bot, Bot):
        raise ValueError(f"{name} must be a bot, such as duell.bots.Random(), not {quoted(bot)}.")
    return bot


def plan_of(bot: Bot, rules: Rules, seat: int, report: Progress) -> Plan:
    """How `bot` plays from `seat`. It may tell rows and seats apart, so nothing is sorted."""
    positions, crowns = _turns.all_positions(rules), _turns.crowns(rules)
    if isinstance(bot, Planned) and type(bot).chances is Planned.chances:
        return bot._plan(rules, seat, positions)
    hides = np.full((len(positions), len(crowns), len(ROWS)), 1 / (len(crowns) * len(ROWS)))
    orders = np.full((len(positions), len(crowns), len(ORDERS)), 1 / len(ORDERS))
    if type(bot) is Random:  # the usual yardstick, and the slowest to ask: it tries everything
        return Plan(hides, orders)

    past, toward_seat = _NoPast(bot), 1 if seat else -1
    hiding: list[Move] = [Hide(red, crown) for crown in crowns for red in ROWS]
    for index, position in enumerate(positions.tolist()):
        view = State(rules, tuple(-toward_seat * steps for steps in position), deceiver=seat)
        hides[index].flat = _ask(bot, view, hiding, past)
        roaches = tuple(toward_seat * steps for steps in position)
        for number, crown in enumerate(crowns):
            view = State(rules, roaches, 1 - seat, laid=True, queen=crown)
            orders[index, number] = _orders(bot, view, past)
        report(index / len(positions))
    return Plan(hides, orders)


def _orders(bot: Bot, first: State, past: Sequence[Event]) -> list[float]:
    """The chance of each order: follow the bot's flips as though every tile were green."""
    rules, queen, toward_guesser = first.rules, first.queen, 1 if first.guesser else -1
    steps = _turns.green_steps(queen)
    chances = [0.0] * len(ORDERS)

    def follow(view: State, reached: float) -> None:
        rows = view.face_down
        flips = _ask(bot, view, [_FLIPS[row] for row in rows], past)
        for row, chance in zip(rows, flips, strict=True):
            if not chance:
                continue
            greens, roaches, index = (*view.greens, row), list(view.roaches), ROWS.index(row)
            roaches[index] += toward_guesser * steps[row]
            if len(greens) == 3 or abs(roaches[index]) >= rules.reach:  # no flip comes after
                order = "".join(greens + tuple(other for other in rows if other != row))
                chances[_ORDER_NUMBERS[order[:-1]]] = reached * chance
            else:
                after = State(rules, tuple(roaches), view.deceiver, True, None, queen, greens)
                follow(after, reached * chance)

    follow(first, 1.0)
    return chances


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
