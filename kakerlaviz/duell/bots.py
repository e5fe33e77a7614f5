"""Computer players for Duell. Each one plays both roles, in both rule sets.

From easiest to hardest, the ladder is Random, Dizzy, Sleepy, Watchful and Perfect.
"""

from kakerlaviz.duell._habits import Greedy, Random, Stubborn
from kakerlaviz.duell._ladder import Dizzy, Perfect, Sleepy, Watchful
from kakerlaviz.duell._mind_reader import MindReader

__all__ = ["Dizzy", "Greedy", "MindReader", "Perfect", "Random", "Sleepy", "Stubborn", "Watchful"]
