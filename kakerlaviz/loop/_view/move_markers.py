"""The marks that follow a roll: which beetles can move, and a numbered badge for each move."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.scene import Group, Part, Shape, Target
from kakerlaviz._draw.shapes import Point, oval, path
from kakerlaviz.loop._rules import movement
from kakerlaviz.loop._rules.model import Advance, State
from kakerlaviz.loop._rules.track import GOAL, LOOP, START
from kakerlaviz.loop._view import layout as at
from kakerlaviz.loop._view import pieces, sprites

_APART = 29  # the least distance between two badges
_GOAL_SIGN = [(at.CENTRES[GOAL][0] + dx, at.MIDDLE - 67) for dx in (-22, 0, 22)]


class Marker(NamedTuple):
    number: int
    move: Advance
    beetle: Point
    badge: Point
    only: bool
    """Whether that beetle has no other move, so that a click on it can mean this one."""


@lru_cache(maxsize=16)
def choices(view: State) -> tuple[Marker, ...]:
    if not view.roll:
        return ()
    moves, mine = movement.advances(view), view.beetles[view.seat]
    starts, ends = [move.start for move in moves], [move.end for move in moves]
    spots = at.layout(view.rules.board).spots
    beetles = {
        space: pieces.spot(view, view.seat, space, mine.count(space) - 1)[:2] for space in starts
    }
    badges = {end: spots[end][:2] for end in ends if ends.count(end) == 1 and end != GOAL}
    taken = [*badges.values(), *beetles.values(), *_GOAL_SIGN]
    found = []
    for number, move in enumerate(moves, 1):
        badge = badges.get(move.end)
        if badge is None:
            home = pieces.spot(view, view.seat, GOAL, mine.count(GOAL))._replace(heading=90)
            badge = _beside(home if move.end == GOAL else spots[move.end], taken, move.end == GOAL)
            taken.append(badge)
        found.append(
            Marker(number, move, beetles[move.start], badge, starts.count(move.start) == 1)
        )
    return tuple(found)


def _beside(spot: at.Spot, taken: Sequence[Point], centre_too: bool) -> Point:
    """The nearest clear place, for moves that end on the same space: across the path first."""
    for reach in range(0 if centre_too else 15, 200, 15):
        for turn in (0, 180, 45, 225, 135, 315, 90, 270):
            angle = math.radians(spot.heading + turn)
            x, y = spot.x - reach * math.cos(angle), spot.y - reach * math.sin(angle)
            inside = 15 < x < at.WIDTH - 15 and at.WALL < y < at.KERB
            if inside and all(math.dist((x, y), other) >= _APART for other in taken):
                return x, y
    return spot.x, spot.y


def halos(view: State, display: DisplayState) -> Iterator[Part]:
    """Draw the marks that lie under the beetles."""
    plan, track = at.layout(view.rules.board), view.rules.board.track
    for choice in _shown(view, display):
        radius = 17 if choice.move.start == START else plan.radius + 5
        yield Shape(oval(*choice.beetle, radius), "rgba(255,255,255,0.75)", art.GOLD, 3.5)
        if (end := choice.move.end) != GOAL:
            radius = at.LOOP_RADIUS if end == LOOP else plan.radius
            ring = sprites.space_outline(track.colour.get(end), radius + 3, *plan.spots[end][:2])
            yield Shape(ring, stroke=art.WHITE, width=4)


def badges(view: State, display: DisplayState) -> Iterator[Part]:
    shown, colour = _shown(view, display), art.SEATS[view.seat]
    for choice in shown:
        leap = _leap(choice.beetle, choice.badge)
        yield Shape(leap, stroke=colour, width=6, dash=(0.1, 8))
        yield Shape(leap, stroke=art.WHITE, width=3.4, dash=(0.1, 8))
    for choice in shown:
        yield Group((sprites.badge(choice.number, colour),), *choice.badge)
    for choice in shown:
        if text := display.marks.get(str(choice.move)):
            x, y = choice.badge
            yield art.tag(text, min(max(x, 50), at.WIDTH - 50), y - 27, art.GOLD, art.INK)


def _shown(view: State, display: DisplayState) -> Sequence[Marker]:
    """Show only the moves on offer, if any are: a lesson offers just the one that it wants."""
    offered = [choice for choice in choices(view) if str(choice.move) in display.offered]
    return offered or choices(view)


def _leap(start: Point, end: Point) -> str:
    """An arc that bows toward the middle of the yard, clear of the spaces in between."""
    (x0, y0), (x1, y1) = start, end
    dx, dy = (y1 - y0) * 0.3, (x0 - x1) * 0.3
    if dy * (at.MIDDLE - (y0 + y1) / 2) < 0:
        dx, dy = -dx, -dy
    bow = ((x0 + x1) / 2 + dx, (y0 + y1) / 2 + dy)
    clear = min(1, 20 / max(math.dist(start, bow), 1))  # it begins at the beetle's edge
    return path("M", x0 + (bow[0] - x0) * clear, y0 + (bow[1] - y0) * clear, "Q", *bow, x1, y1)


def targets(view: State, display: DisplayState) -> Iterator[Target]:
    size = 2 * at.layout(view.rules.board).radius + 8
    for choice in choices(view):
        if (pick := str(choice.move)) in display.offered:
            yield Target(pick, *choice.badge, size, size)
            if choice.only:
                yield Target(pick, *choice.beetle, size, size)
