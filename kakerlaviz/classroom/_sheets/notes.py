"""What a teacher is told about a class sheet: bad cells, second submissions, unsure spellings."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import listing, local
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz.classroom._analysis.answers import Answer
from kakerlaviz.classroom._sheets.columns import Places, column_name, runs

FAULTS = {
    "hide": N_(
        "Row {row}, column {column} (hide) {found}: it must be one of the rows A, B, C and D."
    ),
    "order": N_(
        "Row {row}, column {column} (order) {found}: "
        "it must be three or four different rows, as in CABD."
    ),
    "ranks": N_(
        "Row {row}, column {column} (order) {found}: each row needs another rank from 1 to 4."
    ),
}
_LISTED = 10


class Fault(NamedTuple):
    message: str
    places: Places
    cell: str
    options: str = ""


def other_spellings(names: Sequence[str], encodings: Sequence[str]) -> list[str]:
    """The first name that the likely encodings disagree on, as each of them has it."""
    for name in names if len(encodings) > 1 else ():
        data = name.encode(encodings[0], "replace")
        spellings = dict.fromkeys(data.decode(encoding, "replace") for encoding in encodings)
        if len(spellings) > 1:
            return [quoted(text) for text in spellings][:4]
    return []


def repeats(
    answers: dict[int, Answer], accounts: dict[int, str], wish: str | None
) -> tuple[set[int], list[str], str]:
    """The rows that do not count, what to say of students with several, and which way it went.

    Unasked, a row is dropped only for a later one with the same address and name. Two students
    may share either.
    """
    by_student: dict[str, list[int]] = {}
    for number, answer in answers.items():
        if key := accounts.get(number) or answer.name:
            by_student.setdefault(key.casefold(), []).append(number)
    dropped, notes, ways = set[int](), [], set()
    for numbers in (rows for rows in by_student.values() if len(rows) > 1):
        names = {answers[number].name.casefold() for number in numbers} - {""}
        has_account = bool(accounts.get(numbers[0]))
        if wish == "last" or (wish is None and has_account and len(names) < 2):
            dropped.update(numbers[:-1])
            message = _("Rows {rows} are from one student. Only the last counts.")
        elif has_account:
            message = _("Rows {rows} are from one address. Each counts.")
        else:
            message = _("Rows {rows} have the same name. Each counts.")
        notes.append(message.format(rows=row_numbers(numbers)))
        ways.add("last" if numbers[0] in dropped else "all")
    return dropped, _cut_short(notes[:3], len(notes)), "mixed" if len(ways) > 1 else "".join(ways)


def bad_cells(faults: Sequence[tuple[int, Fault]], secret: bool) -> str:
    """Cells that are not quoted share a line, since the screen has little room."""
    rows: dict[tuple[Fault, int], list[int]] = {}
    for number, fault in faults:
        found = _("cannot be read") if secret else _("is {value}").format(value=quoted(fault.cell))
        key = fault._replace(cell=found if fault.cell else _("is empty")), 0 if secret else number
        rows.setdefault(key, []).append(number)
    lines = [
        message.format(
            row=row_numbers(numbers), column=column_letters(at), found=found, options=options
        )
        for ((message, at, found, options), _row), numbers in islice(rows.items(), _LISTED)
    ]
    total = ngettext("it has {number} bad cell.", "it has {number} bad cells.", len(faults))
    total = total.format(number=local(f"{len(faults):,}"))
    return "\n".join([total, *_cut_short(lines, len(rows))])


def column_letters(places: Places) -> str:
    return "+".join(map(column_name, places))


def _cut_short(lines: list[str], total: int) -> list[str]:
    more = total - len(lines)
    return lines + [_("And {number} more.").format(number=local(f"{more:,}"))] * (more > 0)


def row_numbers(numbers: Sequence[int]) -> str:
    """Such as "4, 7 and 12–30"."""
    parts: list[str] = []
    for run in runs(numbers):
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else map(str, run)
    return few(parts)


def few(parts: Sequence[str]) -> str:
    return listing(parts) if len(parts) <= _LISTED else ", ".join([*parts[:_LISTED], "…"])
