"""A picture as plain values. One scene is painted live on a canvas, or written as SVG.

Shapes are tuples, so they hash quickly and painters can cache what they make of them.
"""

from __future__ import annotations

import unicodedata
from typing import Literal, NamedTuple

FONT = "'Helvetica Neue', Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"


class Shape(NamedTuple):
    """An outline in SVG's path notation, with only M, L, Q, C and Z. Corners and ends are round."""

    path: str
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    dash: tuple[float, ...] = ()


class Text(NamedTuple):
    """One line, with its middle at height `y`."""

    text: str
    x: float
    y: float
    size: float
    fill: str
    align: Literal["left", "center", "right"] = "center"
    bold: bool = False

    @property
    def baseline(self) -> float:
        return self.y + 0.35 * self.size


class Group(NamedTuple):
    """Parts, scaled, then turned clockwise by `angle` degrees, then moved.

    `squeeze` scales the width alone. `opacity` fades each part by itself.
    """

    parts: tuple[Part, ...]
    x: float = 0
    y: float = 0
    scale: float = 1
    angle: float = 0
    squeeze: float = 1
    opacity: float = 1


Part = Shape | Text | Group


class Target(NamedTuple):
    """A rectangle round (x, y) that makes `pick` when clicked."""

    pick: str
    x: float
    y: float
    width: float
    height: float


class Scene(NamedTuple):
    """`backdrop` is painted only when it changes, so it may be as rich as it likes."""

    width: int
    height: int
    backdrop: Group
    pieces: tuple[Part, ...] = ()
    targets: tuple[Target, ...] = ()

    def pick_at(self, x: float, y: float) -> str | None:
        """Give the pick at this point. Where targets overlap, the nearest centre decides."""
        hits = [
            ((x - t.x) ** 2 + (y - t.y) ** 2, t.pick)
            for t in self.targets
            if abs(x - t.x) <= t.width / 2 and abs(y - t.y) <= t.height / 2
        ]
        return min(hits)[1] if hits else None


def text_width(text: str, size: float) -> float:
    """Guess the width generously, since the reader's font is not known here."""
    return size * sum(map(_ems, text))


def _ems(letter: str) -> float:
    if letter in "WMmw@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    if letter in " ijlIft.,:;'!()/":
        return 0.38
    return 0.76 if letter.isupper() else 0.63


def fitted(text: Text, room: float, keep: str = "") -> Text:
    """`text`, shrunk a little and then shortened until it fits. Its ending `keep` is spared."""
    size = max(0.75 * text.size, min(text.size, room / max(text_width(text.text, 1), 1)))
    words = text.text.removesuffix(keep)
    while len(words) > 2 and text_width(words + keep, size) > room + 0.01:
        words = words.removesuffix("…")[:-1] + "…"
    return text._replace(text=words + keep, size=round(size, 1))
