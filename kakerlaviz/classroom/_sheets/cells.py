"""Row letters in the cells of a class sheet, however students and online forms write them."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kakerlaviz.duell._rules.standard import ORDERS, ROWS

_WORD = re.compile(r"[a-z\xdf-\xf6\xf8-\u024f]+|\d+|[^\W\d_a-z\xdf-\u024f]+")
_FILLERS = frozenset(
    "row rows tile tiles option then and i hide flip it the red in under "  # noqa: SIM905
    "reihe plättchen karte dann danach und ich verstecke rot unter".split()
)
_DOUBTS = {"not", "no", "or", "but", "after", "nicht", "oder", "nach"}
_FIRST, _LAST = {"first", "erst", "zuerst"}, {"last", "finally", "zuletzt"}
_ORDINALS = ("1|first|erst", "2|second|zweit", "3|third|dritt", "4|fourth|viert|last|letzt")
_LABELLED = re.compile(r"\s*([A-D])\s*(?:[(:)]|[-–]\s)(.+)")  # as in "D (far right)"
_WHOLE = {order[:size]: order for order in ORDERS for size in (3, 4)}


def cell_at(cells: Sequence[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def words(cell: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", cell).casefold())


def whole_order(rows: str) -> str:
    """Empty, unless these are three or four different rows."""
    return _WHOLE.get(rows, "")


@lru_cache(maxsize=4096)
def letters(cell: str, fillers: frozenset[str] = _FILLERS) -> str:
    """The cell in capitals, without the words around its rows."""
    if "?" in cell:  # a doubt is for the teacher to settle
        return cell
    labelled = _LABELLED.fullmatch(cell)
    label = words(labelled[2]) if labelled else []
    if labelled and label and not any(map(_are_rows, label)) and not _DOUBTS & {*label}:
        return labelled[1]
    said = [word for word in words(cell) if word not in fillers]
    said = [word for at, word in enumerate(said) if not (at < 2 and word in _FIRST)]
    said = [word for at, word in enumerate(said) if not (at >= len(said) - 2 and word in _LAST)]
    if len(said) > 4 and "".join(said[::2]) in ("123", "1234"):
        said = said[1::2]
    return "".join(said).upper()


def _are_rows(word: str) -> bool:
    return {*word.upper()} <= {*ROWS}


def fillers_of(column: Sequence[str]) -> frozenset[str]:
    """A form puts the same few words around every letter, in whatever language it has."""
    said = [{*words(cell)} for cell in column if cell.strip()]
    seen = Counter(word for each in said if len(each) < 8 for word in each)
    usual = {word for word, times in seen.items() if times > max(1, len(said) / 2)}
    around = {word for word in usual if word.isalpha() and not _are_rows(word)}
    return _FILLERS | (around - _DOUBTS - {"e"})  # E is a mistake, however many make it


@lru_cache(maxsize=4096)
def rank(cell: str) -> int:
    """1 to 4 for "1st", "2. Wahl" or "third", and else 0."""
    said = words(re.sub(r"[.,]0+$", "", cell))
    if "?" in cell or len(said) > 3:
        return 0
    found = [
        number
        for word in said
        for number, names in enumerate(_ORDINALS, 1)
        if re.fullmatch(f"({names})(e[nrs]?)?", word)
    ]
    return found[0] if len(found) == 1 else 0


def is_near(cell: str) -> bool:
    """Whether this may be an answer with a typo, unlike "absent", "n/a", "x" or a total."""
    if "".join(words(cell)) in ("", "x", "na", "ka"):
        return False
    said = letters(cell.replace("?", ""))
    in_rows = sum(letter in ROWS for letter in said)
    return (
        (len(said) == 1 and said.isalpha())
        or 0 < len(said) == in_rows
        or (len(said) <= 5 and in_rows >= 3)
    )


class AnswerColumns(NamedTuple):
    """Where a sheet holds the hides, or the orders: one column, or one for each flip or row."""

    places: tuple[int, ...]
    fillers: frozenset[str] = _FILLERS
    ranked: str = ""
    """The rows that the columns stand for, if their cells are ranks."""

    def text(self, cells: Sequence[str]) -> str:
        given = [cell_at(cells, place).strip() for place in self.places]
        return ", ".join(given) if any(given) else ""

    def read(self, cells: Sequence[str]) -> str:
        """The rows, if the cells hold any. It is for the caller to see that they make sense."""
        if len(self.places) == 1:
            return letters(cell_at(cells, self.places[0]), self.fillers)
        given = [cell_at(cells, place).strip() for place in self.places]
        if self.ranked:
            ranks = [rank(cell) if cell else 4 for cell in given]
            if sorted(ranks) != [1, 2, 3, 4]:
                return ""
            return "".join(row for _, row in sorted(zip(ranks, self.ranked, strict=True)))
        rows = [letters(cell, self.fillers) for cell in given]
        return "".join(rows) if all(row in ROWS for row in rows[:3]) else ""

    def is_attempted(self, cells: Sequence[str]) -> bool:
        given = [cell_at(cells, place) for place in self.places]
        if self.ranked:
            return len({*map(rank, given)} - {0}) > 1
        return any(is_near(cell) or is_near(letters(cell, self.fillers)) for cell in given)


def rejoined(cells: list[str], place: int, width: int) -> list[str]:
    """An order typed as C,A,B in a file of commas spills into the next cells."""
    for size in (4, 3):
        spilt = cells[place : place + size]
        fits = len(spilt) == size and len(cells) - size + 1 >= width
        if fits and all(letters(cell) in ROWS for cell in spilt):
            return [*cells[:place], " ".join(spilt), *cells[place + size :]]
    return cells
