"""What a student's hand-out keeps of a notebook.

Whatever follows a bet answers it. So the opening is kept up to the first bet, and after that only
the questions and the section of exercises.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from nbformat.v4 import new_markdown_cell

from kakerlaviz._site.public import is_question

_ANSWER_IN_CODE = re.compile(r"\bQuestion\(|\.check\(|BEGIN SOLUTION")
_ANSWER_IN_PROSE = re.compile(r"<details.*?</details>|<!--.*?-->", re.DOTALL | re.IGNORECASE)


def is_bet(cell: Any) -> bool:
    shown = (output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", ()))
    return is_question(cell) and (
        'exercise("bet-' in cell.source or any(text.startswith("Place your bet") for text in shown)
    )


def cells_for_students(cells: Iterable[Any]) -> Iterator[Any]:
    section, after_bet, after_prose = "", False, False
    for cell in _by_section(cells):
        prose = cell.cell_type == "markdown"
        if prose and cell.source.startswith("## "):
            section = cell.source[3:].partition("\n")[0].strip()
        exercises = section == "Exercises"
        if is_question(cell):
            if is_bet(cell) and not after_bet:
                after_bet = True
                yield new_markdown_cell("## Place your bets")
            cell.outputs = [output for output in cell.outputs if "data" in output]
            yield cell
        elif section == "What you have learnt" or (after_bet and not exercises):
            pass
        elif prose:
            yield cell
        elif cell.cell_type == "code" and not _ANSWER_IN_CODE.search(cell.source):
            if not exercises:
                yield cell
            elif after_prose:  # a stub. The test that follows it knows the answer.
                cell.outputs = []
                yield cell
        after_prose = prose


def _by_section(cells: Iterable[Any]) -> Iterator[Any]:
    for cell in cells:
        if cell.cell_type != "markdown":
            yield cell
            continue
        for part in re.split("(?m)^(?=## )", _ANSWER_IN_PROSE.sub("", cell.source)):
            if part.strip():
                yield type(cell)(cell | new_markdown_cell(part))
