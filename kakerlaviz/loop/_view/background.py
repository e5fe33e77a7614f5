"""The back alley: everything in the picture that never moves."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from kakerlaviz._core.language import current_language
from kakerlaviz._draw import art
from kakerlaviz._draw.scene import Group, Part, Shape, Text, fitted
from kakerlaviz._draw.shapes import box, line, oval, path, polygon
from kakerlaviz.loop._rules.board import Board
from kakerlaviz.loop._rules.track import GOAL, LOOP, PINK, START, YELLOW
from kakerlaviz.loop._view import layout as at
from kakerlaviz.loop._view.layout import HEIGHT, KERB, MIDDLE, WALL, WIDTH, Curve, layout
from kakerlaviz.loop._view.sprites import PAINT, half_disc, space_outline
from kakerlaviz.loop._view.text import space_name

_GROUND, _COBBLES = "#495066", ("#525a72", "#4e566d", "#575f77")
_BRICKS = ("#a5523a", "#9a4a34", "#b05e42")
_IRON, _DARK = "#98a2b3", "#171a24"
_PAVEMENT = "#ecdfc6"
_STRIPES = (-0.48, -0.16, 0.16, 0.48)


def backdrop(board: Board) -> Group:
    return _backdrop(board, current_language())


@lru_cache(maxsize=8)
def _backdrop(board: Board, language: str) -> Group:
    """`language` only keys the cache: the signs have words on them."""
    plan = layout(board)
    parts = [*_alley(), *_weeds(), _vent()]
    for index, (x, y) in enumerate(plan.arches):
        parts.append(Group(_LITTER[index], x, y))
    for colour, curve in plan.curves.items():
        parts += _ribbon(colour, curve, plan.radius)
    parts += _start(), _grate(), _loop()
    # Glows first, so that none lies over a neighbouring space.
    for space in board.track.in_order(board.track.blue):
        x, y, _ = plan.spots[space]
        parts += (Shape(oval(x, y, plan.radius + n), "rgba(110,215,255,0.2)") for n in (13, 9, 5))
    parts += (_space(board, space) for space in board.track.colour)
    return Group(tuple(parts))


def _alley() -> Iterator[Part]:
    scatter = Random(3)  # the same alley every time
    yield Shape(box(WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT, 18), _PAVEMENT)
    yield Shape(box(WIDTH / 2, WALL, WIDTH, 2 * WALL, 18), "#74402f")
    yield from _courses(_BRICKS, 4, 4, 15, 47, 2, scatter, inset=6)
    yield Shape(box(WIDTH / 2, MIDDLE, WIDTH, KERB - WALL), _GROUND)
    yield from _courses(_COBBLES, WALL, 12, 24, 38, 8, scatter, inset=0)
    for across in (330, 250, 170):  # the light of a street lamp
        yield Shape(oval(WIDTH / 2, MIDDLE, across, across * 0.41), "rgba(255,228,160,0.05)")
    yield Shape(box(WIDTH / 2, WALL + 4, WIDTH, 8), "rgba(10,10,20,0.3)")
    yield Shape(box(WIDTH / 2, KERB, WIDTH, 6), "#b9ab90")


def _courses(
    shades: tuple[str, ...],
    top: float,
    rows: int,
    height: float,
    width: float,
    radius: float,
    scatter: Random,
    inset: float,
) -> Iterator[Part]:
    """Bricks or cobbles in staggered rows, one shape for each shade."""
    stones: dict[str, list[str]] = {shade: [] for shade in shades}
    for row in range(rows):
        for column in range(int(WIDTH / width) + 2):
            left = max(inset, (column - row % 2 / 2) * width)
            right = min(WIDTH - inset, (column + 1 - row % 2 / 2) * width)
            if right - left > 8:
                y = top + (row + 0.5) * height
                stone = box((left + right) / 2, y, right - left - 3, height - 3, radius)
                stones[scatter.choice(shades)].append(stone)
    return (Shape(" ".join(paths), shade) for shade, paths in stones.items())


def _weeds() -> Iterator[Part]:
    blades = " ".join(
        path("M", x / 4, 0, "Q", x / 3, -h * 0.7, x, -h)
        for x, h in ((-13, 13), (-6, 21), (1, 26), (8, 19), (14, 11))
    )
    tuft = Shape(blades, stroke="#79b356", width=3)
    flower = (Shape(oval(1, -27, 5.5), art.PAPER), Shape(oval(1, -27, 2.3), art.GOLD))
    for x, y, blooms in ((22, 347, 1), (46, 348, 0), (381, 347, 1), (736, 347, 1), (712, 348, 0)):
        yield Group((tuft, *flower) if blooms else (tuft,), x, y, 1 if blooms else 0.7)
    ribs = " ".join(line((x, -8), (x * 0.85, 19)) for x in (-10, 0, 10))
    dustbin = (
        Shape(oval(2, 24, 24, 5), "rgba(10,10,20,0.35)"),
        Shape(polygon((-19, -15), (19, -15), (16, 24), (-16, 24)), "#8793a6", _DARK, 1.5),
        Shape(ribs, stroke="#66718a", width=3),
        Shape(line((-6, -21), (-6, -26), (6, -26), (6, -21)), stroke="#b7c0cf", width=3),
        Shape(box(0, -17, 45, 9, 4), "#b7c0cf", _DARK, 1.5),
    )
    yield Group(dustbin, 38, 92)


_PUDDLE = (
    Shape("M -40 0 C -42 -16 -12 -12 2 -16 C 30 -22 50 -4 34 8 C 20 20 -36 18 -40 0 Z", "#3c4660"),
    Shape(f"{oval(4, -1, 15, 5)} M -28 1 L -19 1", stroke="#7d8db3", width=1.5),
)
_LEAF = (
    Shape("M -18 8 Q -14 -16 18 -10 Q 12 16 -18 8 Z", "#b9783a", "#7a4a1e", 1.5),
    Shape("M -24 12 L 11 -6 M -8 3 L -6 -6 M -2 0 L 5 5", stroke="#7a4a1e", width=1.5),
)
_FISHBONE = (
    Shape(
        "M -18 0 L 14 0 M -9 -7 Q -5 0 -9 7 M -1 -9 Q 3 0 -1 9 M 7 -9 Q 11 0 7 9",
        stroke="#aeb5c4",
        width=2.4,
    ),
    Shape("M 14 -9 Q 36 0 14 9 Z M -17 0 L -27 -8 L -27 8 Z", "#aeb5c4"),
    Shape(oval(19, -2, 1.8), _GROUND),
)
_CHEESE = (
    Shape(polygon((-20, 11), (-20, -2), (10, -13), (20, -2), (20, 11)), "#d9ab4a", "#7a5a1e", 1.5),
    Shape(polygon((-20, -2), (10, -13), (20, -2)), "#ecc873", "#7a5a1e", 1.5),
    Shape(f"{oval(-10, 5, 2.8)} {oval(2, 3, 2)} {oval(12, 6, 2.6)}", "#a87c28"),
)
_LITTER = (_PUDDLE, _CHEESE, _LEAF, _FISHBONE)


def _vent() -> Group:
    screws = " ".join(oval(x, y, 1.6) for x in (-31, 31) for y in (-20, 20))
    parts = (
        Shape(box(2, 3, 72, 50, 7), "rgba(10,10,20,0.35)"),
        Shape(box(0, 0, 72, 50, 7), _IRON, _DARK, 1.5),
        Shape(box(0, 0, 56, 36, 4), _DARK),
        Shape(screws, _DARK),
    )
    return Group(parts, *at.VENT)


def _ribbon(colour: str, curve: Curve, radius: float) -> Iterator[Part]:
    _, fill, dark = PAINT[colour]
    outline, width = line(*curve.points), radius * 1.15
    yield Shape(outline, stroke="rgba(10,10,20,0.45)", width=width + 5)
    yield Shape(outline, stroke=fill, width=width)
    marks = []
    for distance in range(4, int(curve.length), 9):
        x, y, _ = curve.at(distance)
        ahead = curve.at(distance + width * 0.3)
        dx, dy = ahead.y - y, x - ahead.x
        dotted = colour == PINK
        marks.append(oval(x, y, 2.4) if dotted else line((x - dx, y - dy), (x + dx, y + dy)))
    if colour == PINK:
        yield Shape(" ".join(marks), art.WHITE)
    else:
        yield Shape(" ".join(marks), stroke=dark, width=2)


def _space(board: Board, space: str) -> Group:
    plan, colour = layout(board), board.track.colour[space]
    fill, ribbon, ink = PAINT[colour]
    edge = ink
    if space in board.track.blue:
        fill, edge, ink = "#1467d2", art.WHITE, art.WHITE  # dark among pale, even in greyscale
    parts = (
        Shape(space_outline(colour, plan.radius, 1, 2.5), "rgba(10,10,20,0.35)"),
        Shape(space_outline(colour, plan.radius), fill, edge, 2),
        _pattern(colour, plan.radius, art.WHITE if space in board.track.blue else ribbon),
        Text(space, 0, 0, 14 if plan.radius > 19 else 13, ink, bold=True),
    )
    return Group(parts, *plan.spots[space][:2])


def _pattern(colour: str, radius: float, ink: str) -> Shape:
    """Dots or stripes above and below the name, since spaces hide most of their ribbon."""
    if colour == PINK:
        dots = ((-0.36, 0.6), (0, 0.7), (0.36, 0.6))
        marks = (oval(x * radius, s * y * radius, radius / 10) for x, y in dots for s in (-1, 1))
        return Shape(" ".join(marks), ink)
    ends = [[(x * radius, s * y * radius) for y in (0.5, 0.75)] for x in _STRIPES for s in (-1, 1)]
    return Shape(" ".join(line(*pair) for pair in ends), stroke=ink, width=radius / 8)


def _loop() -> Group:
    radius = at.LOOP_RADIUS
    parts = (
        Shape(oval(1, 3, radius + 1), "rgba(10,10,20,0.35)"),
        Shape(half_disc(radius, -1), PAINT[PINK][1]),
        Shape(half_disc(radius, 1), PAINT[YELLOW][1]),
        Shape(oval(0, 0, radius), stroke=art.INK, width=2),
        Shape(oval(0, 0, radius - 7), art.PAPER, art.INK, 1),
        Shape("M -12 -1 C 14 -1 9 -16 0 -16 C -9 -16 -14 -1 12 -1", stroke=art.RED, width=2.6),
        fitted(Text(space_name(LOOP), 0, 9, 13, art.INK, bold=True), 46),
    )
    return Group(parts, *at.CENTRES[LOOP])


def _pad(fill: str, edge: str) -> tuple[Part, ...]:
    return (
        Shape(box(2, 4, at.PAD_WIDTH, at.PAD_HEIGHT, 14), "rgba(10,10,20,0.35)"),
        Shape(box(0, 0, at.PAD_WIDTH, at.PAD_HEIGHT, 14), fill, edge, 2.5),
    )


def _start() -> Group:
    arrow = polygon((-38, -11), (17, -11), (17, -18), (38, 0), (17, 18), (17, 11), (-38, 11))
    sign = (
        Shape(arrow, art.GREEN, art.WHITE, 2),
        Text(space_name(START), -4, -1, 17, art.WHITE, bold=True),
    )
    creases = Shape("M -40 70 L -22 70 M 18 70 L 40 70", stroke="#c09a62", width=2)
    parts = (*_pad("#dfbf8b", "#8a6532"), creases, Group(sign, -3, -67))
    return Group(parts, *at.CENTRES[START])


def _grate() -> Group:
    slots = " ".join(box(x, y, 8, 56, 4) for x in range(-35, 36, 14) for y in (-20, 42))
    sign = (
        Shape(box(0, 0, 68, 24, 12), art.GREEN, art.WHITE, 2),
        Text(space_name(GOAL), 0, -1, 17, art.WHITE, bold=True),
    )
    parts = (*_pad(_IRON, _DARK), Shape(slots, "#394052"), Group(sign, 0, -67))
    return Group(parts, *at.CENTRES[GOAL])
