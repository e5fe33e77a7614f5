"""The games in other tools: Nashpy, Gambit, OpenSpiel and PettingZoo. See docs/bots.md."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import Any

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.protocol import Rules
from kakerlaviz._play import catalog
from kakerlaviz.interop._gambit import efg, nfg, turn_matrix
from kakerlaviz.interop._numbering import MAX_MOVES

__all__ = ["efg", "nfg", "openspiel_game", "pettingzoo_env", "turn_matrix"]


def openspiel_game(rules: Rules, max_moves: int = MAX_MOVES) -> Any:
    """Make a `pyspiel.Game` of `rules`, which must be Duell or Intro.

    A game still going after `max_moves` is a draw. The first call registers `kakerlaviz_duell`
    and `kakerlaviz_loop_intro` with `pyspiel`.

    >>> interop.openspiel_game(duell.Basic()).new_initial_state().legal_actions()
    [0, 1, 2, 3]
    """
    max_moves = _check(rules, max_moves)
    return _adapter("openspiel", "pyspiel").load(rules, max_moves)


def pettingzoo_env(rules: Rules, max_moves: int = MAX_MOVES, render_mode: str | None = None) -> Any:
    """Make a PettingZoo `AECEnv` of `rules`, which must be Duell or Intro. It rolls the dice.

    A game is truncated after `max_moves`. With "ansi" as `render_mode`, it describes itself.

    >>> interop.pettingzoo_env(duell.Basic()).possible_agents
    ['player_0', 'player_1']
    """
    max_moves = _check(rules, max_moves)
    return _adapter("pettingzoo", "pettingzoo").make(rules, max_moves, render_mode)


def _check(rules: Rules, max_moves: int) -> int:
    if catalog.in_real_time(rules):
        raise ValueError(
            "Only games played in turns can be exported: duell.Basic(), duell.Queen() and "
            f"loop.Intro(), not {quoted(rules)}."
        )
    return whole_number("max_moves", max_moves, 1, 10**6)


def _adapter(extra: str, package: str) -> ModuleType:
    try:
        import_module(package)
    except ImportError as error:
        raise ImportError(
            f"This needs kakerlaviz's optional extra '{extra}'. In the kakerlaviz folder, "
            f'run: python -m pip install ".[{extra}]"'
        ) from error
    return import_module(f"{__name__}._{extra}")
