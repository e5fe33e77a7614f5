"""The diagrams with which results draw themselves: a probability tree, and two bar charts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from kakerlaviz._core.formatting import exactly, percent
from kakerlaviz._core.language import _, ngettext
from kakerlaviz._draw import art
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text, fitted, text_width
from kakerlaviz._draw.shapes import box, line

_TREE_HEIGHT, _FEWEST = 172, 3  # a shorter tree is drawn no larger
_STRIDE, _FIRST, _TOP, _BOTTOM = 124, 64, 40, 134
Mix = Mapping[str, Fraction | float]
_HALF, _LINE, _MOST_BARS = 310, 28, 12
_WIDTH, _HEIGHT, _MARGIN, _BASE, _TALLEST = 640, 260, 24, 212, 140
_MOST_LABELLED = 20


def flip_tree(
    flips: Sequence[tuple[str, Fraction]], notes: Mapping[tuple[int, bool], str]
) -> Scene:
    """Draw the tree of tiles that are flipped one by one until a red turns up.

    Greens lead to the right, and each red leads down. Edges are as thick as they are likely.
    A flip is a tile's letter and its chance of green. `notes` are by a leaf's greens and red.
    """
    edges: list[Part] = []
    nodes: list[Part] = []
    reached, x = Fraction(1), _FIRST
    for done, (row, green) in enumerate(flips):
        red, reached = reached * (1 - green), reached * green
        edges += _edge(x, x, _BOTTOM, red, art.RED), _edge(x, x + _STRIDE, _TOP, reached, art.GREEN)
        nodes += [
            Group((art.tile_back(row),), x, _TOP, scale=0.58),
            *_edge_label(art.CROSS, art.RED, 1 - green, x + 16, 85),
            *_edge_label(art.TICK, art.GREEN, green, x + 30, 15),
            _leaf(done, red, notes.get((done, True)), art.RED, x, _BOTTOM),
        ]
        x += _STRIDE
    nodes.append(_leaf(len(flips), reached, notes.get((len(flips), False)), art.GREEN, x + 6, _TOP))
    width = _STRIDE * max(len(flips), _FEWEST) + 128
    key = _("Exact chances.\nEach leaf is the\nproduct of its path.").splitlines()
    nodes += (
        Text(words, width - 6, 118 + 17 * n, 13, art.FAINT_INK, "right")
        for n, words in enumerate(key)
    )
    paper = Shape(box(width / 2, _TREE_HEIGHT / 2, width, _TREE_HEIGHT, 10), art.PAPER)
    return Scene(width, _TREE_HEIGHT, Group((paper,)), (*edges, *nodes))


def _edge(x: float, to_x: float, to_y: float, chance: Fraction, colour: str) -> Shape:
    dash = () if chance else (2, 5)
    return Shape(line((x, _TOP), (to_x, to_y)), None, colour, 1.5 + 10 * float(chance), dash)


def _edge_label(sign: Shape, colour: str, chance: Fraction, x: float, y: float) -> Iterator[Part]:
    yield Group((sign._replace(stroke=colour),), x, y, scale=0.33)
    yield Text(str(chance), x + 10, y, 16, art.INK, "left", bold=True)


def _leaf(greens: int, chance: Fraction, note: str | None, colour: str, x: int, y: int) -> Group:
    found = ngettext("{count} green", "{count} greens", greens).format(count=greens)
    lines = [found, exactly(chance), *filter(None, [note])]
    card = Shape(box(0, 0, 114, 60, 9), art.WHITE, colour, 2)
    texts = (
        fitted(Text(words, 0, 18 * n - 9 * (len(lines) - 1), 15, art.INK, bold=n == 1), 116)
        for n, words in enumerate(lines)
    )
    return Group((card, *texts), x, y, opacity=1 if chance else 0.45)


def mix_chart(headline: str, *players: tuple[str, Mix]) -> Scene | None:
    """Draw both players' mixes as bars, or give None if too many choices are in play."""
    mixes = [
        mix if len(mix) <= 6 else {k: p for k, p in mix.items() if p} for _name, mix in players
    ]
    if (lines := max(map(len, mixes))) > _MOST_BARS:
        return None
    width, height = 2 * _HALF, 84 + _LINE * lines
    parts: list[Part] = [
        Shape(box(width / 2, height / 2, width, height, 10), art.PAPER),
        fitted(Text(headline, width / 2, 24, 18, art.INK, bold=True), width - 24),
    ]
    for seat, ((name, _all), mix) in enumerate(zip(players, mixes, strict=True)):
        left, colour = _HALF * seat + 18, art.SEATS[seat]
        labels = min(110, max(text_width(choice, 16) for choice in mix) + 2)
        start, full = left + labels + 8, _HALF - labels - 110
        parts.append(fitted(Text(name, left, 58, 16, colour, "left", bold=True), _HALF - 30))
        for place, (choice, chance) in enumerate(mix.items()):
            y, length = 86 + _LINE * place, full * float(chance)
            exact = isinstance(chance, Fraction) and chance.denominator < 1000
            parts += (
                fitted(Text(choice, start - 8, y, 16, art.INK, "right"), labels),
                Shape(box(start + full / 2, y, full, 18), art.WHITE, art.SHADOW),
                Shape(box(start + length / 2, y, length, 18), colour),
                Text(
                    str(chance) if exact else percent(chance),
                    start + full + 8,
                    y,
                    16,
                    art.INK,
                    "left",
                ),
            )
    return Scene(width, height, Group(tuple(parts)))
