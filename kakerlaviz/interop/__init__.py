"""The games in other tools: Nashpy, Gambit, OpenSpiel and PettingZoo. See docs/bots.md."""

from __future__ import annotations

from importlib import import_module as _import_module
from types import ModuleType as _ModuleType
from typing import Any as _Any

from kakerlaviz._core.protocol import Rules as _Rules
from kakerlaviz.interop._gambit import efg, nfg
from kakerlaviz.interop._matrix import turn_matrix
from kakerlaviz.interop._numbering import MAX_MOVES as _MAX_MOVES

__all__ = ["efg", "nfg", "openspiel_game", "pettingzoo_env", "turn_matrix"]


def openspiel_game(rules: _Rules, max_moves: int = _MAX_MOVES) -> _Any:
    """A `pyspiel.Game` of Duell or Intro. A game still going after `max_moves` is a draw.

    The first call registers `kakerlaviz_duell` and `kakerlaviz_loop_intro` with `pyspiel`.
    """
    return _adapter("openspiel", "pyspiel").load(rules, max_moves)


def pettingzoo_env(
    rules: _Rules, max_moves: int = _MAX_MOVES, render_mode: str | None = None
) -> _Any:
    """A PettingZoo `AECEnv` of Duell or Intro, truncated after `max_moves`. It rolls the dice."""
    return _adapter("pettingzoo", "pettingzoo").make(rules, max_moves, render_mode)


def _adapter(extra: str, package: str) -> _ModuleType:
    try:
        _import_module(package)
    except ImportError as error:
        raise ImportError(
            f"This needs kakerlaviz's optional extra '{extra}'. In the kakerlaviz folder, "
            f'run: python -m pip install ".[{extra}]"'
        ) from error
    return _import_module(f"{__name__}._{extra}")
