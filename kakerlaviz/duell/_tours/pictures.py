"""The tours' own pictures. They are narrower than the board, so that a phone shows them large."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from kakerlaviz._core.formatting import percent, signed, whole
from kakerlaviz._core.language import _
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import between, ease
from kakerlaviz._draw.piles import COLOURS, HEIGHT, WIDTH, greens_in_words, tokens
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Target, Text, fitted
from kakerlaviz._draw.shapes import box, line, oval, polygon, star
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import DuellRules, Flip, Hide, State
from kakerlaviz.duell._view import layout

_PAPER = Group((art.paper(WIDTH, HEIGHT),))
_TABLE = Group((Shape(box(WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT, 14), art.WOOD),))
_TILES_Y, _LANE = 290, 210
_SHADES = ("#c8def5", "#dcebfa", art.PAPER, "#fdebd0", "#fadcb0")


_HAT = Group(
    (
        Shape(polygon((-15, 0), (3, -32), (15, 0)), art.SEATS[2], art.INK),
        Shape(star(1, -11, 6), art.GOLD),
    ),
    y=-27,
)


def words(text: str, x: float, y: float, room: float, size: float = 20, ink: str = art.INK) -> Text:
    return fitted(Text(text, x, y, size, ink, bold=True), room)


def column(index: float) -> float:
    return WIDTH / 4 * (index + 0.5)


def tile(row: str, face: Group | None, turned: float = 1) -> Group:
    shown = face if face and turned > 0.5 else art.tile_back(row)
    return Group((shown,), squeeze=max(0.04, abs(math.cos(math.pi * turned))))


def tile_row(tiles: Mapping[str, Group], verb: str = "", offered: Collection[str] = ()) -> Scene:
    """Lay four tiles along the bottom. A tap on one of `offered` picks `verb` and its row."""
    pieces, targets = list[Part](), []
    for index, (row, drawn) in enumerate(tiles.items()):
        glow = (layout.GLOW,) if row in offered else ()
        pieces.append(Group((drawn, *glow), column(index), _TILES_Y, 1.15))
        if row in offered:
            targets.append(Target(f"{verb} {row}", column(index), _TILES_Y - 10, WIDTH / 4, 120))
    return Scene(WIDTH, HEIGHT, _TABLE, tuple(pieces), tuple(targets))


def with_parts(scene: Scene, parts: Iterable[Part]) -> Scene:
    return scene._replace(pieces=(*scene.pieces, *parts))


def steps_after(rules: DuellRules, hide: Hide, flips: str) -> tuple[int, ...]:
    state = engine.apply(State(rules), hide)[0]
    for row in flips:
        state = engine.apply(state, Flip(row))[0]
    return state.roaches


def lane(x: float, start: int, end: int, progress: float, reach: int, *, queen: bool) -> Group:
    """Draw one row of the board on end, with the guesser below and its cockroach on the run."""
    parts: list[Part] = [Shape(box(0, 0, 82, _LANE + 6, 10), "#5b3d26")]
    square = _LANE / (2 * reach + 1)
    parts += (
        Shape(box(0, square * steps, 74, square - 3, 7), _SHADES[steps + 2])
        for steps in range(-reach, reach + 1)
    )
    y = square * between(start, end, ease(progress))
    running = start != end and 0 < progress < 1
    roach = Group((art.cockroach(4 * progress if running else 0),), angle=180 if end > 0 else 0)
    parts.append(
        Group((roach, *([Group((art.CROWN,), 0, -32)] if queen else [])), 0, y, square / 70)
    )
    return Group(tuple(parts), x, 136)


def turn(rules: DuellRules, flips: str, red: str, progress: float, *, offer: bool) -> Scene:
    """Draw a turn of the learner's. `red` is empty for as long as the turn goes on."""
    # Until the red shows, any face-down row gives the same steps.
    hide = Hide(red or next(row for row in rules.letters if row not in flips))
    before, after = steps_after(rules, hide, flips[:-1]), steps_after(rules, hide, flips)
    turned, run = min(1, progress / 0.35), max(0, progress - 0.3) / 0.7
    tiles = {
        row: tile(row, _face(row, flips, red), turned if flips.endswith(row) else 1)
        for row in rules.letters
    }
    scene = tile_row(tiles, "flip", [row for row in rules.letters if offer and row not in flips])
    parts: list[Part] = [words(_("The deceiver's side"), WIDTH / 2, 14, WIDTH, 18)]
    for index, (start, end) in enumerate(zip(before, after, strict=True)):
        parts.append(lane(column(index), start, end, min(1, run), 1, queen=False))
        if end and (end == start or progress == 1):
            colour = art.GREEN if end > 0 else art.RED
            parts.append(art.tag(signed(end), column(index), 136, colour, size=22))
    return with_parts(scene, parts)


def _face(row: str, flips: str, red: str) -> Group | None:
    if row not in flips:
        return None
    return art.RED_TILE if row == red else art.GREEN_TILE


def places(place: int, greens_by_place: Mapping[int, int], chance: str) -> Scene:
    """Draw the red at one place in the flip order, and the pile of each place tried so far."""
    parts: list[Part] = [words(_("You flip from left to right."), WIDTH / 2, 22, WIDTH)]
    for at in range(4):
        x, face = column(at), art.RED_TILE if at == place else art.GREEN_TILE
        parts.append(Group((face,), x, 90, 1.15, opacity=0.25 if at > place else 1))
        if at not in greens_by_place:
            parts += (
                Shape(oval(x, 246, 34), None, art.FAINT_INK, 2, (5, 7)),
                words("?", x, 246, 60, 30),
            )
            continue
        greens = greens_by_place[at]
        if at == place:
            arrow = f"{line((x, 144), (x, 198))} {line((x - 12, 184), (x, 198), (x + 12, 184))}"
            parts.append(Shape(arrow, None, art.INK, 5))
        parts.append(Shape(oval(x, 246, 36), COLOURS[greens], art.WHITE, 3))
        if len(greens_by_place) == 4:
            parts.append(words(chance, x, 246, 64, 26, art.WHITE))
        parts.append(words(greens_in_words(greens), x, 306, 118))
    targets = (Target(f"place {at}", column(at), HEIGHT / 2, WIDTH / 4, HEIGHT) for at in range(4))
    return Scene(WIDTH, HEIGHT, _PAPER, tuple(parts), tuple(targets))


def hiding_places(
    counts: Mapping[str, int], title: str, greens: str = "", progress: float = 1
) -> Scene:
    """Heap a red token over each row for each time that it hid the red. `greens` are ruled out."""
    most = max(*counts.values(), 1)
    across = max(3, math.ceil(math.sqrt(0.65 * most)))
    parts: list[Part] = [words(title, WIDTH / 2, 22, WIDTH - 16)]
    for index, (row, count) in enumerate(counts.items()):
        faded = 0 if row not in greens else progress if greens.endswith(row) else 1
        shown, size = count if greens else round(count * progress), 90 / across
        heap = tokens(shown, column(index), 242, across, size, art.RED)
        label = words(
            whole(shown) if any(counts.values()) else "?",
            column(index),
            224 - size * math.ceil(shown / across),
            110,
            24,
        )
        parts.append(Group((heap, label), opacity=1 - 0.85 * faded))
    tiles = {
        row: tile(row, _face(row, greens, ""), progress if greens.endswith(row) else 1)
        for row in counts
    }
    return with_parts(tile_row(tiles), parts)


def offering(scene: Scene, verb: str, offered: Collection[str]) -> Scene:
    glows = tile_row(dict.fromkeys("ABCD", Group(())), verb, offered)
    return with_parts(scene, glows.pieces)._replace(targets=glows.targets)


def streak(length: int, shares: Mapping[str, float], progress: float) -> Scene:
    """Draw a run of reds, and for each kind of turn how many in 100 began with a green."""
    faces = [*[art.RED_TILE] * length, art.tile_back("?")]
    if not shares:
        parts: list[Part] = [words(_("The first flip of each turn"), WIDTH / 2, 70, WIDTH, 24)]
        for index, face in enumerate(faces):
            label = _("Turn {number}").format(number=index + 1)
            parts += Group((face,), column(index), 165, 1.4), words(label, column(index), 240, 118)
        return Scene(WIDTH, HEIGHT, _PAPER, tuple(parts))
    parts = [words(_("How often was the first flip green?"), WIDTH / 2, 22, WIDTH)]
    for index, (label, share) in enumerate(shares.items()):
        x = column(2 * index + 0.5)
        parts += (
            words(percent(share * progress, 0), x, 62, 200, 32, art.GREEN),
            tokens(100, x, 280, 10, 19, "#eeb4ae"),
            tokens(round(100 * share * progress), x, 280, 10, 19, art.GREEN),
            words(label, x, 308, 236),
        )
    return Scene(WIDTH, HEIGHT, _PAPER, tuple(parts))


def mind_reader(
    rounds: Sequence[bool | None], score: str, guess: str, hidden: str, peek: str, progress: float
) -> Scene:
    """Draw the last guess beside the next, which is sealed unless there is a `peek` at it.

    A round is True for a hit, False for a miss, and None while it is still to come.
    """
    parts: list[Part] = [Group((art.cockroach(2 * progress), _HAT), 62, 104, 1.45)]
    if guess:
        colour = art.RED if guess == hidden else art.GREEN
        verdict = _("Hit!") if guess == hidden else _("Missed")
        card = Shape(box(0, 0, 104, 92, 10), art.WHITE, colour, 4), words(guess, 0, 0, 90, 54)
        x = between(390, 210, ease(min(1, 2 * progress)))
        parts += Group(card, x, 86), art.tag(verdict, x, 136, colour, size=20)
        parts.append(words(_("Its last guess"), 210, 22, 170, 18))
    if None in rounds:
        parts.append(words(_("Its next guess"), 385, 22, 180, 18))
        parts.append(Group(tuple(_envelope(peek)), 385, 86, between(0.2, 1, ease(progress))))
    for index, hit in enumerate(rounds):
        x = 31 + 22 * index
        if hit is None:
            parts.append(Shape(oval(x, 180, 8), None, art.FAINT_INK, 1.5))
        else:
            parts.append(Group((art.RED_TILE if hit else art.GREEN_TILE,), x, 180, 0.29))
    if rounds[0] is not None:
        parts.append(words(score, WIDTH / 2, 216, WIDTH - 16))
    tiles = {row: tile(row, None) for row in "ABCD"}
    return with_parts(tile_row(tiles, "hide", tiles if None in rounds else ()), parts)


def _envelope(peek: str) -> Iterator[Part]:
    yield Shape(box(0, 0, 132, 88, 6), art.PAPER, art.FAINT_INK, 2)
    if peek:
        yield words(peek, 0, 0, 90, 54)
    else:
        yield Shape(line((-64, -42), (0, 8), (64, -42)), None, art.FAINT_INK, 2)
        yield Group((Shape(oval(0, 0, 20), art.RED, "#8c1f19", 2), art.CROWN), 0, 8, 0.9)


def payoff_table(
    rules: DuellRules,
    payoffs: Mapping[str, Fraction | None],
    newest: str,
    progress: float,
    *,
    guessing: bool,
) -> Scene:
    """Play the outcome `newest` beside a table. An outcome is the red's row, then the flip's."""
    red, flip = newest or "A", newest[1:]
    steps = steps_after(rules, Hide(red[0], "A"), flip)
    parts: list[Part] = [
        words(_("The deceiver's side") if guessing else _("Your side"), 100, 14, 200, 18)
    ]
    targets = []
    for index, row in enumerate(rules.letters):
        x, run = 50 + 92 * index, min(1, max(0, progress - 0.3) / 0.7)
        parts.append(lane(x, 0, steps[index], run, 2, queen=row == "A"))
        turned = min(1, progress / 0.35) if row == flip else 1
        parts.append(Group((tile(row, _face(row, flip, red[0]), turned),), x, _TILES_Y))
        if newest and row == red[0] != flip:
            parts.append(Group((art.RED_TILE,), x + 26, _TILES_Y - 26, 0.4))
        parts.append(words(row, 306 + 106 * index, 88, 90, 26, art.SEATS[index]))
        parts.append(Group((art.RED_TILE,), 224, 140 + 106 * index, 0.4))
        parts.append(words(_("in {row}").format(row=row), 224, 172 + 106 * index, 62))
    parts.append(words(_("You flip") if guessing else _("The guesser flips"), 359, 54, 220))
    for outcome, payoff in payoffs.items():
        x, y = 306 + 106 * "AB".index(outcome[1]), 158 + 106 * "AB".index(outcome[0])
        edge = art.INK if outcome == newest else art.GOLD if payoff is None else art.SHADOW
        parts.append(Shape(box(x, y, 98, 98, 12), art.WHITE, edge, 4))
        if payoff is None or (outcome == newest and progress < 0.9):
            parts.append(words("?", x, y, 90, 40, art.FAINT_INK))
        else:
            parts.append(words(signed(payoff), x, y, 90, 40, art.GREEN if payoff > 0 else art.RED))
        targets.append(Target(f"play {outcome}", x, y, 106, 106))
    return Scene(WIDTH, HEIGHT, _TABLE, tuple(parts), tuple(targets))


def bars(title: str, chances: Mapping[str, float | None], board: Scene) -> Scene:
    """Draw each chance to win as games in 100, below the board."""
    scale, stride = WIDTH / board.width, 30
    top = round(board.height * scale)
    height = top + 46 + stride * len(chances)
    parts: list[Part] = [words(title, WIDTH / 2, top + 22, WIDTH - 16)]
    behind = art.paper(WIDTH, height), Group((board.backdrop,), scale=scale)
    parts.append(Group(board.pieces, scale=scale))
    for index, (label, chance) in enumerate(chances.items()):
        y, length = top + 40 + stride * (index + 0.5), 230 * (chance or 0)
        parts += (
            fitted(Text(label, 172, y, 20, art.INK, "right"), 168),
            Shape(box(297, y, 230, 0.7 * stride, 5), art.WHITE, art.SHADOW, 1.5),
            Shape(box(182 + length / 2, y, length, 0.7 * stride, 5), art.SEATS[index % 4]),
            Text(in_100(chance), 420, y, 22, art.INK, "left", bold=True),
        )
    return Scene(WIDTH, height, Group(behind), tuple(parts))


def with_red_chances(board: Scene, chances: Mapping[str, float]) -> Scene:
    parts: list[Part] = []
    for row, chance in chances.items():
        y = layout.row_y(row)
        parts.append(art.tag(percent(chance, 0), 280, y, art.PAPER, art.RED, 32))
        parts.append(Group((art.RED_TILE,), 200, y, 0.7))
    return with_parts(board, parts)


def in_100(chance: float | None) -> str:
    return "?" if chance is None else percent(chance).removesuffix("%")
