"""Learn, play and explore Kakerlaken Duell and Kakerlaloop in Jupyter.

Names with a leading underscore are private, modules included. docs/api.md lists the rest.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from kakerlaviz._api import edit_board, exercise, explore, learn, play, review, save_picture
from kakerlaviz._core.protocol import IllegalMove
from kakerlaviz._play.match import Match

if TYPE_CHECKING:
    from kakerlaviz import classroom, duell, interop, loop, theory
    from kakerlaviz._core.results_table import table
    from kakerlaviz._draw.bars import bars
    from kakerlaviz._exercises import Question, check
    from kakerlaviz._simulation import simulate, tournament
    from kakerlaviz.classroom._screen import host

__all__ = [
    "IllegalMove",
    "Match",
    "Question",
    "bars",
    "check",
    "classroom",
    "duell",
    "edit_board",
    "exercise",
    "explore",
    "host",
    "interop",
    "learn",
    "loop",
    "play",
    "review",
    "save_picture",
    "simulate",
    "table",
    "theory",
    "tournament",
]

_HOMES = {
    "Question": "_exercises",
    "bars": "_draw.bars",
    "check": "_exercises",
    "host": "classroom._screen",
    "simulate": "_simulation",
    "table": "_core.results_table",
    "tournament": "_simulation",
}


def __getattr__(name: str) -> object:
    """The larger parts load on first use, so that the first board opens quickly."""
    if name in _HOMES:
        return getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)
    if name in __all__:
        return _import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
