"""A class's choices in one round, however they came in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.language import _
from kakerlaviz.classroom._base import limits
from kakerlaviz.duell._rules.arguments import read_row
from kakerlaviz.duell._rules.standard import ORDERS, ROWS

Source = Literal["phone", "spreadsheet", "hands", "simulated"]
Pair = tuple[str, str]
"""A student's choice in each role. It is empty where there is none, or no second role."""

BLANK: Pair = ("", "")
MOST_HANDS = limits.SHEET_ROWS // (2 * len(ROWS))  # so that an export always reads back in


class Answer(NamedTuple):
    """A raised hand has no name, and a choice in one role only."""

    name: str
    first: str
    second: str
    source: Source

    @property
    def pair(self) -> Pair:
        return self.first, self.second


@dataclass(frozen=True, repr=False)
class Choices:
    """Counts of students. Every row and every order has a count, 0 included."""

    answers: tuple[Answer, ...]

    @property
    def hide(self) -> dict[str, int]:
        return tally(ROWS, (answer.first for answer in self.answers))

    @property
    def first_flip(self) -> dict[str, int]:
        return tally(ROWS, (answer.second[:1] for answer in self.answers))

    @property
    def orders(self) -> dict[str, int]:
        """A show of hands gives no whole orders."""
        return tally(ORDERS, (answer.second for answer in self.answers))

    @property
    def students(self) -> int:
        return max(sum(bool(answer.pair[role]) for answer in self.answers) for role in (0, 1))

    @property
    def simulated(self) -> bool:
        """Whether any of these students is made up."""
        return any(answer.source == "simulated" for answer in self.answers)

    def __repr__(self) -> str:
        return (
            f"Choices(students={self.students}{' (simulated)' if self.simulated else ''},\n"
            f"        hide={self.hide},\n"
            f"        first_flip={self.first_flip})"
        )


def tally(options: Iterable[str], made: Iterable[str]) -> dict[str, int]:
    seen = Counter(made)
    return {option: seen[option] for option in options}


def count_hands(hide: Mapping[str, int], first_flip: Mapping[str, int] | None = None) -> Choices:
    """Turn a show of hands about a Duell turn into choices for `classroom.analyse`.

    `hide` says how many students hide the red in each row, and `first_flip` how many flip
    each row first.

    >>> classroom.count_hands({"A": 5, "D": 12}).students
    17
    """
    return raised_hands(_hands("hide", hide), _hands("first_flip", first_flip or {}))


def raised_hands(first: Iterable[str], second: Iterable[str] = ()) -> Choices:
    """Each role has one option for each hand."""
    answers = (
        *(Answer("", option, "", "hands") for option in first),
        *(Answer("", "", option, "hands") for option in second),
    )
    if not answers:
        raise ValueError(_("Nothing was counted: give at least one count above 0."))
    return Choices(answers)


def _hands(name: str, counts: object) -> str:
    """Return one row letter for each hand."""
    if not isinstance(counts, Mapping):
        raise ValueError(
            f"{name} must give counts by row, as in {{'A': 5, 'D': 12}}, not {quoted(counts)}."
        )
    return "".join(
        read_row(f"Each key of {name}", row)
        * whole_number(f"{name}[{row!r}]", hands, 0, MOST_HANDS)
        for row, hands in counts.items()
    )
