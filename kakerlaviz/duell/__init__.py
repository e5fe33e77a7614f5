"""Kakerlaken Duell, the bluffing game: its two rule sets, its odds, its solution and its bots."""

from importlib import import_module
from typing import TYPE_CHECKING

from kakerlaviz.duell import bots
from kakerlaviz.duell._model import Basic, Queen
from kakerlaviz.duell._odds import best_orders, turn_odds

__all__ = [
    "Basic",
    "Queen",
    "best_orders",
    "best_reply",
    "bots",
    "exploitability",
    "matchup",
    "report_card",
    "solve",
    "solve_turn",
    "turn_odds",
]

# These need NumPy, which is slow to import, so they are loaded on first use.
_HOMES = {
    "best_reply": "_best_reply",
    "exploitability": "_best_reply",
    "matchup": "_matchup",
    "report_card": "_report_card",
    "solve": "_solution",
    "solve_turn": "_one_turn",
}

if TYPE_CHECKING:
    from kakerlaviz.duell._best_reply import best_reply, exploitability
    from kakerlaviz.duell._matchup import matchup
    from kakerlaviz.duell._one_turn import solve_turn
    from kakerlaviz.duell._report_card import report_card
    from kakerlaviz.duell._solution import solve
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
