"""Boards, pieces and a tally sheet to print, from the same drawings as the screens."""

from __future__ import annotations

from html import escape

from kakerlaviz import loop
from kakerlaviz._core import files
from kakerlaviz._core.language import N_, _, current_language
from kakerlaviz._draw import art
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text
from kakerlaviz._draw.shapes import box, line, oval
from kakerlaviz._draw.svg import to_svg
from kakerlaviz.duell import Basic
from kakerlaviz.duell._rules.standard import ROWS
from kakerlaviz.duell._view import layout
from kakerlaviz.loop._view import background, sprites
from kakerlaviz.loop._view import layout as loop_layout
from kakerlaviz.loop._view.text import board_note

_TITLE = N_("Kakerlaviz: boards, pieces and a tally sheet")
_DUELL = (
    N_("Kakerlaken Duell"),
    N_("Start a cockroach in the middle of each row. Pull one to your star."),
)
_DUELL_PIECES = (
    N_("Duell's pieces, for two games"),
    N_("Cut along the dashes. Fold each tile in half and glue it, so that no red shows through."),
)
_TALLY = N_("Tally sheet"), N_("Eyes closed, hands up. Then type the counts under Show of hands.")
_YARD = "Kakerlaloop", N_("{note}. Points die: {points}. Cockroach die: {cockroach}.")
_YARD_PIECES = (
    N_("Kakerlaloop's pieces"),
    N_("Cut along the dashes. Fold the chips and the coin in half and glue them."),
)
_ROUND, _HIDE, _FLIP = N_("Round {number}"), N_("hides in"), N_("flips first")
_STYLE = """
@page { size: landscape; margin: 10mm; }
body { font-family: Arial, sans-serif; color: #2b2118; margin: 0; }
section { break-inside: avoid; width: 255mm; margin: 0 auto; }
section + section { break-before: page; }
h1 { font-size: 16pt; margin: 2mm 0; }
p { margin: 0 0 3mm; }
svg { width: 100%; height: auto; }
"""
_CUT = (4, 4)


def save_printables(path: files.FilePath, board: loop.Board | None = None) -> None:
    """Write five pages for A4 or Letter: both boards, their pieces and a tally sheet.

    `path` names an HTML file, to print from a browser. `board` is Kakerlaloop's.

    >>> classroom.save_printables("printables.html")
    """
    if files.as_path(path).suffix.lower() not in ("", ".html", ".htm"):
        raise ValueError(
            f"Printables are saved as HTML, so end the name in .html, not {path}. "
            "A browser can then print that file, or save it as PDF."
        )
    board = loop.Intro(board=loop.Board() if board is None else board).board
    faces = (str(face) if isinstance(face, int) else _("cockroach") for face in board.cockroach_die)
    facts = {
        "note": board_note(board),
        "points": ", ".join(map(str, board.points_die)),
        "cockroach": ", ".join(faces),
    }
    yard = Scene(loop_layout.WIDTH, loop_layout.KERB, background.backdrop(board))
    pages = [
        (_DUELL, Scene(layout.WIDTH, layout.HEIGHT, layout.backdrop(Basic().reach))),
        (_DUELL_PIECES, _duell_pieces()),
        (_TALLY, _tally_sheet()),
        (_YARD, yard),
        (_YARD_PIECES, _yard_pieces()),
    ]
    sections = "\n".join(
        f"<section><h1>{escape(_(title))}</h1><p>{escape(_(how).format(**facts))}</p>"
        f"{to_svg(scene, _(title))}</section>"
        for (title, how), scene in pages
    )
    head = f'<meta charset="utf-8"><title>{_(_TITLE)}</title><style>{_STYLE}</style>'
    files.write_text(
        path, f'<!doctype html>\n<html lang="{current_language()}">{head}\n{sections}\n</html>\n'
    )


def _sheet(parts: list[Part]) -> Scene:
    return Scene(art.WIDTH, 460, Group(tuple(parts)))


def _folded(front: Part, back: Part, x: float, y: float, size: float) -> Group:
    outline = Shape(box(0, 0, size, 2 * size), stroke=art.INK, dash=_CUT)
    fold = Shape(line((-size / 2, 0), (size / 2, 0)), stroke=art.FAINT_INK, width=0.5)
    faces = Group((front,), 0, -size / 2), Group((back,), 0, size / 2)
    return Group((outline, fold, *faces), x, y)


def _counter(sprite: Part, x: float, y: float, radius: float, scale: float) -> Group:
    outline = Shape(oval(0, 0, radius), stroke=art.INK, dash=_CUT)
    return Group((outline, Group((sprite,), scale=scale)), x, y)


def _duell_pieces() -> Scene:
    parts: list[Part] = []
    for y in (110, 330):
        faces = (layout.RED_TILE, *[layout.GREEN_TILE] * (len(ROWS) - 1))
        # The backs carry no letter: any tile may go in any row.
        parts += (_folded(f, art.tile_back(""), 50 + 88 * n, y, 76) for n, f in enumerate(faces))
        parts += (_counter(art.cockroach(), 410 + 75 * n, y, 31, 0.75) for n in range(len(ROWS)))
        parts.append(_counter(art.CROWN, 715, y, 22, 1.1))
    return _sheet(parts)


def _yard_pieces() -> Scene:
    parts: list[Part] = [
        _counter(sprites.beetle(seat), 40 + 52 * n, 40 + 56 * seat, 19, 0.85)
        for seat in range(len(art.SEATS))
        for n in range(loop.Duel.beetles_each if seat == 0 else loop.Intro.beetles)
    ]
    chip = sprites.tile(True, True), sprites.tile(False, True)
    parts += (_folded(*chip, 50 + 76 * n, 340, 64) for n in range(loop.Action.tiles))
    parts.append(_folded(sprites.coin("pink"), sprites.coin("yellow"), 480, 340, 72))
    return _sheet(parts)


def _tally_sheet() -> Scene:
    left, width, height = 200, 138, 52
    parts: list[Part] = [
        Text(row, left + width * (n + 0.5), 18, 24, art.INK, bold=True)
        for n, row in enumerate(ROWS)
    ]
    for place in range(8):
        y = 62 + height * place
        if place % 2 == 0:
            title = _(_ROUND).format(number=place // 2 + 1)
            parts.append(Text(title, 4, y, 18, art.INK, "left", bold=True))
            parts.append(
                Shape(line((0, y - height / 2), (752, y - height / 2)), None, art.INK, 2.5)
            )
        parts.append(Text(_(_FLIP) if place % 2 else _(_HIDE), left - 10, y, 17, art.INK, "right"))
        parts += (
            Shape(box(left + width * (n + 0.5), y, width, height), stroke=art.FAINT_INK)
            for n in range(len(ROWS))
        )
    return _sheet(parts)
