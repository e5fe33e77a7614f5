"""Which columns say who answered. Only headings can tell a nickname from a real name."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence

from kakerlaviz.classroom._analysis.csv_export import unguarded
from kakerlaviz.classroom._sheets.cells import cell_at, words

# A heading is of the first kind that it matches.
_KINDS = {
    "account": r"user ?name|login|benutzername|matrikel|student (id|number)|id number|\be ?mail",
    "other": r"class|klass|course|kurs|team|group|grupp|teacher|lehr|school|schul|quiz|queen",
    "nickname": r"(nick|spitz|screen|display|player|spieler) ?name|\b(alias|pseudonym|surnom)",
    "whole": r"\b(full|and|und)\b.*name\b",
    "first": r"\b((first|given|fore) ?name|vorname|prénom)\b",
    "last": r"\b((last|family|sur) ?name|(nach|familien)name|apellidos?|cognome)\b",
    "name": r"\b(names?|nom|nome|nombre|naam)\b",
    "person": r"^(student|pupil|participant|schüler( ?in)?)$",
}
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]")

Columns = Mapping[int, Sequence[str]]
"""The cells that are not empty, by the column's place."""


def _kind(heading: str) -> str:
    said = words(heading)
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, said)), "")


def is_heading(cell: str) -> bool:
    """Whether this heads a column of students' names."""
    return _kind(cell) not in ("", "account", "other")


def name_places(headings: Sequence[str], columns: Columns) -> tuple[int, ...]:
    """The nickname, or else the whole name. Without headings, it is a first column of words."""
    if not any(headings):
        return (0,) if any(cell[0].isalpha() for cell in columns.get(0, ())) else ()
    found = {_kind(headings[place]): place for place in reversed([*columns]) if columns[place]}
    joined = ("first", "last"), ("first", "name"), ("name", "last")
    for kinds in ("nickname",), ("whole",), *joined, ("name",), ("person",), ("first",), ("last",):
        if all(kind in found for kind in kinds):
            return tuple(found[kind] for kind in kinds)
    return ()


def name_in(cells: Sequence[str], places: Sequence[int]) -> str:
    given = _UNPRINTABLE.sub(" ", " ".join(cell_at(cells, place) for place in places))
    return unguarded(unicodedata.normalize("NFC", " ".join(given.split())))


def account_places(headings: Sequence[str], columns: Columns) -> list[int]:
    """The column of addresses or logins. "anonymous", or one for the whole class, is none."""
    return [at for at in columns if _kind(headings[at]) == "account" and len({*columns[at]}) > 1][
        :1
    ]
