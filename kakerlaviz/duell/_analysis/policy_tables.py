"""Tabulating a bot's policy, by asking it for its chances in every position.

A table describes a bot only if it keeps no notes. `_core/purity.py` says when that is certain.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, compress
from math import prod
from operator import add, itemgetter
from typing import NamedTuple, NoReturn, TypeGuard

import numpy as np

from kakerlaviz._core import players
from kakerlaviz._core.function_bots import FunctionBot
from kakerlaviz._core.protocol import Bot, Event, Turn
from kakerlaviz._core.purity import MayKeepNotes, Watch
from kakerlaviz._core.work import Progress, step
from kakerlaviz.duell._bots.base import Greedy, Random, Stubborn
from kakerlaviz.duell._bots.levels import PolicyBot
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import MAX_REACH, DuellRules, State
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.positions import Positions, shared_positions
from kakerlaviz.duell._solver.transitions import Policy

_ASKED_AGAIN = 100  # positions, spread evenly

Answer = Callable[[Turn, State], Sequence[float]]  # a chance for each of the turn's moves


class _NoPast(Sequence[Event]):
    """Stands in for the past, to catch a bot that looks at it, even if it hides the error."""

    read = False

    def __len__(self) -> NoReturn:
        self.read = True
        raise MayKeepNotes("remembers earlier turns")

    def __getitem__(self, index: object) -> NoReturn:
        self.__len__()


def read_bot(bot: object) -> Bot:
    return players.read_bot(bot, [Random()])


def _is_policy_bot(bot: Bot) -> TypeGuard[PolicyBot]:
    own_chances = getattr(bot.chances, "__func__", None) is not PolicyBot.chances
    return isinstance(bot, PolicyBot) and not own_chances


def positions_for(rules: DuellRules, *bots: Bot) -> Positions:
    """Give the positions that these bots' tables cover. Most bots may tell the rows apart."""
    by_shape = [b.by_shape if _is_policy_bot(b) else b in (Random(), Greedy()) for b in bots]
    return shared_positions(rules, by_shape=all(by_shape))


def require_tables(rules: DuellRules, *bots: Bot) -> None:
    """Refuse now, and not after one of the bots has been studied."""
    for bot in bots:
        if refusal := bot.refusal(rules):
            raise ValueError(refusal)
    positions_for(rules, *bots).require_a_table()


def study(bot: Bot, rules: DuellRules, seats: Sequence[int], report: Progress) -> list[Policy]:
    """Give the bot's policy in each of these seats, or refuse it if it may keep notes."""
    require_tables(rules, bot)
    try:
        return [policy_of(bot, rules, s, step(report, n, len(seats))) for n, s in enumerate(seats)]
    except MayKeepNotes as habit:
        raise ValueError(
            f"{bot!r} {habit}, so its chances cannot be calculated. kv.simulate can play its games."
        ) from None


def policy_of(bot: Bot, rules: DuellRules, seat: int, report: Progress) -> Policy:
    """Give the bot's policy in `seat`, or raise MayKeepNotes. The bot is left as it was."""
    among = positions_for(rules, bot)
    if _is_policy_bot(bot):
        return bot.policy(rules, seat, among.all)
    if bot == Greedy():
        return _greedy_policy(among)
    if bot in (Random(), Stubborn()):  # these never look at the board
        hides, *orders = _turn(_answers(bot), replace(rules, reach=MAX_REACH), 0, rules.middle)
        mixes = np.reshape(hides, (len(orders), -1)), np.array(orders)
        return Policy(*(np.broadcast_to(mix, (len(among), *mix.shape)) for mix in mixes))
    # Any other is asked afresh each time: it may read a variable that has changed since.
    if isinstance(bot, FunctionBot):
        watch, twin = Watch(bot.function), copy(bot)
        twin.function = watch.copy
    else:
        watch = Watch(bot)
        twin = watch.copy
    answer = _answers(twin, watch.count_answer)
    try:
        policy = _tabulate(answer, among, seat, report)
        for index in range(len(among) - 1, -1, -1 - len(among) // _ASKED_AGAIN):
            before = [policy.hides[index].ravel().tolist(), *policy.orders[index].tolist()]
            if _turn(answer, rules, seat, among.all[index].tolist()) != before:
                raise MayKeepNotes("gives different answers in the same position")
    except ValueError:
        watch.check()  # a bot with notes may not expect these questions
        raise
    watch.check()
    return policy


def _answers(bot: Bot, after_each: Callable[[], None] = lambda: None) -> Answer:
    past = _NoPast()
    asked = bot
    if not isinstance(asked, FunctionBot):
        asked = FunctionBot(lambda view: bot.chances(view, past), bot.name, Random())

    def answer(turn: Turn, view: State) -> Sequence[float]:
        try:
            return asked.chances_in(turn, view, past)
        finally:
            if past.read:
                raise MayKeepNotes("remembers earlier turns")
            after_each()

    return answer


@lru_cache(maxsize=4)
def _greedy_policy(among: Positions) -> Policy:
    """Greedy ignores the seat, so one table serves for both."""
    return _tabulate(_answers(Greedy()), among, 0, lambda share: None)


def _tabulate(answer: Answer, among: Positions, seat: int, report: Progress) -> Policy:
    rules, positions = among.rules, among.all
    shape = len(among), len(rules.crowns)
    policy = Policy(np.empty((*shape, len(rules.hides))), np.empty((*shape, len(rules.orders))))
    # Go from the middle outward, so that a failure is shown in the plainest position.
    for done, index in enumerate(abs(positions).sum(axis=1).argsort(kind="stable").tolist()):
        policy.hides[index].flat, *policy.orders[index] = _turn(
            answer, rules, seat, positions[index].tolist()
        )
        report(done / len(positions))
    return policy


def _turn(
    answer: Answer, rules: DuellRules, seat: int, position: Sequence[int]
) -> list[list[float]]:
    """Ask how it hides, by crown and then by red, and how it flips under each crown."""
    crowns, roaches = rules.crowns, tuple([at if seat else -at for at in position])
    hiding = State(rules, tuple([-steps for steps in roaches]), seat)
    hides = answer(engine.turns(hiding)[0], hiding)  # by red and then by crown
    return [
        [chance for crown in range(len(crowns)) for chance in hides[crown :: len(crowns)]],
        *(_orders(answer, rules, roaches, seat, crown) for crown in crowns),
    ]


def _orders(
    answer: Answer, rules: DuellRules, start: tuple[int, ...], guesser: int, queen: str | None
) -> list[float]:
    """The chance of each order: follow the bot's flips as though every tile were green."""
    stages, paths = _stages(rules, queen, guesser)
    reach, deceiver = rules.reach, 1 - guesser
    reached, chances = [True] + [False] * len(stages), [1.0]
    for number, (greens, turn, steps, following) in enumerate(stages):
        if not reached[number]:
            chances += [0.0] * len(following)
            continue
        roaches = tuple(map(add, start, steps))
        if reach <= max(roaches) or min(roaches) <= -reach:  # no flip follows a win: any will do
            flips: Sequence[float] = [1.0] + [0.0] * (len(following) - 1)
        else:
            flips = answer(turn, State(rules, roaches, deceiver, True, None, queen, greens))
        chances += flips
        for later in compress(following, flips):
            reached[later] = True
    return [prod(path(chances)) for path in paths]


class _Stage(NamedTuple):
    """A turn after some greens. The engine keeps those sorted, so their order does not count."""

    greens: tuple[str, ...]
    turn: Turn
    steps: list[int]  # what the greens have added to each cockroach
    following: list[int]  # for each flip, the number of the next stage, or one past the last


@lru_cache(maxsize=32)
def _stages(
    rules: DuellRules, queen: str | None, guesser: int
) -> tuple[list[_Stage], list[Callable[[list[float]], Iterable[float]]]]:
    """The stages, and for each order what picks its flips from all stages' flips, listed from 1."""
    rows, steps = rules.letters, transitions.green_steps(rules, queen)
    sets = [greens for count in range(rules.green_tiles) for greens in combinations(rows, count)]
    numbers = {frozenset(greens): number for number, greens in enumerate(sets)}
    stages, places = [], dict[tuple[frozenset[str], str], int]()
    for greens in sets:
        view = State(rules, deceiver=1 - guesser, laid=True, queen=queen, greens=greens)
        added = [(1 if guesser else -1) * steps[row] if row in greens else 0 for row in rows]
        following = [numbers.get(frozenset((*greens, row)), len(sets)) for row in view.face_down]
        stages.append(_Stage(greens, engine.turns(view)[0], added, following))
        for row in view.face_down:
            places[frozenset(greens), row] = len(places) + 1
    return stages, [
        itemgetter(0, *(places[frozenset(order[:n]), order[n]] for n in range(rules.green_tiles)))
        for order in rules.orders
    ]
