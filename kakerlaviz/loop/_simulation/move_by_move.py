"""Bots playing a game through the engine, on a simulated clock.

The pace model: a beetle turn takes 1 unit of time, half to roll and half to move, and the
cockroach rolls `pace` times in that unit. Each action's time varies evenly by up to `JITTER` of
itself. At "Stop!" both sides drop what they were doing, and start afresh after the coin.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from numbers import Real
from random import Random
from typing import Any

from kakerlaviz._core import players
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.protocol import Bot, Event, Move
from kakerlaviz._core.runners import play_bot
from kakerlaviz.loop._bots import Random as RandomBot
from kakerlaviz.loop._rules import dice, engine
from kakerlaviz.loop._rules.model import Coin, Intro, Rules, State

JITTER = 0.2
SLOWEST, FASTEST = 0.1, 10
_ROLL, _HUNT, _COIN = 0, 1, -1


def play_out(
    rules: Rules, bots: Sequence[Bot], rng: Random, pace: float = 1
) -> Iterator[tuple[Any, State]]:
    """Yield each move, and the state after it. Some games never end, so take only so many."""
    state, past = engine.start(rules), list[Event]()
    in_turns, throws = isinstance(rules, Intro), _cumulative_dice(rules)

    def throw(die: int) -> Any:
        moves, totals = throws[die]
        return rng.choices(moves, cum_weights=totals)[0]

    def wait(time: float) -> float:
        return time * rng.uniform(1 - JITTER, 1 + JITTER)

    def restart() -> tuple[float, float]:
        return wait(1 / 2), math.inf if in_turns else wait(1 / pace)

    beetle_due, cockroach_due = restart()
    while not state.winners:
        round_before = state.round
        if state.stopped:
            state, events = engine.apply(state, move := throw(_COIN))
        elif cockroach_due < beetle_due:
            state, events = engine.apply(state, move := throw(_HUNT))
            cockroach_due += wait(1 / pace)
        elif state.roll:
            move, state, events = play_bot(engine, bots[state.seat], state.seat, state, past, rng)
            beetle_due += wait(1 / 2)
        else:
            state, events = engine.apply(state, move := throw(_ROLL))
            beetle_due += wait(1 / 2)
        past += events
        if isinstance(move, Coin) or state.round != round_before:
            beetle_due, cockroach_due = restart()
        yield move, state


@lru_cache(maxsize=64)
def _cumulative_dice(rules: Rules) -> list[tuple[list[Move], list[float]]]:
    chances = (*engine.opening_dice(rules), dice.COIN.chance)
    return [(list(die), list(map(float, accumulate(die.values())))) for die in chances]


def read_pace(pace: object) -> float:
    if isinstance(pace, Real) and SLOWEST <= pace <= FASTEST:  # type: ignore[operator]
        return float(pace)
    raise ValueError(
        f"pace is the cockroach's rolls for each beetle turn, from {SLOWEST} to {FASTEST}, "
        f"not {quoted(pace)}."
    )


def read_bot(bot: object) -> Bot:
    return players.read_bot(bot, [RandomBot()])
