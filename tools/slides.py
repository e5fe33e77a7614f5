"""Slide metadata for nbconvert and RISE, from a notebook's headings and the size of its cells."""

from __future__ import annotations

import re
from itertools import zip_longest
from typing import Any

from nbformat.v4 import new_markdown_cell

_ROOM, _PICTURE, _LETTERS_A_LINE = 22, 14, 95  # in lines of text


def split_at_headings(cells: list[Any]) -> list[Any]:
    """A slide can only begin where a cell does."""
    split = []
    for cell in cells:
        split.append(cell)
        if cell.cell_type == "markdown":
            cell.source, *rest = re.split(r"\n\n(?=###? )", cell.source)
            split += map(new_markdown_cell, rest)
    return split


def mark(cells: list[Any]) -> None:
    """A section is a column of slides. A question is the last thing on its slide."""
    used = 0
    for cell, after in zip_longest(cells, cells[1:]):
        prose, lines = cell.cell_type == "markdown", _lines(cell)
        introduced = _lines(after) if prose and after and after.cell_type == "code" else 0
        if not prose and not cell.outputs and cell.source.startswith(("import ", "from ")):
            kind, lines = "skip", 0
        elif prose and cell.source.startswith(("# ", "## ")):
            kind, used = "slide", 0
        elif (used + lines + introduced > _ROOM and used > 4) or (
            prose and cell.source.startswith("### ")
        ):
            kind, used = "subslide", 0
        else:
            kind = "-"
        cell.metadata["slideshow"] = {"slide_type": kind}
        used += _ROOM if not prose and "kv.exercise(" in cell.source else lines


def _lines(cell: Any) -> int:
    texts, pictures = [cell.source], 0
    for output in cell.get("outputs", ()):
        data = output.get("data", {})
        if "image/png" in data:
            pictures += 1
        else:
            texts.append(output.get("text") or data.get("text/plain", ""))
    lines = "\n".join(texts).splitlines()
    return 1 + _PICTURE * pictures + sum(1 + len(line) // _LETTERS_A_LINE for line in lines)
