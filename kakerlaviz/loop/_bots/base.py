"""What all of Kakerlaloop's bots have in common."""

from __future__ import annotations

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.function_bots import GameBot
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._rules.model import State
from kakerlaviz.loop._view import text


class LoopBot(GameBot):
    _game = engine, text


def check_choice(view: object) -> None:
    if not isinstance(view, State):
        raise ValueError(f"view must be a Kakerlaloop match's view, not {quoted(view)}.")
    if view.roll is None:
        raise ValueError("There is no roll to move, so a bot has nothing to choose.")
