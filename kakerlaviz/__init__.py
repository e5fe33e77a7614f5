"""Learn, play and explore Kakerlaken Duell and Kakerlaloop in Jupyter.

Names with a leading underscore are private, modules included. docs/api.md lists the rest.
"""

from kakerlaviz import duell
from kakerlaviz._core.game import IllegalMove
from kakerlaviz._front import exercise, explore, learn, play
from kakerlaviz._match import Match

__all__ = ["IllegalMove", "Match", "duell", "exercise", "explore", "learn", "play"]
