"""A notebook as a worksheet, which can be worked on paper alone.

The prose and the code give the answers away, so only the title and the questions are kept.
worksheet.toml supplies the rules and terms that the questions rely on.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from nbformat.v4 import new_markdown_cell

from kakerlaviz._site.public import is_question

PAPER = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_ANSWER_IN_PROSE = re.compile(r"<details.*?</details>|<!--.*?-->", re.DOTALL | re.IGNORECASE)


def is_bet(cell: Any) -> bool:
    shown = (output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", ()))
    return is_question(cell) and (
        'exercise("bet-' in cell.source or any(text.startswith("Place your bet") for text in shown)
    )


def cells_for_students(cells: Sequence[Any]) -> Iterator[Any]:
    prose = (cell.source for cell in cells if cell.cell_type == "markdown")
    if title := re.search("(?m)^# .*", _ANSWER_IN_PROSE.sub("", next(prose, ""))):
        yield new_markdown_cell(title[0])
    heading, unsaid = "", list(PAPER["reminders"])
    for cell in cells:
        if is_question(cell):
            name = "".join(re.findall(r"""exercise\(["']([\w-]+)""", cell.source))
            cell.outputs = [output for output in cell.outputs if "data" in output]
            if name in PAPER["on_screen"] or not cell.outputs:
                continue
            if (wanted := "## Bets" if is_bet(cell) else "## Exercises") != heading:
                yield new_markdown_cell(heading := wanted)
            for reminder in [reminder for reminder in unsaid if name in reminder["questions"]]:
                unsaid.remove(reminder)
                yield new_markdown_cell(reminder["text"])
            yield cell
        elif "worksheet" in cell.metadata.get("tags", ()):
            cell.source = _ANSWER_IN_PROSE.sub("", cell.source)
            yield cell
