"""The notebooks' exercises. Every answer is computed from the rules when it is checked."""

from __future__ import annotations

from kakerlaviz._core.checks import quoted
from kakerlaviz._exercises import bots, duell_turns, game_theory, live_class, loop_odds
from kakerlaviz._exercises.checking import Exercise

_TOPICS = (duell_turns, loop_odds, game_theory, live_class, bots)
ALL: dict[str, Exercise] = {name: each for t in _TOPICS for name, each in t.EXERCISES.items()}


def find(name: str) -> Exercise:
    if not isinstance(name, str) or name not in ALL:
        raise ValueError(f"There is no exercise {quoted(name)}. There are: {', '.join(ALL)}.")
    return ALL[name]
