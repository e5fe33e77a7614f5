"""The rules of Kakerlaloop as pure functions. Everything else is derived from these."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from typing import Any

from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import IllegalMove, Turn
from kakerlaviz.loop._rules import action_and_duel, intro
from kakerlaviz.loop._rules.model import Intro, LoopMove, Outcome, Rules, State
from kakerlaviz.loop._rules.notation import parse
from kakerlaviz.loop._rules.rulebook import rulebook

__all__ = ["apply", "parse", "rulebook", "start", "turns", "view"]


def start(rules: Rules) -> State:
    return intro.start(rules) if isinstance(rules, Intro) else action_and_duel.start(rules)


def turns(state: State) -> tuple[Turn, ...]:
    """In real time the beetle player's turn comes first and the cockroach's second."""
    if state.winners:
        return ()
    return intro.turns(state) if state.cockroach is None else action_and_duel.turns(state)


@lru_cache(maxsize=64)
def opening_dice(rules: Rules) -> tuple[dict[Any, Fraction], ...]:
    """The chances of the beetle player's `Roll`s and then, in real time, of the `Hunt`s."""
    return tuple(dict(zip(turn.moves, turn.chances, strict=True)) for turn in turns(start(rules)))


def apply(state: State, move: LoopMove) -> Outcome:
    if state.winners:
        raise IllegalMove(_("The game is over."), rulebook(state.rules)[0])
    return (
        intro.apply(state, move) if state.cockroach is None else action_and_duel.apply(state, move)
    )


def view(state: State, seat: int | None) -> State:
    """Kakerlaloop has no secrets."""
    return state
