"""Turns as tokens, piled up by the number of greens that they found."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from kakerlaviz._core.formatting import percent, whole
from kakerlaviz._core.language import current_language, ngettext
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import between
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text, fitted
from kakerlaviz._draw.shapes import box, line, oval

WIDTH, HEIGHT = 480, 340
COLOURS = ("#c2452d", "#d98a1f", "#4f9bd1", art.GREEN, "#7b45b0", "#0b7d75")
_SHELF, _HEADROOM = 62, 62  # below and above the tallest pile
_MOST_ACROSS, _MOST_FALLING, _LARGEST = 40, 14, 34


def piles(
    counts: Sequence[int],
    exact: Sequence[Fraction] = (),
    *,
    before: Sequence[int] | None = None,
    progress: float = 1,
    title: str = "",
    height: int = HEIGHT,
) -> Scene:
    """Draw `counts[n]` tokens on the pile for n greens, and mark the `exact` chances in gold.

    The tokens that are new since `before` drop as `progress` runs from 0 to 1.
    """
    before = counts if before is None else before
    stride, total = WIDTH / len(counts), sum(counts)
    floor, wide = height - _SHELF, min(96, stride - 18)
    room = floor - _HEADROOM - (26 if title else 0)
    expected = [float(chance) * (total or 100) for chance in exact]
    tallest = max(*counts, *expected, 1)
    across = max(1, math.isqrt(int(tallest * wide / room)))
    while math.ceil(tallest / across) * min(_LARGEST, wide / across) > room:
        across += 1
    # Past this, tokens would be too small to see, so each stands for several turns.
    worth = max(1, across / _MOST_ACROSS) ** 2
    across = min(across, _MOST_ACROSS)
    size = min(_LARGEST, wide / across)
    landed = [
        old + int((new - old) * (progress if new - old > 1 else math.floor(progress)))
        for old, new in zip(before, counts, strict=True)
    ]
    pieces: list[Part] = []
    for greens, count in enumerate(landed):
        x, colour = stride * (greens + 0.5), COLOURS[greens]
        top = floor - size * math.ceil(count / worth / across)
        if exact:
            mark = floor - size * expected[greens] / worth / across
            if not total:  # no tokens set the scale, so the bars can follow a slider smoothly
                mark = floor - room * float(exact[greens] / max(*exact, Fraction(2, 5)))
            outline = box(x, (mark + floor) / 2, wide + 8, floor - mark, 3)
            pieces.append(Shape(outline, "rgba(255,203,61,0.3)", "#b98500", 2))
        pieces.append(tokens(round(count / worth), x, floor, across, size, colour))
        if progress < 1:
            new = counts[greens] - before[greens]
            pieces += _falling(new, x, top, size * across, max(size, 12), colour, progress)
        if exact:
            pieces.append(
                art.tag(str(exact[greens]), x, min(mark + 14, floor - 14), art.GOLD, art.INK, 17)
            )
            top = min(top, mark)
        if sum(landed):
            pieces.append(Text(whole(count), x, top - 36, 24, art.INK, bold=True))
            pieces.append(Text(percent(count / sum(landed), 0), x, top - 14, 18, art.FAINT_INK))
        elif exact and not total:
            above = min(top - 20, floor - 46)
            pieces.append(Text(percent(exact[greens], 0), x, above, 24, art.INK, bold=True))
    if not (total or exact):
        pieces += (
            Text("?", stride * (greens + 0.5), floor - 70, 64, colour, bold=True)
            for greens, colour in enumerate(COLOURS[: len(counts)])
        )
    if title:
        pieces.append(fitted(Text(title, WIDTH / 2, 20, 19, art.INK), WIDTH - 16))
    return Scene(WIDTH, height, _shelf(len(counts), height, current_language()), tuple(pieces))


def tokens(count: int, x: float, floor: float, across: int, size: float, colour: str) -> Shape:
    """Draw a heap of round tokens. They are the dots of dotted lines, so 1,000 paint at once."""
    columns = []
    for column in range(min(count, across)):
        at, high = x + size * (column - (across - 1) / 2), math.ceil((count - column) / across)
        columns.append(line((at, floor - size / 2), (at, floor - size * high + size / 4)))
    return Shape(" ".join(columns), None, colour, round(0.92 * size, 2), (0.01, size - 0.01))


def _falling(
    new: int, x: float, top: float, wide: float, size: float, colour: str, progress: float
) -> Iterator[Part]:
    token = (Shape(oval(0, 0, size / 2), colour, art.WHITE, 1.5),)
    falling = min(new, _MOST_FALLING)
    for index in range(falling):
        fallen = (progress * min(new, 3) + index / falling) % 1
        aside = ((index * 0.618 + 0.5) % 1 - 0.5) * max(0, wide - size)
        yield Group(token, x + aside, between(0, top - size / 2, fallen**2))


def greens_in_words(greens: int) -> str:
    return ngettext("{count} green", "{count} greens", greens).format(count=greens)


def flips_shown(greens: int, most: int, x: float, y: float, size: float = 24) -> Group:
    """Draw a turn as a row of small tiles: its greens, and the red unless it found them all."""
    faces = [art.GREEN_TILE] * greens + ([art.RED_TILE] if greens < most else [])
    row = (Group((face,), 72 * (n - (len(faces) - 1) / 2)) for n, face in enumerate(faces))
    return Group(tuple(row), x, y, size / art.TILE)


@lru_cache(maxsize=16)
def _shelf(count: int, height: int, language: str) -> Group:
    stride, floor = WIDTH / count, height - _SHELF
    parts: list[Part] = [
        art.paper(WIDTH, height),
        Shape(box(WIDTH / 2, floor + _SHELF / 2, WIDTH, _SHELF, 14), art.WOOD),
        Shape(box(WIDTH / 2, floor + 3, WIDTH, 6, 3), "#5b3d26"),
    ]
    for greens in range(count):
        x, small = stride * (greens + 0.5), min(22, 0.85 * stride / max(count - 1, 1))
        label = Text(
            greens_in_words(greens), x, height - 14, 19 if count < 6 else 15, art.INK, bold=True
        )
        parts += flips_shown(greens, count - 1, x, floor + 22, small), fitted(label, stride)
    return Group(tuple(parts))
