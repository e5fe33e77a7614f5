"""Games of two players as tables, their equilibria, learning by play, and tests of randomness.

A cell holds both players' payoffs, or one number that the row player wins from the column player.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from kakerlaviz.theory._classics import classic
from kakerlaviz.theory._dominance import dominance
from kakerlaviz.theory._equilibria import equilibria
from kakerlaviz.theory._game import Game

if TYPE_CHECKING:
    from kakerlaviz.theory._learning import fictitious_play, regret_matching
    from kakerlaviz.theory._minimax import best_reply, exploitability, solve_matrix
    from kakerlaviz.theory._randomness import check_bias, check_pattern

__all__ = [
    "Game",
    "best_reply",
    "check_bias",
    "check_pattern",
    "classic",
    "dominance",
    "equilibria",
    "exploitability",
    "fictitious_play",
    "regret_matching",
    "solve_matrix",
]

_HOMES = {
    **dict.fromkeys(("check_bias", "check_pattern"), "_randomness"),
    **dict.fromkeys(("fictitious_play", "regret_matching"), "_learning"),
    **dict.fromkeys(("best_reply", "exploitability", "solve_matrix"), "_minimax"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        """What needs NumPy loads on first use, so that a game's explorer opens quickly."""
        if name in _HOMES:
            return getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
