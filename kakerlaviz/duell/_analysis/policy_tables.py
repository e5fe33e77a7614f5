"""Tabulating a bot's policy, by asking it for its chances in every position.

A table describes a bot only if it keeps no notes. `_core/purity.py` says when that is certain.
"""

from __future__ import annotations

import pickle
import random
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from math import isclose
from numbers import Real
from typing import NamedTuple, NoReturn

import numpy as np

from kakerlaviz._core import players
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.function_bots import FunctionBot, GameBot
from kakerlaviz._core.progress import Progress
from kakerlaviz._core.protocol import Bot, Event, Move
from kakerlaviz._core.purity import Watch
from kakerlaviz._core.runners import seeded
from kakerlaviz.duell._bots.base import PolicyBot
from kakerlaviz.duell._bots.simple import Greedy, Random, Stubborn
from kakerlaviz.duell._rules.arguments import ORDERS
from kakerlaviz.duell._rules.engine import FLIPS
from kakerlaviz.duell._rules.model import ROWS, DuellRules, Hide, State
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.transitions import Policy

_ASKED_AGAIN = 500  # positions, spread evenly
_OPENINGS = 2000  # times that a doubtful bot is asked about the first position

Answer = Callable[[State], object]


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


def policy_of(bot: Bot, rules: DuellRules, seat: int, report: Progress) -> Policy:
    """How `bot` is sure to play from `seat`, or NoPolicy. Either way it is left as it was.

    It may tell rows and seats apart, so nothing is sorted.
    """
    if "chances" not in getattr(bot, "__dict__", ()):
        if isinstance(bot, PolicyBot) and type(bot).chances is PolicyBot.chances:
            return bot._policy(rules, seat, transitions.all_positions(rules))
        if type(bot) is Random:  # the usual yardstick, and the slowest to ask: it tries everything
            return _uniform(rules)
        if type(bot) in (Greedy, Stubborn):
            return _built_in_policy(bot, rules, seat)
    # A function is asked afresh each time: it may read a variable that has changed since.
    watch = _watch(bot)
    if watch.unwatchable is not None:
        raise _Unproven(bot, f"uses {_called(watch.unwatchable)}, which cannot be checked")
    answer = _answers(bot)

    def watched(view: State) -> object:
        try:
            return answer(view)
        finally:
            # This comes before an error: a bot with notes may not expect these questions.
            if (changed := watch.changed()) is not None:
                watch.restore()
                raise _Unproven(bot, f"changes {_called(changed)} as it plays")

    return _tabulate_policy(bot, watched, rules, seat, report)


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

    def answer(view: State) -> object:
        chances = bot.chances(view, past)
        if past.read:
            raise past.error
        return chances

    return answer


def _uniform(rules: DuellRules) -> Policy:
    shape = len(transitions.all_positions(rules)), len(transitions.crowns(rules))
    hides = np.full((*shape, len(ROWS)), 1 / (shape[1] * len(ROWS)))
    return Policy(hides, np.full((*shape, len(ORDERS)), 1 / len(ORDERS)))


@lru_cache(maxsize=8)
def _built_in_policy(bot: Bot, rules: DuellRules, seat: int) -> Policy:
    """These built-in bots ignore the seat, so one table serves for both."""
    if seat:
        return _built_in_policy(bot, rules, 0)
    return _tabulate_policy(bot, _answers(bot), rules, seat, lambda share: None)


def _tabulate_policy(
    bot: Bot, answer: Answer, rules: DuellRules, seat: int, report: Progress
) -> Policy:
    positions, policy = transitions.all_positions(rules), _uniform(rules)
    # From the middle outward, so that a failure is shown in the plainest position.
    for done, index in enumerate(abs(positions).sum(axis=1).argsort(kind="stable").tolist()):
        policy.hides[index].flat, *policy.orders[index] = _turn(
            bot, answer, rules, seat, positions[index].tolist()
        )
        report(done / len(positions))
    return policy


def _probed(bot: Bot, rules: DuellRules, seat: int, report: Progress) -> Policy:
    """Its answers, if they stay the same when it is asked again. That is evidence, not proof."""
    answer, positions, watch = _answers(bot), transitions.all_positions(rules), _watch(bot)
    again = [*range(0, len(positions), -(-len(positions) // _ASKED_AGAIN))]
    again *= 1 + _ASKED_AGAIN // len(again)
    again += [transitions.middle(rules)] * (_OPENINGS // len(transitions.crowns(rules)))
    random.Random(0).shuffle(again)
    with seeded((0,)):
        before_asking = _global_random_state()
        try:
            policy = _tabulate_policy(bot, answer, rules, seat, report)
            if _global_random_state() != before_asking:
                advice = " Return a list of moves, or weights by move, and let the table draw one."
                raise NoPolicy(bot, "draws random numbers of its own", advice)
            for index in again:
                before = [policy.hides[index].ravel().tolist(), *policy.orders[index].tolist()]
                if _turn(bot, answer, rules, seat, positions[index].tolist()) != before:
                    raise NoPolicy(bot, "gives different answers in the same position")
        finally:
            watch.restore()
    return policy


def _turn(
    bot: Bot, answer: Answer, rules: DuellRules, seat: int, position: Sequence[int]
) -> list[list[float]]:
    """How it hides, and then how it flips under each crown."""
    crowns, roaches = transitions.crowns(rules), tuple((1 if seat else -1) * at for at in position)
    hiding = State(rules, tuple(-steps for steps in roaches), seat)
    flipping = (State(rules, roaches, 1 - seat, laid=True, queen=crown) for crown in crowns)
    return [
        _ask(bot, answer, hiding, [Hide(red, crown) for crown in crowns for red in ROWS]),
        *(_orders(bot, answer, view) for view in flipping),
    ]


def _global_random_state() -> object:
    return random.getstate(), pickle.dumps(np.random.get_state())


def _orders(bot: Bot, answer: Answer, first: State) -> list[float]:
    """The chance of each order: follow the bot's flips as though every tile were green."""
    rules, queen, toward_guesser = first.rules, first.queen, 1 if first.guesser else -1
    steps = transitions.green_steps(rules, queen)

    def next_flips(greens: tuple[str, ...]) -> list[tuple[str, float]]:
        rows = [row for row in ROWS if row not in greens]
        roaches = list(first.roaches)
        for row in greens:
            roaches[ROWS.index(row)] += toward_guesser * steps[row]
        if max(map(abs, roaches)) >= rules.reach:  # no flip comes after a win, so any will do
            return [(rows[0], 1.0)]
        view = State(rules, tuple(roaches), first.deceiver, True, None, queen, greens)
        chances = _ask(bot, answer, view, [FLIPS[row] for row in rows])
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


def _ask(bot: Bot, answer: Answer, view: State, legal: Sequence[Move]) -> list[float]:
    given = answer(view)
    if isinstance(given, Mapping):
        chances = [given.get(move, 0.0) for move in legal]
        if all(isinstance(chance, float | Real) and float(chance) >= 0 for chance in chances):
            total = float(sum(chances))
            if isclose(total, 1, abs_tol=1e-6):
                return [chance / total for chance in chances]
    raise ValueError(
        f"{bot!r} must give chances that add up to 1 over its legal moves, "
        f"but gave {quoted(given)} at {view}."
    )
