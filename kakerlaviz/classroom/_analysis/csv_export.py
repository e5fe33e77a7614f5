"""Tables as CSV that Excel opens properly, and that the sheet reader reads back in."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from decimal import Decimal

# What Excel would take for a formula, a number, a truth value or a date such as "May 5".
_NOT_PLAIN_TEXT = re.compile(
    r"[\W\d_].*|true|false|wahr|falsch"
    r"|(jan|feb|m[aä]r|apr|ma[yi]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]*\W*\d+",
    re.IGNORECASE | re.DOTALL,
)


def guarded(name: str) -> str:
    return f"'{name}" if _NOT_PLAIN_TEXT.fullmatch(name) else name


def unguarded(cell: str) -> str:
    return cell[1:] if guarded(cell[1:]) == cell else cell


def to_csv(rows: Iterable[Iterable[object]], separator: str) -> str:
    """Text stays text, and numbers stay numbers."""

    def cell(value: object) -> object:
        if isinstance(value, float | Decimal) and separator == ";":
            return str(value).replace(".", ",")  # Excel wants semicolons just where that is so
        return guarded(value) if isinstance(value, str) else value

    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL)
    writer.writerows(map(cell, row) for row in rows)
    return "\ufeff" + text.getvalue()  # without the mark, Excel garbles UTF-8
