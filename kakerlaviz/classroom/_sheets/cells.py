"""Which option a cell holds. It is the option's own words, or one of a few fixed forms of them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from itertools import permutations
from typing import NamedTuple

from kakerlaviz.classroom._analysis.csv_export import unguarded
from kakerlaviz.classroom._analysis.roles import Role

_LABELS = "row|tile|option|reihe|plättchen|karte"
_LABELLED = re.compile(rf"^(({_LABELS})|\d+ :) ")  # as in "Row D", or Moodle's "4 : D"
_BETWEEN_FLIPS = re.compile(rf"\b({_LABELS}|then|dann)\b|\d+ : |[\s,;>→/-]")
_NUMBERED_FLIPS = re.compile(r"1[.)]?(\D)2[.)]?(\D)3[.)]?(\D)(?:4[.)]?(\D))?")
_NUMBER = re.compile(r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)) ?(%?)", re.ASCII)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_PLAIN_MARKS = str.maketrans("\u2019\u2018“”„–−", '\'\'"""--')
_ORDINALS = ("1|1st|first|erst", "2|2nd|second|zweit", "3|3rd|third|dritt", "4|4th|fourth|viert")
_ABSENT = re.compile(
    r"|x|n/?a|k\.? ?a|absent|away|ill|sick|missing|fehlt|krank|abwesend|entschuldigt"
    r"|not (yet )?answered( yet)?|no answer|((bisher|noch) )?nicht beantwortet|keine antwort"
)


def cell_at(cells: Sequence[str], place: int) -> str:
    return cells[place].strip() if place < len(cells) else ""


def words(text: str) -> str:
    """The text in small letters, with one space in place of any punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def is_absent(cell: str) -> bool:
    """Whether the cell is empty, or says that the student gave no answer."""
    return bool(_ABSENT.fullmatch(_spelling(cell).strip("-—/()")))


def rank(word: str) -> int:
    """1 to 4 for "1st", "2" or "third", and 0 for any other word."""
    named = (
        n for n, names in enumerate(_ORDINALS, 1) if re.fullmatch(f"({names})(e[nrs]?)?", word)
    )
    return next(named, 0)


def _spelling(text: str) -> str:
    """The same whatever the case, spacing or quotation marks. A workbook holds 25% as 0.25."""
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    plain = plain.translate(_PLAIN_MARKS).removesuffix(".")
    if (number := _NUMBER.fullmatch(plain)) and not _THOUSANDS.fullmatch(plain):
        return f"{float(number[1].replace(',', '.')) / (100 if number[2] else 1):.15g}"
    return plain


def is_order(role: Role) -> bool:
    """Whether the role asks for all its options in some order, as Duell's guesser does."""
    return role.column == "order"


def reader_of(role: Role) -> Callable[[str], str]:
    """A function from a cell to the option that it holds, or to "" if it holds none."""
    spellings = [*map(_spelling, role.options)]
    options = {
        spelling: option
        for spelling, option in zip(spellings, role.options, strict=True)
        if spellings.count(spelling) == 1
    }

    def read_option(cell: str) -> str:
        if (text := unguarded(" ".join(cell.split()))) in role.options:
            return text
        spelling = _spelling(text)
        return options.get(spelling) or options.get(_spelling(_LABELLED.sub("", spelling)), "")

    if not is_order(role):
        return cache(read_option)
    # The last flip follows from the others, so it may be left out.
    whole = map("".join, permutations(role.options))
    orders = {start: order for order in whole for start in (order, order[:-1])}

    def read_order(cell: str) -> str:
        flips = _BETWEEN_FLIPS.sub("", _spelling(cell))
        if numbered := _NUMBERED_FLIPS.fullmatch(flips):
            flips = "".join(numbered.groups(""))
        return orders.get(flips.upper(), "")

    return cache(read_order)


class Field(NamedTuple):
    """Where a sheet holds one answer: in one column, or an order in one for each flip or row."""

    places: tuple[int, ...]
    ranked: str = ""
    """The rows that the columns stand for, if their cells are ranks."""

    def text(self, cells: Sequence[str]) -> str:
        """The answer as one cell would hold it."""
        if len(self.places) == 1:
            return cell_at(cells, self.places[0])
        given = [cell_at(cells, place) for place in self.places]
        if all(map(is_absent, given)):
            return ""
        if self.ranked:
            ranks = [rank(words(cell)) if cell else len(given) for cell in given]
            if sorted(ranks) == [*range(1, len(given) + 1)]:
                return "".join(row for _, row in sorted(zip(ranks, self.ranked, strict=True)))
        return ", ".join([*(cell or "?" for cell in given[:-1]), given[-1]])
