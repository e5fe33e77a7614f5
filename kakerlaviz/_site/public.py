"""What the site and the hand-outs may show of a notebook. A saved one can hold a class's names.

Any cell can print them, so an output is kept only if it is known to be harmless.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import nbformat

from kakerlaviz._site.tools import digest

SCREEN = re.compile(r"<(.*): run this cell to use it>")
_WIDGET = "application/vnd.jupyter.widget-view+json"
_NOTEBOOK_METADATA = ("kernelspec", "language_info", "released")
_CELL_METADATA = ("jupyter", "slideshow", "tags")


def seal(book: Any) -> None:
    """Record the notebook's present outputs as those of the release."""
    marks = (_mark(cell, output) for cell in book.cells for output in cell.get("outputs", ()))
    book.metadata["released"] = " ".join(marks)


def read(file: Path, original: Path) -> tuple[Any, str]:
    """Returns the notebook's public part, and what to tell the user of the rest."""
    try:
        book = nbformat.reads(file.read_text("utf-8"), as_version=4)
        nbformat.validate(book)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{file} is not readable as a notebook.") from error
    released = nbformat.read(original, as_version=4).metadata.get("released", "").split()
    book.metadata = {key: book.metadata[key] for key in _NOTEBOOK_METADATA if key in book.metadata}
    left_out = 0
    for cell in book.cells:
        cell.metadata = {key: cell.metadata[key] for key in _CELL_METADATA if key in cell.metadata}
        for output in list(cell.get("outputs", ())):
            output.get("data", {}).pop(_WIDGET, None)  # The picture beside it stays.
            if not (_is_harmless(cell, output) or _mark(cell, output) in released):
                cell.outputs.remove(output)
                left_out += 1
    news = (
        f"{file.name}: left out {left_out} of your own outputs, which might hold class results. "
        "To show a cell's output, give the cell the tag 'publish'."
    )
    return book, news if left_out else ""


def is_question(cell: Any) -> bool:
    return cell.cell_type == "code" and bool(re.search(r"\bexercise\(", cell.source))


def _is_harmless(cell: Any, output: Any) -> bool:
    """A screen is saved as the picture of a board, and a question as its words."""
    return bool(
        "publish" in cell.metadata.get("tags", ())
        or SCREEN.fullmatch(output.get("data", {}).get("text/plain", ""))
        or (is_question(cell) and output.output_type == "execute_result")
    )


def _mark(cell: Any, output: Any) -> str:
    """Of the code and the words. A picture's bytes differ from one machine to the next."""
    words = output.get("text") or output.get("data", {}).get("text/plain")
    return digest(repr((cell.source, output.output_type, words)).encode())
