"""What all of Duell's bots have in common."""

from __future__ import annotations

from functools import cache

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.function_bots import GameBot
from kakerlaviz._core.game import Engine, Words
from kakerlaviz.duell._model import State


class DuellBot(GameBot):
    def _game(self) -> tuple[Engine, Words]:
        return _duell()


@cache
def _duell() -> tuple[Engine, Words]:
    from kakerlaviz.duell import _rules, _words

    return _rules, _words


def check_choice(view: object) -> None:
    if not isinstance(view, State):
        raise ValueError(f"view must be a Duell match's view, not {quoted(view)}.")
    if view.winners:
        raise ValueError("The game is over, so a bot has nothing to choose.")
