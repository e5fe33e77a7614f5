"""The best-reply diagram, as a scene."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from kakerlaviz._core.language import _
from kakerlaviz._draw import art
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text, fitted
from kakerlaviz._draw.shapes import Point, box, line, oval
from kakerlaviz.theory._equilibria import Equilibria
from kakerlaviz.theory._game import Game, Mix

_WIDTH, _LEFT, _RIGHT, _SIZE = 300, 52, 280, 13
_GRID = "#d9cdb8"


def _x(chance: Fraction | float) -> float:
    return _LEFT + (_RIGHT - _LEFT) * float(chance)


def _label(
    words: str, x: float, y: float, room: float, ink: str = art.INK, *, bold: bool = False
) -> Text:
    return fitted(Text(words, x, y, _SIZE, ink, bold=bold), room)


def _axis_name(game: Game, seat: int, room: float) -> Text:
    pattern = _("{player}'s chance of {choice}")
    words = pattern.format(player=game.players[seat], choice=game.labels(seat)[0])
    return _label(words, 0, 0, room, art.SEATS[seat])


def _frame(game: Game, seat: int, title: Text, top: float, bottom: float) -> list[Part]:
    """Paper, title, and an axis across for the chance of `seat`'s first choice."""
    height = bottom + 46
    return [
        Shape(box(_WIDTH / 2, height / 2, _WIDTH, height, 8), art.PAPER),
        title,
        Shape(box(_x(0.5), (top + bottom) / 2, _RIGHT - _LEFT, bottom - top), art.WHITE, _GRID),
        Shape(line((_x(0.5), top), (_x(0.5), bottom)), stroke=_GRID),
        *(Text(f"{n}%", _x(n / 100), bottom + 16, 12, art.FAINT_INK) for n in (0, 50, 100)),
        Group((_axis_name(game, seat, _WIDTH - 36),), _x(0.5), bottom + 33),
    ]


def _numbered(points: Sequence[Point]) -> list[Part]:
    """The equilibria's dots. Where several coincide, the first lies on top."""
    parts: list[Part] = []
    for number, (x, y) in reversed([*enumerate(points, 1)]):
        parts += (
            Shape(oval(x, y, 8), art.GOLD, art.INK),
            Text(str(number), x, y, 11, art.INK, bold=True),
        )
    return parts


def _key(names: Sequence[str], strokes: Sequence[Shape]) -> list[Part]:
    parts: list[Part] = []
    for n, (name, stroke) in enumerate(zip(names, strokes, strict=True)):
        x, y = 14 + 142 * (n % 2), 36 + 17 * (n // 2)
        parts.append(stroke._replace(path=line((x, y), (x + 24, y))))
        parts.append(fitted(Text(name, x + 31, y, _SIZE, art.INK, "left"), 108))
    return parts


def best_replies(game: Game, seat: int) -> list[tuple[Fraction, Fraction]]:
    """The corners of a 2 by 2 game's best-reply line, as (row's chance, column's chance).

    It is empty if the player never has a preference, so that everything is a best reply.
    """
    (a, b), (c, d) = game.own_payoffs(seat)
    at_0, at_1 = b - d, a - c  # what the first choice gains, by the chance of the other's first
    if at_0 == at_1 == 0:
        return []
    start, never, always = Fraction((at_0 or -at_1) > 0), Fraction(0), Fraction(1)
    corners = [(start, never), (start, always)]
    if at_0 * at_1 <= 0:
        tie = at_0 / (at_0 - at_1)
        corners[1:] = [(start, tie), (1 - start, tie), (1 - start, always)]
    return [(other, own) if seat else (own, other) for own, other in corners]


def best_reply_diagram(game: Game, found: Equilibria, mixes: Sequence[Mix]) -> Scene:
    top, bottom = 56, 236

    def point(across: Fraction | float, up: Fraction | float) -> Point:
        return _x(across), bottom - (bottom - top) * float(up)

    heading = _label(_("Best replies meet at equilibria"), _WIDTH / 2, 16, _WIDTH - 16, bold=True)
    parts = _frame(game, 0, heading, top, bottom)
    parts.append(Shape(line(point(0, 0.5), point(1, 0.5)), stroke=_GRID))
    parts += (
        Text(f"{n}%", _LEFT - 10, point(0, n / 100)[1], 12, art.FAINT_INK, "right")
        for n in (0, 100)
    )
    parts.append(
        Group((_axis_name(game, 1, bottom - top - 12),), 26, (top + bottom) / 2, angle=-90)
    )
    square = box(*point(0.5, 0.5), _RIGHT - _LEFT, bottom - top)
    points = [point(one.rows[0], one.columns[0]) for one in found]
    for one, other in combinations(points, 2):
        if one[0] == other[0] or one[1] == other[1]:  # all between them are equilibria too
            parts.append(Shape(line(one, other), stroke=art.GOLD, width=12))
    strokes = [Shape("", None, art.SEATS[0], 4), Shape("", None, art.SEATS[1], 3, (7, 6))]
    lines = [best_replies(game, seat) for seat in (0, 1)]
    for seat, corners in enumerate(lines):
        if corners:
            parts.append(strokes[seat]._replace(path=line(*(point(*at) for at in corners))))
        else:
            fill = art.SEATS[seat] if any(lines) else art.GOLD
            parts.append(Group((Shape(square, fill),), opacity=0.25))
    parts += (*_key(game.players, strokes), *_numbered(points))
    parts.append(Shape(oval(*point(mixes[0][0], mixes[1][0]), 11), None, art.INK, 2))
    return Scene(_WIDTH, bottom + 46, Group(tuple(parts)))
