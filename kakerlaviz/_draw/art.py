"""Colours and sprites that both games use. Sprites are drawn round (0, 0)."""

from __future__ import annotations

import math
from functools import lru_cache
from random import Random

from kakerlaviz._draw.display_state import ease
from kakerlaviz._draw.scene import Group, Part, Shape, Text, fitted, text_width
from kakerlaviz._draw.shapes import box, line, oval, path, polygon

WIDTH, TILE = 760, 66

INK, FAINT_INK, PAPER, WHITE = "#2b2118", "#6b5d4f", "#fff8e8", "#ffffff"
GREEN, RED, GOLD = "#1f8a4c", "#cf3a32", "#ffcb3d"
WOOD, SHADOW = "#ecd3a6", "rgba(30,18,6,0.22)"
SEATS = ("#2367b3", "#b85c00", "#7b45b0", "#0b7d75")  # white text is readable on each
COLD, HOT = "#6aa3e0", "#f0a04b"  # the ends of a heat map: dark text is readable on both

_SHELL, _WING, _LEG = "#7a3f17", "#ad6428", "#46240d"


@lru_cache(maxsize=16)
def _cockroach(stride: int) -> Group:
    legs = []
    for side in (-1, 1):
        for pair, (hip, knee, foot) in enumerate(((-8, -14, -21), (2, 1, 7), (11, 16, 28))):
            swing = stride * side * (-1) ** pair
            legs.append(
                line((side * 9, hip), (side * 19, knee + swing), (side * 23, foot + 2 * swing))
            )
    feelers = [path("M", s * 3, -25, "Q", s * 6, -39, s * 21 + stride, -35) for s in (-1, 1)]
    wings = [
        path("M", 0, -7, "C", s * 17, -13, s * 18, 16, s * 3, 30, "Q", 0, 14, 0, -7, "Z")
        for s in (-1, 1)
    ]
    return Group(
        (
            Shape(oval(2, 9, 16, 23), SHADOW),
            Shape(" ".join(legs), stroke=_LEG, width=2.6),
            Shape(" ".join(feelers), stroke=_LEG, width=1.7),
            Shape(oval(0, 9, 10, 19), _LEG),
            Shape(" ".join(wings), _WING, _LEG, 1.5),
            Shape("M -8 0 Q -10 8 -7 16", stroke="#e0a263", width=2.2),
            Shape(oval(0, -9, 12, 7.5), _SHELL, _LEG, 1.5),
            Shape(oval(0, -19, 10, 8.5), _WING, _LEG, 1.5),
            Shape(f"{oval(-4.8, -21, 4.6)} {oval(4.8, -21, 4.6)}", WHITE, _LEG, 1),
            Shape(f"{oval(-4, -21, 2.2)} {oval(4, -21, 2.2)}", INK),
            Shape("M -3.5 -14.6 Q 0 -12 3.5 -14.6", stroke=_LEG, width=1.2),
        )
    )


def cockroach(paces: float = 0) -> Group:
    """A cockroach facing up, 46 wide and 68 high. Its legs move as `paces` grows."""
    return _cockroach(round(3 * math.sin(2 * math.pi * paces)))


CROWN = Group(
    (
        Shape(
            polygon((-12, 7), (-15, -7), (-6, -1), (0, -11), (6, -1), (15, -7), (12, 7)),
            GOLD,
            "#8a5a00",
            1.6,
        ),
        Shape(f"{oval(-15, -7, 2.4)} {oval(0, -11, 2.4)} {oval(15, -7, 2.4)}", PAPER, "#8a5a00"),
        Shape(oval(0, 2.4, 2.5), RED),
    )
)
TICK = Shape(line((-15, 1), (-5, 12), (15, -12)), stroke=WHITE, width=8)
CROSS = Shape(f"{line((-13, -13), (13, 13))} {line((13, -13), (-13, 13))}", stroke=WHITE, width=8)


def tile(fill: str, edge: str, *marks: Part) -> Group:
    slab = Shape(box(0, 0, TILE, TILE, 12), fill, edge, 2.5)
    return Group((Shape(box(2, 4, TILE, TILE, 12), SHADOW), slab, *marks))


GREEN_TILE, RED_TILE = tile(GREEN, "#125c31", TICK), tile(RED, "#8c1f19", CROSS)
_BACK = tile("#3d3a5c", "#23213a", Shape(box(0, 0, 53, 53, 8), stroke="#7772a8", width=1.5))


def tile_back(row: str) -> Group:
    return Group((_BACK, Text(row, 0, 0, 32, WHITE, bold=True)))


def paper(width: float, height: float) -> Shape:
    return Shape(box(width / 2, height / 2, width, height, 14), PAPER)


def tag(text: str, x: float, y: float, fill: str = INK, ink: str = WHITE, size: int = 15) -> Group:
    """A short label on a pill."""
    width = max(size + 7, text_width(text, size) + 10)
    pill = Shape(box(0, 0, width, size + 7, size), fill, WHITE, 1.5)
    return Group((pill, Text(text, 0, 0, size, ink, bold=True)), x, y)


def big_sign(text: str) -> Group:
    """A few characters that nobody can miss, in the middle of a scene."""
    disc = (Shape(oval(3, 6, 70), SHADOW), Shape(oval(0, 0, 70), PAPER, GOLD, 8))
    return Group((*disc, Text(text, 0, 0, 88, INK, bold=True)), WIDTH / 2, 208)


def ending(headline: str, detail: str, colour: str, height: float, progress: float) -> Group:
    """The winner's banner and confetti, over a whole scene. `progress` runs from 0 to 1."""
    verb = "".join(headline.rpartition(" ")[1:])
    banner = Group(
        (
            Shape(box(3, 6, 350, 104, 20), SHADOW),
            Shape(box(0, 0, 350, 104, 20), colour, GOLD, 5),
            Group((CROWN,), 0, -58, scale=1.9),
            fitted(Text(headline, 0, -10, 34, WHITE, bold=True), 326, keep=verb),
            fitted(Text(detail, 0, 27, 17, WHITE), 326),
        ),
        WIDTH / 2,
        height / 2 + 20,
        scale=0.05 + 0.95 * ease(min(1, 3 * progress)),
    )
    return Group((*_confetti(height, progress), banner))


def _confetti(height: float, progress: float) -> list[Part]:
    scatter = Random(7)  # the same shower every time, so that pictures compare by value
    flight = 1 - (1 - progress) ** 3
    flakes: list[Part] = []
    for index in range(36):
        angle, reach = scatter.uniform(0, 2 * math.pi), scatter.uniform(0.62, 1) * flight
        flake = Shape(box(0, 0, 12, 6), (GOLD, RED, GREEN, *SEATS)[index % 7])
        x, y = 280 * reach * math.cos(angle), 140 * reach * math.sin(angle)
        flakes.append(
            Group((flake,), WIDTH / 2 + x, height / 2 + 20 + y, angle=index * 47 * flight)
        )
    return flakes
