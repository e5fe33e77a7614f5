"""A game's table as text and as a scene, with the best replies marked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import _
from kakerlaviz._draw import art
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text, fitted, text_width
from kakerlaviz._draw.shapes import box, line
from kakerlaviz.theory._numbers import payoff_text

if TYPE_CHECKING:
    from kakerlaviz.theory._game import Game

Struck = Mapping[tuple[int, int], int]
"""The step at which a choice was struck out, by seat and choice."""

_BOTH_BEST = "#ffe9ab"
_SIZE, _MARGIN = 16, 14


def as_text(game: Game) -> str:
    between = "; " if local(".") == "," else ", "
    lines = [[" \\ ".join(game.players), *game.columns]]
    for label, cells, best in zip(game.rows, game.payoffs, game.best_replies(), strict=True):
        starred = (
            between.join(
                payoff_text(x) + ("*" if star else "") for x, star in zip(cell, marks, strict=True)
            )
            for cell, marks in zip(cells, best, strict=True)
        )
        lines.append([label, *starred])
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    table = ("  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in lines)
    key = "* " + _("a best reply to the other's choice")
    return "\n".join(filter(None, [game.title, *table, key]))


def key_to_shading() -> tuple[str, str]:
    shaded = _("Shaded: a best reply to the other's choice.")
    return shaded, _("Gold: both are, so neither would switch.")


def table_scene(game: Game, struck: Struck | None = None, notes: Sequence[str] = ()) -> Scene:
    def widest(words: Sequence[str]) -> float:
        return max(text_width(word, _SIZE) for word in words)

    texts = [[[payoff_text(x) for x in cell] for cell in cells] for cells in game.payoffs]
    half = max(44, min(150, widest([x for cells in texts for cell in cells for x in cell]) + 22))
    across = max(2 * half + 8, min(widest(game.columns) + 16, 220))
    down = 48 if len(game.rows) <= 8 else 30
    side = min(widest([*game.rows, game.players[0]]), 300) + 20
    keys = key_to_shading()
    table = side + across * len(game.columns)
    sentences = (min(text_width(words, 13), 900) for words in (game.title, *keys, *notes))
    width = 2 * _MARGIN + max(table, *sentences)
    left, top = (width - table) / 2 + side, _MARGIN + (80 if game.title else 52)
    right, bottom = left + across * len(game.columns), top + down * len(game.rows)
    height = bottom + 56 + 22 * len(notes)

    def label(words: str, x: float, y: float, seat: int, room: float, bold: bool = False) -> Text:
        text = Text(words, x, y, _SIZE, art.SEATS[seat], "center" if seat else "right", bold)
        return fitted(text, room)

    parts: list[Part] = [
        Shape(box(width / 2, height / 2, width, height, 10), art.PAPER),
        fitted(Text(game.title, width / 2, _MARGIN + 10, 17, art.INK, bold=True), width - _MARGIN),
        label(game.players[0], left - 12, top - 14, 0, side - 14, bold=True),
        label(game.players[1], (left + right) / 2, top - 38, 1, right - left, bold=True),
        *(
            Text(key, width / 2, bottom + 21 + 17 * n, 12, art.FAINT_INK)
            for n, key in enumerate(keys)
        ),
    ]
    xs = [left + across * (j + 0.5) for j in range(len(game.columns))]
    ys = [top + down * (i + 0.5) for i in range(len(game.rows))]
    parts += (
        label(name, x, top - 14, 1, across - 6) for name, x in zip(game.columns, xs, strict=True)
    )
    for name, y, cells, best in zip(game.rows, ys, texts, game.best_replies(), strict=True):
        parts.append(label(name, left - 12, y, 0, side - 14))
        for x, cell, marks in zip(xs, cells, best, strict=True):
            parts.append(
                Shape(box(x, y, across, down), _BOTH_BEST if all(marks) else art.WHITE, "#c9bda8")
            )
            for seat, colour in enumerate(art.SEATS[:2]):
                middle = x + (seat - 0.5) * half
                if marks[seat]:
                    parts.append(Shape(box(middle, y, half - 8, min(28, down - 6), 6), colour))
                ink = art.WHITE if marks[seat] else colour
                parts.append(
                    fitted(Text(cell[seat], middle, y, _SIZE, ink, bold=marks[seat]), half - 10)
                )
    for (seat, choice), step in (struck or {}).items():
        x, y = (xs[choice], bottom) if seat else (right, ys[choice])
        stroke = Shape(line((x, top) if seat else (left, y), (x, y)), stroke=art.INK, width=2)
        parts.append(Group((stroke,), opacity=0.4))
        parts += (Shape(box(x, y, 18, 18, 9), art.INK), Text(str(step), x, y, 12, art.WHITE))
    for n, note in enumerate(notes):
        text = Text(note, _MARGIN, bottom + 62 + 22 * n, 14, art.INK, "left")
        parts.append(fitted(text, width - _MARGIN))
    return Scene(round(width), round(height), Group(tuple(parts)))
