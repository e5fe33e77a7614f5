"""Which columns of a class sheet say who answered, and who answered twice."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence

from kakerlaviz.classroom._analysis.csv_export import unguarded
from kakerlaviz.classroom._sheets.cells import cell_at, letters, whole_order, words

# Cells cannot tell a nickname from a real name, nor a first name from a last. Headings must.
_NICKNAME = re.compile(
    r"nick ?names?\b|\b(nick|alias|pseudo|spitzname|surnom|apodo|soprannome|bijnaam)"
    r"|(screen|display|player|leaderboard|spieler|anzeige) ?name"
)
_FIRST = re.compile(r"\b((first|given|fore) ?name|vorname|prénom|voornaam|first$)")
_LAST = re.compile(r"\b((last|family|sur) ?name|(nach|familien)name|apellido|cognome|achternaam)")
_WHOLE = re.compile(r"\b(full|and|und)\b")
_NAME = re.compile(r"\b(names?|nom|nome|nombre|naam)\b")
_PERSON = re.compile(r"\b(student|pupil|schüler|teilnehm|participant|player|spieler|who\b)")
_OTHER = re.compile(r"class|klass|course|kurs|team|group|grupp|teacher|lehr|school|schul|user|quiz")
_ACCOUNT = re.compile(r"user ?name|login|benutzername|matrikel|student (id|number)|id number")
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_A_NAME = re.compile(r"[^\W\d_]+([-’'., ]{1,2}[^\W\d_]+){0,4}\.?")
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]")

Column = Sequence[str]  # its cells that are not empty


def name_in(cells: Sequence[str], places: Sequence[int]) -> str:
    given = _UNPRINTABLE.sub(" ", " ".join(cell_at(cells, place) for place in places))
    return unguarded(unicodedata.normalize("NFC", " ".join(given.split())))


def name_places(
    headings: Sequence[str], columns: Mapping[int, Column], before: int
) -> tuple[int, ...]:
    """The nickname, or else the whole name. One with no known heading stands `before` answers."""
    said = {place: " ".join(words(headings[place])) for place in columns if columns[place]}

    def headed(pattern: re.Pattern[str]) -> list[int]:
        found = [place for place in said if pattern.search(said[place])]
        return sorted(found, key=lambda place: (said[place] != "name", -len({*columns[place]})))

    if nicknames := headed(_NICKNAME):
        return (nicknames[0],)
    others, whole = headed(_OTHER), headed(_WHOLE)
    first, last = (
        [place for place in headed(part) if place not in whole + others] for part in (_FIRST, _LAST)
    )
    plain = [place for place in headed(_NAME) if place not in first + last + others]
    for one, other in ((first, last), (first, plain), (plain, last)):
        if one and other and one[0] != other[0]:
            parts = sorted((columns[one[0]][0], columns[other[0]][0]), key=len)
            if {*words(parts[0])} < {*words(parts[1])}:  # one of them is the whole name already
                return (one[0] if columns[one[0]][0] == parts[1] else other[0],)
            return one[0], other[0]
    like_names = [place for place in said if _holds_names(columns[place])]
    people = [place for place in headed(_PERSON) + headed(_LAST) if place in like_names]
    varied = [place for place in headed(_NAME) if not _is_constant(columns[place])]
    unknown = [place for place in like_names if place < before and place not in others]
    if not any(headings):
        unknown = unknown or like_names[:1]
    elif len(unknown) > 1:  # one of them may be a nickname
        unknown = []
    return tuple((plain + first + last + people)[:1] or unknown[:2] or varied[:1])


def name_pairs(columns: Mapping[int, Column]) -> list[tuple[int, ...]]:
    """Neighbouring columns that could be the two halves of a name, either way round."""
    places = [place for place, column in columns.items() if _holds_names(column)]
    return [pair for at in places if at + 1 in places for pair in ((at, at + 1), (at + 1, at))]


def _is_constant(column: Column) -> bool:
    return len(column) > 1 == len({*column})


def _holds_names(column: Column) -> bool:
    names = {cell for cell in column if _A_NAME.fullmatch(cell) and not cell.split()[-1].islower()}
    return sum(len(name) > 1 and not whole_order(letters(name)) for name in names) > len(column) / 2


def account_place(headings: Sequence[str], columns: Mapping[int, Column]) -> int | None:
    """The column of addresses or logins. "anonymous", or one for the whole class, is none."""
    for place, column in columns.items():
        addresses = sum(bool(_ADDRESS.fullmatch(cell)) for cell in column) > len(column) / 2
        heading = " ".join(words(headings[place]))
        if (addresses or _ACCOUNT.search(heading)) and len({*column}) > 1:
            return place
    return None
