"""Kakerlaloop's pieces, each drawn round (0, 0)."""

from __future__ import annotations

import math
from functools import lru_cache

from kakerlaviz._draw import art
from kakerlaviz._draw.scene import Group, Part, Shape, Text, fitted
from kakerlaviz._draw.shapes import box, line, oval, path, polygon, star
from kakerlaviz.loop._rules.board import ROACH
from kakerlaviz.loop._rules.track import PINK, YELLOW

# For each colour: a space, the ribbon that joins the spaces, and a dark edge.
PAINT = {PINK: ("#ffb3d4", "#ee6aa7", "#8f1f55"), YELLOW: ("#ffe98a", "#f2c230", "#7d5c00")}
DIE, TILE = 44, 42

_MARKINGS = (
    Shape(
        " ".join(oval(s * x, y, 2.6) for s in (-1, 1) for x, y in ((6, -1), (5.5, 8))), art.WHITE
    ),
    Shape(f"{line((-9, 0), (9, 0))} {line((-8, 8), (8, 8))}", stroke=art.WHITE, width=3.2),
    Shape(star(0, 4, 9.5), art.WHITE),
    Shape(polygon((0, -5), (7, 4), (0, 13), (-7, 4)), stroke=art.WHITE, width=2.8),
)
# By face, the cells of a 3 by 3 grid that have a pip.
_PIPS = {1: "5", 2: "37", 3: "357", 4: "1379", 5: "13579", 6: "134679"}


@lru_cache(maxsize=32)
def beetle(seat: int, stride: int = 0) -> Group:
    """Facing up, 36 wide and 42 high. Seats differ in marking as well as in colour."""
    limbs = [path("M", s * 3, -15, "Q", s * 4, -21, s * 9, -21) for s in (-1, 1)]
    for side in (-1, 1):
        for pair, (hip, foot) in enumerate(((-4, -9), (3, 3), (9, 15))):
            swing = 2 * stride * side * (-1) ** pair
            limbs.append(line((side * 9, hip), (side * 16.5, foot + swing)))
    body = f"{oval(0, 3, 12.5, 14)} {oval(0, -11, 8, 6.5)}"
    return Group(
        (
            # A pale rim keeps it clear on dark ground and on blue.
            Shape(" ".join([*limbs, body]), stroke="rgba(255,255,255,0.85)", width=4.6),
            Shape(" ".join(limbs), stroke=art.INK, width=2.1),
            Shape(oval(0, -11, 8, 6.5), art.INK),
            Shape(oval(0, 3, 12.5, 14), art.SEATS[seat], art.INK, 1.6),
            Shape(line((0, -10), (0, 17)), stroke="rgba(0,0,0,0.4)", width=1.2),
            _MARKINGS[seat],
            Shape(f"{oval(-3.8, -13, 3.4)} {oval(3.8, -13, 3.4)}", art.WHITE),
            Shape(f"{oval(-3.4, -13.8, 1.7)} {oval(3.4, -13.8, 1.7)}", art.INK),
        )
    )


def symbol(scale: float) -> Group:
    return Group((art.cockroach(),), 0, 2 * scale, scale)


@lru_cache(maxsize=64)
def die(face: int | str | None, hunts: bool) -> Group:
    """The points die has pips where it can. The cockroach die is green, with numerals."""
    fill, edge = ("#cdeaa8", "#4c7a25") if hunts else (art.WHITE, "#6f6a63")
    parts: list[Part] = [
        Shape(box(2, 3, DIE, DIE, 10), art.SHADOW),
        Shape(box(0, 0, DIE, DIE, 10), fill, edge, 2),
    ]
    if face == ROACH:
        parts.append(symbol(0.54))
    elif isinstance(face, int) and face in _PIPS and not hunts:
        cells = (divmod(int(cell) - 1, 3) for cell in _PIPS[face])
        parts.append(
            Shape(" ".join(oval(11 * x - 11, 11 * y - 11, 4.2) for y, x in cells), art.INK)
        )
    elif isinstance(face, str):
        parts.append(Text(face, 0, 0, 15, edge, bold=True))
    else:
        ink = edge if face is None else art.INK
        parts.append(Text("?" if face is None else str(face), 0, 0, 27, ink, bold=True))
    return Group(tuple(parts))


@lru_cache(maxsize=4)
def tile(face_up: bool, chip: bool) -> Group:
    def outline(size: float, x: float = 0, y: float = 0) -> str:
        return box(x, y, size, size, size if chip else 7)

    parts: list[Part] = [Shape(outline(TILE, 1, 3), art.SHADOW)]
    if face_up:
        parts += Shape(outline(TILE), "#ffdfc2", art.RED, 3.5), symbol(0.48)
    else:
        parts.append(Shape(outline(TILE), "#3d3a5c", "#23213a", 2))
        parts.append(Shape(outline(TILE - 13), stroke="#7772a8", width=1.5, dash=(3, 4)))
    return Group(tuple(parts))


@lru_cache(maxsize=4)
def coin(colour: str | None) -> Group:
    """Dots for pink and stripes for yellow, as on the paths. Half and half until it is tossed."""
    parts: list[Part] = [
        Shape(oval(1, 3, 24), art.SHADOW),
        Shape(oval(0, 0, 24), "#e9e4da", "#6f6a63", 2),
    ]
    for side in (-1, 1):
        shown = colour or (PINK if side < 0 else YELLOW)
        _, fill, dark = PAINT[shown]
        parts.append(Shape(half_disc(19, side), fill, fill, 0.6))
        if shown == PINK:
            dots = ((5, -9), (12, 0), (5, 9))
            parts.append(Shape(" ".join(oval(side * x, y, 2.7) for x, y in dots), art.WHITE))
        else:
            bars = (line((side * x, -y), (side * x, y)) for x, y in ((4, 13), (12, 8)))
            parts.append(Shape(" ".join(bars), stroke=dark, width=2.5))
    return Group(tuple(parts))


def half_disc(radius: float, side: int) -> str:
    r, h = radius, radius * 0.5523
    return path(
        *("M", 0, -r, "C", side * h, -r, side * r, -h, side * r, 0),
        *("C", side * r, h, side * h, r, 0, r, "Z"),
    )


def space_outline(colour: str | None, radius: float, x: float = 0, y: float = 0) -> str:
    """Yellow spaces are square and pink ones round, so that colour is never the only sign."""
    return box(x, y, 1.8 * radius, 1.8 * radius, 8) if colour == YELLOW else oval(x, y, radius)


def badge(number: int, colour: str) -> Group:
    disc = Shape(oval(0, 0, 13), colour, art.WHITE, 2.5)
    return Group((disc, Text(str(number), 0, 0, 17 if number < 10 else 15, art.WHITE, bold=True)))


def stop_sign(cry: str) -> Group:
    def octagon(radius: float) -> str:
        angles = (math.pi * (corner + 0.5) / 4 for corner in range(8))
        return polygon(*((radius * math.cos(a), radius * math.sin(a)) for a in angles))

    lines = cry.splitlines()
    size = 30 if len(lines) == 1 else 25
    words = (
        fitted(Text(text, 0, 27 * (index - (len(lines) - 1) / 2), size, art.WHITE, bold=True), 84)
        for index, text in enumerate(lines)
    )
    shadow = Shape(octagon(56), art.SHADOW, art.SHADOW, 10)
    return Group((shadow, Shape(octagon(54), art.RED, art.WHITE, 5), *words))
