"""Computer players for Kakerlaloop. Each one plays every role, in all three rule sets."""

from kakerlaviz.loop._bots.simple import Cautious, Hasty, Planner, Random

__all__ = ["Cautious", "Hasty", "Planner", "Random"]
