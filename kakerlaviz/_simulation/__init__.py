"""`kv.simulate` and `kv.tournament`. docs/bots.md describes them."""

from kakerlaviz._simulation.round_robin import tournament
from kakerlaviz._simulation.series import simulate

__all__ = ["simulate", "tournament"]
