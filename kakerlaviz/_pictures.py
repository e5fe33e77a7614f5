"""`kv.save_picture`: a board or a chart as a file for slides."""

from __future__ import annotations

from contextvars import copy_context
from pathlib import Path
from typing import Any

from kakerlaviz._core import files
from kakerlaviz._core.checks import quoted
from kakerlaviz._draw.zoom import ZOOM

_FOR_SLIDES = 2.5


def save_picture(picture: Any, path: files.FilePath) -> None:
    """Save a match's board, a screen's board, or any result that draws itself, as a large PNG.

    A match is drawn as a spectator sees it. For a vector picture, use `match.svg()`.
    """
    if Path(str(path)).suffix.lower() != ".png":
        raise ValueError(f"The file's name must end in .png, not {quoted(str(path))}.")
    context = copy_context()
    context.run(ZOOM.set, _FOR_SLIDES)
    png = context.run(picture._repr_png_) if hasattr(picture, "_repr_png_") else None
    if png is None:
        raise ValueError(f"{quoted(picture)} has no picture. Give a match, a screen or a chart.")
    files.write_bytes(path, png)
