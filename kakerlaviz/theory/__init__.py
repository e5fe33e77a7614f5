"""Games of two players as tables, their equilibria, learning by play, and tests of randomness.

A cell holds both players' payoffs, or one number that the row player wins from the column player.
"""

from typing import TYPE_CHECKING

from kakerlaviz._core import on_first_use as _on_first_use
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

if not TYPE_CHECKING:
    # What needs NumPy loads on first use, so that a game's explorer opens quickly.
    __getattr__ = _on_first_use(
        __name__,
        **dict.fromkeys(("check_bias", "check_pattern"), "_randomness"),
        **dict.fromkeys(("fictitious_play", "regret_matching"), "_learning"),
        **dict.fromkeys(("best_reply", "exploitability", "solve_matrix"), "_minimax"),
    )


def __dir__() -> list[str]:
    return __all__
