"""The pavement below the yard: the dice, the tiles or chips, the coin and the notes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from kakerlaviz._core.language import _
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.scene import Group, Part, Shape, Target, Text
from kakerlaviz._draw.shapes import Point, box, oval
from kakerlaviz.loop._rules.model import Hunted, Intro, Rolled, State, Tossed, Turned
from kakerlaviz.loop._rules.track import COLOURS
from kakerlaviz.loop._view import layout as at
from kakerlaviz.loop._view import sprites
from kakerlaviz.loop._view import text as words
from kakerlaviz.loop._view.pieces import SPIN

_CAPTIONS = at.TRAY + 35
_DIE_GLOW = Shape(box(0, 0, sprites.DIE + 9, sprites.DIE + 9, 14), art.GOLD, "#c98a00", 1.5)
_COIN_GLOW = Shape(oval(0, 0, 29), art.GOLD, "#c98a00", 1.5)


def _places(view: State) -> list[tuple[str, Point]]:
    second = "roll" if isinstance(view.rules, Intro) else "hunt"
    return [("roll", at.POINTS_DIE), (second, at.COCKROACH_DIE), ("coin", at.COIN)]


def targets(view: State, display: DisplayState) -> Iterator[Target]:
    for pick, (x, y) in _places(view):
        if pick in display.offered:
            yield Target(pick, x, y + 6, 72, 76)


def tray(view: State, display: DisplayState) -> Iterator[Part]:
    for pick, centre in _places(view):
        if pick in display.offered:
            yield Group((_COIN_GLOW if pick == "coin" else _DIE_GLOW,), *centre)
    yield from _dice(view, display)
    yield from _tiles(view, display)
    yield from _coin(view, display)
    for pick, (x, y) in dict(reversed(_places(view))).items():
        if pick in display.marks:
            yield art.tag(display.marks[pick], x, y - 36, art.GOLD, art.INK)


def _caption(text: str, x: float) -> Text:
    return Text(text, x, _CAPTIONS, 13, art.FAINT_INK, bold=True)


def _dice(view: State, display: DisplayState) -> Iterator[Part]:
    board, faces = view.rules.board, view.faces
    rolled = display.progress(Rolled)
    hunted = rolled if isinstance(view.rules, Intro) else display.progress(Hunted)
    points, other = faces.points, faces.cockroach
    if view.roll:  # a staged position has a roll but no history
        points, other = view.roll.points, other if view.roll.face is None else view.roll.face
    other = _("miss") if other == "miss" else other
    yield _die(points, board.points_die, False, rolled, at.POINTS_DIE)
    yield _die(other, board.cockroach_die, True, hunted, at.COCKROACH_DIE)
    yield _caption(_("points"), at.POINTS_DIE[0])
    yield _caption(_("cockroach"), at.COCKROACH_DIE[0])


def _die(
    face: int | str | None, faces: Sequence[int | str], hunts: bool, progress: float, centre: Point
) -> Part:
    if progress < 0.7:
        face = faces[int(progress * 7) * 23 % len(faces)]  # a stride that no die divides
    x, y = centre
    lift, spin = math.sin(math.pi * progress), (1 - progress) ** 2 * (300 if hunts else -300)
    return Group((sprites.die(face, hunts),), x, round(y - 14 * lift, 2), angle=spin)


def chips_shown(view: State, display: DisplayState) -> int:
    """The tiles stay up until the cockroach has done its run."""
    return view.rules.tiles if display.moving(Tossed) and not view.face_up else view.face_up


def _tiles(view: State, display: DisplayState) -> Iterator[Part]:
    total, up = view.rules.tiles, chips_shown(view, display)
    turning = {event.face_up: progress for event, progress in display.moving(Turned)}
    for number in range(1, total + 1):
        turned = turning.get(number, 1) if number <= up else 0
        tile = sprites.tile(turned > 0.5, not isinstance(view.rules, Intro))
        x = at.TILES_X + (number - (total + 1) / 2) * 48
        yield Group((tile,), x, at.TRAY, squeeze=max(0.04, abs(math.cos(math.pi * turned))))
    yield _caption(_("tiles") if isinstance(view.rules, Intro) else _("chips"), at.TILES_X)


def _coin(view: State, display: DisplayState) -> Iterator[Part]:
    side, spun = None if view.stopped else view.faces.coin, 1.0
    for toss, progress in display.moving(Tossed):
        side, spun = toss.colour, min(1, progress / SPIN)
    half_turns = 5 * (1 - spun)
    shown = COLOURS[(COLOURS.index(side) + round(half_turns)) % 2] if side else None
    x, y = at.COIN
    lift, width = math.sin(math.pi * spun), max(0.06, abs(math.cos(math.pi * half_turns)))
    yield Group((sprites.coin(shown),), x, round(y - 60 * lift, 2), 1 + 0.5 * lift, squeeze=width)
    yield _caption(words.colour_name(side) if side and spun == 1 else _("coin"), x)
