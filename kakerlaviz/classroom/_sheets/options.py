"""A sheet of answers to a game or a poll, whose cells hold the options' own words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import permutations

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _
from kakerlaviz.classroom._analysis.answers import Answer, Source
from kakerlaviz.classroom._analysis.csv_export import unguarded
from kakerlaviz.classroom._analysis.roles import LETTERS, Role
from kakerlaviz.classroom._sheets import notes as sheet_notes
from kakerlaviz.classroom._sheets.cells import cell_at, words
from kakerlaviz.classroom._sheets.columns import Places, SheetLayout, is_about_else, top_rows
from kakerlaviz.classroom._sheets.files import HEADER_WITHIN, CellGrid, Row
from kakerlaviz.classroom._sheets.notes import Fault
from kakerlaviz.classroom._sheets.reader import ROLES, SUMMARY, Sheet, SheetOptions

_ANSWER = re.compile(r"\b(choice|answer|vote|response|option|wahl|antwort|stimme)")
_HEADING = re.compile(rf"{_ANSWER.pattern}|name\b|\b(student|schüler|row|column|zeile|spalte)")
_ABSENT = re.compile(r"|x|n ?a|k ?a|absent|away|ill|sick|missing|fehlt|krank|abwesend|entschuldigt")
_NUMBER = re.compile(r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)) ?(%?)", re.ASCII)


def _spelling(text: str) -> object:
    """The same whatever the case or the quotation marks. A workbook holds 25% as 0.25."""
    plain = unicodedata.normalize("NFKC", text).casefold().rstrip(".!")
    plain = plain.translate(str.maketrans("\u2019\u2018“”„–−", '\'\'"""--'))
    if number := _NUMBER.fullmatch(plain):
        return round(float(number[1].replace(",", ".")) / (100 if number[2] else 1), 12)
    return plain


class OptionLayout(SheetLayout):
    def __init__(self, grid: CellGrid, roles: Sequence[Role], lettered: bool) -> None:
        self.roles, self.option_in = roles, cache(self._option_in)
        self._lettered = lettered and all(len(each) > 1 for each in roles[0].options)
        self._by_spelling = [{_spelling(each): each for each in role.options} for role in roles]
        top = top_rows(grid)
        super().__init__(grid, top, self._header(top[:HEADER_WITHIN]))
        self.order_places = {}

    def _option_in(self, role: int, cell: str) -> str:
        """Empty if it is none."""
        options, text = self.roles[role].options, unguarded(" ".join(cell.split()))
        if text in options:
            return text
        if self._lettered and len(text) == 1:
            with suppress(ValueError, IndexError):
                return options[LETTERS.index(text.upper())]
        distinct = len(self._by_spelling[role]) == len(options)
        return self._by_spelling[role].get(_spelling(text), "") if distinct else ""

    def _header(self, top: Sequence[Row]) -> Row:
        """The likeliest row above the first answer."""
        above = []
        for row in top:
            if any(self.option_in(n, cell) for cell in row.cells for n in range(len(self.roles))):
                break
            above.append(row)

        def likelihood(row: Row) -> tuple[int, bool]:
            known = any(_HEADING.search(cell.casefold()) for cell in row.cells)
            return sum(bool(cell.strip()) for cell in row.cells), known

        return max(above, key=likelihood, default=Row(0, []))

    def aligned(self, cells: list[str]) -> list[str]:
        """An option with a comma in it spills into the next cells, unless it was quoted."""
        if (size := len(cells) - self.width + 1) > 1:
            for at in range(self.width):
                joined = ",".join(cells[at : at + size])
                for whole in (joined, joined.replace(",", ", ")):
                    if any(self.option_in(role, whole) for role in range(len(self.roles))):
                        return [*cells[:at], whole, *cells[at + size :]]
        return cells

    def answer_in(self, cells: Sequence[str], places: Sequence[Places]) -> list[str]:
        roles = range(len(self.roles))
        return [self.option_in(role, cell_at(cells, places[role][0])) for role in roles]

    def asks(self, role: int, place: int) -> int:
        """What a column's heading says for it."""
        heading, wanted = words(self.headings[place]), self.roles[role]
        if heading == [wanted.column] or {*heading} >= {*words(wanted.title)} > set():
            return 2
        said = " ".join(heading)
        return -1 if is_about_else(said) else bool(_ANSWER.search(said))

    @cached_property
    def _held(self) -> list[dict[int, int]]:
        """By role and column, how many cells hold an option."""
        return [
            {
                at: sum(bool(self.option_in(n, c)) for c in cells)
                for at, cells in self.columns.items()
            }
            for n in range(len(self.roles))
        ]

    def _fitting(self, role: int) -> list[int]:
        """A column that is headed as the answer stays in play, so that its faults get reported."""
        held, most = self._held[role], max(self._held[role].values(), default=0)
        return [at for at, n in held.items() if n and (2 * n >= most or self.asks(role, at) > 0)][
            :20
        ]

    def best_with(self, hide: Places | None, order: Places | None) -> list[tuple[Places, Places]]:
        fitting = [
            wish or self._fitting(n) for n, wish in enumerate((hide, order)[: len(self.roles)])
        ]
        merits = {
            places: (sum(map(self.asks, range(2), places)), places == tuple(sorted(places)))
            for places in permutations({*fitting[0], *fitting[-1]}, len(fitting))
            if all(at in each for at, each in zip(places, fitting, strict=True))
        }
        most = max(merits.values(), default=None)
        return sorted((each[:1], each[1:]) for each, merit in merits.items() if merit == most)

    @cached_property
    def merit(self) -> tuple[bool, bool, int, int]:
        whole = sum(all(self.answer_in(c, pair)) for pair in self.best[:1] for c in self.rows)
        return False, bool(self.best), 0, whole


class OptionSheet(Sheet):
    """With `lettered`, A stands for the first option, B for the second, and so on."""

    layout: OptionLayout

    def __init__(
        self, name: str, data: bytes, wishes: SheetOptions, roles: Sequence[Role], lettered: bool
    ) -> None:
        self._roles, self._lettered = roles, lettered
        super().__init__(name, data, wishes)

    def _lay_out(self, grid: CellGrid) -> OptionLayout:
        return OptionLayout(grid, self._roles, self._lettered)

    @property
    def _answer_places(self) -> list[Places]:
        return [self.places[wanted] for wanted in ROLES[: len(self._roles)]]

    def _check_columns(self) -> None:
        for wanted, role in zip(ROLES, self._roles, strict=False):
            if len(found := self.candidates[wanted]) > 1:
                columns = sheet_notes.few([*map(sheet_notes.column_letters, found)])
                message = _("columns {columns} could each hold the answers. Choose one.")
                raise ValueError(message.format(columns=columns))
            if not self.places[wanted]:
                message = _("no column seems to hold {options}. Choose the column.")
                raise ValueError(message.format(options=_listed(role)))
        if self.places["hide"] == self.places["order"]:
            raise ValueError(_("one column cannot hold both answers. Choose another."))

    def _holds_answer(self, cells: list[str]) -> bool:
        return all(self.layout.answer_in(cells, self._answer_places))

    def _read_row(self, cells: list[str], name: str, source: Source) -> Answer | list[Fault]:
        places = self._answer_places
        found = self.layout.answer_in(cells, places)
        if all(found) or (source == "hands" and any(found)):
            return Answer(name, found[0], "".join(found[1:]), source)
        given = [cell_at(cells, place).strip() for (place,) in places]
        label = next(cell for cell in cells if cell.strip())
        absent = not any(found) and all(_ABSENT.fullmatch(" ".join(words(c))) for c in given)
        if absent or SUMMARY.fullmatch(" ".join(words(label))):
            return []
        message = _("Row {row}, column {column} {found}: it must be {options}.")
        return [
            Fault(message, at, cell, _listed(role))
            for role, at, cell, option in zip(self._roles, places, given, found, strict=True)
            if not option
        ]

    def _doubts(self, answers: Sequence[Answer], above: list[int]) -> Iterator[str]:
        first, *others = self._roles
        for second in others:
            (one,), (other,) = self._answer_places
            told = max(self.layout.asks(0, one), self.layout.asks(1, other)) == 2
            if {*first.options} & {*second.options} and not (told or any(self._wishes[:2])):
                yield _("Column {column} was taken for {role}. Check that this is right.").format(
                    column=self.layout.label((one,)), role=first.title
                )
        yield from super()._doubts(answers, above)

    def _passed_over(self) -> Iterator[str]:
        yield from ()


def _listed(role: Role) -> str:
    return listing(map(quoted, role.options), "or")
