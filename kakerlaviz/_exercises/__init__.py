"""The notebooks' exercises. Every answer is computed from the rules when it is checked."""

from __future__ import annotations

from kakerlaviz._core.checks import quoted
from kakerlaviz._exercises import duell_turns
from kakerlaviz._exercises.checking import Exercise

ALL: dict[str, Exercise] = {**duell_turns.EXERCISES}


def find(name: str) -> Exercise:
    if not isinstance(name, str) or name not in ALL:
        raise ValueError(f"There is no exercise {quoted(name)}. There are: {', '.join(ALL)}.")
    return ALL[name]
