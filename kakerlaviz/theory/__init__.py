"""Zero-sum matrix games, learning by repeated play, and tests of randomness.

In every matrix the payoffs go to the row player, who maximises.
"""

from kakerlaviz.theory._bias_test import check_bias
from kakerlaviz.theory._fictitious_play import fictitious_play
from kakerlaviz.theory._minimax import solve_matrix
from kakerlaviz.theory._pattern_test import check_pattern
from kakerlaviz.theory._regret_matching import regret_matching
from kakerlaviz.theory._replies import best_reply, exploitability

__all__ = [
    "best_reply",
    "check_bias",
    "check_pattern",
    "exploitability",
    "fictitious_play",
    "regret_matching",
    "solve_matrix",
]
