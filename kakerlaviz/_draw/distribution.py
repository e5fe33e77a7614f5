"""The chances of some whole numbers, as a dict that draws itself as bars."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from kakerlaviz._core.formatting import Chances, percent
from kakerlaviz._draw import art
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text, fitted
from kakerlaviz._draw.shapes import box, line
from kakerlaviz._draw.svg import Drawn

_WIDTH, _HEIGHT, _MARGIN, _BASE, _TALLEST = 640, 260, 24, 212, 140
_MOST_LABELLED = 20


class Distribution(Chances[int, Fraction], Drawn):
    def __init__(self, chances: Mapping[int, Fraction], title: str = "", unit: str = "") -> None:
        super().__init__(chances)
        self._title, self._unit = title, unit

    def _scene(self) -> Scene | None:
        if not any(self.values()):
            return None
        numbers, peak = range(min(self), max(self) + 1), max(self.values())
        step, every = (_WIDTH - 2 * _MARGIN) / len(numbers), -(-len(numbers) // _MOST_LABELLED)
        highest = next(number for number in self if self[number] == peak)
        parts: list[Part] = [
            Shape(box(_WIDTH / 2, _HEIGHT / 2, _WIDTH, _HEIGHT, 10), art.PAPER),
            fitted(Text(self._title, _WIDTH / 2, 24, 17, art.INK, bold=True), _WIDTH - _MARGIN),
            Text(self._unit, _WIDTH / 2, _BASE + 33, 14, art.INK),
        ]
        for place, number in enumerate(numbers):
            chance, x = self.get(number, Fraction(0)), _MARGIN + step * (place + 0.5)
            height = _TALLEST * float(chance / peak)
            parts.append(Shape(box(x, _BASE - height / 2, 0.8 * step, height), art.SEATS[0]))
            if number % every == 0:
                parts.append(Text(str(number), x, _BASE + 13, 14, art.INK))
            if chance and (every == 1 or number == highest):
                roomy = len(numbers) <= 10
                label = str(chance) if roomy and chance.denominator < 1000 else percent(chance, 0)
                parts.append(Text(label, x, _BASE - height - 11, 15 if roomy else 12, art.INK))
        parts.append(Shape(line((_MARGIN, _BASE), (_WIDTH - _MARGIN, _BASE)), stroke=art.INK))
        return Scene(_WIDTH, _HEIGHT, Group(tuple(parts)))
