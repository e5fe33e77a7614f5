"""`kv.simulate` and `kv.tournament`. docs/bots.md describes them."""

from kakerlaviz._simulation.simulate import simulate
from kakerlaviz._simulation.tournament import tournament

__all__ = ["simulate", "tournament"]
