"""Where things stand on Duell's board, and the parts of it that never move.

Seat 0's end is on the left. The tiles lie in front of whoever is guessing.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from kakerlaviz._draw import art
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Target, Text, fitted
from kakerlaviz._draw.shapes import box, oval, path, star
from kakerlaviz.duell._rules.model import LETTERS, DuellRules

WIDTH, TILE, ROW_HEIGHT = art.WIDTH, art.TILE, 79
_TRACK, _FIRST_ROW = 570, 112
_GRAIN, _SLOT = "#e2c592", "#c9a76d"
_SHADES = (("#dcebfa", "#c8def5"), ("#fdebd0", "#fadcb0"))


def row_y(row: str) -> float:
    return _FIRST_ROW + ROW_HEIGHT * LETTERS.index(row)


def middle_y(rows: int) -> float:
    return _FIRST_ROW + ROW_HEIGHT * (rows - 1) / 2


def height(rows: int) -> int:
    return 84 + ROW_HEIGHT * rows


HEIGHT = height(DuellRules.rows)


def square_width(reach: int) -> float:
    return _TRACK / (2 * reach + 1)


def square_x(steps: float, reach: int) -> float:
    return WIDTH / 2 + steps * square_width(reach)


def tile_x(seat: int) -> float:
    return WIDTH - 47 if seat else 47


@lru_cache(maxsize=8)
def backdrop(reach: int, rows: int = DuellRules.rows) -> Group:
    high, middle, track = height(rows), middle_y(rows), rows * ROW_HEIGHT + 8
    grain = [
        path("M", 14, y, "C", 240, y - 9, 480, y + 11, 746, y - 2) for y in range(22, high - 4, 31)
    ]
    parts: list[Part] = [
        Shape(box(WIDTH / 2, high / 2, WIDTH, high, 18), art.WOOD),
        Shape(" ".join(grain), stroke=_GRAIN, width=2),
        Shape(box(WIDTH / 2 + 2, middle + 3, _TRACK + 12, track, 14), art.SHADOW),
        Shape(box(WIDTH / 2, middle, _TRACK + 12, track, 14), "#5b3d26"),
    ]
    for row in LETTERS[:rows]:
        parts += (_square(row, steps, reach) for steps in range(-reach, reach + 1))
        for seat in (0, 1):
            slot = Shape(box(0, 0, TILE - 6, TILE - 6, 11), stroke=_SLOT, width=2, dash=(5, 6))
            letter = Text(row, 0, 0, 26, "#97773f", bold=True)
            parts.append(Group((slot, letter), tile_x(seat), row_y(row)))
    return Group(tuple(parts))


def scene(rules: DuellRules, pieces: Iterable[Part], targets: Iterable[Target]) -> Scene:
    behind = backdrop(rules.reach, rules.rows)
    return Scene(WIDTH, height(rules.rows), behind, (*pieces,), (*targets,))


def _square(row: str, steps: int, reach: int) -> Group:
    seat, width = int(steps > 0), square_width(reach)
    outline = box(0, 0, width - 3, ROW_HEIGHT - 5, 8)
    parts: tuple[Part, ...]
    if abs(steps) == reach:
        parts = (Shape(outline, art.SEATS[seat]), Shape(star(0, 0, min(21, width * 0.4)), art.GOLD))
    elif steps:
        number = Text(str(abs(steps)), 0, 0, 19, "rgba(60,45,30,0.3)", bold=True)
        parts = (Shape(outline, _SHADES[seat][steps % 2]), number)
    else:
        parts = (Shape(outline, art.PAPER), Shape(oval(0, 0, 9), stroke=_SLOT, width=3))
    return Group(parts, square_x(steps, reach), row_y(row))


def name_plate(seat: int, name: str, role: str, active: bool) -> Group:
    """A player's name at their own end, filled in while it is their move."""
    side, colour = (1 if seat else -1), art.SEATS[seat]
    fill, ink = (colour, art.WHITE) if active else (art.PAPER, colour)
    parts = (
        Shape(box(0, 0, 290, 44, 22), fill, art.GOLD if active else colour, 4 if active else 2),
        fitted(Text(name, side * 127, 0, 23, ink, "right" if seat else "left", True), 168),
        Text(role, -side * 127, 0, 17, ink, "left" if seat else "right"),
    )
    return Group(parts, WIDTH / 2 + side * 222, 34)


GREEN_TILE, RED_TILE = art.GREEN_TILE, art.RED_TILE
GLOW = Shape(box(0, 0, TILE + 7, TILE + 7, 15), stroke=art.GOLD, width=5)
