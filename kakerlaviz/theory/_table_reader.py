"""Reading a game's table as a person types it, or pastes it from a spreadsheet or a page."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import _
from kakerlaviz.theory._equilibria import check_size
from kakerlaviz.theory._game import LONGEST_LABEL, Game, read_label

LONGEST_TEXT, LONGEST_NUMBER, MOST_CHOICES = 10_000, 24, 24

_DIGITS = r"(?:\d+(?:[.,]\d+)?|\.\d+)"
_NUMBER = re.compile(rf"([-+]?) ?({_DIGITS}(?:e[-+]?\d\d?)?)(?: ?/ ?({_DIGITS}))? ?(%?)", re.ASCII)
_NO_PAIR = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?!\d)|,0\d")  # such as 1,200 and 1,05
_SIGNS = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\u2044\u2215", "------//")
_KEPT_WHOLE = r'"(?:[^"]|"")*"|\([^()]*\)|\[[^\[\]]*\]'
_NO_CONTENT = re.compile(r"[-\s|:+=]*|```.*|sep=.|\\(?:hline|begin|end)\b[^&]*")
# A space beside a comma or a semicolon is inside a pair, or belongs to that separator.
_SEPARATORS = ("\t", r"\|", "&", r"(?<![,; ]) {2,}", r"(?<![,;/ ]) +(?![,;/% ])", ";", ", ", ",")


class Ambiguous(ValueError):
    """The cells may be pairs of payoffs, or single numbers. `read_table` must be told which."""


def read_table(text: str, *, pairs: bool | None = None, most: int = MOST_CHOICES) -> Game:
    """A line for each row, with or without labels. Each player has 2 to `most` choices.

    `pairs` says whether a cell such as 1,5 or 1/2 holds two payoffs, where both readings fit.
    """
    if len(text) > LONGEST_TEXT:
        message = _("The text is too long for a table: the limit is {most} characters.")
        raise ValueError(message.format(most=local(f"{LONGEST_TEXT:,}")))
    grid, title = _grid(text), ""
    while len(words := [*filter(None, grid[0])]) == 1 and not _is_payoff(words[0]):
        title, grid = title or words[0].lstrip("# "), grid[1:]
    corner, rows, columns, cells = _take_apart(grid)
    read = _cell_reader([cell for line in cells for cell in line], pairs)

    def payoff(cell: str, row: int, column: int) -> object:
        try:
            return read(cell)
        except ValueError as fault:
            place = _("Row {row}, column {column}: {cause}")
            raise ValueError(place.format(row=row, column=column, cause=fault)) from None

    payoffs = [[payoff(x, i, j) for j, x in enumerate(line, 1)] for i, line in enumerate(cells, 1)]
    names = [name.strip() for name in corner.split("\\")]
    players = names if len(names) == 2 and all(names) else None
    game = Game(payoffs, rows, columns, title=title, players=players)
    check_choices(game, most)
    return game


def check_choices(game: Game, most: int = MOST_CHOICES, longest: int = LONGEST_LABEL) -> None:
    """Refuse a game that is past the limits of a screen."""
    sizes = len(game.rows), len(game.columns)
    if min(sizes) < 2:
        raise _too_small()
    if max(sizes) > most:
        message = _("A player can have at most {most} choices here, not {number}.")
        raise ValueError(message.format(most=most, number=max(sizes)))
    for label in (*game.rows, *game.columns, *game.players):
        read_label(label, longest)
    check_size(game)


def _too_small() -> ValueError:
    return ValueError(
        _("A table needs at least two rows and two columns of payoffs, one row a line.")
    )


def _grid(text: str) -> list[list[str]]:
    """The cells, by the first separator under which the most lines end in two payoffs."""
    text = re.sub("[\ufeff\u200b\u200e\u200f\u202a-\u202e]", "", text)
    text = re.sub(r"(?<!\d)[^\S\t\r\n]|[^\S\t\r\n](?!\d{3})", " ", text)  # 1 200 stays one cell
    # A spreadsheet quotes a label that it shows on several lines.
    text = re.sub(r'(?<![^\t,;\n])"[^"\t]*"(?![^\t,;\r\n])', lambda x: " ".join(x[0].split()), text)
    if nested := re.fullmatch(r"\[\s*\[(.*)\][\s,]*\]", text.strip(), re.DOTALL):  # Python's lists
        text = re.sub(r"\] ?,? ?\[", "\n", " ".join(nested[1].split()))
    lines = [re.sub(r"\\\\( ?\\hline)? ?$", "", line) for line in text.splitlines()]
    lines = [line for line in lines if not _NO_CONTENT.fullmatch(line.strip())]
    grids = ([cells for line in lines if (cells := _split(line, by))] for by in _SEPARATORS)
    if not _rows_of_payoffs(grid := max(grids, key=_rows_of_payoffs)):
        raise _too_small()
    return grid


def _rows_of_payoffs(grid: list[list[str]]) -> int:
    return sum(len(line) > 1 and all(map(_is_payoff, line[-2:])) for line in grid)


def _split(line: str, separator: str) -> list[str]:
    """The cells without a spreadsheet's quotes, or the marks of Markdown and LaTeX."""
    line = line.strip(" ")
    cuts = [found for found in re.finditer(f"{_KEPT_WHOLE}|({separator})", line) if found[1]]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), None]
    cells = [line[start:end].strip() for start, end in zip(starts, ends, strict=True)]
    cells = [re.sub(r'^(["$]|\*\*)(.*)\1$', r"\2", x).replace('""', '"').strip() for x in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _take_apart(
    grid: list[list[str]],
) -> tuple[str, list[str] | None, list[str] | None, list[list[str]]]:
    """The corner, the rows' labels, the columns' labels, and the cells of payoffs."""
    while not any(line[0] for line in grid):  # an empty margin, or Markdown's first bar
        grid = [line[1:] for line in grid]
    head, *body = grid
    worded = not any(map(_is_payoff, head))
    named = not any(_is_payoff(line[0]) for line in body)
    one_short = all(len(line) == len(head) + 1 for line in body)
    if one_short and len(head) > 3 and not any(head[2::2]):  # a label spans both players' cells
        head = [head[0], *head[1::2]]
        body = [[line[0], *map("{}; {}".format, line[1::2], line[2::2])] for line in body]
    elif one_short and worded and head[0]:  # the corner is left out
        head = ["", *head]
    corner, columns = "", None
    if not head[0] or "\\" in head[0] or (not _is_payoff(head[0]) and named == worded):
        corner, columns, named = head[0], head[1:], True
    elif worded:
        columns = head
    else:
        body, named = grid, named and not _is_payoff(head[0])
    cells = [line[1:] for line in body] if named else body
    width = len(cells[0] if columns is None else columns)
    for number, line in enumerate(cells, 1):
        if len(line) != width:
            message = _(
                "Every row needs {width} cells of payoffs, but row {number} has {found}: {row}."
            )
            whole = quoted(" ".join(body[number - 1]))
            raise ValueError(message.format(width=width, number=number, found=len(line), row=whole))
    if width < 2 or len(cells) < 2:
        raise _too_small()
    return corner, [line[0] for line in body] if named else None, columns, cells


def _cell_reader(cells: list[str], pairs: bool | None) -> Callable[[str], object]:
    """One cell that can only be a pair makes them all pairs. Otherwise it may be Ambiguous."""
    paired = [cell for cell in cells if _halves(cell)]
    if any(not _NUMBER.fullmatch(_tidied(cell)) for cell in paired) or (paired and pairs):
        return _read_pair
    # Where decimals have a point, 1,5 may be a pair beside a cell that lacks its second payoff.
    doubts = [x for x in paired if len(paired) == len(cells) or ("," in x and local(".") == ".")]
    if doubts and pairs is None:
        message = _("Is {cell} one number, or two payoffs? To mean two, you can write {pair}.")
        pair = f"({'; '.join(_halves(doubts[0]))})"
        raise Ambiguous(message.format(cell=quoted(doubts[0]), pair=pair))
    marks = "".join(mark for mark in ".," if mark in "".join(cells))
    return partial(read_payoff, thousands=marks if len(marks) > 1 else "")


def _is_payoff(cell: str) -> bool:
    """Whether the cell has digits and no words. A faulty payoff must not pass for a label."""
    return any(map(str.isnumeric, cell)) and not re.search(r"[^\W\d_eE¼-¾⅐-⅞]|^[eE]", cell)


def _halves(cell: str) -> list[str]:
    """The two payoffs that a cell may hold, or nothing."""
    bracketed = cell[:1] + cell[-1:] in ("()", "[]")
    unclear = () if _NO_PAIR.search(cell) and not bracketed else (",", "/")
    splits = ((cell[1:-1] if bracketed else cell).split(mark) for mark in (";", ", ", *unclear))
    return next((halves for halves in splits if len(halves) == 2), [])


def _read_pair(cell: str) -> tuple[Fraction, ...]:
    if not (halves := _halves(cell)):
        raise ValueError(_("{cell} is not two payoffs, such as (3; 0).").format(cell=quoted(cell)))
    return tuple(map(read_payoff, halves))


def _tidied(typed: str) -> str:
    """In plain digits and signs, without currency signs or the star that marks a best reply."""
    text = "".join(x for x in typed.lower() if x != "*" and unicodedata.category(x) != "Sc")
    text = unicodedata.normalize("NFKC", re.sub("[¼-¾⅐-⅞]|[²³¹⁰-⁹]", r" \g<0>", text))
    text = " ".join(text.translate(_SIGNS).split())
    if mixed := re.fullmatch(r"([-+]?)(\d{1,9}) (\d{1,9})/(\d{1,9})", text):
        sign, whole, top, bottom = mixed.groups()
        return f"{sign}{int(whole) * int(bottom) + int(top)}/{bottom}"
    return text


def read_payoff(typed: str, thousands: str = "") -> Fraction:
    """One number, such as 3, −0.5, 0,5, 1/3, 1½ or 58%.

    It is refused if it looks like thousands, by the language's mark or by one of `thousands`.
    """
    if len(text := _tidied(typed)) > LONGEST_NUMBER:
        message = _("{cell} is too long for a payoff: the limit is {most} characters.")
        raise ValueError(message.format(cell=quoted(typed), most=LONGEST_NUMBER))
    found = _NUMBER.fullmatch(text)
    parts = [Fraction((x or "1").replace(",", ".")) for x in found.group(2, 3)] if found else []
    if not found or not parts[1] or not (parts[0] == 0 or 1e-24 < parts[0] < 1e24):
        message = _("{cell} is not a payoff. Write a number such as 3, -0.5 or 1/3.")
        raise ValueError(message.format(cell=quoted(typed)))
    if re.fullmatch(rf"[1-9]\d{{0,2}}[{thousands or local(',')}]\d{{3}}", found[2]):
        message = _("{cell} may be thousands or a decimal. Write {whole} or {decimal}.")
        whole, decimal = re.sub("[.,]", "", text), re.sub("[.,]", local("."), text) + "0"
        raise ValueError(message.format(cell=quoted(typed), whole=whole, decimal=decimal))
    return parts[0] / parts[1] / (100 if found[4] else 1) * (-1 if found[1] == "-" else 1)
