"""`kv.bars`: chances drawn as bars, with no need of Matplotlib."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from numbers import Real
from typing import Any

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import Chances, percent
from kakerlaviz._draw import art
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text, fitted
from kakerlaviz._draw.shapes import box, line
from kakerlaviz._draw.svg import Drawn

_WIDTH, _HEIGHT, _MARGIN, _BASE, _TALLEST = 640, 260, 24, 212, 140
_MOST_LABELLED, _MOST_BARS = 20, 1000


class Bars(Chances[Any, Any], Drawn):
    title = unit = ""

    def _scene(self) -> Scene | None:
        if not any(self.values()):
            return None
        values, highest = list(self), max(self, key=self.__getitem__)
        if all(type(value) is int for value in self) and max(self) - min(self) <= _MOST_BARS:
            values = list(range(min(self), max(self) + 1))  # a number left out keeps its place
        step, every = (_WIDTH - 2 * _MARGIN) / len(values), -(-len(values) // _MOST_LABELLED)
        parts: list[Part] = [
            Shape(box(_WIDTH / 2, _HEIGHT / 2, _WIDTH, _HEIGHT, 10), art.PAPER),
            fitted(Text(self.title, _WIDTH / 2, 24, 17, art.INK, bold=True), _WIDTH - _MARGIN),
            Text(self.unit, _WIDTH / 2, _BASE + 33, 14, art.INK),
        ]
        for place, value in enumerate(values):
            chance, x = self.get(value, 0), _MARGIN + step * (place + 0.5)
            height = _TALLEST * float(chance / self[highest])
            parts.append(Shape(box(x, _BASE - height / 2, 0.8 * step, height), art.SEATS[0]))
            if place % every == 0:
                name = str(value).replace("-", "−") if isinstance(value, Real) else str(value)
                parts.append(fitted(Text(name, x, _BASE + 13, 14, art.INK), step * every))
            if value in self and (every == 1 or value == highest):
                roomy = len(values) <= 13
                simple = roomy and isinstance(chance, Fraction) and chance.denominator < 1000
                label = str(chance) if simple else percent(chance, 0)
                parts.append(Text(label, x, _BASE - height - 11, 15 if roomy else 12, art.INK))
        parts.append(Shape(line((_MARGIN, _BASE), (_WIDTH - _MARGIN, _BASE)), stroke=art.INK))
        return Scene(_WIDTH, _HEIGHT, Group(tuple(parts)))


def bars(chances: Mapping[Any, Any], title: str = "", unit: str = "") -> Bars:
    """Draw `chances`, a dict, as bars. `title` stands above them, and `unit` below.

    >>> kv.bars({0: 0.25, 1: 0.5, 2: 0.25}, "Two coins", "heads")
    {0: 0.25, 1: 0.5, 2: 0.25}
    """
    if not isinstance(chances, Mapping) or len(chances) > _MOST_BARS:
        raise ValueError(f"chances must be a dict of at most 1,000, not {quoted(chances)}.")
    for value, chance in chances.items():
        if not isinstance(chance, Real) or not 0 <= round(float(chance), 9) <= 1:
            raise ValueError(f"The chance of {quoted(value)} must be from 0 to 1, not {chance}.")
    picture = Bars(chances)
    picture.title, picture.unit = str(title), str(unit)
    return picture
