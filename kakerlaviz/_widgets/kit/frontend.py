"""The kernel's side of frontend.js and style.css."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import ipywidgets as w
from traitlets import Bool, Dict, List, Unicode

_BETS = "../../_site/labextensions/kakerlaviz/static/bets.js"  # our Jupyter extension shares it


def _read(*names: str) -> str:
    return "\n".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in names)


class Frontend(w.DOMWidget):
    """An anywidget, by its front end's protocol.

    Its Python base class would slow the first board down, through all that it imports.
    """

    _model_name = Unicode("AnyModel").tag(sync=True)
    _view_name = Unicode("AnyView").tag(sync=True)
    _model_module = Unicode("anywidget").tag(sync=True)
    _view_module = Unicode("anywidget").tag(sync=True)
    _model_module_version = Unicode("*").tag(sync=True)
    _view_module_version = Unicode("*").tag(sync=True)
    _anywidget_id = Unicode("kakerlaviz.Page").tag(sync=True)
    _esm = Unicode(_read(_BETS, "connection.js", "frontend.js")).tag(sync=True)
    _css = Unicode(_read("style.css", "connection.css", "small.css", "lesson.css")).tag(sync=True)

    labels: Any = Dict().tag(sync=True)
    spots: Any = List().tag(sync=True)
    """Where the pointer becomes a hand."""
    game_keys: Any = List().tag(sync=True)
    full_screen = Bool(True).tag(sync=True)
    """Whether the corner offers it."""
    hurried = Bool(False).tag(sync=True)
    """Whether the second click of a double click counts, on the board and the moves."""
    kept: Any = Dict().tag(sync=True)
    """The latest snapshot's `text`, with the `cell` and the `key` under which to store it."""
    restoring = False
    """Whether a page has fetched this state. Until it has drawn the widgets, it drops changes."""

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        self.restoring |= key is None and self.comm is not None
        return super().get_state(key, drop_defaults)
