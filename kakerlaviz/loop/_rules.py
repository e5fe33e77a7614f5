"""The rules of Kakerlaloop as pure functions. Everything else is derived from these."""

from __future__ import annotations

from kakerlaviz._core.game import IllegalMove, Turn
from kakerlaviz._core.language import _
from kakerlaviz.loop import _intro, _real_time
from kakerlaviz.loop._model import Intro, LoopMove, Outcome, Rules, State
from kakerlaviz.loop._notation import parse
from kakerlaviz.loop._rulebook import rulebook

__all__ = ["apply", "parse", "rulebook", "start", "turns", "view"]


def start(rules: Rules) -> State:
    return _intro.start(rules) if isinstance(rules, Intro) else _real_time.start(rules)


def turns(state: State) -> tuple[Turn, ...]:
    """In real time the beetle player's turn comes first and the cockroach's second."""
    if state.winners:
        return ()
    return _intro.turns(state) if state.cockroach is None else _real_time.turns(state)


def apply(state: State, move: LoopMove) -> Outcome:
    if state.winners:
        raise IllegalMove(_("The game is over."), rulebook(state.rules)[0])
    return _intro.apply(state, move) if state.cockroach is None else _real_time.apply(state, move)


def view(state: State, seat: int | None) -> State:
    """Kakerlaloop has no secrets."""
    return state
