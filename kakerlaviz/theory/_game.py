"""A game of two players who choose at the same time, as a labelled table."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Number as AnyNumber
from string import ascii_uppercase
from typing import Any

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _, pgettext
from kakerlaviz._draw.scene import Scene
from kakerlaviz._draw.svg import Drawn
from kakerlaviz.theory import _numbers, _picture

LONGEST_LABEL, LONGEST_TITLE = 40, 120
_MOST_DRAWN = 900  # cells

Pair = tuple[Fraction, Fraction]
Mix = tuple[Fraction, ...]


@dataclass(frozen=True, init=False, repr=False)
class Game(Drawn):
    """One player picks a row, and the other a column. Both want their own payoff high.

    A cell of `payoffs` is a pair, the row player's first, or one number in a zero-sum game. A float
    counts as it is written, so 0.1 is one tenth. `rows` and `columns` label the choices, `players`
    the two players and `title` the game. A Duell turn's `matrix` or a pandas table has labels.

    >>> theory.Game([[(3, 3), (0, 5)], [(5, 0), (1, 1)]], ["Share", "Grab"], ["Share", "Grab"])
    Row \\ Column  Share    Grab
    Share          3, 3   0, 5*
    Grab          5*, 0  1*, 1*
    * a best reply to the other's choice
    """

    payoffs: tuple[tuple[Pair, ...], ...]
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    title: str
    named_players: tuple[str, ...] | None
    """None if the players were given no names."""
    exact: bool = field(compare=False)
    """Whether no payoff was given as a float."""

    def __init__(
        self,
        payoffs: Payoffs,
        rows: Iterable[object] | None = None,
        columns: Iterable[object] | None = None,
        *,
        title: str | None = None,
        players: Iterable[str] | None = None,
    ) -> None:
        source: Any = payoffs
        given = _numbers.read_rows(source.payoffs if isinstance(source, Game) else source)
        cells, exact = _read_cells(given)
        if hasattr(source, "iloc"):
            rows = source.index if rows is None else rows
        elif rows is None and isinstance(getattr(source, "rows", None), Sequence):
            rows = source.rows
        if columns is None:
            columns = getattr(source, "columns", None)
        if title is None:
            title = own if isinstance(own := getattr(source, "title", ""), str) else ""
            title = title if isinstance(source, Game) else _(title)
        if players is None:
            players = getattr(source, "named_players", None)
        vars(self).update(
            payoffs=cells,
            rows=_read_labels("rows", rows, len(cells)),
            columns=_read_labels("columns", columns, len(cells[0])),
            title=read_label(title, LONGEST_TITLE) if title != "" else "",
            named_players=None if players is None else _read_labels("players", players, 2),
            exact=exact and (source.exact if isinstance(source, Game) else True),
        )

    @property
    def players(self) -> tuple[str, ...]:
        """The names of the row player and the column player."""
        return self.named_players or (pgettext("player", "Row"), pgettext("player", "Column"))

    @property
    def constant_sum(self) -> Fraction | None:
        """What the two payoffs add up to, if that is the same in every cell."""
        sums = {a + b for line in self.payoffs for a, b in line}
        return sums.pop() if len(sums) == 1 else None

    @property
    def zero_sum(self) -> bool:
        return self.constant_sum == 0

    @property
    def symmetric(self) -> bool:
        """Whether the game looks the same from both sides, labels included."""
        return self.rows == self.columns and self.own_payoffs(0) == self.own_payoffs(1)

    def against(
        self, *, rows: Iterable[Any] | None = None, columns: Iterable[Any] | None = None
    ) -> tuple[Fraction, ...]:
        """What each of the other player's choices earns on average against a mix of weights.

        >>> theory.Game([[(4, 4), (0, 3)], [(3, 0), (3, 3)]]).against(columns=[1, 1])
        (Fraction(2, 1), Fraction(3, 1))
        """
        if (rows is None) == (columns is None):
            raise ValueError("Give one mix to play against: either rows=[...] or columns=[...].")
        name, given = ("columns", columns) if rows is None else ("rows", rows)
        lines = self.own_payoffs(0 if rows is None else 1)
        weights = _numbers.read_weights(name, given, len(lines[0]))
        _numbers.read_mix(name, weights)  # checked as given, since floats may be off by rounding
        mix = _numbers.read_mix(name, [_numbers.as_meant(max(weight, 0)) for weight in weights])
        return tuple(mean(mix, line) for line in lines)

    def labels(self, seat: int) -> tuple[str, ...]:
        return self.columns if seat else self.rows

    def own_payoffs(self, seat: int) -> list[list[Fraction]]:
        """One player's payoffs, by their own choice and then the other's."""
        lines = zip(*self.payoffs, strict=True) if seat else self.payoffs
        return [[cell[seat] for cell in line] for line in lines]

    def best_replies(self) -> list[list[tuple[bool, bool]]]:
        """For each payoff, whether its player can do no better against the other's choice."""
        by_column, by_row = (
            [*map(max, zip(*self.own_payoffs(seat), strict=True))] for seat in (0, 1)
        )
        return [
            [(a == by_column[j], b == by_row[i]) for j, (a, b) in enumerate(line)]
            for i, line in enumerate(self.payoffs)
        ]

    def __repr__(self) -> str:
        return _picture.as_text(self)

    def _scene(self) -> Scene | None:
        too_large = len(self.rows) * len(self.columns) > _MOST_DRAWN
        return None if too_large else _picture.table_scene(self)


Payoffs = Game | Iterable[Iterable[Any]]


def as_game(payoffs: Payoffs) -> Game:
    return payoffs if isinstance(payoffs, Game) else Game(payoffs)


def mean(mix: Iterable[Fraction], payoffs: Iterable[Fraction]) -> Fraction:
    return Fraction(sum(p * payoff for p, payoff in zip(mix, payoffs, strict=True)))


def is_pair(cell: Any) -> bool:
    return (isinstance(cell, tuple | list) or getattr(cell, "ndim", 0) == 1) and len(cell) == 2


def _read_cells(given: list[list[Any]]) -> tuple[tuple[tuple[Pair, ...], ...], bool]:
    """The cells as pairs of fractions, and whether they came without a float."""
    paired = is_pair(given[0][0])

    def read(cell: Any, i: int, j: int) -> Pair:
        name = f"The payoff in row {i}, column {j}"
        if is_pair(cell) != paired or not (paired or isinstance(cell, AnyNumber)):
            raise ValueError(
                "Every cell must be a pair of payoffs, or every cell one number, "
                f"but row {i}, column {j} holds {quoted(cell)}."
            )
        both = [
            _numbers.read_number(name, _numbers.as_meant(x)) for x in (cell if paired else [cell])
        ]
        if any(x.denominator >= 10**_numbers.MOST_DIGITS for x in both):
            raise ValueError(f"{name} has over {_numbers.MOST_DIGITS} digits.")
        return both[0], both[1] if paired else -both[0]

    cells = [[read(cell, i, j) for j, cell in enumerate(line)] for i, line in enumerate(given)]
    numbers = (x for line in given for cell in line for x in (cell if paired else [cell]))
    exact = all(map(_numbers.is_exact, numbers))
    return tuple(map(tuple, _with_one_sum(cells) if paired and not exact else cells)), exact


def _with_one_sum(cells: list[list[Pair]]) -> list[list[Pair]]:
    """Give cells such as (p, 100 - p) one sum, if theirs differ only by rounding."""
    pairs = [pair for line in cells for pair in line]
    sums = (_numbers.read_number("A sum", _numbers.as_meant(float(a + b))) for a, b in pairs)
    total = min(sums, key=lambda number: number.denominator)
    if any(abs(a + b - total) > _numbers.ROUNDING * (abs(a) + abs(b)) for a, b in pairs):
        return cells
    # The simpler payoff is the one that was typed.
    return [
        [(a, total - a) if a.denominator <= b.denominator else (total - b, b) for a, b in line]
        for line in cells
    ]


def read_label(label: object, longest: int = LONGEST_LABEL) -> str:
    if not isinstance(label, str | AnyNumber):
        raise ValueError(f"A label must be text or a number, not {quoted(label)}.")
    tidy = unicodedata.normalize("NFC", " ".join(str(label).split()))
    if not 1 <= len(tidy) <= longest:
        message = _("A label must have 1 to {most} characters, but {label} has {number}.")
        raise ValueError(message.format(most=longest, label=quoted(tidy), number=len(tidy)))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        message = _("A label cannot hold control characters: {label}.")
        raise ValueError(message.format(label=quoted(tidy)))
    return tidy


def _read_labels(name: str, given: object, size: int) -> tuple[str, ...]:
    if given is None:
        return tuple(ascii_uppercase[:size] if size <= 26 else map(str, range(1, size + 1)))
    listed = _numbers.read_list(name, given, "labels")
    if len(listed) != size:
        raise ValueError(f"{name} must have {size} labels, one for each, not {len(listed)}.")
    labels = tuple(map(read_label, listed))
    if len(set(labels)) < size:
        twice = next(label for label in labels if labels.count(label) > 1)
        message = _("The label {label} is there twice. Give each a name of its own.")
        raise ValueError(message.format(label=quoted(twice)))
    return labels


def to_plain(game: Game) -> dict[str, Any]:
    """The game as a file holds it. Payoffs are text, so that they stay exact in JSON."""
    return {
        "payoffs": [[[str(a), str(b)] for a, b in line] for line in game.payoffs],
        "rows": list(game.rows),
        "columns": list(game.columns),
        "title": game.title,
        "players": list(game.named_players or ()),
    }


def read_fraction(text: object) -> Fraction:
    """Read a fraction as `str` writes one. `Fraction(text)` would also work out 1e999999999."""
    if not isinstance(text, str) or not re.fullmatch(r"-?\d{1,2100}(/[1-9]\d{0,2100})?", text):
        raise ValueError(f"{quoted(text)} is not a fraction.")
    return Fraction(text)


def from_plain(plain: Any) -> Game:
    try:
        cells = (
            ((read_fraction(a), read_fraction(b)) for a, b in line) for line in plain["payoffs"]
        )
        names = {"title": plain["title"], "players": plain["players"] or None}
        return Game(cells, plain["rows"], plain["columns"], **names)
    except (LookupError, TypeError, ValueError) as error:
        raise ValueError(_("The game's table is damaged.")) from error
