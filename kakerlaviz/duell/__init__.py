"""Kakerlaken Duell, the bluffing game: its two rule sets, its odds, its solution and its bots."""

from typing import TYPE_CHECKING

from kakerlaviz._core import on_first_use as _on_first_use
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


if TYPE_CHECKING:
    from kakerlaviz.duell._analysis.best_reply import best_reply, exploitability
    from kakerlaviz.duell._analysis.matchup import matchup
    from kakerlaviz.duell._analysis.report_card import report_card
    from kakerlaviz.duell._solver.solution import solve
    from kakerlaviz.duell._solver.turn_game import solve_turn
else:
    # These need NumPy, which is slow to import, so they are loaded on first use.
    __getattr__ = _on_first_use(
        __name__,
        best_reply="_analysis.best_reply",
        exploitability="_analysis.best_reply",
        matchup="_analysis.matchup",
        report_card="_analysis.report_card",
        solve="_solver.solution",
        solve_turn="_solver.turn_game",
    )


def __dir__() -> list[str]:
    return __all__
