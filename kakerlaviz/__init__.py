"""Learn, play and explore Kakerlaken Duell and Kakerlaloop in Jupyter."""

from kakerlaviz import duell
from kakerlaviz._core.game import IllegalMove
from kakerlaviz._match import Match

__all__ = ["IllegalMove", "Match", "duell"]
