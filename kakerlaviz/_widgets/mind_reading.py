"""What the mind reader has made of the person who plays it."""

from __future__ import annotations

from kakerlaviz._table import Table
from kakerlaviz._widgets.parts import note
from kakerlaviz.duell.bots import MindReader


def mind_reading(table: Table) -> str:
    """Its hit rate throughout, and its reasons only when the game is over."""
    match = table.match
    reader = next((each for each in match._players if isinstance(each, MindReader)), None)
    if reader is None or table.viewer is None:
        return ""
    reading = reader.reading(table.past, table.viewer, match._credited[table.viewer])
    hit_rate, *noticed = repr(reading).splitlines()
    return "".join(map(note, [hit_rate, *(noticed if match.winners else ())]))
