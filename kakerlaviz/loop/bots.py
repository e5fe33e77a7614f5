"""Computer players for Kakerlaloop. All but Perfect play every role, in all three rule sets."""

from kakerlaviz.loop._bots import Cautious, Hasty, Perfect, Planner, Random

__all__ = ["Cautious", "Hasty", "Perfect", "Planner", "Random"]
