"""What came of a press, shown beside the button that was pressed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import ipywidgets as w

from kakerlaviz._core.language import _
from kakerlaviz._widgets.kit import controls, timer
from kakerlaviz._widgets.kit.controls import Html, note

if TYPE_CHECKING:
    from kakerlaviz.classroom._screen.screen import Host

DOUBLE_CLICK = 0.5

Action = Callable[[], "News | str | None"]


class News(NamedTuple):
    """`action` undoes what was done. With `consent`, its label, it does what was asked about."""

    words: str
    action: Action | None = None
    tone: str = "right"
    consent: str = ""


class Notice(w.HBox):
    def __init__(self, host: Host) -> None:
        self._host, self._news, self._since = host, News(""), 0.0
        self._words = Html("kv-live", "kv-grow")
        self._act = host.button("", self._press)
        self._decline = host.button(_("Cancel"), self.clear)
        children = [self._words, self._decline, self._act]
        super().__init__(children, _dom_classes=["kv-row", "kv-notice", "kv-hidden"])

    def tell(self, news: News) -> None:
        self._news, self._since = news, timer.now()
        self._words.value = note(news.words, news.tone)
        self._act.description = news.consent or _("Undo")
        controls.show(self._act, bool(news.action))
        controls.show(self._decline, bool(news.consent))
        controls.show(self, bool(news.words))

    def clear(self) -> None:
        self.tell(News(""))

    def _press(self) -> None:
        news = self._news
        # The button may have come up under the second half of a double click.
        hasty = news.consent and timer.now() - self._since < DOUBLE_CLICK
        if news.action and not hasty:
            self._host._attempt(news.action, self)
