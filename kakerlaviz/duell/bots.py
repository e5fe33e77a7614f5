"""Computer players for Duell. Each one plays both roles, in both rule sets."""

from kakerlaviz.duell._habits import Greedy, Random, Stubborn

__all__ = ["Greedy", "Random", "Stubborn"]
