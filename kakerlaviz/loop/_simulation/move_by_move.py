"""Bots playing a game through the engine, on a simulated clock.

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
from kakerlaviz.loop._bots import Random as RandomBot
from kakerlaviz.loop._rules import dice, engine
from kakerlaviz.loop._rules.model import Coin, Intro, LoopMove, Rules, State

JITTER = 0.2
SLOWEST, FASTEST = 0.1, 10
_ROLL, _HUNT, _COIN = 0, 1, -1


def play_out(
    rules: Rules, bots: Sequence[Bot], rng: Random, pace: float = 1
) -> Iterator[tuple[LoopMove, State]]:
    """Each move, and the state after it. Some games never end, so take only so many."""
    state, past = engine.start(rules), list[Event]()
    in_turns, throws = isinstance(rules, Intro), _cumulative_dice(rules)

    def throw(die: int) -> Move:
        moves, totals = throws[die]
        return rng.choices(moves, cum_weights=totals)[0]

    def wait(time: float) -> float:
        return time * rng.uniform(1 - JITTER, 1 + JITTER)

    def restart() -> tuple[float, float]:
        return wait(1 / 2), math.inf if in_turns else wait(1 / pace)

    beetle_due, cockroach_due = restart()
    while not state.winners:
        move: Move
        if state.stopped:
            move = throw(_COIN)
        elif cockroach_due < beetle_due:
            move, cockroach_due = throw(_HUNT), cockroach_due + wait(1 / pace)
        else:
            bot = bots[state.seat]
            move = choose(bot, state.seat, state, past, rng) if state.roll else throw(_ROLL)
            beetle_due += wait(1 / 2)
        assert isinstance(move, LoopMove)
        round_before = state.round
        state, events = engine.apply(state, move)
        past += events
        if isinstance(move, Coin) or state.round != round_before:
            beetle_due, cockroach_due = restart()
        yield move, state


@lru_cache(maxsize=64)
def _cumulative_dice(rules: Rules) -> list[tuple[list[Move], list[float]]]:
    chances = (*engine.opening_dice(rules), dice.COIN.chance)
    return [(list(die), list(map(float, accumulate(die.values())))) for die in chances]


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
    return players.read_bot(bot, [RandomBot()])
