"""Where a class sheet has its headings, hides and orders. Cells decide, and headings break ties."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import groupby, islice, pairwise, zip_longest

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _
from kakerlaviz.classroom._sheets import cells as sheet_cells
from kakerlaviz.classroom._sheets.cells import AnswerColumns, cell_at, whole_order, words
from kakerlaviz.classroom._sheets.files import HEADER_WITHIN, WIDEST, CellGrid, Row
from kakerlaviz.duell._rules.standard import ROWS

Places = tuple[int, ...]

_ROWS_JUDGED = 200
_HEADERS_TRIED = 5
_ELSE, _SILENT, _HINTS, _ASKS, _EXACT = range(-1, 4)  # what a heading says for its column
_ASKING = {
    "hide": re.compile(r"\b(hid(e|es|ing|den)?|versteck\w*)\b"),
    "order": re.compile(r"\b(orders?|reihenfolge)\b"),
}
_HINTING = {"hide": re.compile(r"\b(red|rot|rote[ns]?)\b"), "order": re.compile(r"flip|folge")}
_OTHER_LETTERS = re.compile(
    r"\b(grade|marks?$|note|nota|gro?u+p|team|class|klass|clase|kurs|course|section|set$|house"
    r"|level|niveau|version|variant|queen|königin|initial|name$)"
)
_SOLUTION = re.compile(r"\b((right|correct) answer|richtige|lösung|key\b)")
_QUIZ_EXTRA = re.compile(r"^(score|points|feedback)\b|\b(score|feedback)$")
_GRADE = re.compile(r"[A-F][-+−*]|F")


class SheetLayout:
    """A grid as it reads under one row of headings, or under none, which is row 0."""

    def __init__(self, grid: CellGrid, top: Sequence[Row], header: Row) -> None:
        self.grid, self.header = grid, header
        self.width = _width(header.cells)
        rows = [row.cells for row in top if row.number > header.number]
        rows = [cells for cells in rows if cells != header.cells][:_ROWS_JUDGED]
        self.widest = max(1, self.width, *map(_width, rows))
        self.headings = [cell.strip() for cell in header.cells[: self.width]]
        self._spills = _order_by_heading(self.headings)
        self.rows = [self.aligned(cells) for cells in rows]
        self.headings += [""] * (max(map(_width, self.rows), default=0) - self.width)
        self.columns = {
            place: [cell for cells in self.rows if (cell := cell_at(cells, place).strip())]
            for place in range(len(self.headings))
        }
        self._validity: dict[tuple[Places, str], set[int]] = {}
        self._fields = [
            AnswerColumns((at,), sheet_cells.fillers_of(it)) for at, it in self.columns.items()
        ]

    def aligned(self, cells: list[str]) -> list[str]:
        if len(self._spills) == 1 and len(cells) > self.width:
            return sheet_cells.rejoined(cells, self._spills[0], self.width)
        return cells

    def field(self, places: Places) -> AnswerColumns:
        if len(places) == 1:
            return self._fields[places[0]]
        columns = [cell for place in places for cell in self.columns[place]]
        ranks = sum(sheet_cells.rank(cell) > 0 for cell in columns) > len(columns) / 2
        rows = _rows_named([self.headings[place] for place in places])
        return AnswerColumns(places, sheet_cells.fillers_of(columns), rows if ranks else "")

    def says(self, places: Places, wanted: str) -> int:
        """What the headings say for these columns holding the `wanted` answer."""
        return max(_says(self._question(place), wanted) for place in places)

    def _question(self, place: int) -> str:
        """Moodle heads a column "Response 1", and repeats the question in the one before it."""
        heading, before = self.headings[place], self.columns.get(place - 1, [])
        repeated = len(before) > 1 and len({*before}) == 1 and len(words(before[0])) > 3
        if repeated and any(_says(before[0], wanted) >= _ASKS for wanted in _ASKING):
            return f"{heading} {before[0]}"
        return heading

    def _valid(self, places: Places, wanted: str) -> set[int]:
        if (places, wanted) not in self._validity:
            read = self.field(places).read
            valid = {at for at, cells in enumerate(self.rows) if is_valid(read(cells), wanted)}
            self._validity[places, wanted] = valid
        return self._validity[places, wanted]

    def _share(self, places: Places, wanted: str) -> float:
        """Of the rows that try to answer in these columns, the share that succeeds."""
        field, good = self.field(places), len(self._valid(places, wanted))
        if not good:
            return 0.0
        return good / sum(self._tries(field, cells, wanted) for cells in self.rows)

    def _tries(self, field: AnswerColumns, cells: list[str], wanted: str) -> bool:
        if is_valid(field.read(cells), wanted) or field.is_attempted(cells):
            return True
        given = [cell.strip() for cell in cells if cell.strip()]
        # An absent student's row has gaps, or the same remark in both places.
        return len(given) == self._usual_fill and given.count(field.text(cells)) == 1

    @cached_property
    def _usual_fill(self) -> int:
        return max(sum(bool(cell.strip()) for cell in cells) for cells in self.rows)

    @cached_property
    def letter_places(self) -> list[int]:
        return [place for place in self.columns if self._share((place,), "hide") >= 0.4]

    @cached_property
    def order_places(self) -> dict[Places, float]:
        """Every column, or run of columns, that holds orders, with the share that it holds."""
        found: list[Places] = [(place,) for place in self.columns]
        for start in range(len(self.headings) - 3):
            if _rows_named(self.headings[start : start + 4]):
                found.append(tuple(range(start, start + 4)))
        found += (run for hide in (-1, *self.letter_places[:20]) for run in self._runs(hide))
        shares = {places: self._share(places, "order") for places in dict.fromkeys(found)}
        return {places: share for places, share in shares.items() if share >= 0.4}

    def _runs(self, hide: int) -> Iterator[Places]:
        """Three or four columns of letters side by side. Part of a longer run is not an order."""
        flips = [
            place
            for place in self.letter_places
            if place != hide and self.says((place,), "order") != _ELSE
        ]
        for places in runs(flips):
            ranks = [_rank_named(self.headings[place]) for place in places]
            if sorted(ranks) == [*range(1, len(places) + 1)]:
                places = tuple(place for _rank, place in sorted(zip(ranks, places, strict=True)))
            if len(places) in (3, 4):
                yield places

    def _merits(self, wanted: str) -> dict[Places, tuple[float, ...]]:
        """A column that is headed as the answer stays in play, so that its faults get reported."""
        held = self.order_places if wanted == "order" else {(at,): 1.0 for at in self.letter_places}
        headed = [(place,) for place in self.columns if self.says((place,), wanted) >= _ASKS]
        merits: dict[Places, tuple[float, ...]] = {}
        for places in (*held, *headed):
            says, column = self.says(places, wanted), self.columns[places[0]]
            grades = sum(bool(_GRADE.fullmatch(cell)) for cell in column) > 1
            if says >= _ASKS or (says != _ELSE and not grades):
                varies = len(places) > 1 or len({*column}) > 1 or len(column) < 4
                # A share decides only between runs. Elsewhere it would punish a typo.
                share = held[places] if len(places) > 1 else 0
                fits = places in held
                merits[places] = (fits or says == _EXACT, says, fits, varies, len(places), share)
        return merits

    @cached_property
    def best(self) -> list[tuple[Places, Places]]:
        return self.best_with(None, None)

    def best_with(self, hide: Places | None, order: Places | None) -> list[tuple[Places, Places]]:
        """The likeliest columns for the answers not yet placed. More than one pair is a tie."""
        hides = {hide: (0.0,) * 6} if hide else self._merits("hide")
        orders = {order: (0.0,) * 6} if order else self._merits("order")
        pairs = {
            (one, other): tuple(map(sum, zip(hides[one], orders[other], strict=True)))
            for one in hides
            for other in orders
            if one[0] not in other and (hide or order or not self._is_a_flip(one, other))
        }
        # A stray answer in another column is no rival to a column full of them.
        both = {
            pair: len(self._valid(pair[0], "hide") & self._valid(pair[1], "order"))
            for pair in pairs
        }
        half = max(both.values(), default=0) / 2
        pairs = {pair: (*merit[:3], both[pair] > half, *merit[3:]) for pair, merit in pairs.items()}
        most = max(pairs.values(), default=())
        return [pair for pair, merit in pairs.items() if merit == most]

    def passed_over(self, taken: Places, wanted: str) -> Places:
        """Another column whose heading, or whose heading and cells, came close to these."""
        says = self.says(taken, wanted)
        used = {place for pair in self.best[:1] for places in pair for place in places}
        for places, (_in_play, its_say, fits, *_rest) in self._merits(wanted).items():
            close = its_say > says or (fits and its_say >= says - 1)
            if close and says != _EXACT and not used & {*places}:
                return places
        return ()

    def _is_a_flip(self, hide: Places, order: Places) -> bool:
        """Whether the supposed hide is only the fourth letter of everybody's order."""
        whole = tuple(sorted(hide + order))
        if len(order) != 3 or self.says(hide, "hide") >= _ASKS:
            return False
        return self.order_places.get(whole, 0) >= self.order_places[order]

    def holds(self, cells: list[str], pair: tuple[AnswerColumns, AnswerColumns]) -> int:
        """How many of its two answers a row has."""
        cells = self.aligned(cells)
        return is_valid(pair[0].read(cells), "hide") + is_valid(pair[1].read(cells), "order")

    @cached_property
    def merit(self) -> tuple[bool, bool, int, int]:
        """Whether headings ask for the answers, whether there are any, how plainly, how many."""
        if not self.best:
            return False, False, 0, 0
        hide, order = self.best[0]
        pair = self.field(hide), self.field(order)
        held = [self.holds(cells, pair) for cells in self.rows]
        says = self.says(hide, "hide"), self.says(order, "order")
        return min(says) >= _ASKS and any(held), 2 in held, sum(says), held.count(2)

    def place_of(self, column: str | int) -> int:
        """A column, by its heading, its letter, or a part of its heading that no other has."""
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
            known = listing([self.label((place,)) for place in headings][:30] or ["0"])
            raise ValueError(message.format(column=quoted(column), columns=known))
        return found[0]

    def label(self, places: Places) -> str:
        """Such as "B (Your name)"."""
        names = listing(map(column_name, places))
        heading = " ".join(self.headings[places[0]].split())
        return f"{names} ({heading[:39]}{'…' * (len(heading) > 39)})" if heading else names


def is_valid(rows: str, wanted: str) -> bool:
    return rows in ROWS if wanted == "hide" else bool(whole_order(rows))


def column_name(place: int) -> str:
    return (column_name(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def runs(numbers: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """The numbers, split wherever one is not followed by the next."""
    for _gap, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        yield tuple(number for _count, number in run)


def _width(cells: Sequence[str]) -> int:
    return max((place + 1 for place, cell in enumerate(cells[:WIDEST]) if cell.strip()), default=0)


def _says(heading: str, wanted: str) -> int:
    said = " ".join(words(heading))
    asked = {each for each, pattern in _ASKING.items() if pattern.search(said)}
    if wanted in asked:
        return _EXACT if said == wanted else _ASKS
    if asked or (wanted == "hide" and re.search("flip|aufdeck", said)):
        return _ELSE
    if _HINTING[wanted].search(said) and not _SOLUTION.search(said):
        return _HINTS
    return _ELSE if is_about_else(said) else _SILENT


def is_about_else(said: str) -> bool:
    """Whether a heading names a grade, a group, the right answer or the like."""
    return bool(_OTHER_LETTERS.search(said) or _SOLUTION.search(said))


def _order_by_heading(headings: Sequence[str]) -> list[int]:
    """For rows that are too long, whose cells do not yet stand under their headings."""
    asking = [
        place
        for place, heading in enumerate(headings)
        if _says(heading, "order") >= _ASKS and not _QUIZ_EXTRA.search(" ".join(words(heading)))
    ]
    exact = [place for place in asking if _says(headings[place], "order") == _EXACT]
    return exact or [place for place in asking if _says(headings[place], "hide") < _ASKS] or asking


def _rows_named(headings: Sequence[str]) -> str:
    """The rows of four headings such as "Rank the rows [B]", if each has another."""
    rows = "".join(
        "".join([word.upper() for word in words(heading) if word.upper() in ROWS][-1:])
        for heading in headings
    )
    return rows if len(rows) == 4 and whole_order(rows) else ""


def _rank_named(heading: str) -> int:
    return max(map(sheet_cells.rank, words(heading)[-2:]), default=0)


def top_rows(grid: CellGrid) -> list[Row]:
    top: list[Row] = []
    with suppress(ValueError):  # if this is the right grid, reading it in full says what is wrong
        for row in islice(grid.rows(WIDEST), HEADER_WITHIN + _ROWS_JUDGED):
            top.append(row._replace(cells=row.cells[:WIDEST]))
    return top


def find_layout(grid: CellGrid) -> SheetLayout:
    top = top_rows(grid)
    told = {tuple(row.cells): row for row in reversed([*_telling_headers(top[:HEADER_WITHIN])])}
    headers = sorted(told.values())[:_HEADERS_TRIED]
    layouts = [SheetLayout(grid, top, header) for header in headers]
    layouts = [each for each in layouts if each.best and _is_header(each)]
    numbers = {each.header.number for each in layouts if each.merit[1]}
    above = {row.number for row, below in pairwise(top) if below.number in numbers}
    layouts = [each for each in layouts if each.header.number not in above]  # these are titles
    if not any(each.merit[0] for each in layouts):
        layouts.append(SheetLayout(grid, top, _header_by_position(grid, top)))
    return max(layouts, key=lambda layout: layout.merit)


def _telling_headers(top: Sequence[Row]) -> Iterator[Row]:
    """Rows that ask for both answers, or that name the four rows for students to rank."""
    for index, row in enumerate(top):
        cells, below = row.cells, top[index + 1 : index + 11]
        if all(any(_says(cell, wanted) >= _ASKS for cell in cells) for wanted in _ASKING):
            yield row
        elif any(_is_ranked(cells, below, start) for start in range(len(cells) - 3)):
            spanning = top[index - 1].cells if index and not cells[0].strip() else []
            yield row._replace(cells=[*map(" ".join, zip_longest(spanning, cells, fillvalue=""))])


def _is_ranked(headings: Sequence[str], below: Sequence[Row], start: int) -> bool:
    rows = _rows_named(headings[start : start + 4])
    field = AnswerColumns(tuple(range(start, start + 4)), ranked=rows)
    return bool(rows) and any(field.read(row.cells) for row in below)


def _is_header(layout: SheetLayout) -> bool:
    """A student's row may also have the words of the questions in it, or four letters."""
    hide, order = layout.best[0]
    asks = all(
        any(_says(layout.headings[place], wanted) >= _ASKS for place in places)
        for places, wanted in ((hide, "hide"), (order, "order"))
    )
    pair = layout.field(hide), layout.field(order)
    return (asks or bool(pair[1].ranked)) and layout.holds(layout.header.cells, pair) < 2


def _header_by_position(grid: CellGrid, top: Sequence[Row]) -> Row:
    """The fullest row above the first answer."""
    bare = SheetLayout(grid, top, Row(0, []))
    pair = [bare.field(field) for each in bare.best[:1] for field in each]
    places = [place for field in pair for place in field.places]
    found = []
    for row in top[:HEADER_WITHIN]:
        if pair and bare.holds(row.cells, (pair[0], pair[1])) == 2:
            break
        cells = [cell_at(row.cells, place).strip() for place in places] or row.cells
        an_order = any(whole_order(sheet_cells.letters(cell)) for cell in row.cells)
        if an_order or len(cells[0]) == 1 or any(map(sheet_cells.is_near, cells[1:])):
            if not pair:
                break
        elif len({*cells}) > 1 and (all(cells[:2]) or not pair):
            found.append(row)

    def fullness(row: Row) -> tuple[int, bool, bool]:
        known = any(_says(cell, "hide") != _SILENT for cell in row.cells)
        dated = any(cell.strip()[:1].isdigit() for cell in row.cells)
        return sum(bool(cell.strip()) for cell in row.cells), known, not dated

    return max(found, key=fullness, default=Row(0, []))
