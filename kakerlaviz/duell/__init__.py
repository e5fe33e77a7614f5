"""Kakerlaken Duell, the bluffing game: its two rule sets, its odds, its solution and its bots."""

from importlib import import_module
from typing import TYPE_CHECKING

from kakerlaviz.duell import bots
from kakerlaviz.duell._odds import best_orders, turn_odds
from kakerlaviz.duell._rules.model import Basic, Queen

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
    "best_reply": "_analysis.best_reply",
    "exploitability": "_analysis.best_reply",
    "matchup": "_analysis.matchup",
    "report_card": "_analysis.report_card",
    "solve": "_solver.solution",
    "solve_turn": "_solver.turn_game",
}

if TYPE_CHECKING:
    from kakerlaviz.duell._analysis.best_reply import best_reply, exploitability
    from kakerlaviz.duell._analysis.matchup import matchup
    from kakerlaviz.duell._analysis.report_card import report_card
    from kakerlaviz.duell._solver.solution import solve
    from kakerlaviz.duell._solver.turn_game import solve_turn
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
