"""The moves so far, as one seat saw them."""

from __future__ import annotations

from html import escape

import ipywidgets as w

from kakerlaviz._core.game import disguise
from kakerlaviz._core.language import _
from kakerlaviz._match import Match
from kakerlaviz._widgets.parts import Html, seat_dot, text

_BATCH = 40


class MoveList(w.VBox):
    """Old moves are sent again only once a batch, so a long game stays as quick as a short one."""

    def __init__(self) -> None:
        self._old, self._new = Html(), Html()
        self._old_key: object = None
        # Reversed by its style, which keeps it scrolled to the newest move.
        super().__init__([self._new, self._old], _dom_classes=["kv-log", "kv-scroll"])

    def update(self, match: Match, viewer: int | None) -> None:
        moves = len(match._log)
        old = moves - moves % _BATCH
        key = (old and match._log[old - 1], old, match.players, viewer, id(match))
        if key != self._old_key:
            batches = (_lines(match, viewer, at, at + _BATCH) for at in range(0, old, _BATCH))
            self._old.value = "".join(f'<div class="kv-batch">{each}</div>' for each in batches)
            self._old_key = key
        self._new.value = _lines(match, viewer, old, moves) if moves else text(_("No moves yet."))


def _lines(match: Match, viewer: int | None, start: int, stop: int) -> str:
    lines = []
    for number, entry in enumerate(match._log[start:stop], start + 1):
        name = match._credit([entry])[entry.seat]
        seen = str(entry.move) if entry.seat == viewer else disguise(entry.move)
        lines.append(
            f'<div class="kv-line"><span>{number}</span>'
            f"<span>{seat_dot(entry.seat)}{escape(name)}</span>"
            f"<b>{escape(match._game.words.listed(seen))}</b></div>"
        )
    return "".join(lines)
