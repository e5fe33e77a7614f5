"""Run notebooks and store their outputs as they are committed: pictures, and no live widgets.

python tools/refresh_notebooks.py [NOTEBOOK ...]

A saved widget shows "model not found" even with a picture beside it, so only the picture is kept.
Each cell is also given its place in a deck of slides.
"""

from __future__ import annotations

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import slides
from nbclient import NotebookClient

from kakerlaviz._site import public

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    book = nbformat.read(path, as_version=4)
    book.cells = slides.split_at_headings(book.cells)
    client = NotebookClient(
        book, store_widget_state=False, record_timing=False, coalesce_streams=True, timeout=300
    )
    with TemporaryDirectory() as empty:  # A stored class beside the notebooks must not get in.
        client.execute(cwd=empty)
    book.metadata = {"kernelspec": book.metadata.kernelspec, "language_info": {"name": "python"}}
    for cell in book.cells:
        cell.metadata.pop("kakerlaviz", None)  # a learner's stored answers
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
    slides.mark(book.cells)
    public.seal(book)
    nbformat.write(book, path)


if __name__ == "__main__":
    os.environ["TQDM_DISABLE"] = "1"
    for notebook in map(Path, sys.argv[1:]) if sys.argv[1:] else sorted(NOTEBOOKS.glob("*.ipynb")):
        refresh(notebook)
        print(notebook.name)
