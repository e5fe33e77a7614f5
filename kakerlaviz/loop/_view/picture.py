"""A view of Kakerlaloop as a scene."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from kakerlaviz._core.formatting import percent
from kakerlaviz._core.language import _, current_language
from kakerlaviz._core.protocol import Event
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import Cue, DisplayState, between, ease
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text, fitted, text_width
from kakerlaviz._draw.shapes import box, oval
from kakerlaviz.loop._odds import DANGER_ROLLS, danger, danger_levels
from kakerlaviz.loop._rules.model import (
    Caught,
    Hunted,
    Intro,
    Moved,
    Rolled,
    RoundEnded,
    Scored,
    State,
    Stopped,
    Tossed,
    Turned,
    Won,
)
from kakerlaviz.loop._rules.track import GOAL, LOOP, START
from kakerlaviz.loop._view import background, dice_tray, move_markers, sprites
from kakerlaviz.loop._view import layout as at
from kakerlaviz.loop._view import pieces as crowd
from kakerlaviz.loop._view import text as words

_HOP, _LONGEST_MOVE, _TOSS = 0.16, 1.8, 2.2
_SECONDS: dict[type[Event], float] = {
    Rolled: 0.35,
    Hunted: 0.3,
    Turned: 0.3,
    Stopped: 0.3,
    Tossed: _TOSS,
    RoundEnded: 1.8,
    Won: 1.0,
}


def cues(events: Sequence[Event]) -> list[Cue]:
    """One thing after another, but a catch is part of its toss, and "Stop!" never waits."""
    found, now = [], 0.0
    in_real_time = any(isinstance(event, Hunted) for event in events)
    last_round = any(isinstance(event, Won) for event in events)
    for event in events:
        if isinstance(event, Caught):
            found.append(Cue(event, 0, _TOSS))
        elif isinstance(event, Scored):
            found.append(Cue(event, max(0, now - 1), 0.4))
        elif isinstance(event, Stopped) and in_real_time:
            found.append(Cue(event, 0, _SECONDS[Stopped]))
        elif isinstance(event, Moved):
            now = min(_HOP * crowd.hops(event), _LONGEST_MOVE)
            found.append(Cue(event, 0, now))
        elif type(event) in _SECONDS and not (last_round and isinstance(event, RoundEnded)):
            found.append(Cue(event, now, _SECONDS[type(event)]))
            now += _SECONDS[type(event)]
    return found


def draw(view: State, display: DisplayState) -> Scene:
    targets = (*dice_tray.targets(view, display), *move_markers.targets(view, display))
    view, display = _held_back(view, display)
    away = any(progress > crowd.SPIN for _, progress in display.moving(Tossed))
    turning = sum(progress < 0.5 for _, progress in display.moving(Turned))
    alarm = max(0, dice_tray.chips_shown(view, display) - turning) / view.rules.tiles
    pieces: list[Part] = [*_name_plates(view, display), *_notes(view, display)]
    if display.overlay:
        pieces.append(_shading(view, display.rolls_ahead or DANGER_ROLLS, current_language()))
    marked = view.roll and display.progress(Rolled) > 0.7
    pieces += move_markers.halos(view, display) if marked else ()
    pieces += [crowd.lurking(alarm, away), *crowd.beetles(view, display)]
    pieces += move_markers.badges(view, display) if marked else ()
    pieces += [*crowd.darting(view, display), *_stop(view, display), *dice_tray.tray(view, display)]
    pieces += _banners(view, display)
    return Scene(at.WIDTH, at.HEIGHT, background.backdrop(view.rules.board), tuple(pieces), targets)


def _held_back(view: State, display: DisplayState) -> tuple[State, DisplayState]:
    """The round that has just ended stays in sight until its last move and banner have been."""
    for index, event in enumerate(motion.event for motion in display.motions):
        if isinstance(event, RoundEnded):
            later = (m for m in display.motions[index:] if isinstance(m.event, Scored))
            seat = next(seat for seat, beetles in enumerate(event.beetles) if beetles)
            ended = view.changed(
                beetles=event.beetles,
                cockroach=event.cockroach,
                round=event.round,
                seat=seat if event.seat == event.cockroach else event.seat,
                roll=None,
                face_up=0,
            )
            return ended, display._replace(motions=(*display.motions[: index + 1], *later))
    return view, display


def _name_plates(view: State, display: DisplayState) -> Iterator[Part]:
    """The score sheet, pinned to the wall. A plate is filled in while that player may act."""
    players = view.rules.players
    width = at.plate_width(players)
    active = {view.seat, view.cockroach}
    if view.stopped and view.cockroach is not None:
        active = {view.cockroach}
    for seat, name in enumerate(display.names):
        colour, lit = art.SEATS[seat], seat in (view.winners or active)
        fill, ink = (colour, art.WHITE) if lit else (art.PAPER, colour)
        left, room = 48 - width / 2, width - (88 if view.scores else 56)
        icon = sprites.symbol(0.54) if seat == view.cockroach else sprites.beetle(seat)
        parts: list[Part] = [
            Shape(box(1, 3, width, 48, 14), art.SHADOW),
            Shape(box(0, 0, width, 48, 14), fill, art.GOLD if lit else colour, 3.5 if lit else 2),
            Group((Shape(oval(0, 0, 23), art.PAPER), icon), left - 23, 0, 0.82),
            fitted(Text(name, left, -9, 18, ink, "left", True), room),
            Text(
                words.standing(view, seat, _tally(view, display, seat)), left, 12, 14, ink, "left"
            ),
        ]
        if view.scores:
            parts.append(Group((_score(view, display, seat),), width / 2 - 22))
        yield Group(tuple(parts), *at.plate_centre(seat, players))


def _tally(view: State, display: DisplayState, seat: int) -> int:
    """The beetles that a seat has brought home or claimed, less those still on their way."""
    if seat == view.cockroach:
        return max(0, view.claimed - sum(p < crowd.DART_ENDS for _, p in display.moving(Caught)))
    coming = sum(move.seat == seat and move.route[-1] == GOAL for move, _ in display.moving(Moved))
    return max(0, view.beetles[seat].count(GOAL) - coming)


def _score(view: State, display: DisplayState, seat: int) -> Group:
    gains = [(gain, progress) for gain, progress in display.moving(Scored) if gain.seat == seat]
    score = view.scores[seat] - sum(gain.points for gain, progress in gains if not progress)
    swell = max((4 * progress * (1 - progress) for _, progress in gains), default=0)
    number = Text(str(score), 0, 0, 18 if score < 100 else 14, art.INK, bold=True)
    return Group((Shape(oval(0, 0, 16), art.GOLD, "#8a5a00", 1.5), number), scale=1 + swell / 2)


def _notes(view: State, display: DisplayState) -> Iterator[Part]:
    note, heading = words.board_note(view.rules.board), words.round_of(view)
    if display.overlay:
        yield _legend(view, display.rolls_ahead or DANGER_ROLLS, current_language())
    elif heading:
        yield Text(heading, at.NOTES_X, at.TRAY, 22, art.INK, bold=True)
    alone = not heading and not display.overlay
    yield Text(note, at.NOTES_X, at.TRAY + (8 if alone else 35), 14, art.FAINT_INK)


def _shade(chance: Fraction, safe: bool) -> tuple[str, str]:
    """A fill from pale to deep red, and an ink that can be read on it."""
    if safe:  # not every chance of 0 is: the cockroach may only be too far off
        return "#5fd0ff", art.INK
    depth = float(chance) ** 0.7
    red, green, blue = (round(between(a, b, depth)) for a, b in ((255, 150), (238, 0), (220, 20)))
    return f"#{red:02x}{green:02x}{blue:02x}", art.WHITE if depth > 0.55 else art.INK


@lru_cache(maxsize=8)
def _shading(view: State, rolls: int, language: str) -> Group:
    """`language` only keys the cache, here and in the legend."""
    plan, track, parts = at.layout(view.rules.board), view.rules.board.track, list[Part]()
    for space, chance in danger(view, rolls).items():
        if space not in (START, GOAL):
            x, y, _ = plan.spots[space]
            radius = at.LOOP_RADIUS - 4 if space == LOOP else plan.radius - 1
            fill, ink = _shade(chance, space in track.blue)
            parts.append(Shape(sprites.space_outline(track.colour.get(space), radius, x, y), fill))
            parts.append(Text(percent(chance, 0), x, y, 13, ink, bold=True))
    return Group(tuple(parts))


@lru_cache(maxsize=8)
def _legend(view: State, rolls: int, language: str) -> Group:
    paths, loop = danger_levels(view, rolls)
    levels = [*((_("path"), chance) for chance in paths), (words.space_name(LOOP), loop)]
    keys = {_("safe"): _shade(Fraction(0), safe=True)}
    keys |= {f"{key} {percent(chance, 0)}": _shade(chance, safe=False) for key, chance in levels}
    heading = _("Caught within {rolls} rolls") if rolls > 1 else _("Caught on the next roll")
    parts: list[Part] = [Text(heading.format(rolls=rolls), 0, -15, 14, art.INK, bold=True)]
    left, size = -125.0, 250 / sum(text_width(f" {key} ", 1) for key in keys)
    for key, (fill, ink) in keys.items():
        width = text_width(f" {key} ", size)
        parts.append(Shape(box(left + width / 2, 10, width - 3, 23, 8), fill, art.FAINT_INK))
        parts.append(
            Text(key, round(left + width / 2), 10, min(13, round(1.15 * size)), ink, bold=True)
        )
        left += width
    return Group(tuple(parts), at.NOTES_X, at.TRAY)


def _stop(view: State, display: DisplayState) -> Iterator[Part]:
    """The sign is up from the last chip until the coin has landed, however soon it is tossed."""
    spinning = display.progress(Tossed) < crowd.SPIN
    progress = display.progress(Stopped)
    in_turns = isinstance(view.rules, Intro)
    if (view.stopped or spinning) and (progress or not in_turns):
        frame = box(at.WIDTH / 2, at.MIDDLE, at.WIDTH - 9, at.KERB - at.WALL - 5, 6)
        yield Shape(frame, stroke="#ff3b30", width=9)
        sign = sprites.stop_sign(_("Look\nout!") if in_turns else _("Stop!"))
        yield Group((sign,), at.WIDTH / 2, 97, between(1.8, 1, ease(progress)), -8)


def _banners(view: State, display: DisplayState) -> Iterator[Part]:
    for event, progress in display.moving(RoundEnded):
        if progress:
            headline, detail = words.round_banner(event, display.names)
            parts = (
                Shape(box(3, 6, 330, 88, 20), art.SHADOW),
                Shape(box(0, 0, 330, 88, 20), art.SEATS[event.seat], art.GOLD, 5),
                Text(headline, 0, -14, 28, art.WHITE, bold=True),
                fitted(Text(detail, 0, 20, 18, art.WHITE), 306),
            )
            yield Group(parts, at.WIDTH / 2, at.MIDDLE, 0.05 + 0.95 * ease(min(1, 6 * progress)))
    progress = display.progress(Won)
    if view.winners and progress:
        headline, detail = words.banner(view, display.names)
        colour = art.SEATS[view.winners[0]] if len(view.winners) == 1 else art.GREEN
        yield art.ending(headline, detail, colour, 2 * at.MIDDLE - 40, progress)
