"""Two lessons on what the game can teach: `odds` on probability, and `bluffing` on game theory."""

from __future__ import annotations

from importlib import import_module

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import N_
from kakerlaviz._core.lesson import Lesson

TITLES = {"odds": N_("Is it luck?"), "bluffing": N_("Can you be read?")}


def tour(name: str) -> Lesson:
    """Write the tour of this name, in the language in use."""
    if name not in TITLES:
        names = " and ".join(map(repr, TITLES))
        raise ValueError(f"There is no tour called {quoted(name)}. The tours are {names}.")
    lesson: Lesson = import_module(f"{__name__}.{name}").tour()
    return lesson
