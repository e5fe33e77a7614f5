"""A round as CSV that Excel opens properly, and that `read_choices` reads back in."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Mapping, Sequence

from kakerlaviz._play import catalog
from kakerlaviz.classroom._analysis.answers import Answer
from kakerlaviz.classroom._analysis.question import AskedTurn
from kakerlaviz.classroom._analysis.scores import scores
from kakerlaviz.duell._rules.model import ROWS

_COLUMNS = ("name", "hide", "order", "score (%)", "source", "rules", "position", "queen")
# What Excel would take for a formula, a number, a truth value or a date such as "May 5".
_NOT_PLAIN_TEXT = re.compile(
    r"[\W\d_].*|true|false|wahr|falsch"
    r"|(jan|feb|m[aä]r|apr|ma[yi]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]*\W*\d+",
    re.IGNORECASE,
)


def guarded(name: str) -> str:
    return f"'{name}" if _NOT_PLAIN_TEXT.fullmatch(name) else name


def unguarded(cell: str) -> str:
    return cell[1:] if guarded(cell[1:]) == cell else cell


def to_csv(
    question: AskedTurn,
    answers: Sequence[Answer],
    separator: str,
    labels: Mapping[str, object] | None = None,
) -> str:
    """`labels` are further columns, the same in every row."""
    if separator not in (",", ";"):
        raise ValueError(f"separator must be ',' or ';', not {separator!r}.")
    labels = labels or {}
    position = " ".join(f"{r}{steps:+}" for r, steps in zip(ROWS, question.roaches, strict=True))
    rules = f"{catalog.name_of(question.rules)}(reach={question.rules.reach})"
    same = [rules, position, question.queen, *labels.values()]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL)
    writer.writerow([*_COLUMNS, *labels])
    for (name, hide, order, source), score in zip(answers, scores(question, answers), strict=True):
        figure = "" if score is None else f"{100 * score.mean:.2f}"
        if separator == ";":  # Excel wants semicolons just where decimals take a comma
            figure = figure.replace(".", ",")
        writer.writerow([guarded(name), hide, order, figure, source, *same])
    return "\ufeff" + text.getvalue()  # without the mark, Excel garbles UTF-8
