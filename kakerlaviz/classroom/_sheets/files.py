"""CSV and xlsx files as rows of text, with the limits checked before any slow work."""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from kakerlaviz._core import files
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import whole
from kakerlaviz._core.language import _
from kakerlaviz.classroom._base import limits

HEADER_WITHIN = 100  # rows that are not empty
WIDEST = 500
_MOST_PACKED = 20
_ZIP = b"PK\x03\x04"


class Row(NamedTuple):
    number: int
    """As a spreadsheet program would show it."""
    cells: list[str]
    lines: Sequence[list[str]] = ()
    """If it has several lines, each as a row: a stray quotation mark swallows whole rows."""


class CellGrid(NamedTuple):
    """One way to see a file: a worksheet, or its text under one separator."""

    sheet: str
    rows: Callable[[int], Iterator[Row]]
    """The rows that are not empty. Cells past the given width may be left out."""
    encoding: str = ""
    """The encoding of a text file. A worksheet has none."""


def too_long() -> str:
    return _("it has more than the limit of {rows} rows.").format(rows=whole(limits.SHEET_ROWS))


def unclosed(number: int) -> str:
    return _("row {row} opens a quotation mark that is not closed.").format(row=number)


def grids(data: bytes, encoding: str | None = None) -> list[CellGrid]:
    if len(data) > limits.SHEET_BYTES:
        message = _("it is larger than the limit of {size} MB.")
        raise ValueError(message.format(size=limits.SHEET_BYTES // 10**6))
    packed = _unpacked(data) if data.startswith(_ZIP) else {}
    found = [
        grid._replace(sheet=" ".join(filter(None, (name if len(packed) > 1 else "", grid.sheet))))
        for name, content in (packed or {"": data}).items()
        for grid in _grids_of_one_file(content, encoding)
    ]
    if not found:
        raise ValueError(_("the file is empty."))
    return found


def _grids_of_one_file(data: bytes, encoding: str | None) -> list[CellGrid]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(_("it is an old .xls file, or has a password. Save it as xlsx or CSV."))
    if data.startswith(_ZIP):
        return _worksheets(data)
    try:
        encoding = encoding or files.encoding_of(data)
        text = data.decode(encoding).lstrip("\ufeff")
    except LookupError:
        raise ValueError(f"{quoted(encoding)} is no encoding. Try one such as 'cp1252'.") from None
    except UnicodeError:
        message = _("it is not text in the encoding {encoding}.")
        raise ValueError(message.format(encoding=encoding or "UTF-8")) from None
    # Tabs come first even if there are none, so that one column of options may hold commas.
    separators = ["\t", *(mark for mark in ";|," if mark in text)] if text.strip() else []
    return [CellGrid("", partial(_text_rows, text, mark), encoding) for mark in separators]


def _text_rows(text: str, separator: str, _width: int) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = start = 0
    try:
        for number, cells in enumerate(reader, 1):
            own, start = lines[start : reader.line_num], reader.line_num
            if "".join(cells).strip():
                yield Row(number, cells, [line.split(separator) for line in own if own[1:]])
    except csv.Error:
        raise ValueError(unclosed(number + 1)) from None


@contextmanager
def _opening_an_archive() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a damaged workbook can fail in any of its parsers
        message = _("it is damaged, or not an xlsx file. Save it as xlsx or CSV.")
        raise ValueError(message) from error


def _unpacked(data: bytes) -> dict[str, bytes]:
    """The sheets in a zip file, which is how Google Forms hands out its CSV."""
    archive = _archive(data)
    names = archive.namelist()
    if "content.xml" in names or any(name.endswith(".iwa") for name in names):
        raise ValueError(_("it is in Numbers' or LibreOffice's format. Export it as xlsx or CSV."))
    sheets = [name for name in names if re.search(r"(?i)(^|/)[^./][^/]*\.(csv|tsv|xlsx)$", name)]
    if "[Content_Types].xml" in names:  # a workbook, which may have others embedded
        return {}
    if len(sheets) > _MOST_PACKED:
        raise ValueError(_("it holds many files. Unpack it, and choose one of them."))
    with _opening_an_archive():
        return {name: _member(archive, archive.getinfo(name)) for name in sheets}


def _member(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    with archive.open(part) as stream:
        return stream.read(part.file_size)


def _archive(data: bytes) -> zipfile.ZipFile:
    with _opening_an_archive():
        archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > limits.SHEET_BYTES:
        message = _("it is larger than the limit of {size} MB when unpacked.")
        raise ValueError(message.format(size=limits.SHEET_BYTES // 10**6))
    return archive


def _worksheets(data: bytes) -> list[CellGrid]:
    import openpyxl

    archive = _archive(data)
    for part in archive.infolist():
        if "worksheets/" in part.filename:
            with _opening_an_archive():
                rows = re.split(rb"</(?:\w+:)?row>", _member(archive, part))
            filled = sum(b"v>" in row or b"is>" in row for row in rows)
            if filled > limits.SHEET_ROWS + HEADER_WITHIN:
                raise ValueError(too_long())
    with _opening_an_archive(), warnings.catch_warnings(action="ignore"):  # about styles
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [CellGrid(sheet.title, partial(_sheet_rows, sheet)) for sheet in shown]


def _sheet_rows(sheet: Any, width: int) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs declare a wrong size
    try:
        for number, values in enumerate(sheet.iter_rows(max_col=width, values_only=True), 1):
            if values.count(None) < len(values):
                cells = ["" if value is None else str(value) for value in values]
                while cells and not cells[-1].strip():
                    cells.pop()
                if cells:
                    yield Row(number, cells)
    except Exception as error:
        raise ValueError(
            _("the sheet {sheet} is damaged.").format(sheet=quoted(sheet.title))
        ) from error
