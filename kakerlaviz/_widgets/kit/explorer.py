"""What the explorers share: one question with its answer, and the rest unfolded on request."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import ipywidgets as w

from kakerlaviz._core.language import _
from kakerlaviz._widgets.kit.controls import Html, Tabs, mark, show, stack
from kakerlaviz._widgets.kit.screen import Screen

_STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


class Explorer(Screen):
    _tabs: Tabs

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._question, self._answer = Html("kv-asked"), Html("kv-live")
        self._unfolded = False
        self._unfold = self.button(_("Show more"), self._toggle, "kv-unfold")

    def _arrange(
        self,
        picture: w.Widget,
        levers: Sequence[w.Widget],
        below: Sequence[w.Widget],
        more: Sequence[w.Widget],
    ) -> None:
        """`levers` change the `picture`. `more` and the tabs are folded away."""
        self._more = stack(*more, classes=["kv-hidden"])
        sides = (
            stack(picture, classes=["kv-answer"]),
            stack(*levers, self._answer, classes=["kv-levers"]),
        )
        self._whole = stack(
            self._question,
            stack(*sides, classes=["kv-answering"]),
            stack(*below, self._unfold, self._more, classes=["kv-rest"]),
            self._tabs.add_class("kv-more-tabs").add_class("kv-hidden"),
            classes=["kv-explorer"],
        )
        self._lay_out(Html("kv-hidden", value=f"<style>{_STYLE}</style>"), self._whole)

    def _toggle(self) -> None:
        self._open(next(iter(self._tabs.pages)), not self._unfolded)

    def _open(self, page: str, unfolded: bool = False) -> None:
        """Any page but the first is always unfolded."""
        self._unfolded = unfolded = unfolded or page.lower() != next(iter(self._tabs.pages))
        self._unfold.description = _("Show less") if unfolded else _("Show more")
        mark(self._whole, "kv-unfolded", unfolded)
        show(self._more, unfolded)
        show(self._tabs, unfolded)
        self._tabs.open_page(page)
