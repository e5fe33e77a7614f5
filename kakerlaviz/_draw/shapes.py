"""Outlines for `Shape`. Join several with a space to paint them in one stroke."""

from __future__ import annotations

import math
from functools import lru_cache

Point = tuple[float, float]

_QUARTER = 0.5523  # how far a Bézier handle reaches to draw a quarter circle


def path(*words: str | float) -> str:
    return " ".join(word if isinstance(word, str) else f"{round(word, 2):g}" for word in words)


def line(*points: Point) -> str:
    return " ".join(path("L" if index else "M", *point) for index, point in enumerate(points))


def polygon(*points: Point) -> str:
    return line(*points) + " Z"


@lru_cache(maxsize=1024)
def box(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    """A rectangle round the centre (x, y)."""
    left, right, top, bottom = x - width / 2, x + width / 2, y - height / 2, y + height / 2
    r = min(radius, width / 2, height / 2)
    if r <= 0:
        return polygon((left, top), (right, top), (right, bottom), (left, bottom))
    h = r * (1 - _QUARTER)
    return path(
        *("M", left + r, top, "L", right - r, top),
        *("C", right - h, top, right, top + h, right, top + r, "L", right, bottom - r),
        *("C", right, bottom - h, right - h, bottom, right - r, bottom, "L", left + r, bottom),
        *("C", left + h, bottom, left, bottom - h, left, bottom - r, "L", left, top + r),
        *("C", left, top + h, left + h, top, left + r, top, "Z"),
    )


@lru_cache(maxsize=1024)
def oval(x: float, y: float, across: float, down: float | None = None) -> str:
    """An ellipse with these radii, or a circle."""
    down = across if down is None else down
    h, v = across * _QUARTER, down * _QUARTER
    return path(
        *("M", x, y - down),
        *("C", x + h, y - down, x + across, y - v, x + across, y),
        *("C", x + across, y + v, x + h, y + down, x, y + down),
        *("C", x - h, y + down, x - across, y + v, x - across, y),
        *("C", x - across, y - v, x - h, y - down, x, y - down, "Z"),
    )


def star(x: float, y: float, radius: float) -> str:
    corners = []
    for index in range(10):
        reach, angle = 0.48 * radius if index % 2 else radius, math.pi * index / 5
        corners.append((x + reach * math.sin(angle), y - reach * math.cos(angle)))
    return polygon(*corners)
