"""A class's choices, and what the solver makes of them. `kv.host()` runs the class live."""

from kakerlaviz.classroom._printables import save_printables
from kakerlaviz.classroom._results import analyse
from kakerlaviz.classroom._simulated import simulated_choices
from kakerlaviz.classroom._spreadsheet import read_choices
from kakerlaviz.classroom._tally import count_hands

__all__ = ["analyse", "count_hands", "read_choices", "save_printables", "simulated_choices"]
