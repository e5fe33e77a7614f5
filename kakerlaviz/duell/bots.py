"""Computer players for Duell. Each one plays both roles, in both rule sets.

From easiest to hardest, the ladder is Random, Dizzy, Sleepy, Watchful and Perfect.
Perfect refuses a game past the solver's size, and the mind reader any but the standard tiles.
"""

from kakerlaviz.duell._bots.base import Greedy, Random, Stubborn
from kakerlaviz.duell._bots.levels import Dizzy, Perfect, Sleepy, Watchful
from kakerlaviz.duell._bots.mind_reader import MindReader

__all__ = ["Dizzy", "Greedy", "MindReader", "Perfect", "Random", "Sleepy", "Stubborn", "Watchful"]
