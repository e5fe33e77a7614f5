"""Tabulating a bot's policy, by asking it for its chances in every position.

A table describes a bot only if it keeps no notes. `_core/purity.py` says when that is certain.
"""

from __future__ import annotations

import pickle
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, compress
from math import isclose, prod
from numbers import Real
from operator import add, itemgetter
from typing import NamedTuple, NoReturn, TypeGuard

import numpy as np

from kakerlaviz._core import players
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.function_bots import FunctionBot, GameBot
from kakerlaviz._core.progress import Progress
from kakerlaviz._core.protocol import Bot, Event, Turn
from kakerlaviz._core.purity import Watch
from kakerlaviz._core.runners import seeded
from kakerlaviz.duell._bots.base import PolicyBot
from kakerlaviz.duell._bots.simple import Greedy, Random, Stubborn
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import MAX_REACH, DuellRules, State
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.positions import Positions, shared_positions
from kakerlaviz.duell._solver.transitions import Policy
from kakerlaviz.theory._payoffs import Floats

_ASKED_AGAIN = 500  # positions, spread evenly
_OPENINGS = 2000  # times that a doubtful bot is asked about the first position

Answer = Callable[[Turn, State], Sequence[float]]  # a chance for each of the turn's moves


class Study(NamedTuple):
    """A bot's policies, for the seats that were asked for."""

    policies: tuple[Policy, ...]
    doubt: str
    """Why the policies may not be how it plays. Empty if they are sure to be."""


class NoPolicy(ValueError):
    """The bot's play may depend on more than the position, so no table can describe it."""

    def __init__(self, bot: Bot, habit: str, advice: str = "") -> None:
        super().__init__(f"{bot!r} {habit}, so its chances can only be simulated.{advice}")
        self.habit = habit


class _Unproven(NoPolicy):
    """It may keep notes, though none has been seen to change a move."""


class _NoPast(Sequence[Event]):
    """Stands in for the past, to catch a bot that looks at it, even if it hides the error."""

    def __init__(self, bot: Bot) -> None:
        self.error, self.read = NoPolicy(bot, "remembers earlier turns"), False

    def __len__(self) -> NoReturn:
        self.read = True
        raise self.error

    def __getitem__(self, index: object) -> NoReturn:
        self.__len__()


def read_bot(name: str, bot: object) -> Bot:
    if isinstance(bot, Bot) and not isinstance(bot, GameBot):
        return bot
    if isinstance(bot, type) or not (isinstance(bot, Bot) or callable(bot)):
        raise ValueError(
            f"{name} must be a bot, such as duell.bots.Random(), or a function of the view, "
            f"not {quoted(bot)}."
        )
    return players.read_bot(bot, [Random()])


def _is_policy_bot(bot: Bot) -> TypeGuard[PolicyBot]:
    return (
        isinstance(bot, PolicyBot) and getattr(bot.chances, "__func__", None) is PolicyBot.chances
    )


def _is_built_in(bot: Bot, *kinds: type) -> bool:
    return type(bot) in kinds and "chances" not in vars(bot)


def plays_by_shape(bot: Bot) -> bool:
    """Any other bot may tell rows apart."""
    return bot._by_shape() if _is_policy_bot(bot) else _is_built_in(bot, Random, Greedy)


def policy_of(bot: Bot, rules: DuellRules, seat: int, report: Progress) -> Policy:
    """How `bot` is sure to play from `seat`, or NoPolicy. Either way it is left as it was.

    The policy is for `shared_positions`: by shape, or for every position.
    """
    require_tables(rules, bot)
    positions = shared_positions(rules, by_shape=plays_by_shape(bot))
    if _is_policy_bot(bot):
        return bot.policy(rules, seat, positions.all)
    if _is_built_in(bot, Random):  # the usual yardstick, and the slowest to ask
        return _uniform(positions)
    if _is_built_in(bot, Greedy):
        return _greedy_policy(positions)
    if _is_built_in(bot, Stubborn):  # it never looks at the board
        hides, *orders = _turn(_answers(bot), replace(rules, reach=MAX_REACH), 0, rules.middle)
        return _everywhere(positions, np.reshape(hides, (len(orders), -1)), np.array(orders))
    # A function is asked afresh each time: it may read a variable that has changed since.
    watch = _watch(bot)
    if watch.unwatchable is not None:
        raise _Unproven(bot, f"uses {_called(watch.unwatchable)}, which cannot be checked")
    answer = _answers(bot)

    def watched(turn: Turn, view: State) -> Sequence[float]:
        try:
            return answer(turn, view)
        finally:
            # This comes before an error: a bot with notes may not expect these questions.
            if (changed := watch.changed()) is not None:
                watch.restore()
                raise _Unproven(bot, f"changes {_called(changed)} as it plays")

    return _tabulate_policy(watched, positions, seat, report)


def require_tables(rules: DuellRules, *bots: Bot) -> None:
    """Refuse now, and not after one of the bots has been studied."""
    for bot in bots:
        if refusal := bot.refusal(rules):
            raise ValueError(refusal)
    shared_positions(rules, by_shape=all(map(plays_by_shape, bots))).require_a_table()


def study(bot: Bot, rules: DuellRules, seats: Sequence[int], report: Progress) -> Study:
    """For calculations. A bot that may keep notes is refused only if its answers vary."""
    policies, doubt = [], ""
    for done, seat in enumerate(seats):

        def part(share: float, done: int = done) -> None:
            report((done + share) / len(seats))

        try:
            policies.append(policy_of(bot, rules, seat, part))
        except _Unproven as unproven:
            doubt = f"{getattr(bot, 'name', type(bot).__name__)} {unproven.habit}"
            policies.append(_probed(bot, rules, seat, part))
    return Study(tuple(policies), doubt)


def _watch(bot: Bot) -> Watch:
    return Watch(bot._function if isinstance(bot, FunctionBot) else bot)


def _called(variable: str) -> str:
    return quoted(variable) if variable else "its own state"


def _answers(bot: Bot) -> Answer:
    past = _NoPast(bot)

    def checked(turn: Turn, view: State, past: Sequence[Event]) -> Sequence[float]:
        given = bot.chances(view, past)
        if isinstance(given, Mapping):
            chances = [given.get(move, 0.0) for move in turn.moves]
            if all(isinstance(chance, Real) and float(chance) >= 0 for chance in chances):
                total = float(sum(chances))
                if isclose(total, 1, abs_tol=1e-6):
                    return [chance / total for chance in chances]
        raise ValueError(
            f"{bot!r} must give chances that add up to 1 over its legal moves, "
            f"but gave {quoted(given)} at {view}."
        )

    ask = bot._chances_in if isinstance(bot, FunctionBot) else checked

    def answer(turn: Turn, view: State) -> Sequence[float]:
        try:
            return ask(turn, view, past)
        finally:
            if past.read:
                raise past.error

    return answer


def _everywhere(positions: Positions, hides: Floats, orders: Floats) -> Policy:
    return Policy(
        *(np.broadcast_to(each, (len(positions), *each.shape)) for each in (hides, orders))
    )


def _uniform(positions: Positions) -> Policy:
    rules = positions.rules
    crowns, hides, orders = len(rules.crowns), len(rules.hides), len(rules.orders)
    return _everywhere(
        positions,
        np.full((crowns, hides), 1 / (crowns * hides)),
        np.full((crowns, orders), 1 / orders),
    )


@lru_cache(maxsize=4)
def _greedy_policy(positions: Positions) -> Policy:
    """It ignores the seat, so one table serves for both."""
    return _tabulate_policy(_answers(Greedy()), positions, 0, lambda share: None)


def _tabulate_policy(answer: Answer, among: Positions, seat: int, report: Progress) -> Policy:
    rules, positions = among.rules, among.all
    policy = Policy(*(np.empty(each.shape) for each in _uniform(among)))
    # From the middle outward, so that a failure is shown in the plainest position.
    for done, index in enumerate(abs(positions).sum(axis=1).argsort(kind="stable").tolist()):
        policy.hides[index].flat, *policy.orders[index] = _turn(
            answer, rules, seat, positions[index].tolist()
        )
        report(done / len(positions))
    return policy


def _probed(bot: Bot, rules: DuellRules, seat: int, report: Progress) -> Policy:
    """Its answers, if they stay the same when it is asked again. That is evidence, not proof."""
    answer, among, watch = _answers(bot), Positions(rules), _watch(bot)
    positions = among.all
    again = [*range(0, len(positions), -(-len(positions) // _ASKED_AGAIN))]
    again *= 1 + _ASKED_AGAIN // len(again)
    again += [among.middle] * (_OPENINGS // len(rules.crowns))
    random.Random(0).shuffle(again)
    with seeded((0,)):
        before_asking = _global_random_state()
        try:
            policy = _tabulate_policy(answer, among, seat, report)
            if _global_random_state() != before_asking:
                advice = " Return a list of moves, or weights by move, and let the table draw one."
                raise NoPolicy(bot, "draws random numbers of its own", advice)
            for index in again:
                before = [policy.hides[index].ravel().tolist(), *policy.orders[index].tolist()]
                if _turn(answer, rules, seat, positions[index].tolist()) != before:
                    raise NoPolicy(bot, "gives different answers in the same position")
        finally:
            watch.restore()
    return policy


def _turn(
    answer: Answer, rules: DuellRules, seat: int, position: Sequence[int]
) -> list[list[float]]:
    """How it hides, by crown and then by red, and how it flips under each crown."""
    crowns, roaches = rules.crowns, tuple([at if seat else -at for at in position])
    hiding = State(rules, tuple([-steps for steps in roaches]), seat)
    hides = answer(engine.turns(hiding)[0], hiding)  # by red and then by crown
    return [
        [chance for crown in range(len(crowns)) for chance in hides[crown :: len(crowns)]],
        *(_orders(answer, rules, roaches, seat, crown) for crown in crowns),
    ]


def _global_random_state() -> object:
    return random.getstate(), pickle.dumps(np.random.get_state())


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
        added = [(1 if guesser else -1) * steps[row] * (row in greens) for row in rows]
        following = [numbers.get(frozenset((*greens, row)), len(sets)) for row in view.face_down]
        stages.append(_Stage(greens, engine.turns(view)[0], added, following))
        for row in view.face_down:
            places[frozenset(greens), row] = len(places) + 1
    return stages, [
        itemgetter(0, *(places[frozenset(order[:n]), order[n]] for n in range(rules.green_tiles)))
        for order in rules.orders
    ]
