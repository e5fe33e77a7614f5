"""Where a class sheet has its headings, and which of its columns could hold each answer."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import clipped, listing
from kakerlaviz._core.language import _, pgettext
from kakerlaviz.classroom._analysis.roles import ClassQuestion, Role
from kakerlaviz.classroom._sheets import names
from kakerlaviz.classroom._sheets.cells import (
    Field,
    cell_at,
    is_absent,
    is_order,
    rank,
    reader_of,
    words,
)
from kakerlaviz.classroom._sheets.files import HEADER_WITHIN, WIDEST, CellGrid, Row

_ROWS_JUDGED = 200
_GERMAN = {"hide": "versteck", "order": "reihenfolge", "choice": "wahl"}
_USUAL_HEADING = re.compile(
    r"timestamp|zeitstempel|horodateur|marca temporal|id|nr|e ?mail( ad\w+)?"
    r"|(answer|response|vote|option|antwort)( \d+)?"
)
_COUNT = re.compile(r"\d{1,4}([.,]\d+)? ?%?")


def role_label(role: Role) -> str:
    """What menus and messages call a role's column."""
    of_duell = {"hide": pgettext("column", "Hide"), "order": pgettext("column", "Order")}
    of_duell["greens"] = _("Greens")
    return of_duell.get(role.column) or role.title or pgettext("column", "Choice")


def column_name(place: int) -> str:
    return (column_name(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


class SheetTable:
    """The top of one grid, as it looks to one question. A sheet without headings has row 0."""

    def __init__(self, grid: CellGrid, question: ClassQuestion) -> None:
        self.grid, self.roles = grid, question.roles
        self.readers = [*map(reader_of, self.roles)]
        asked = question.name if len(self.roles) == 1 else ""
        self._questions = [
            {*map(words, (role.column, role_label(role), _GERMAN.get(role.column, ""), asked))}
            - {""}
            for role in self.roles
        ]
        top: list[Row] = []
        with suppress(ValueError):  # if this is the right grid, reading it in full names the fault
            for row in islice(grid.rows(WIDEST), HEADER_WITHIN + _ROWS_JUDGED):
                top.append(row._replace(cells=row.cells[:WIDEST]))
        self.header, self.header_is_sure = self._find_header(top[:HEADER_WITHIN])
        self.rows = [row.cells for row in top if row.number > self.header.number]
        self.width = max((len(row.cells) for row in top), default=1)
        self.headings = [cell_at(self.header.cells, place) for place in range(self.width)]
        self.columns = {
            place: [cell for cells in self.rows if (cell := cell_at(cells, place))]
            for place in range(self.width)
        }
        self.fits = [self._fitting(index) for index in range(len(self.roles))]

    @property
    def merit(self) -> tuple[bool, int, int]:
        """Of a file's grids, the right one has the most answers, or else the most columns."""
        options = sum(max(fits.values(), default=0) for fits in self.fits)
        return all(self.fits), options, 0 if options else self.width

    def holds_answer(self, cells: Sequence[str]) -> bool:
        """Whether some cell holds an option of each role."""
        return all(any(map(read, cells)) for read in self.readers)

    def _find_header(self, top: Sequence[Row]) -> tuple[Row, bool]:
        """The fullest row of headings above the answers, and whether we know one of its words."""
        plain = {"name"}.union(*self._questions)

        def is_plain(row: Row) -> bool:
            return not plain.isdisjoint(map(words, row.cells))

        def is_usual(cell: str) -> bool:
            return bool(_USUAL_HEADING.fullmatch(words(cell))) or names.is_heading(cell)

        def options_in(row: Row) -> list[int]:
            return [at for at, cell in enumerate(row.cells) if any(f(cell) for f in self.readers)]

        def fullness(row: Row) -> int:
            return sum(bool(cell.strip()) for cell in row.cells)

        above = takewhile(lambda row: is_plain(row) or not self.holds_answer(row.cells), top)
        if known := [row for row in above if is_plain(row) or any(map(is_usual, row.cells))]:
            return max(known, key=fullness), True
        answered = next(filter(None, map(options_in, top)), [])
        unknown = [
            row
            for row in takewhile(lambda row: not options_in(row), top)
            if not all(is_absent(cell_at(row.cells, place)) for place in answered)
        ]
        return max(unknown, key=fullness, default=Row(0, [])), not unknown

    def _fitting(self, index: int) -> dict[Field, int]:
        """The fields in which some row holds an option of this role, and in how many rows."""
        read, role = self.readers[index], self.roles[index]
        fields = [Field((at,)) for at in self.columns if not names.is_heading(self.headings[at])]
        if is_order(role):
            fields += self._families(role)
        held = {field: sum(bool(read(field.text(row))) for row in self.rows) for field in fields}
        return {field: rows for field, rows in held.items() if rows}

    def _families(self, role: Role) -> Iterator[Field]:
        """Columns whose headings differ in one word, which is the flip's number or the row."""
        families: dict[tuple[str, ...], list[tuple[str, int]]] = {}
        for place, heading in enumerate(self.headings):
            said = words(heading).split()[-20:]
            for at, word in enumerate(said):
                key = str(rank(word) or word.upper())
                if key.isdigit() or key in role.options:
                    rest = (*said[:at], "#" if key.isdigit() else "", *said[at + 1 :])
                    families.setdefault(rest, []).append((key, place))
        for members in families.values():
            keys, places = zip(*sorted(members), strict=True)
            if keys == role.options:
                yield Field(places, "".join(keys))
            elif " ".join(keys) in ("1 2 3", "1 2 3 4"):
                yield Field(places)

    def candidates(self, chosen: Sequence[Field | None]) -> list[list[Field]]:
        """For each role: the teacher's choice, or the columns headed so, or else those that fit."""
        headings = [*map(words, self.headings)]
        settled = [
            [field] if field else [Field((at,)) for at, said in enumerate(headings) if said in asks]
            for field, asks in zip(chosen, self._questions, strict=True)
        ]
        taken = {at for fields in settled if len(fields) == 1 for at in fields[0].places}
        free = [[field for field in fits if taken.isdisjoint(field.places)] for fits in self.fits]
        if not settled[-1]:  # the columns of an order hold letters too, but no hiding places
            flips = {Field((at,)) for field in free[-1] if field.places[1:] for at in field.places}
            free[0] = [field for field in free[0] if field not in flips]
        return [fields or others for fields, others in zip(settled, free, strict=True)]

    def may_be_totals(self, fields: Sequence[Field]) -> bool:
        """Whether no answer comes twice, and a column of numbers might count them."""
        answers = [tuple(field.text(cells) for field in fields) for cells in self.rows]
        rows = [cells for cells, given in zip(self.rows, answers, strict=True) if any(given)]
        if len({*filter(any, answers)}) < len(rows):
            return False
        taken = {place for field in fields for place in field.places}
        for place in self.columns.keys() - taken:
            column = [cell for cells in rows if (cell := cell_at(cells, place))]
            numbering = place == 0 and column == [str(n) for n in range(1, len(column) + 1)]
            if column and all(map(_COUNT.fullmatch, column)) and not numbering:
                return True
        return False

    def field(self, columns: Sequence[str | int]) -> Field:
        """The field of these columns, each given by its place, heading or letter."""
        places = tuple(map(self._place_of, columns))
        ranked = (f for f in self.fits[-1] if f.ranked and {*f.places} == {*places})
        return next(ranked, Field(places))

    def _place_of(self, column: str | int) -> int:
        if isinstance(column, int):
            return column
        wanted = column.strip().casefold()
        headings = dict(enumerate(heading.casefold() for heading in self.headings))
        found = (
            [place for place in headings if headings[place] == wanted]
            or [place for place in headings if column_name(place).casefold() == wanted]
            or [place for place in headings if len(wanted) > 1 and wanted in headings[place]]
        )
        if len(found) != 1:
            message = _("{column} must name exactly one column. There are {columns}.")
            known = listing([self.label((place,)) for place in headings][:30])
            raise ValueError(message.format(column=quoted(column), columns=known))
        return found[0]

    def label(self, places: Sequence[int]) -> str:
        """Such as "B (Your name)"."""
        letters = listing(map(column_name, places))
        heading = " ".join(self.headings[places[0]].split())
        return f"{letters} ({clipped(heading, 40)})" if heading else letters
