"""The review's charts: two panels over one game. As scenes, they need no matplotlib."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

from kakerlaviz._core.formatting import clipped
from kakerlaviz._core.language import _
from kakerlaviz._core.you import about
from kakerlaviz._draw import art
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text, fitted
from kakerlaviz._draw.shapes import Point, box, line, polygon

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _PANEL = 420, 250, 50, 406, 74
_UPPER, _LOWER, _SIZE = 28, 136, 14
_DASHES = ((), (7, 5), (9, 4, 1, 4), (1, 4))
_GREY = "#b9b0a0"


def across(moment: float, length: int) -> float:
    """Where a moment lies, as a share of the picture's width, so that a cursor can mark it."""
    return (_LEFT + (_RIGHT - _LEFT) * moment / max(length, 1)) / _WIDTH


class _Panel(NamedTuple):
    top: float
    length: int
    low: float
    high: float

    def at(self, moment: float, value: float) -> Point:
        down = (self.high - value) / (self.high - self.low)
        return _WIDTH * across(moment, self.length), self.top + _PANEL * down

    def scale(self, values: Sequence[float], written: Callable[[float], str]) -> Iterator[Part]:
        for value in values:
            y = self.at(0, value)[1]
            yield Shape(line((_LEFT, y), (_RIGHT, y)), stroke=art.SHADOW)
            yield Text(written(value), _LEFT - 5, y, _SIZE - 1, art.INK, "right")


def winning_chances(
    name: str, chances: Sequence[float], causes: Mapping[str, Sequence[float]]
) -> Scene:
    """One player's winning chance by turn, and each turn's change split into its causes."""
    turns = len(chances) - 1
    upper = _Panel(_UPPER, turns, 0, 1)
    curve = [upper.at(turn, chance) for turn, chance in enumerate(chances)]
    parts: list[Part] = [
        Shape(polygon(upper.at(0, edge), *curve, upper.at(turns, edge)), fill)
        for edge, fill in ((0, "#a6c5e3"), (1, "#f8d0a1"))
    ]
    parts += [*upper.scale((0, 0.5, 1), _percent), Shape(line(*curve), None, art.INK, 2)]
    parts.append(_title(about(clipped(name, 20), _("{name}'s chance to win")), _UPPER))

    by_turn = list(zip(*causes.values(), strict=True))
    swings = (sum(max(0, side * part) for part in turn) for turn in by_turn for side in (-1, 1))
    most = _round_step(100 * max(swings, default=0)) / 100
    lower, colours = _Panel(_LOWER, turns, -most, most), (*art.SEATS[:2], _GREY)
    for turn, changes in enumerate(by_turn):
        ends = {True: 0.0, False: 0.0}  # gains stack upward, and losses downward
        for change, colour in zip(changes, colours, strict=True):
            start = ends[change > 0]
            ends[change > 0] = end = start + change
            corners = (0.15, start), (0.85, start), (0.85, end), (0.15, end)
            bar = polygon(*(lower.at(turn + along, value) for along, value in corners))
            if change:
                parts.append(Shape(bar, colour))
    parts += lower.scale((-most, 0, most), _percent)
    swatches = [Shape(box(8, 0, 16, 10), colour) for colour in colours]
    parts += _key(list(causes), swatches, _LOWER - 15)
    return _scene(parts, turns, _("turn"))


def steps(names: Sequence[str], won: Sequence[list[int]], lost: Sequence[list[int]]) -> Scene:
    """Running totals for each seat."""
    moves, parts = len(won[0]) - 1, list[Part]()
    pens = [Shape("", None, art.SEATS[seat], 2, _DASHES[seat]) for seat in range(len(names))]
    for top, totals, title in ((_UPPER, won, _("won by dice")), (_LOWER, lost, _("lost to coin"))):
        half = _round_step(max(map(max, totals)) / 2)
        panel = _Panel(top, moves, 0, 2 * half)
        parts += panel.scale((0, half, 2 * half), str)
        for pen, values in zip(pens, totals, strict=True):
            parts.append(pen._replace(path=line(*map(panel.at, count(), values))))
        parts.append(Text(title, _LEFT + 4, top + 10, _SIZE, art.INK, "left", bold=True))
    swatches = [pen._replace(path=line((0, 0), (16, 0))) for pen in pens]
    return _scene([*parts, *_key(names, swatches, _UPPER - 15)], moves, _("move"))


def _scene(parts: Sequence[Part], length: int, unit: str) -> Scene:
    y = _LOWER + _PANEL + 14
    numbers = (
        Text(str(moment), _WIDTH * across(moment, length), y, _SIZE - 1, art.INK)
        for moment in range(0, length + 1, _round_step(length / 6))
    )
    axis = (*numbers, Text(unit, (_LEFT + _RIGHT) / 2, y + 15, _SIZE, art.INK))
    paper = Shape(box(_WIDTH / 2, _HEIGHT / 2, _WIDTH, _HEIGHT, 8), art.PAPER)
    return Scene(_WIDTH, _HEIGHT, Group((paper, *axis)), tuple(parts))


def _title(words: str, top: float) -> Text:
    return fitted(Text(words, (_LEFT + _RIGHT) / 2, top - 14, _SIZE, art.INK, bold=True), 350)


def _key(labels: Sequence[str], swatches: Sequence[Shape], y: float) -> Iterator[Part]:
    sizes = [min(len(label), 20) + 5 for label in labels]
    x = 12.0
    for label, swatch, size in zip(labels, swatches, sizes, strict=True):
        room = (_WIDTH - 16) * size / sum(sizes)
        yield Group((swatch, fitted(Text(label, 21, 0, _SIZE, art.INK, "left"), room - 24)), x, y)
        x += room


def _percent(share: float) -> str:
    return f"{share:.0%}".replace("-", "−")


def _round_step(least: float) -> int:
    """A whole number that is at least `least`, and has at most one digit but 0 or a final 5."""
    unit = 1 if least <= 5 else 5 if least <= 30 else 10 ** (len(str(ceil(least))) - 1)
    return int(max(1, ceil(least / unit)) * unit)
