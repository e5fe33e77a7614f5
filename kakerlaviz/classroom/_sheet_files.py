"""CSV and xlsx files as rows of text, with the limits checked before any slow work."""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from kakerlaviz._core import files
from kakerlaviz.classroom import _limits as limits

HEADER_WITHIN = 100  # rows that are not empty
WIDEST = 500
TOO_LONG = f"it has more than the limit of {limits.SHEET_ROWS:,} rows."
_TOO_LARGE = f"it is larger than the limit of {limits.SHEET_BYTES / 1e6:g} MB"
_SEPARATORS = ",;\t|"
_LAST_LINE = "\ue000"

Row = tuple[int, list[str]]  # numbered as a spreadsheet program would show it


class Grid(NamedTuple):
    """One way to see a file: a worksheet, or its text under one separator."""

    sheet: str
    rows: Callable[[int], Iterator[Row]]
    """The rows that are not empty. Cells past the given width may be left out."""


def grids(data: bytes) -> list[Grid]:
    if len(data) > limits.SHEET_BYTES:
        raise ValueError(f"{_TOO_LARGE}.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("it is an old .xls file, or has a password. Save it as xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        return _worksheets(data)
    try:
        text = files.decode(data)
    except UnicodeError:
        text = data.decode("mac_roman")  # the last code page that Excel still writes
    if not text.strip():
        raise ValueError("the file is empty.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
    separators = [each for each in _SEPARATORS if each in text] or [" "]
    return [Grid("", partial(_text_rows, text, separator)) for separator in separators]


def _text_rows(text: str, separator: str, _width: int) -> Iterator[Row]:
    # An open quotation mark swallows all that follows it, which shows in the added last line.
    lines = io.StringIO(f"{text}\n{_LAST_LINE}")
    # A second stray mark closes it again, and leaves whole answers inside one cell.
    gap = f" {{0,3}}{re.escape(separator)} {{0,3}}"
    an_answer = re.compile(rf"\b([A-D]{gap}[A-D]{{3,4}}|[A-D]{{3,4}}{gap}[A-D])\b", re.IGNORECASE)
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
        ):
            if cells == [_LAST_LINE]:
                return
            swallowed = any("\n" in cell and an_answer.search(cell) for cell in cells)
            if swallowed or (cells and cells[-1].endswith(_LAST_LINE)):
                raise ValueError(f"row {number} opens a quotation mark that is not closed.")
            if "".join(cells).strip():
                yield number, cells
    except csv.Error as error:
        raise ValueError(f"row {number + 1} cannot be read as CSV ({error}).") from None


def _worksheets(data: bytes) -> list[Grid]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            refusal = _over_the_limits(archive)
        if not refusal:
            with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter
                book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except Exception as error:  # a damaged workbook can fail in any of its parsers
        raise ValueError("it is damaged, or not an xlsx file. Save it as xlsx or CSV.") from error
    if refusal:
        raise ValueError(refusal)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [Grid(sheet.title, partial(_sheet_rows, sheet)) for sheet in shown]


def _over_the_limits(archive: zipfile.ZipFile) -> str:
    if sum(part.file_size for part in archive.infolist()) > limits.SHEET_BYTES:
        return f"{_TOO_LARGE} when unpacked."
    for part in archive.infolist():
        if "worksheets/" in part.filename:
            with archive.open(part) as stream:
                rows = re.split(rb"</(?:\w+:)?row>", stream.read(part.file_size))
            filled = sum(b"v>" in row or b"is>" in row for row in rows)
            if filled > limits.SHEET_ROWS + HEADER_WITHIN:
                return TOO_LONG
    return ""


def _sheet_rows(sheet: Any, width: int) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs declare a wrong size
    try:
        for number, values in enumerate(sheet.iter_rows(max_col=width, values_only=True), 1):
            if values.count(None) < len(values):
                cells = ["" if value is None else str(value) for value in values]
                if "".join(cells).strip():
                    yield number, cells
    except Exception as error:
        raise ValueError(f"the sheet {sheet.title!r} is damaged.") from error
