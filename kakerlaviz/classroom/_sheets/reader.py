"""`read_choices`: a class's answers from a spreadsheet, as teachers save or type one."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from kakerlaviz._core import files
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz.classroom._analysis.answers import Answer, Choices, Source
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._sheets import files as sheet_files
from kakerlaviz.classroom._sheets import names as sheet_names
from kakerlaviz.classroom._sheets import notes as sheet_notes
from kakerlaviz.classroom._sheets.cells import AnswerColumns, cell_at, whole_order, words
from kakerlaviz.classroom._sheets.columns import Places, SheetLayout, find_layout
from kakerlaviz.classroom._sheets.files import CellGrid, Row
from kakerlaviz.classroom._sheets.notes import Fault
from kakerlaviz.duell._rules.standard import ROWS

Columns = str | Sequence[str]

ROLES = ("hide", "order")  # a game or a poll keeps these keys for its first and second role
_SOURCES: dict[str, Source] = {"phone": "phone", "hands": "hands", "simulated": "simulated"}
_TIES = {
    "hide": N_("columns {columns} could each be 'hide'. Choose one."),
    "order": N_("columns {columns} could each be 'order'. Choose one."),
}
_MISSING = {
    "hide": N_("no column seems to hold where students hide, as one of A, B, C and D."),
    "order": N_("no column seems to hold flip orders, such as CABD."),
}
SUMMARY = re.compile(
    r"totals?|sum|count|mean|average|mode|most \w+|summe|gesamt\w*|anzahl|häufigste\w*"
)
# In a row that has slipped sideways, or has other separators than the rest.
_STRAY_ANSWER = re.compile(
    r"(^|[,;|\s])([A-D][,;|\s]+[A-D]{3,4}|[A-D]{3,4}[,;|\s]+[A-D])\s*($|[,;|\t])", re.IGNORECASE
)


class SheetOptions(NamedTuple):
    """What the teacher has settled. The rest is worked out."""

    hide: Sequence[str | int] | None = None
    order: Sequence[str | int] | None = None
    name: Sequence[str | int] | None = None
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
    _repeats: str
    """Which rows count of students with several: "last", "all", "mixed", or "" for no such."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Choices) and self._answers == other._answers

    __hash__ = Choices.__hash__

    def _skipping(self) -> str:
        if not self.skipped:
            return ""
        return ngettext(
            "Skipped row {rows}, which holds no answer.",
            "Skipped rows {rows}, which hold no answer.",
            len(self.skipped),
        ).format(rows=sheet_notes.row_numbers([*self.skipped]))

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{self._skipping()}".strip()


def read_choices(
    path: files.FilePath,
    *,
    hide: str | None = None,
    order: Columns | None = None,
    name: Columns | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    repeats: Literal["all", "last"] | None = None,
) -> SheetChoices:
    """Read a CSV or xlsx file with one row a student. Columns are found by what they hold.

    To choose others, give `hide`, `order` or `name` a heading or a column's letter. `repeats`
    says which of one student's rows count. A bad cell raises ValueError with its row and column,
    and anything doubtful gives a warning. The limits are 100,000 rows and 20 MB.
    """
    if repeats not in (None, "all", "last"):
        raise ValueError(f"repeats must be 'all' or 'last', not {quoted(repeats)}.")
    columns = _wish("hide", hide, (1,)), _wish("order", order, (1, 3, 4))
    wishes = SheetOptions(*columns, _wish("name", name, (0, 1, 2, 3)), sheet, encoding, repeats)
    file = files._as_path(path)
    choices = Sheet(file.name, files.read_start(file, limits.SHEET_BYTES + 1), wishes).read()
    for note in choices.notes:
        warnings.warn(f"{file.name}: {note}", stacklevel=2)
    return choices


def _wish(name: str, given: object, sizes: Sequence[int]) -> Sequence[str] | None:
    if given is None:
        return None
    columns = [given] * bool(given) if isinstance(given, str) else given
    named = isinstance(columns, list | tuple) and all(isinstance(each, str) for each in columns)
    if not (named and isinstance(columns, Sequence) and len(columns) in sizes):
        several = f", or a list of {listing(map(str, sizes[-2:]), 'or')}" * (len(sizes) > 1)
        raise ValueError(f"{name} must be a heading or a letter{several}, not {quoted(given)}.")
    return columns


class Sheet:
    """An opened file. Its columns can be offered even if it cannot be read as it stands."""

    def __init__(self, name: str, data: bytes, wishes: SheetOptions) -> None:
        self.name, self._wishes = name, wishes
        with self._naming_the_file():
            layouts = [self._lay_out(grid) for grid in sheet_files.grids(data, wishes.encoding)]
            self.sheets = list(dict.fromkeys(each.grid.sheet for each in layouts))
            if wishes.sheet is not None:
                layouts = [each for each in layouts if each.grid.sheet == wishes.sheet]
            if not layouts:
                message = _("it has no sheet {sheet}.")
                raise ValueError(message.format(sheet=quoted(wishes.sheet)))
            self.layout = max(layouts, key=_likelihood)
            self._answered = {each.grid.sheet: each for each in layouts if each.merit[1]}
            self._choose_columns()

    def _lay_out(self, grid: CellGrid) -> SheetLayout:
        return find_layout(grid)

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            message = _("Cannot read {file}: {cause}")
            raise files.FileError(message.format(file=self.name, cause=error)) from None

    def _choose_columns(self) -> None:
        layout = self.layout
        hide, order, name = (
            None if wish is None else tuple(map(layout.place_of, wish)) for wish in self._wishes[:3]
        )
        pairs = layout.best_with(hide, order)
        self.candidates = {
            "hide": [*dict.fromkeys(pair[0] for pair in pairs)] or [hide or ()],
            "order": [*dict.fromkeys(pair[1] for pair in pairs)] or [order or ()],
        }
        self.places = {
            wanted: found[0] if len(found) == 1 else () for wanted, found in self.candidates.items()
        }
        taken = [*self.places["hide"], *self.places["order"]]
        rest = {place: cells for place, cells in layout.columns.items() if place not in taken}
        if name is None:
            name = sheet_names.name_places(layout.headings, rest, min(taken, default=len(rest)))
        self.places["name"] = name
        rest = {place: cells for place, cells in rest.items() if place not in name}
        self._account = sheet_names.account_place(layout.headings, rest)

    def offers(self, wanted: str) -> list[Places]:
        """The columns that a teacher may choose for "hide", "order" or "name"."""
        layout = self.layout
        single = [
            (at,) for at, heading in enumerate(layout.headings) if heading or layout.columns[at]
        ]
        several = {"order": [*layout.order_places], "name": sheet_names.name_pairs(layout.columns)}
        return sorted({*single, *several.get(wanted, ()), self.places[wanted]} - {()})

    @property
    def rival_sheets(self) -> list[str]:
        """The sheets that hold answers, if none of them is likelier than the rest."""
        headed = self.layout.merit[0]
        rivals = [name for name, each in self._answered.items() if each.merit[0] == headed]
        return rivals if len(rivals) > 1 else []

    def read(self, *, secret: bool = False) -> SheetChoices:
        """With `secret`, an error does not quote the cell."""
        with self._naming_the_file():
            if self.rival_sheets:
                message = _("the sheets {sheets} all hold answers. Choose one.")
                raise ValueError(message.format(sheets=listing(map(quoted, self.rival_sheets))))
            rows = self._rows()
            self._check_columns()
            return self._choices(rows, secret)

    def _rows(self) -> list[Row]:
        layout, most = self.layout, limits.SHEET_ROWS + sheet_files.HEADER_WITHIN
        rows = list(islice(layout.grid.rows(layout.widest), most + 1))
        if sum(row.number > layout.header.number for row in rows) > limits.SHEET_ROWS:
            raise ValueError(sheet_files.too_long())
        return rows

    def _check_columns(self) -> None:
        for wanted, found in self.candidates.items():
            if len(found) > 1:
                columns = sheet_notes.few([*map(sheet_notes.column_letters, found)])
                raise ValueError(_(_TIES[wanted]).format(columns=columns))
        if not self.places["hide"] or not self.places["order"]:
            orders = self.places["order"] or self.layout.order_places
            wanted = "hide" if orders and not self.places["hide"] else "order"
            advice = _("Choose the columns, or head them hide and order.")
            raise ValueError(f"{_(_MISSING[wanted])} {advice}")
        if self.places["hide"][0] in self.places["order"]:
            raise ValueError(_("one column cannot hold both answers. Choose another."))

    def _choices(self, rows: list[Row], secret: bool) -> SheetChoices:
        layout, header = self.layout, self.layout.header
        sources = [at for at, heading in enumerate(layout.headings) if words(heading) == ["source"]]
        answers: dict[int, Answer] = {}
        faults: list[tuple[int, Fault]] = []
        accounts, skipped, above = {}, {}, []
        for number, cells, lines in rows:
            if sum(map(self._holds_answer, lines)) > 1:
                raise ValueError(sheet_files.unclosed(number))
            if number < header.number and self._holds_answer(cells):
                above.append(number)
            # The headings come again where two exports are pasted one under the other.
            again = header.number and cells[: layout.width] == header.cells[: layout.width]
            if number <= header.number or again:
                continue
            cells = layout.aligned(cells)
            name = sheet_names.name_in(cells, self.places["name"])
            source = "".join(cell_at(cells, at) for at in sources[:1]).strip().lower()
            found = self._read_row(cells, name, _SOURCES.get(source, "spreadsheet"))
            if isinstance(found, Answer):
                answers[number] = found
                if self._account is not None:
                    accounts[number] = cell_at(cells, self._account).strip()
            elif found:
                faults += ((number, fault) for fault in found)
            else:
                skipped[number] = name
        if faults:
            raise ValueError(sheet_notes.bad_cells(faults, secret))
        if not answers:
            raise ValueError(_("there are no answers in it."))
        dropped, repeats, way = sheet_notes.repeats(answers, accounts, self._wishes.repeats)
        counted = tuple(answer for number, answer in answers.items() if number not in dropped)
        return SheetChoices(
            counted,
            {wanted: layout.label(at) if at else "" for wanted, at in self.places.items()},
            skipped,
            (*self._doubts(counted, above), *repeats),
            way,
        )

    @cached_property
    def _fields(self) -> tuple[AnswerColumns, AnswerColumns]:
        return self.layout.field(self.places["hide"]), self.layout.field(self.places["order"])

    def _holds_answer(self, cells: list[str]) -> bool:
        return self.layout.holds(cells, self._fields) == 2

    def _read_row(self, cells: list[str], name: str, source: Source) -> Answer | list[Fault]:
        """A row that does not try to answer has no faults."""
        hide, order = self._fields
        hidden, flips = hide.read(cells), order.read(cells)
        if source == "hands" and hidden + flips in ROWS:
            return Answer("", hidden, flips, source)
        if hidden in ROWS and whole_order(flips):
            return Answer(name, hidden, whole_order(flips), source)
        if not self._tries_to_answer(cells, hide, order, name):
            return []
        bad = {"hide": hide} if hidden not in ROWS else {}
        if not whole_order(flips):
            bad["ranks" if order.ranked else "order"] = order
        messages = sheet_notes.FAULTS
        return [Fault(_(messages[kind]), at.places, at.text(cells)) for kind, at in bad.items()]

    def _tries_to_answer(
        self, cells: list[str], hide: AnswerColumns, order: AnswerColumns, name: str
    ) -> bool:
        """A typo is an error. An absence, a total or a footer is not."""
        hidden, flips = hide.text(cells), order.text(cells)
        label = next(cell for cell in cells if cell.strip())
        tally = not name and re.fullmatch(r"\d{1,2}|[\d.,]+ ?%|0[.,]\d+", flips)
        if SUMMARY.fullmatch(" ".join(words(label))) or (tally and hide.read(cells) in ROWS):
            return False
        if hide.is_attempted(cells) or order.is_attempted(cells):
            return True
        numbered = "".join(words(flips)).translate(str.maketrans("1234", "".join(ROWS)))
        if len(hidden) == 1 and whole_order(numbered):
            return True
        answering = {*self.layout.letter_places}.union(*self.layout.order_places)
        others = {at for at in answering if self.layout.columns[at][1:]}
        others -= {*hide.places, *order.places}
        return bool(
            _STRAY_ANSWER.search("\t".join(c for at, c in enumerate(cells) if at not in others))
        )

    def _passed_over(self) -> Iterator[str]:
        layout = self.layout
        for wanted, wish in (("hide", self._wishes.hide), ("order", self._wishes.order)):
            if wish is None and (rival := layout.passed_over(self.places[wanted], wanted)):
                yield _(
                    "Column {taken} was taken, and not {rival}. Check that this is right."
                ).format(taken=layout.label(self.places[wanted]), rival=layout.label(rival))

    def _doubts(self, answers: Sequence[Answer], above: list[int]) -> Iterator[str]:
        layout = self.layout
        yield from self._passed_over()
        if others := [sheet for sheet in self._answered if sheet != layout.grid.sheet]:
            yield _("Only the sheet {sheet} was read. There are also answers in {others}.").format(
                sheet=quoted(layout.grid.sheet), others=listing(map(quoted, others))
            )
        if above:
            yield _("Answers above the headings do not count: see row {rows}.").format(
                rows=sheet_notes.row_numbers(above)
            )
        if spellings := sheet_notes.other_spellings(
            [each.name for each in answers], layout.grid.encodings
        ):
            yield _(
                "The file does not say how its letters are encoded, so {name} may be {others}. "
                "Choose the encoding, or save the file as CSV UTF-8."
            ).format(name=spellings[0], others=listing(spellings[1:], "or"))


def _likelihood(layout: SheetLayout) -> tuple[object, ...]:
    headed, answered = layout.merit[:2]
    return answered or headed, *layout.merit, bool(layout.order_places), len(layout.headings)
