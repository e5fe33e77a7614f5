"""Learn, play and explore Kakerlaken Duell and Kakerlaloop in Jupyter.

Names with a leading underscore are private, modules included. docs/api.md lists the rest.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from kakerlaviz._core.game import IllegalMove
from kakerlaviz._front import exercise, explore, learn, play
from kakerlaviz._match import Match

if TYPE_CHECKING:
    from kakerlaviz import duell, loop, theory

__all__ = [
    "IllegalMove",
    "Match",
    "duell",
    "exercise",
    "explore",
    "learn",
    "loop",
    "play",
    "theory",
]


def __getattr__(name: str) -> object:
    """The subpackages load on first use, so that the first board opens quickly."""
    if name in __all__:
        return _import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
