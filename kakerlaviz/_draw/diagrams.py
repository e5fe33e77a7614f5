"""The bar charts with which results draw themselves."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from kakerlaviz._core.formatting import percent
from kakerlaviz._draw import art
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text, fitted, text_width
from kakerlaviz._draw.shapes import box

Mix = Mapping[str, Fraction | float]
_HALF, _LINE, _MOST_BARS = 310, 28, 12


def mix_chart(headline: str, *players: tuple[str, Mix]) -> Scene | None:
    """Draw both players' mixes as bars, or give None if too many choices are in play."""
    mixes = [
        mix if len(mix) <= 6 else {k: p for k, p in mix.items() if p} for _name, mix in players
    ]
    if (lines := max(map(len, mixes))) > _MOST_BARS:
        return None
    width, height = 2 * _HALF, 84 + _LINE * lines
    parts: list[Part] = [
        Shape(box(width / 2, height / 2, width, height, 10), art.PAPER),
        fitted(Text(headline, width / 2, 24, 18, art.INK, bold=True), width - 24),
    ]
    for seat, ((name, _all), mix) in enumerate(zip(players, mixes, strict=True)):
        left, colour = _HALF * seat + 18, art.SEATS[seat]
        labels = min(110, max(text_width(choice, 16) for choice in mix) + 2)
        start, full = left + labels + 8, _HALF - labels - 110
        parts.append(fitted(Text(name, left, 58, 16, colour, "left", bold=True), _HALF - 30))
        for place, (choice, chance) in enumerate(mix.items()):
            y, length = 86 + _LINE * place, full * float(chance)
            exact = isinstance(chance, Fraction) and chance.denominator < 1000
            parts += (
                fitted(Text(choice, start - 8, y, 16, art.INK, "right"), labels),
                Shape(box(start + full / 2, y, full, 18), art.WHITE, art.SHADOW),
                Shape(box(start + length / 2, y, length, 18), colour),
                Text(
                    str(chance) if exact else percent(chance),
                    start + full + 8,
                    y,
                    16,
                    art.INK,
                    "left",
                ),
            )
    return Scene(width, height, Group(tuple(parts)))
