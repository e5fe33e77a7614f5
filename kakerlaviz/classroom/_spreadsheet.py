"""`read_choices`: a class's answers from a spreadsheet, as teachers save or type one."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from kakerlaviz._core import files
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import ENGLISH, speaking
from kakerlaviz._core.phrases import count, listing
from kakerlaviz.classroom import _limits as limits
from kakerlaviz.classroom import _sheet_files as sheet_files
from kakerlaviz.classroom._export import unguarded
from kakerlaviz.classroom._sheet_files import Grid, Row
from kakerlaviz.classroom._tally import Answer, Choices, Source
from kakerlaviz.duell._model import ROWS
from kakerlaviz.duell._setup import read_order

_HEADINGS = {
    "hide": {"hide", "hides", "hiding", "hid", "hidden"},
    "order": {"order", "orders"},
    "name": {"name", "names", "nickname"},
    "source": set(),
}
_QUIZ_EXTRAS = {"score", "points", "feedback"}  # online quizzes repeat each question with these
_FILLERS = {"row", "rows", "then", "and"}
_SOURCES: dict[str, Source] = {"phone": "phone", "hands": "hands", "simulated": "simulated"}
_WANTED = {
    "hide": "one of the rows A, B, C and D",
    "order": "three or four different rows, as in CABD",
}
_RULING = re.compile(r"\s*(```|[-=:\s]{6,})\s*")  # left over when a table is copied from a page
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]")
_FAULTS_LISTED = 10


class _Header(NamedTuple):
    grid: Grid
    number: int
    cells: list[str]
    columns: dict[str, list[int]]
    merit: tuple[bool, int]


def read_choices(path: files.FilePath) -> Choices:
    """Read a CSV or xlsx file with one row a student, and the columns `hide` and `order`.

    A bad cell raises ValueError with its row and column. The limits are 100,000 rows and 20 MB.
    """
    file = files._as_path(path)
    try:
        with file.open("rb") as stream:
            data = stream.read(limits.SHEET_BYTES + 1)
    except OSError as error:
        raise files.FileError(f"Cannot read {file}: {error.strerror}.") from error
    return read_upload(file.name, data)


@speaking(ENGLISH)  # errors about files are not translated, so their lists must not be either
def read_upload(name: str, data: bytes) -> Choices:
    try:
        return Choices(tuple(_answers(_find_header(sheet_files.grids(data)))))
    except ValueError as error:
        raise files.FileError(f"Cannot read {name}: {error}") from None


def _words(cell: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", cell).casefold())


def _columns(cells: list[str], heading: str) -> list[int]:
    """The columns with just that heading, or else those whose question has the word in it."""
    said = [_words(cell) for cell in cells]
    exact = [place for place, words in enumerate(said) if words == [heading]]
    return exact or [
        place
        for place, words in enumerate(said)
        if _HEADINGS[heading] & {*words} and not _QUIZ_EXTRAS & {words[0], words[-1]}
    ]


def _headers(grid: Grid) -> Iterator[_Header]:
    top: list[Row] = []
    with suppress(ValueError):  # if this is the right grid, reading it in full says what is wrong
        top.extend(islice(grid.rows(sheet_files.WIDEST), sheet_files.HEADER_WITHIN))
    for index, (number, cells) in enumerate(top):
        cells = cells[: sheet_files.WIDEST]
        columns = {heading: _columns(cells, heading) for heading in _HEADINGS}
        hide, order = columns["hide"], columns["order"]
        # One question may mention the other, as in "Your order, if someone else hides".
        columns["hide"] = [place for place in hide if place not in order] or hide
        columns["order"] = [place for place in order if place not in columns["hide"]]
        if columns["hide"] and columns["order"]:
            place = columns["hide"][0]
            below = [row[place] for _, row in top[index + 1 : index + 2] if len(row) > place]
            exact = sum(_words(cells[columns[each][0]]) == [each] for each in _WANTED)
            merit = (any(_letters(cell) in ROWS for cell in below), exact)
            yield _Header(grid, number, cells, columns, merit)


def _find_header(grids: list[Grid]) -> _Header:
    found = [header for grid in grids for header in _headers(grid)]
    if not found:
        raise ValueError(
            "no row near the top has both of the headings 'hide' and 'order'. "
            "Add them above the answers."
        )
    best = max(found, key=lambda header: header.merit)
    sheets = dict.fromkeys(each.grid.sheet for each in found if each.merit[0] or each is best)
    if len(sheets) > 1:
        raise ValueError(
            f"the sheets {listing(map(quoted, sheets))} all hold answers. "
            "Save the one that you want as a file of its own."
        )
    for heading in _WANTED:
        if len(places := best.columns[heading]) > 1:
            raise ValueError(
                f"in row {best.number}, columns {listing(map(_column_name, places))} could each "
                f"be {heading!r}. Give that heading to only one."
            )
    return best


def _answers(header: _Header) -> list[Answer]:
    places = {heading: found[0] for heading, found in header.columns.items() if found}
    width = max(place for place, cell in enumerate(header.cells) if cell.strip()) + 1
    below = (row for row in header.grid.rows(width) if row[0] > header.number)
    rows = list(islice(below, limits.SHEET_ROWS + 1))
    if len(rows) > limits.SHEET_ROWS:
        raise ValueError(sheet_files.TOO_LONG)
    answers, faults = [], []
    for number, cells in rows:
        if cells[:width] == header.cells[:width]:  # two exports, one pasted under the other
            continue
        if _RULING.fullmatch("".join(cells)):
            continue
        cells = _rejoined(cells, places["order"], width)
        given = {key: cells[place] if place < len(cells) else "" for key, place in places.items()}
        answer, bad = _answer(given)
        answers.append(answer)
        faults += [_fault(number, places[key], key, given[key]) for key in bad]
    if faults:
        more = len(faults) - _FAULTS_LISTED
        lines = faults[:_FAULTS_LISTED] + [f"And {more:,} more."] * (more > 0)
        raise ValueError("\n".join([f"it has {count(len(faults), 'bad cell')}.", *lines]))
    if not answers:
        raise ValueError(f"there are no answers under the headings in row {header.number}.")
    return answers


def _rejoined(cells: list[str], place: int, width: int) -> list[str]:
    """An order typed as C,A,B in a file of commas spills into the next cells."""
    for size in (4, 3):
        spilt = cells[place : place + size]
        if len(cells) - size + 1 >= width and all(_letters(cell) in ROWS for cell in spilt):
            return [*cells[:place], "".join(spilt), *cells[place + size :]]
    return cells


def _answer(given: dict[str, str]) -> tuple[Answer, list[str]]:
    """One row's answer, and the headings of its bad cells."""
    source = _SOURCES.get(given.get("source", "").strip().lower(), "spreadsheet")
    hide, order = _letters(given["hide"]), _letters(given["order"])
    if source == "hands" and hide + order in ROWS:
        return Answer("", hide, order, source), []
    bad = [] if hide in ROWS else ["hide"]
    try:
        order = read_order(order)
    except ValueError:
        bad.append("order")
    name = unicodedata.normalize(
        "NFC", " ".join(_UNPRINTABLE.sub(" ", given.get("name", "")).split())
    )
    return Answer(unguarded(name), hide, order, source), bad


@lru_cache(maxsize=1024)
def _letters(cell: str) -> str:
    if "?" in cell:  # a doubt is for the teacher to settle
        return cell
    return "".join(word for word in _words(cell) if word not in _FILLERS).upper()


def _fault(number: int, place: int, heading: str, cell: str) -> str:
    found = quoted(cell.strip()) if cell.strip() else "empty"
    return (
        f"Row {number}, column {_column_name(place)} ({heading}) is {found}: "
        f"it must be {_WANTED[heading]}."
    )


def _column_name(place: int) -> str:
    return (_column_name(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
