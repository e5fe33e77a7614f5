"""Learn, play and explore Kakerlaken Duell and Kakerlaloop in Jupyter.

Names with a leading underscore are private, modules included. docs/api.md lists the rest.
"""

from typing import TYPE_CHECKING

from kakerlaviz._api import (
    edit_board,
    exercise,
    explore,
    learn,
    play,
    review,
    save_picture,
    save_rules,
)
from kakerlaviz._core import on_first_use as _on_first_use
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
    "save_rules",
    "simulate",
    "table",
    "theory",
    "tournament",
]


# The larger parts load on first use, so that the first board opens quickly.
__getattr__ = _on_first_use(
    __name__,
    **{part: part for part in ("classroom", "duell", "interop", "loop", "theory")},
    Question="_exercises",
    bars="_draw.bars",
    check="_exercises",
    table="_core.results_table",
    host="classroom._screen",
    simulate="_simulation",
    tournament="_simulation",
)


def __dir__() -> list[str]:
    return __all__
