"""What all of Duell's bots have in common."""

from __future__ import annotations

from functools import cache

from kakerlaviz._core.function_bots import GameBot
from kakerlaviz._core.game import Engine, Words


class DuellBot(GameBot):
    def _game(self) -> tuple[Engine, Words]:
        return _duell()


@cache
def _duell() -> tuple[Engine, Words]:
    from kakerlaviz.duell import _rules, _words

    return _rules, _words
