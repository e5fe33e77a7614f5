"""The beetles and the cockroach in the picture, standing or on the move."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache

from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import DisplayState, between, ease
from kakerlaviz._draw.scene import Group, Part, Shape
from kakerlaviz._draw.shapes import line, oval
from kakerlaviz.loop._rules.board import Board
from kakerlaviz.loop._rules.model import Caught, Moved, State, Tossed
from kakerlaviz.loop._rules.track import GOAL, START
from kakerlaviz.loop._view import layout as at
from kakerlaviz.loop._view import sprites
from kakerlaviz.loop._view.layout import Curve, Spot, layout

# Shares of a toss: the coin spins, then the cockroach darts, and the last beetles get home.
SPIN, DART_ENDS = 0.25, 0.82
_EXTRA_HOP = 2  # an extra space takes as long as this many counted ones, so that it stands out
_ON_A_PAD = 0.76


def hops(move: Moved) -> int:
    """The length of a move, in the time of one counted hop."""
    return move.counted + _EXTRA_HOP * (len(move.route) - 1 - move.counted)


def spot(view: State, seat: int, space: str, index: int = 0) -> Spot:
    """Where a seat's beetle stands. `index` tells apart its beetles in the start or the goal."""
    if space not in (START, GOAL):
        return layout(view.rules.board).spots[space]
    seats = [other for other in range(view.rules.players) if other != view.cockroach]
    rows_each = math.ceil(view.rules.beetles_each / 3)
    row = seats.index(seat) * rows_each + index // 3
    column = (1, 0, 2)[index % 3]  # a beetle on its own stands in the middle
    return at.pad_spot(space, row, len(seats) * rows_each, column)


def _size(view: State, space: str) -> float:
    return _ON_A_PAD if space in (START, GOAL) else layout(view.rules.board).radius / 20


def beetles(view: State, display: DisplayState) -> list[Part]:
    standing, moving = [list(own) for own in view.beetles], list[Part]()
    tosses = iter(display.moving(Tossed)[::-1])
    toss = next(tosses, None)
    # Newest first: a beetle that has set off again is shown on its latest journey only.
    for event, progress in reversed(display.motions):
        if isinstance(event, Tossed):
            toss = next(tosses, None)
        elif isinstance(event, Moved) and event.route[-1] in standing[event.seat]:
            standing[event.seat].remove(event.route[-1])
            moving += _hopping(view, event, progress, standing[event.seat])
        elif (
            isinstance(event, Caught) and toss and (event.claimed or START in standing[event.seat])
        ):
            if not event.claimed:
                standing[event.seat].remove(START)
            slot = standing[event.seat].count(START)
            moving.append(_fleeing(view, event, toss[0].colour, progress, slot))
    still: list[Part] = []
    for seat, spaces in enumerate(standing):
        for index, space in enumerate(spaces):
            x, y, heading = spot(view, seat, space, spaces[:index].count(space))
            still.append(Group((sprites.beetle(seat),), x, y, _size(view, space), heading))
    return [*still, *reversed(moving)]


def _hopping(view: State, move: Moved, progress: float, others: list[str]) -> Iterator[Part]:
    time = progress * hops(move)
    if time > move.counted:
        time = move.counted + (time - move.counted) / _EXTRA_HOP
    hop = min(int(time), len(move.route) - 2)
    share, ends = time - hop, move.route[hop : hop + 2]
    here, there = (spot(view, move.seat, space, others.count(space)) for space in ends)
    x, y = between(here.x, there.x, ease(share)), between(here.y, there.y, ease(share))
    lift = math.sin(math.pi * share)
    size = between(_size(view, ends[0]), _size(view, ends[1]), share) * (1 + 0.3 * lift)
    extra = hop + 1 - move.counted
    text, fill = (f"+{extra}", art.RED) if extra > 0 else (str(hop + 1), art.INK)
    yield art.tag(text, x, y - 34 - 10 * lift, fill, size=18)
    body = sprites.beetle(move.seat, (-1) ** hop)
    yield Group((body,), x, y - 10 * lift, size, at.heading(here[:2], there[:2]))


def _fleeing(view: State, caught: Caught, colour: str, progress: float, slot: int) -> Part:
    """It stands until the cockroach reaches it, and is then bowled off the path."""
    plan, dart = layout(view.rules.board), _dart(view.rules.board, colour)
    from_the_end = _RUN_OUT + plan.along[colour][caught.space]
    reached = between(SPIN, DART_ENDS, 1 - (from_the_end + 20) / dart.length)
    share = ease(min(1, max(0, (progress - reached) / min(0.3, 1 - reached))))
    here, size = plan.spots[caught.space], _size(view, caught.space)
    there = spot(view, caught.seat, START, slot)
    if caught.claimed and view.cockroach is not None:
        there = Spot(*at.plate_centre(view.cockroach, view.rules.players))
    lift = math.sin(math.pi * share)
    return Group(
        (sprites.beetle(caught.seat),),
        between(here.x, there.x, share),
        between(here.y, there.y, share) - 45 * lift,
        between(size, 0.3 if caught.claimed else _ON_A_PAD, share) + 0.4 * lift,
        between(here.heading, there.heading - 720, share),
    )


_RUN_OUT = 150  # past the start, and out of the picture


@lru_cache(maxsize=16)
def _dart(board: Board, colour: str) -> Curve:
    """The cockroach runs out of the vent, and down the whole path toward the start."""
    points = layout(board).curves[colour].points
    x, y = points[0]
    return Curve([at.VENT, *reversed(points), (x - _RUN_OUT, y)])


def darting(view: State, display: DisplayState) -> list[Part]:
    parts: list[Part] = []
    for toss, progress in display.moving(Tossed):
        if SPIN < progress < DART_ENDS:
            dart = _dart(view.rules.board, toss.colour)
            done = dart.length * (progress - SPIN) / (DART_ENDS - SPIN)
            trail = line(*(dart.at(max(0, done - back))[:2] for back in range(0, 130, 10)))
            x, y, heading = dart.at(done)
            parts.append(Shape(trail, stroke="rgba(255,255,255,0.45)", width=26))
            parts.append(Group((art.cockroach(done / 60),), x, y, 1.15, heading))
    return parts


@lru_cache(maxsize=16)
def lurking(alarm: float, away: bool) -> Group:
    """The vent. The eyes behind its slats grow as `alarm` goes from 0 to 1, and then it is out."""
    parts: list[Part] = []
    if not away and alarm < 1:
        size = between(4.5, 9.5, alarm)
        eyes, pupils = (
            " ".join(oval(side * (size + 1) - glance, glance, size * scale) for side in (-1, 1))
            for scale, glance in ((1, 0), (0.48, size * 0.3))
        )
        parts += Shape(eyes, "#fff3b0"), Shape(pupils, art.INK)
    slats = " ".join(line((-27, y), (27, y)) for y in (-12, 12))
    parts.append(Shape(slats, stroke="#98a2b3", width=3.5))
    if not away and alarm == 1:
        parts.append(Group((art.cockroach(),), -14, 8, 1, 240))
    return Group(tuple(parts), *at.VENT)
