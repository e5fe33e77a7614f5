"""The probability tree of tiles that are flipped one by one until a red turns up."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod

from kakerlaviz._core.formatting import exactly
from kakerlaviz._core.language import _
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import between
from kakerlaviz._draw.piles import greens_in_words
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text, fitted, text_width
from kakerlaviz._draw.shapes import Point, box, line

_HEIGHT, _FEWEST = 290, 3  # a shorter tree is drawn no larger
_STRIDE, _TOP, _LEAF = 120, 66, 166


def flip_tree(
    flips: Sequence[tuple[str, Fraction]],
    notes: Mapping[tuple[int, bool], str],
    grown: float | None = None,
    height: int = _HEIGHT,
) -> Scene:
    """Greens lead to the right, and each red leads down. Edges are as thick as they are likely.

    A flip is a tile's letter and its chance of green. `notes` are by a leaf's greens and red.
    Only the first `grown` flips have branches, and a fraction of a flip is still growing.
    """
    grown = len(flips) if grown is None else grown
    width = _STRIDE * (max(len(flips), _FEWEST) + 1)
    edges: list[Part] = []
    nodes: list[Part] = []
    greens: list[Fraction] = []
    for done, (row, green) in enumerate(flips[: int(grown) + 1]):
        x, share, last = _STRIDE * (done + 0.5), min(1, grown - done), done + 1 == len(flips)
        to_red, greens = [*greens, 1 - green], [*greens, green]
        nodes.append(Group((art.tile_back(row),), x, _TOP, scale=0.72))
        if not share:
            nodes.append(art.tag("?", x + 24, _TOP - 24, art.GOLD, art.INK, 22))
            break
        onward = (x + _STRIDE, _LEAF if last else _TOP)
        edges.append(_edge((x, _TOP), (x, _LEAF), share, to_red, art.RED))
        edges.append(_edge((x, _TOP), onward, share, greens, art.GREEN))
        labels = [
            art.tag(str(1 - green), x, 126, art.RED, size=21),
            art.tag(str(green), x + _STRIDE / 2, (_TOP + onward[1]) / 2, art.GREEN, size=21),
            _leaf(done, to_red, notes.get((done, True)), art.RED, x),
        ]
        if last:
            labels.append(
                _leaf(done + 1, greens, notes.get((done + 1, False)), art.GREEN, onward[0])
            )
        nodes.append(Group(tuple(labels), opacity=round(share**3, 2)))
    key = Text(_("Exact chances. Multiply along a path."), width / 2, 18, 18, art.FAINT_INK)
    backdrop = Group((art.paper(width, height), fitted(key, width)))
    return Scene(width, height, backdrop, (Group((*edges, *nodes), y=(height - _HEIGHT) / 2),))


def _edge(start: Point, end: Point, share: float, path: Sequence[Fraction], colour: str) -> Shape:
    tip = between(start[0], end[0], share), between(start[1], end[1], share)
    chance = float(prod(path))
    return Shape(line(start, tip), None, colour, 2 + 16 * chance, () if chance else (2, 5))


def _leaf(greens: int, path: Sequence[Fraction], note: str | None, colour: str, x: float) -> Group:
    chance = Fraction(prod(path))
    parts = (
        Shape(box(0, 57, 114, 114, 10), art.WHITE, colour, 2.5),
        fitted(Text(greens_in_words(greens), 0, 17, 19, art.INK, bold=True), 112),
        _product(path),
        fitted(Text(exactly(chance), 0, 84 if note else 94, 19, art.INK, bold=True), 124),
        fitted(Text(note or "", 0, 103, 15, colour, bold=True), 124),
    )
    return Group(parts, x, _LEAF, opacity=1 if chance else 0.45)


def _product(factors: Sequence[Fraction]) -> Group:
    stride = 22 + max(text_width(str(factor.denominator), 18) for factor in factors)

    def written() -> Iterator[Part]:
        for index, factor in enumerate(factors):
            x = stride * (index - (len(factors) - 1) / 2)
            yield Text(str(factor.numerator), x, -10, 18, art.INK)
            yield Shape(
                line((x - stride / 2 + 10, 0), (x + stride / 2 - 10, 0)), None, art.INK, 1.5
            )
            yield Text(str(factor.denominator), x, 11, 18, art.INK)
            if index:
                yield Text("×", x - stride / 2, 0, 16, art.FAINT_INK)

    return Group(tuple(written()), 0, 52, min(1, 116 / (stride * len(factors))))
