"""Duell as a scene: a view of a game, or a turn that is set up to see its odds."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence

from kakerlaviz._core.formatting import exactly
from kakerlaviz._core.language import N_, _
from kakerlaviz._core.protocol import Event
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import Cue, DisplayState, between, ease
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Target, Text, fitted
from kakerlaviz._draw.shapes import box, oval
from kakerlaviz.duell._odds import GUESSER, next_green
from kakerlaviz.duell._rules.model import (
    LETTERS,
    Crowned,
    DuellRules,
    Flipped,
    Laid,
    State,
    Stepped,
    Swapped,
    Tiles,
    Won,
)
from kakerlaviz.duell._view import layout as board
from kakerlaviz.duell._view import text as words

_TIMING: dict[type[Event], tuple[float, float]] = {
    Laid: (0, 0.6),
    Crowned: (0, 0.5),
    Flipped: (0, 0.3),
    Stepped: (0.25, 0.55),
    Swapped: (1.0, 0.3),
    Won: (0.85, 1.0),
}
_ROLES = (N_("Deceiver"), N_("Guesser"))
_HALO = Shape(oval(0, 0, 29, 36), "rgba(255,203,61,0.55)", art.GOLD, 3)
_SPOTLIGHT = _HALO._replace(fill=art.PAPER)
_OPEN_SLOT = Shape(box(0, 0, board.TILE, board.TILE, 12), art.PAPER)
_PEEK = Group((Shape(oval(0, 0, 30), art.RED, art.WHITE, 4), art.CROSS), 24, -24, scale=0.44)


def cues(events: Sequence[Event]) -> list[Cue]:
    return [Cue(event, *_TIMING[type(event)]) for event in events if type(event) in _TIMING]


def draw(view: State, display: DisplayState) -> Scene:
    pieces = [*_name_plates(view, display), *cockroaches(view, display), *_tiles(view, display)]
    pieces += _labels(view, display)
    progress = display.progress(Won)
    if view.winners and progress:
        (winner,) = view.winners
        headline, detail = words.banner(view, display.names)
        height = board.height(view.rules.rows)
        pieces.append(art.ending(headline, detail, art.SEATS[winner], height, progress))
    targets = (_target(view, pick) for pick in sorted(display.offered))
    return board.scene(view.rules, pieces, targets)


def _target(view: State, pick: str) -> Target:
    verb, row = pick.split()
    x = _cockroach_x(view, row) if verb == "crown" else board.tile_x(view.guesser)
    return Target(pick, x, board.row_y(row), 76, board.ROW_HEIGHT)


def _cockroach_x(view: State, row: str) -> float:
    return board.square_x(view.roaches[LETTERS.index(row)], view.rules.reach)


def _name_plates(view: State, display: DisplayState) -> Iterator[Part]:
    # The roles change hands only once the last steps of the turn have been seen.
    swapping = display.progress(Swapped) == 0
    guesser = view.deceiver if swapping else view.guesser
    active = guesser if view.laid or swapping else 1 - guesser
    for seat, name in enumerate(display.names):
        role = words.GUESSER if seat == guesser else words.DECEIVER
        yield board.name_plate(seat, name, _(role), seat in (view.winners or (active,)))


def cockroaches(view: State, display: DisplayState) -> Iterator[Part]:
    reach = view.rules.reach
    running = {step.row: (step, at) for step, at in display.moving(Stepped)}
    queen, settled = _queen(view, display)
    for row, steps in zip(view.rules.letters, view.roaches, strict=True):
        place, angle, paces = float(steps), 0.0, 0.0
        if row in running:
            step, at = running[row]
            place = between(step.start, step.end, ease(at))
            angle, paces = (90 if step.toward else -90) * min(1, 5 * at, 5 * (1 - at)), 4 * at
        parts: list[Part] = [_HALO] if f"crown {row}" in display.offered and not queen else []
        if abs(place) == reach:
            parts.append(_SPOTLIGHT)
        parts.append(Group((art.cockroach(paces),), 0, 3, scale=0.98))
        if row == queen:
            parts.append(Group((art.CROWN,), 0, between(-58, -28, settled), between(2, 1, settled)))
        x, y = board.square_x(place, reach), board.row_y(row)
        yield Group(tuple(parts), x, y, min(1, board.square_width(reach) / 44), angle)


def _queen(view: State, display: DisplayState) -> tuple[str | None, float]:
    """The row that wears the crown, and how far the crown has come down."""
    if view.last_tiles and (view.winners or display.moving(Swapped)):
        return view.last_tiles.queen, 1
    chosen = next((row for row in LETTERS if f"crown {row}" in display.chosen), None)
    return view.queen or chosen, ease(display.progress(Crowned))


def _tiles(view: State, display: DisplayState) -> Iterator[Part]:
    rows = view.rules.letters
    if view.last_tiles and not view.greens:
        cleared = 0 if view.winners else ease(display.progress(Swapped))
        yield from _last_turn(rows, view.last_tiles, display, cleared)
    x = board.tile_x(view.guesser)
    for index, row in enumerate(rows):
        parts: list[Part] = []
        if view.laid:
            parts.append(_tile(row, board.GREEN_TILE if row in view.greens else None, display))
        elif f"hide {row}" in display.chosen:
            parts.append(art.tile_back(row))
        elif f"hide {row}" in display.offered:
            parts += _OPEN_SLOT, Text(row, 0, 0, 30, art.INK, bold=True)
        if {f"flip {row}", f"hide {row}"} & display.offered:
            parts.append(board.GLOW)
        if row in (view.red or "") or f"hide {row}" in display.chosen:
            parts.append(_PEEK)
        # Every tile is dealt from one pile in the same way, wherever the reds are.
        dealt = ease(display.progress(Laid))
        y = between(board.middle_y(len(rows)), board.row_y(row), dealt)
        yield Group(tuple(parts), x, y, angle=(1 - dealt) * (index - (len(rows) - 1) / 2) * 24)


def _tile(row: str, face: Group | None, display: DisplayState) -> Group:
    turned = next((at for flip, at in display.moving(Flipped) if flip.row == row), 1)
    shown = face if face and turned > 0.5 else art.tile_back(row)
    return Group((shown,), squeeze=max(0.04, abs(math.cos(math.pi * turned))))


def _last_turn(
    rows: Sequence[str], tiles: Tiles, display: DisplayState, cleared: float
) -> Iterator[Part]:
    """The tiles of the turn just played stay in sight, smaller, until the next flip."""
    for row in rows:
        face = board.GREEN_TILE if row in tiles.greens else None
        tile = _tile(row, board.RED_TILE if row == tiles.red else face, display)
        x, y = board.tile_x(tiles.guesser), board.row_y(row)
        shown = row in tiles.reds and row != tiles.red and not display.moving(Flipped)
        yield Group((tile, _PEEK) if shown else (tile,), x, y, between(1, 0.62, cleared))
    if cleared == 1:
        yield Text(_("last turn"), board.tile_x(tiles.guesser), 72, 14, art.FAINT_INK)


def _house_mark(rules: DuellRules) -> Iterator[Part]:
    if rules.house_rules:
        yield art.tag(_("House rules"), board.WIDTH / 2, 34, "#ead9f7", "#47206b", 19)


def _labels(view: State, display: DisplayState) -> Iterator[Part]:
    inward = board.tile_x(view.guesser) + (-66 if view.guesser else 66)
    if display.overlay and view.laid:
        yield Text(_("next is green"), board.WIDTH / 2, 14, 15, art.INK)
        yield art.tag(exactly(next_green(view)), board.WIDTH / 2, 38, art.GREEN, size=16)
    else:
        yield from _house_mark(view.rules)
    for pick, text in display.marks.items():
        verb, row = pick.split()
        if verb == "crown":
            yield art.tag(text, _cockroach_x(view, row), board.row_y(row) + 26, art.GOLD, art.INK)
        else:
            yield art.tag(text, inward, board.row_y(row), size=17)


def setup_board(state: State, flips: Mapping[str, str], reds: Mapping[str, str]) -> Scene:
    """Draw a position to edit. Its picks are `place ROW STEPS` and `first ROW`.

    Each tile wears a gold label from `flips`, and a red one from `reds`.
    """
    reach, x = state.rules.reach, board.tile_x(GUESSER)
    pieces: list[Part] = [
        *(board.name_plate(seat, _(role), "", False) for seat, role in enumerate(_ROLES)),
        *cockroaches(state, DisplayState(_ROLES)),
        *_house_mark(state.rules),
    ]
    targets = []
    for row in state.rules.letters:
        y = board.row_y(row)
        pieces.append(Group((art.tile_back(row),), x, y - 6, scale=0.9))
        pieces.append(
            art.tag(flips[row], x - 38 - 6 * len(flips[row]), y - 6, art.GOLD, art.INK, 20)
        )
        pieces.append(art.tag(reds[row], x, y + 24, art.RED, size=20))
        targets.append(Target(f"first {row}", x, y, 76, board.ROW_HEIGHT))
        size = board.square_width(reach), board.ROW_HEIGHT
        targets += (
            Target(f"place {row} {steps}", board.square_x(steps, reach), y, *size)
            for steps in range(1 - reach, reach)
        )
    return board.scene(state.rules, pieces, targets)


def captioned(scene: Scene, headline: str, key: str) -> Scene:
    middle, below, room = scene.width / 2, scene.height, scene.width - 24
    caption = (
        Shape(box(middle, below + 36, scene.width, 64, 14), art.PAPER),
        fitted(Text(headline, middle, below + 25, 21, art.INK, bold=True), room),
        fitted(Text(key, middle, below + 51, 16, art.INK), room),
    )
    return scene._replace(height=below + 68, pieces=(*scene.pieces, *caption))
