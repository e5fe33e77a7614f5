"""`read_choices`: a class's answers from a spreadsheet. What the rule leaves open, it refuses."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Literal, NamedTuple

from kakerlaviz import duell
from kakerlaviz._core import files
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import listing, whole
from kakerlaviz._core.language import _, ngettext
from kakerlaviz.classroom._analysis.answers import Answer, Choices, Source
from kakerlaviz.classroom._analysis.question import OPENING_QUESTION, AskedTurn
from kakerlaviz.classroom._analysis.roles import ClassQuestion, Role
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._sheets import files as sheet_files
from kakerlaviz.classroom._sheets import names
from kakerlaviz.classroom._sheets.cells import Field, cell_at, is_absent, is_order, words
from kakerlaviz.classroom._sheets.table import SheetTable, column_name, role_label

_SOURCES: dict[str, Source] = {"phone": "phone", "hands": "hands", "simulated": "simulated"}
_SUMMARY = re.compile(
    r"totals?|sum|count|mean|(overall )?average|most \w+|summe|gesamt\w*|anzahl|häufigste\w*"
)
_LISTED = 10


class SheetOptions(NamedTuple):
    """What the teacher has settled."""

    columns: Mapping[str, Sequence[str | int]] = {}
    """By a role's `column`, or by "name". A menu gives places, and code headings or letters."""
    sheet: str | None = None
    encoding: str | None = None
    repeats: str | None = None


@dataclass(frozen=True, repr=False, eq=False)
class SheetChoices(Choices):
    """Choices, with an account of how they were read."""

    columns: dict[str, str]
    """The letters and headings of the columns taken for `hide`, `order` and `name`."""
    skipped: dict[int, str]
    """The rows that hold no answer, by number, with their names."""
    notes: tuple[str, ...]
    """What the teacher should check."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Choices) and self.answers == other.answers

    __hash__ = Choices.__hash__

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{skipping(self)}".strip()


def skipping(choices: SheetChoices) -> str:
    if not choices.skipped:
        return ""
    return ngettext(
        "Skipped row {rows}, which holds no answer.",
        "Skipped rows {rows}, which hold no answer.",
        len(choices.skipped),
    ).format(rows=_row_numbers([*choices.skipped]))


def read_choices(
    path: files.FilePath,
    *,
    hide: str | None = None,
    order: str | Sequence[str] | None = None,
    name: str | Sequence[str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    repeats: Literal["all", "last"] | None = None,
) -> SheetChoices:
    """Read a class's answers to a Duell turn from the CSV or xlsx file `path`, one row a student.

    Where several columns or worksheets fit, a ValueError names them. Then give `hide`, `order` or
    `name` a column's heading or letter, or `sheet` a worksheet's name. `order` and `name` also
    take a list of columns, and `name=""` reads no names. `encoding` is a codec, such as "cp1250".
    `repeats` says which of one student's rows count: "all" or the "last".

    >>> with open("class.csv", "w") as file:  # made-up students
    ...     print("name,hide,order", "Ada,D,CABD", "Ben,Row A,d-a-b", sep="\\n", file=file)
    >>> classroom.read_choices("class.csv").hide
    {'A': 1, 'B': 0, 'C': 0, 'D': 1}
    """
    if repeats not in (None, "all", "last"):
        raise ValueError(f"repeats must be 'all' or 'last', not {quoted(repeats)}.")
    given = {"hide": hide, "order": order, "name": name}
    columns = {key: _columns(key, value) for key, value in given.items() if value is not None}
    file = files.as_path(path)
    data = files.read_start(file, limits.SHEET_BYTES + 1)
    turn = AskedTurn(duell.Basic(), OPENING_QUESTION, None)  # every turn has the same roles
    choices = Sheet(file.name, data, turn, SheetOptions(columns, sheet, encoding, repeats)).read()
    for note in choices.notes:
        warnings.warn(f"{file.name}: {note}", stacklevel=2)
    return choices


def _columns(argument: str, given: object) -> Sequence[str]:
    columns = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(column, str) for column in columns):
        raise ValueError(f"{argument} must be a heading or a letter, not {quoted(given)}.")
    return [str(column) for column in columns if column]


class Sheet:
    """An opened file. Its columns can be offered even if it cannot be read as it stands."""

    def __init__(
        self, name: str, data: bytes, question: ClassQuestion, wishes: SheetOptions
    ) -> None:
        self._name, self._wishes, self._one_each = name, wishes, question.one_each
        self.repeats = ""
        """After `read`: which rows count of students with several, "last", "all" or "mixed"."""
        with self._naming_the_file():
            grids = sheet_files.grids(data, wishes.encoding)
            self.sheets = list(dict.fromkeys(grid.sheet for grid in grids))
            tables = [SheetTable(g, question) for g in grids if wishes.sheet in (None, g.sheet)]
            if not tables:
                raise ValueError(_("it has no sheet {sheet}.").format(sheet=quoted(wishes.sheet)))
            self.table = table = max(tables, key=lambda table: table.merit)
            answered = list(dict.fromkeys(t.grid.sheet for t in tables if all(t.fits)))
            self.rival_sheets = answered if len(answered) > 1 else []
            chosen = {key: table.field(given) for key, given in wishes.columns.items() if given}
        self._candidates = table.candidates([chosen.get(role.column) for role in table.roles])
        self._fields = [found[0] if len(found) == 1 else Field(()) for found in self._candidates]
        taken = {place for field in self._fields for place in field.places}
        rest = {place: cells for place, cells in table.columns.items() if place not in taken}
        self.name_places = names.name_places(table.headings, rest)
        if "name" in wishes.columns:
            self.name_places = chosen.get("name", Field(())).places
        self._accounts = names.account_places(table.headings, rest)
        self._doubt = self._find_doubt(
            named=any(names.is_heading(table.headings[at]) for at in rest)
        )

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            message = _("Cannot read {file}: {cause}")
            raise files.FileError(message.format(file=self._name, cause=error)) from None

    def _find_doubt(self, named: bool) -> str:
        """Why the teacher must confirm even the only column that fits."""
        table = self.table
        chosen = [at for role in table.roles for at in self._wishes.columns.get(role.column, ())]
        # Whoever gives a column's letter need not have looked at the row above it.
        letters = {*map(column_name, table.columns)}
        if not table.header_is_sure and all(str(column).upper() in letters for column in chosen):
            return _(
                "row {row} may hold headings, or a student's typo. "
                "Correct it, or choose a column by its heading."
            ).format(row=table.header.number)
        if not (chosen or named) and table.may_be_totals(self._fields):
            return _(
                "it may be a table of totals, but it needs one row a student. "
                "If each row is one student, choose the column."
            )
        return ""

    def places(self, index: int) -> tuple[int, ...]:
        """The columns taken for a role. There are none while the teacher has yet to choose."""
        return () if self._doubt else self._fields[index].places

    def offers(self, index: int | None) -> list[tuple[int, ...]]:
        """The columns that a teacher may choose for a role or, given None, for the names."""
        table = self.table
        used = [at for at, cells in table.columns.items() if cells or table.headings[at]]
        offers: set[tuple[int, ...]] = {(at,) for at in used}
        if index is None:
            return sorted({*offers, self.name_places} - {()})
        if is_order(table.roles[index]):
            letters = {place for field in table.fits[0] for place in field.places}
            runs = (range(start, start + size) for start in letters for size in (3, 4))
            offers.update(tuple(run) for run in runs if letters.issuperset(run))
        return sorted(offers.union(field.places for field in table.fits[index]))

    def read(self, *, on_screen: bool = False) -> SheetChoices:
        """A message `on_screen` quotes no cell, since the class can see it, and no argument."""
        with self._naming_the_file():
            most = limits.SHEET_ROWS + sheet_files.HEADER_WITHIN
            rows = islice(self.table.grid.rows(self.table.width), most + 1)
            below = [row for row in rows if row.number > self.table.header.number]
            if len(below) > limits.SHEET_ROWS:
                raise ValueError(sheet_files.too_long())
            for problem, argument in self._open_questions(on_screen):
                advice = _("Use the argument {argument}=.").format(argument=argument)
                raise ValueError(problem if on_screen else f"{problem} {advice}")
            return self._choices(below, on_screen)

    def _open_questions(self, on_screen: bool) -> Iterator[tuple[str, str]]:
        """What the teacher must choose, each with the argument that does so."""
        table = self.table
        if self.rival_sheets:
            message = _("the sheets {sheets} all hold answers. Choose one.")
            yield message.format(sheets=listing(map(quoted, self.rival_sheets))), "sheet"
        for role, found in zip(table.roles, self._candidates, strict=True):
            if not found:
                message = _("no column seems to hold {options}. Choose the column.")
                yield message.format(options=_expected(role)), role.column
        if self._doubt:
            yield self._doubt, table.roles[0].column
        for role, found in zip(table.roles, self._candidates, strict=True):
            if len(found) > 1:
                label = _letters if on_screen else table.label  # the menus show the headings
                columns = _few([label(field.places) for field in found])
                message = _("columns {columns} could each be {role}. Choose one.")
                yield message.format(columns=columns, role=quoted(role_label(role))), role.column
        places = [place for field in self._fields for place in field.places]
        if len({*places}) < len(places):
            yield _("one column cannot hold both answers. Choose another."), table.roles[0].column

    def _options(self, given: Sequence[str]) -> list[str]:
        return [read(text) for read, text in zip(self.table.readers, given, strict=True)]

    def _given(self, cells: Sequence[str]) -> list[str]:
        return [field.text(cells) for field in self._fields]

    def _check_shape(self, row: sheet_files.Row) -> None:
        """In a text file, a stray comma or quotation mark moves an answer out of its column."""
        table, width = self.table, len(self.table.header.cells)
        if sum(all(self._options(self._given(line))) for line in row.lines) > 1:
            raise ValueError(sheet_files.unclosed(row.number))
        too_wide = width and table.grid.encoding and "".join(row.cells[width:]).strip()
        lumped = len(row.cells) == 1 < table.width
        if too_wide or (lumped and table.holds_answer(re.split("[,;|\t]", row.cells[0])[1:])):
            message = _("row {row} is not divided into cells as the others are.")
            raise ValueError(message.format(row=row.number))

    def _choices(self, rows: list[sheet_files.Row], on_screen: bool) -> SheetChoices:
        table = self.table
        sources = [at for at, heading in enumerate(table.headings) if words(heading) == "source"]
        answers: dict[int, Answer] = {}
        faults: list[tuple[int, int, str]] = []
        accounts, skipped = {}, {}
        for row in rows:
            number, cells = row.number, row.cells
            if cells == table.header.cells:  # two exports were pasted one under the other
                continue
            self._check_shape(row)
            name, given = names.name_in(cells, self.name_places), self._given(cells)
            found = self._options(given)
            source = _SOURCES.get(words(cell_at(cells, sources[0]))) if sources else None
            if source == "hands":  # a hand answers in one role, and gives only the first flip
                roles = zip(found, given, table.roles, strict=True)
                found = [text if text in role.options else option for option, text, role in roles]
            # Beside an answer, only the first cell can mark a total. A later one may be a comment.
            labels = [*filter(None, map(str.strip, cells))][: 1 if any(found) else None]
            summary = not source and any(_SUMMARY.fullmatch(words(x)) for x in {*labels} - {*given})
            if summary or (not any(found) and all(map(is_absent, given))):
                skipped[number] = name
            elif all(found) or (source == "hands" and any(found)):
                answers[number] = Answer(
                    name, found[0], "".join(found[1:]), source or "spreadsheet"
                )
                accounts[number] = cell_at(cells, self._accounts[0]) if self._accounts else ""
            else:
                faults += ((number, at, given[at]) for at, option in enumerate(found) if not option)
        if faults:
            raise ValueError(self._bad_cells(faults, on_screen))
        if not answers:
            raise ValueError(_("there are no answers in it."))
        notes = self._drop_repeats(answers, accounts) if self._one_each else []
        taken = {role.column: self.places(index) for index, role in enumerate(table.roles)}
        taken["name"] = self.name_places
        columns = {key: table.label(places) if places else "" for key, places in taken.items()}
        return SheetChoices(tuple(answers.values()), columns, skipped, tuple(notes))

    def _bad_cells(self, faults: Sequence[tuple[int, int, str]], on_screen: bool) -> str:
        """Each fault is a row, a role and a cell. Rows with the same fault share a line."""
        rows: dict[tuple[int, str], list[int]] = {}
        for number, index, cell in faults:
            found = _("cannot be read") if on_screen else _("is {value}").format(value=quoted(cell))
            rows.setdefault((index, found if cell else _("is empty")), []).append(number)
        lines = [
            _("Row {row}, column {column} {found}: it must be {options}.").format(
                row=_row_numbers(numbers),
                column=_letters(self.places(index)),
                found=found,
                options=_expected(self.table.roles[index], self._fields[index].ranked),
            )
            for (index, found), numbers in islice(rows.items(), _LISTED)
        ]
        total = ngettext("it has {number} bad cell.", "it has {number} bad cells.", len(faults))
        total = total.format(number=whole(len(faults)))
        return "\n".join([total, *lines, *_more(len(rows) - len(lines))])

    def _drop_repeats(self, answers: dict[int, Answer], accounts: dict[int, str]) -> list[str]:
        """Delete the rows that do not count, and return a note on each student with several.

        Unasked, a row is dropped only for a later one with the same address and name, since two
        students may share either.
        """
        by_student: dict[str, list[int]] = {}
        for number, answer in answers.items():
            if key := accounts[number] or answer.name:
                by_student.setdefault(key.casefold(), []).append(number)
        notes = []
        for numbers in (rows for rows in by_student.values() if len(rows) > 1):
            one_name = len({answers[number].name.casefold() for number in numbers} - {""}) < 2
            way = self._wishes.repeats or ("last" if accounts[numbers[0]] and one_name else "all")
            if way == "last":
                for number in numbers[:-1]:
                    del answers[number]
                message = _("Rows {rows} are from one student. Only the last counts.")
            elif accounts[numbers[0]]:
                message = _("Rows {rows} are from one address. Each counts.")
            else:
                message = _("Rows {rows} have the same name. Each counts.")
            notes.append(message.format(rows=_row_numbers(numbers)))
            self.repeats = way if self.repeats in ("", way) else "mixed"
        return [*notes[:3], *_more(len(notes) - 3)]


def _expected(role: Role, ranked: str = "") -> str:
    if ranked:
        return _("another rank from 1 to 4 for each row")
    if is_order(role):
        return _("an order of three or four different rows, as in CABD")
    return listing(map(quoted, role.options), "or")


def _letters(places: Sequence[int]) -> str:
    return "+".join(map(column_name, places))


def _more(number: int) -> list[str]:
    return [_("And {number} more.").format(number=whole(number))] if number > 0 else []


def _row_numbers(numbers: Sequence[int]) -> str:
    """Such as "4, 7 and 12–30"."""
    parts: list[str] = []
    for _gap, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _count, number in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else map(str, run)
    return _few(parts)


def _few(parts: Sequence[str]) -> str:
    return listing(parts) if len(parts) <= _LISTED else ", ".join([*parts[:_LISTED], "…"])
