"""The games that the package knows, and what their records say about a rule set."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _
from kakerlaviz._game import Card, Game, load

# Each is imported on first use, which keeps the first board quick to open.
_GAMES: list[Game | str] = ["kakerlaviz.duell._game:GAME", "kakerlaviz.loop._game:GAME"]


def games() -> Iterator[Game]:
    return (load(game) if isinstance(game, str) else game for game in _GAMES)


@contextmanager
def registered(game: Game) -> Iterator[None]:
    """Add `game` to the catalog for the length of a `with` block."""
    if taken := game.rule_sets.keys() & rule_sets().keys():
        raise ValueError(f"There is a rule set called {min(taken)} already.")
    _GAMES.append(game)
    try:
        yield
    finally:
        _GAMES.remove(game)


def rule_sets() -> dict[str, type[Any]]:
    return {name: kind for game in games() for name, kind in game.rule_sets.items()}


def rules_named(name: str, board: object) -> Any:
    """On `board`, if the rule set has a board of that kind."""
    kind = rule_sets()[name]
    fits = isinstance(getattr(kind, "board", None), type(board))
    return kind(board=board) if fits else kind()


def game_of(rules: object) -> Game:
    for game in games():
        for name, kind in game.rule_sets.items():
            if type(rules) is kind:
                return game
            if rules is kind:
                raise ValueError(f"rules needs its brackets: write {name}().")
    raise ValueError(f"rules must be a rule set such as duell.Basic(), not {quoted(rules)}.")


def name_of(rules: object) -> str:
    return next(name for name, kind in game_of(rules).rule_sets.items() if type(rules) is kind)


def title_of(rules: object) -> str:
    return _(game_of(rules).titles[type(rules)])


def card_of(rules: object) -> Card:
    return game_of(rules).cards.get(type(rules), Card())


def player_counts(rules: object) -> range:
    """Empty unless there is a choice."""
    menu = card_of(rules).menu
    return menu.values if menu and menu.parameter == "players" else range(0)


def in_real_time(rules: object) -> bool:
    """Whether two seats play at once."""
    engine = game_of(rules).engine
    return len(engine.turns(engine.start(rules))) > 1
