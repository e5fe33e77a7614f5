"""Keeps a screen's snapshot with the cell that opened it, so that running the cell brings it back.

The screen hands each new snapshot to its page, and our Jupyter extension puts it into the cell's
metadata. Jupyter sends that metadata along whenever it runs the cell. Tools that run a notebook
without a page, such as nbval and nbgrader, send none, so there every screen starts afresh.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from kakerlaviz._core.language import _
from kakerlaviz._widgets.kit.screen import Screen, running_cell

S = TypeVar("S", bound=Screen)

_VERSION = 1  # docs/files.md describes the format, and remoteEntry.js writes it


def remembered(open_screen: Callable[[], S], *call: object) -> S:
    """Open a screen as it was left. `call` says in plain values what the cell asked for.

    Stored notebooks find their snapshots by `call`, so a later release must give the same values.
    """
    screen = open_screen()
    if not (request := running_cell()):
        return screen
    from hashlib import sha256

    name = sha256(json.dumps(call, sort_keys=True).encode()).hexdigest()[:12]
    opened = _opened_by(request["header"]["msg_id"])
    opened[name] += 1
    key = f"{call[0]}-{name}-{opened[name]}"
    stored = request["metadata"].get("kakerlaviz", {})
    try:
        if key in stored.get("screens", {}) and stored["version"] == _VERSION:
            screen.restore(json.loads(stored["screens"][key]))
    except Exception:  # the notebook is anybody's to edit, so anything may be in it
        screen.close()
        screen = open_screen()
        screen.show_fault(_("What this notebook had stored here is damaged, so it starts afresh."))
    screen.keep_in_cell(request["metadata"]["cellId"], key)
    return screen


@lru_cache(maxsize=1)
def _opened_by(request_id: str) -> Counter[str]:
    """How often one run of a cell has made each call, so that equal screens are kept apart."""
    return Counter()
