"""A class's choices, and what the solver makes of them. `kv.host()` runs the class live."""

from kakerlaviz.classroom._analysis.answers import count_hands
from kakerlaviz.classroom._analysis.flips import Flips
from kakerlaviz.classroom._analysis.poll import Poll
from kakerlaviz.classroom._analysis.printables import save_printables
from kakerlaviz.classroom._analysis.question import simulated_choices
from kakerlaviz.classroom._analysis.results import analyse
from kakerlaviz.classroom._server.data import read_class
from kakerlaviz.classroom._sheets.reader import read_choices

__all__ = [
    "Flips",
    "Poll",
    "analyse",
    "count_hands",
    "read_choices",
    "read_class",
    "save_printables",
    "simulated_choices",
]
