"""Where things stand in the yard, for any board.

The paths make a figure of eight: pink runs above yellow up to the loop, and below it afterwards.
Each quarter is one curve, mirrored. It is an arch if that has room, and winds if it has not.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import between
from kakerlaviz._draw.shapes import Point
from kakerlaviz.loop._rules.board import Board
from kakerlaviz.loop._rules.track import GOAL, LOOP, PINK, START

WIDTH, HEIGHT = art.WIDTH, 430
WALL, KERB = 64, 352  # the yard lies between these heights
MIDDLE = (WALL + KERB) / 2
PAD_WIDTH, PAD_HEIGHT, LOOP_RADIUS = 94, 158, 29
CENTRES = {START: (54, MIDDLE), LOOP: (WIDTH / 2, MIDDLE), GOAL: (WIDTH - 54, MIDDLE)}
VENT = (WIDTH - 46, 92)

TRAY = 384
POINTS_DIE, COCKROACH_DIE, COIN = (48, TRAY), (120, TRAY), (452, TRAY)
TILES_X, NOTES_X = 288, 628

_MOST_ON_AN_ARCH = 8
# Cubic Bézier curves from the edge of the start to the loop, with heights above the middle.
_ARCH = (((99, 36), (140, 130), (268, 170), (380, 0)),)
_WINDING = (
    ((88, 76), (92, 104), (108, 119), (138, 119)),
    ((138, 119), (200, 119), (260, 119), (326, 119)),
    ((326, 119), (358, 119), (358, 74), (326, 74)),
    ((326, 74), (260, 74), (200, 74), (148, 74)),
    ((148, 74), (116, 74), (116, 29), (148, 29)),
    ((148, 29), (200, 29), (260, 29), (310, 29)),
    ((310, 29), (340, 29), (360, 16), (380, 0)),
)


class Spot(NamedTuple):
    x: float
    y: float
    heading: float = 90
    """Degrees clockwise from straight up."""


class Curve:
    """A line through points, measured along its length."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.points = [points[0], *(b for a, b in pairwise(points) if a != b)]
        self._along = [0, *accumulate(math.dist(a, b) for a, b in pairwise(self.points))]
        self.length = self._along[-1]

    def at(self, distance: float) -> Spot:
        index = min(max(bisect_right(self._along, distance), 1), len(self.points) - 1)
        (x0, y0), (x1, y1) = self.points[index - 1 : index + 1]
        before, after = self._along[index - 1 : index + 1]
        share = (distance - before) / (after - before)
        return Spot(between(x0, x1, share), between(y0, y1, share), heading((x0, y0), (x1, y1)))


def heading(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


class Layout:
    def __init__(self, board: Board) -> None:
        self.spots = {space: Spot(*centre) for space, centre in CENTRES.items()}
        self.curves: dict[str, Curve] = {}
        self.along: dict[str, dict[str, float]] = {}
        """By colour, how far along its curve each space lies, the loop included."""
        self.arches: list[Point] = []
        """The open ground inside each quarter that does not wind."""
        self.radius = 21.0
        for colour, path in board.track.paths.items():
            cut, up = path.index(LOOP), 1 if colour == PINK else -1
            first, near = self._quarter(cut - 1, -1, up)
            second, far = self._quarter(len(path) - cut - 2, 1, -up)
            curve = self.curves[colour] = Curve([*first.points, *reversed(second.points)])
            distances = [*near, first.length, *(curve.length - back for back in reversed(far))]
            self.along[colour] = dict(zip(path[1:-1], distances, strict=True))
            self.spots |= {at: curve.at(d) for at, d in self.along[colour].items() if at != LOOP}
        # On a bend, neighbours are closer than the distance along the curve suggests.
        closest = min(math.dist(a[:2], b[:2]) for a, b in combinations(self.spots.values(), 2))
        self.radius = min(self.radius, closest / 2)

    def _quarter(self, spaces: int, side: int, up: int) -> tuple[Curve, list[float]]:
        """A curve from the start or the goal to the loop, and how far along it the spaces lie."""
        arch = spaces <= _MOST_ON_AN_ARCH

        def placed(x: float, height: float) -> Point:
            return WIDTH / 2 + side * (WIDTH / 2 - x), MIDDLE - up * height

        points = [
            _bezier(part, n / 16) for part in (_ARCH if arch else _WINDING) for n in range(17)
        ]
        curve = Curve([placed(*point) for point in points])
        if arch:
            self.arches.append(placed(212, 40))
        first, last = 33, curve.length - 57
        gap = min((last - first) / max(spaces - 1, 1), (curve.length - 30) / (spaces + 0.4))
        self.radius = min(self.radius, gap * 0.445, 21 if arch else 19)
        middle = (first + last) / 2
        return curve, [middle + gap * (index - (spaces - 1) / 2) for index in range(spaces)]


def _bezier(handles: Sequence[Point], t: float) -> Point:
    weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
    x, y = (sum(w * p[axis] for w, p in zip(weights, handles, strict=True)) for axis in (0, 1))
    return x, y


layout = lru_cache(maxsize=16)(Layout)


def centres(board: Board) -> dict[str, Point]:
    """The centre of every space in the scene, the start and the goal included."""
    spots = layout(board).spots
    return {space: (spots[space].x, spots[space].y) for space in board.track.spaces}


def pad_spot(space: str, row: int, rows: int, column: int) -> Spot:
    """A place in the start or the goal, which hold rows of three."""
    x, y = CENTRES[space]
    return Spot(
        x + (column - 1) * 28, y + 12 + (row - (rows - 1) / 2) * (31 if rows > 3 else 38), 15
    )


def plate_width(players: int) -> float:
    return min(330, (WIDTH - 10) / players - 8)


def plate_centre(seat: int, players: int) -> Point:
    return WIDTH / 2 + (seat - (players - 1) / 2) * (WIDTH - 10) / players, 31
