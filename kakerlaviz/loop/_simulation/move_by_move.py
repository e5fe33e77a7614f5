"""Bots playing a game out on a pretend clock.

The pace model: a beetle turn takes 1 unit of time, half to roll and half to move, and the
cockroach rolls `pace` times in that unit. Each action's time varies evenly by up to `JITTER` of
itself. At "Stop!" both sides drop what they were doing, and start afresh after the coin.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from numbers import Real
from random import Random

from kakerlaviz._core import players
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.protocol import Bot, Event, Move
from kakerlaviz._core.runners import choose
from kakerlaviz.loop._bots import simple
from kakerlaviz.loop._rules import dice, engine
from kakerlaviz.loop._rules.model import Coin, Hunt, Intro, LoopMove, Roll, Rules, State

JITTER = 0.2
SLOWEST, FASTEST = 0.1, 10


def play_out(
    rules: Rules, bots: Sequence[Bot], rng: Random, pace: float = 1
) -> Iterator[tuple[LoopMove, State]]:
    """Each move, and the state after it. Some games never end, so take only so many."""
    state, past = engine.start(rules), list[Event]()
    in_turns = isinstance(rules, Intro)
    rolls = dice.both_dice(rules.board) if in_turns else dice.points_die(rules.board)
    hunts = dice.cockroach_die(rules.board)

    def wait(time: float) -> float:
        return time * rng.uniform(1 - JITTER, 1 + JITTER)

    def restart() -> tuple[float, float]:
        return wait(1 / 2), math.inf if in_turns else wait(1 / pace)

    beetle_due, cockroach_due = restart()
    while not state.winners:
        move: Move
        if state.stopped:
            move = _throw(dice.COIN, rng)
        elif cockroach_due < beetle_due:
            move, cockroach_due = _throw(hunts, rng), cockroach_due + wait(1 / pace)
        else:
            bot = bots[state.seat]
            move = choose(bot, state.seat, state, past, rng) if state.roll else _throw(rolls, rng)
            beetle_due += wait(1 / 2)
        assert isinstance(move, LoopMove)
        round_before = state.round
        state, events = engine.apply(state, move)
        past += events
        if isinstance(move, Coin) or state.round != round_before:
            beetle_due, cockroach_due = restart()
        yield move, state


AnyDie = dice.Die[Roll] | dice.Die[Hunt] | dice.Die[Coin]


@lru_cache(maxsize=64)
def _wheel(die: AnyDie) -> tuple[list[Move], list[float]]:
    return list(die.chance), [float(total) for total in accumulate(die.chance.values())]


def _throw(die: AnyDie, rng: Random) -> Move:
    moves, totals = _wheel(die)
    return rng.choices(moves, cum_weights=totals)[0]


def read_pace(pace: object) -> float:
    if isinstance(pace, Real) and not isinstance(pace, bool):
        with suppress(OverflowError):
            if SLOWEST <= float(pace) <= FASTEST:
                return float(pace)
    raise ValueError(
        f"pace is the cockroach's rolls for each beetle turn, from {SLOWEST} to {FASTEST}, "
        f"not {quoted(pace)}."
    )


def read_bot(bot: object) -> Bot:
    return players.read_bot(bot, [simple.Random()])
