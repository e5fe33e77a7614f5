"""`kv.table`: a notebook's results in rows and columns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from numbers import Integral, Rational, Real
from typing import Any

from kakerlaviz._core import formatting
from kakerlaviz._core.checks import as_list, quoted, whole_number


@dataclass(frozen=True, repr=False)
class ResultsTable:
    lines: list[list[str]]
    """The headings, and then the rows."""
    sides: list[str]
    """Each column is aligned "left" or "right"."""

    def __repr__(self) -> str:
        columns = []
        for side, texts in zip(self.sides, zip(*self.lines, strict=True), strict=True):
            pad = str.ljust if side == "left" else str.rjust
            columns.append([pad(text, max(map(len, texts))) for text in texts])
        return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))

    def _repr_html_(self) -> str:
        def row(tag: str, texts: list[str]) -> str:
            cells = (
                f'<{tag} style="text-align:{side}">{escape(text)}</{tag}>'
                for side, text in zip(self.sides, texts, strict=True)
            )
            return f"<tr>{''.join(cells)}</tr>"

        head, body = row("th", self.lines[0]), "".join(row("td", line) for line in self.lines[1:])
        opening = '<table class="mathjax_ignore" style="font-size:1em;margin-left:0">'
        return f"{opening}<thead>{head}</thead><tbody>{body}</tbody></table>"


def table(
    headings: Sequence[object], rows: Iterable[Any], *, percent: object = (), digits: int = 3
) -> ResultsTable:
    """Show results as a small table. Fractions stay exact.

    `headings` name the columns. `rows` holds a list of values for each row, or is a dict, whose
    keys and values make two columns. `percent` is the heading, or the list of headings, of chances
    to show as percentages. Other floats are rounded to `digits` decimals.

    >>> kv.table(["Greens", "Chance"], [("none", 1 / 4), ("some", 3 / 4)], percent="Chance")
    Greens  Chance
    none       25%
    some       75%
    """
    names, chances = as_list(headings), as_list(percent)
    chances = [percent] if chances is None else chances
    if not names or not isinstance(rows, Iterable):
        raise ValueError("Give a list of headings, and then a list of rows.")
    if unknown := [name for name in chances if name not in names]:
        raise ValueError(f"percent names {quoted(unknown[0])}, which is not among the headings.")
    digits = whole_number("digits", digits, 0, 15)
    lines, sides = [[_text(name, digits) for name in names]], ["left"] * len(names)
    for row in rows.items() if isinstance(rows, Mapping) else rows:
        if len(values := as_list(row) or []) != len(names):
            raise ValueError(f"A row needs one value for each heading, unlike {quoted(row)}.")
        for column, value in enumerate(values):
            if isinstance(value, Real) and not isinstance(value, bool):
                sides[column] = "right"
                if names[column] in chances:
                    values[column] = formatting.percent(float(value)).replace("-", "−")
        lines.append([_text(value, digits) for value in values])
    return ResultsTable(lines, sides)


def _text(value: Any, digits: int) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {_text(item, digits)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(_text(item, digits) for item in value)
    if not isinstance(value, Real):
        return "" if value is None else str(value)
    exact = f"{value:,}" if isinstance(value, Integral) else str(value)
    return (exact if isinstance(value, Rational) else f"{value:z,.{digits}f}").replace("-", "−")
