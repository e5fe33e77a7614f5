"""Reading a game's table as a person types it, or pastes it from a spreadsheet or a page."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import _
from kakerlaviz.theory._equilibria import check_size
from kakerlaviz.theory._game import LONGEST_LABEL, Game, read_label

LONGEST_TEXT, LONGEST_NUMBER, MOST_CHOICES = 10_000, 24, 24

_DIGITS = r"(?:\d+(?:[.,]\d+)?|\.\d+)"
_NUMBER = re.compile(rf"([-+]?) ?({_DIGITS}(?:e[-+]?\d\d?)?)(?: ?/ ?({_DIGITS}))? ?(%?)", re.ASCII)
_SIGNS = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\u2044\u2215", "------//")
_KEPT_WHOLE = r'"(?:[^"]|"")*"|\([^()]*\)|\[[^\[\]]*\]'
_NO_CONTENT = re.compile(r"[-\s|:+=]*|```.*|sep=.|\\(?:hline|begin|end)\b[^&]*")
# Between cells, in the order in which they are tried. A space beside a comma is inside a pair.
_SEPARATORS = ("\t", r"\|", ";", "&", r"(?<![,; ]) {2,}", r"(?<![,;|/ ]) +(?![,;|/% ])", ",")


class Ambiguous(ValueError):
    """The cells may be pairs of payoffs, or single numbers. `read_table` must be told which."""


class _Parts(NamedTuple):
    cells: list[list[str]]
    rows: list[str] | None
    columns: list[str] | None
    corner: str
    title: str


def read_table(text: str, *, pairs: bool | None = None, most: int = MOST_CHOICES) -> Game:
    """A line for each row, with or without labels. Each player has 2 to `most` choices.

    `pairs` says whether a cell such as 1,5 or 1/2 holds two payoffs, where both readings fit.
    """
    if len(text) > LONGEST_TEXT:
        message = _("The text is too long for a table: the limit is {most} characters.")
        raise ValueError(message.format(most=local(f"{LONGEST_TEXT:,}")))
    text = re.sub("[\ufeff\u200b\u200e\u200f\u202a-\u202e]", "", text)
    text = re.sub(r"[^\S\t\r\n]", " ", text)
    # A spreadsheet quotes a label that it shows on several lines.
    text = re.sub(r'(?<![^\t,;\n])"[^"\t]*"(?![^\t,;\r\n])', lambda x: " ".join(x[0].split()), text)
    if nested := re.fullmatch(r"\[\s*\[(.*)\][\s,]*\]", text.strip(), re.DOTALL):  # Python's lists
        text = re.sub(r"\] ?,? ?\[", "\n", " ".join(nested[1].split()))
    lines = [re.sub(r"\\\\( ?\\hline)? ?$", "", line) for line in text.splitlines()]
    lines = [line for line in lines if not _NO_CONTENT.fullmatch(line.strip())]
    faults = []
    for separator in _SEPARATORS:
        grid = [_split(line, separator) for line in lines]
        grid = [line for line in grid if any(line)]
        if 2 * sum(len(line) > 1 for line in grid) < max(len(grid), 1):
            continue
        try:
            game = _read_game(_take_apart(grid), pairs, separator)
            check_choices(game, most)
            return game
        except Ambiguous:
            raise
        except ValueError as fault:
            payoffs = sum(_is_payoff(cell) for line in grid for cell in line)
            faults.append((payoffs / sum(bool(cell) for line in grid for cell in line), fault))
            if separator == "\t" and all("\t" in line.strip() for line in lines[-2:]):
                raise  # a spreadsheet's cells are beyond doubt
    # The likeliest separator is the first that makes payoffs of many cells.
    likely = [fault for share, fault in faults if share >= 0.3] or [f for _share, f in faults]
    raise likely[0] if likely else _too_small()


def check_choices(game: Game, most: int = MOST_CHOICES, longest: int = LONGEST_LABEL) -> None:
    """The limits of a game that a screen shows."""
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


def _split(line: str, separator: str) -> list[str]:
    cells, start = [], 0
    line = line.strip(" ")
    for found in re.finditer(f"{_KEPT_WHOLE}|({separator})", line):
        if found[1]:
            cells.append(line[start : found.start()])
            start = found.end()
    return [_unwrapped(cell.strip()) for cell in (*cells, line[start:])]


def _unwrapped(cell: str) -> str:
    """Without a spreadsheet's quotes, or the marks of Markdown and LaTeX."""
    if found := re.fullmatch(r'(["$]|\*\*)(.*)\1', cell):
        return found[2].replace('""', '"').strip()
    return cell


def _take_apart(grid: list[list[str]]) -> _Parts:
    """Tell the title and the labels from the payoffs."""
    titles = []
    while (
        len(grid) > 1 and len(words := [*filter(None, grid[0])]) == 1 and not _is_payoff(words[0])
    ):
        titles.append(words[0].lstrip("# "))
        grid = grid[1:]
    while not any(line[0] for line in grid):  # an empty margin, or Markdown's first bar
        grid = [line[1:] for line in grid]
    for line in grid:
        while not line[-1]:
            line.pop()
    head, *body = grid
    if not body:
        raise _too_small()
    if len(head) > 3 and not any(head[2::2]) and all(len(line) == len(head) + 1 for line in body):
        head = [head[0], *head[1::2]]  # each label spans two cells, one for each player
        body = [[line[0], *map("{}; {}".format, line[1::2], line[2::2])] for line in body]
    named = not any(_is_payoff(line[0]) for line in body)
    worded = not any(map(_is_payoff, head[1:]))
    numbered = not named and not _is_payoff(head[0]) and not re.search(r"\d", head[0])
    corner, columns = "", None
    if (
        all(len(line) == len(head) + 1 for line in body)
        and head[0]
        and (named or worded)
        and (worded or _is_payoff(head[0]))
    ):
        columns, named = head, True
    elif not head[0] or (named and worded) or (numbered and (not worded or "\\" in head[0])):
        corner, columns, named = head[0], head[1:], True
    elif worded and not _is_payoff(head[0]):
        columns = head
    else:
        body = grid
        named = named and not _is_payoff(head[0])
    cells = [line[named:] for line in body]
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
    rows = [line[0] for line in body] if named else None
    return _Parts(cells, rows, columns, corner, titles[0] if titles else "")


def _read_game(parts: _Parts, pairs: bool | None, separator: str) -> Game:
    players = [name.strip() for name in parts.corner.split("\\")]

    def game(read: Callable[[str], object]) -> Game:
        def cell(text: str, i: int, j: int) -> object:
            try:
                return read(text)
            except ValueError as fault:
                place = _("Row {row}, column {column}: {cause}")
                raise ValueError(place.format(row=i, column=j, cause=fault)) from None

        return Game(
            [
                [cell(x, i, j) for j, x in enumerate(line, 1)]
                for i, line in enumerate(parts.cells, 1)
            ],
            parts.rows,
            parts.columns,
            title=parts.title,
            players=players if len(players) == 2 and all(players) else None,
        )

    cells = [cell for line in parts.cells for cell in line]
    paired = [cell for cell in cells if _fits(_read_pair, cell)]
    if not all(_fits(read_payoff, cell) for cell in cells):
        return game(_read_pair if 2 * len(paired) >= len(cells) else read_payoff)
    # Among single numbers, 1,5 may still be a pair beside a cell that lacks its second payoff.
    commas = (
        local(".") == "." and separator != ";" and 2 * sum("," in x for x in paired) > len(cells)
    )
    if pairs is None and (len(paired) == len(cells) or commas):
        if len(paired) == len(cells) and (both := game(_read_pair)).own_payoffs(
            0
        ) == both.own_payoffs(1):
            return both  # single numbers would not be symmetric by chance
        first, second = re.split("[,/]", paired[0], maxsplit=1)
        message = _("Is {cell} one number, or two payoffs? To mean two, you can write {pair}.")
        raise Ambiguous(message.format(cell=quoted(paired[0]), pair=f"({first}; {second})"))
    if pairs and paired:
        return game(_read_pair)
    marks = {mark for mark in ".," for cell in cells if mark in cell}
    return game(partial(read_payoff, thousands="".join(marks)) if len(marks) > 1 else read_payoff)


def _fits(read: Callable[[str], object], cell: str) -> bool:
    try:
        read(cell)
    except ValueError:
        return False
    return True


def _is_payoff(cell: str) -> bool:
    """Even a faulty one, which must not pass for a label."""
    return any(map(str.isnumeric, cell)) and not re.search(r"[^\W\d_eE¼-¾⅐-⅞]|^[eE]", cell)


def _read_pair(cell: str) -> tuple[Fraction, Fraction]:
    inside = cell[1:-1].strip() if cell[:1] + cell[-1:] in ("()", "[]") else cell
    for separator in ("[;|]", ", ", ",", " / ", "(?<=\\d) +(?![%/]|\\d+/)", "/"):
        halves = re.split(separator, inside)
        if len(halves) == 2 and not re.match(r"0\d", halves[1]):  # 1,05 is no pair
            return read_payoff(halves[0]), read_payoff(halves[1])
    raise ValueError(_("{cell} is not two payoffs, such as (3; 0).").format(cell=quoted(cell)))


def read_payoff(typed: str, thousands: str = "") -> Fraction:
    """One number, such as 3, −0.5, 0,5, 1/3, 1½ or 58%.

    It is refused if it looks like thousands, by the language's mark or by one of `thousands`.
    """
    # A star marks a best reply in many books.
    text = "".join(x for x in typed.lower() if x != "*" and unicodedata.category(x) != "Sc").strip()
    if len(text) > LONGEST_NUMBER:
        message = _("{cell} is too long for a payoff: the limit is {most} characters.")
        raise ValueError(message.format(cell=quoted(typed), most=LONGEST_NUMBER))
    text = unicodedata.normalize("NFKC", re.sub("[¼-¾⅐-⅞]|[²³¹⁰-⁹]", r" \g<0>", text))
    text = " ".join(text.translate(_SIGNS).split())
    if mixed := re.fullmatch(r"([-+]?)(\d+) (\d+)/(\d+)", text):
        sign, whole, top, bottom = mixed.groups()
        text = f"{sign}{int(whole) * int(bottom) + int(top)}/{bottom}"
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
