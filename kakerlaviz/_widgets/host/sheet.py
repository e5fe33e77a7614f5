"""Takes a class's answers from a spreadsheet."""

from __future__ import annotations

from collections.abc import Callable

import ipywidgets as w

from kakerlaviz._core.language import _
from kakerlaviz._widgets.host.upload import Upload
from kakerlaviz._widgets.parts import Html, note
from kakerlaviz._widgets.screen import Screen
from kakerlaviz.classroom import _limits as limits
from kakerlaviz.classroom._spreadsheet import read_upload
from kakerlaviz.classroom._tally import Choices


class SheetForm(w.VBox):
    """`on_choices` hears each reading of the sheet, and may refuse it with a ValueError."""

    def __init__(self, screen: Screen, on_choices: Callable[[Choices], object]) -> None:
        self._on_choices = on_choices
        self._news = Html("kv-live")
        upload = Upload(screen, _("Spreadsheet"), limits.SHEET_BYTES + 1, self._take)
        super().__init__([upload, self._news], _dom_classes=["kv-stack"])

    def clear(self) -> None:
        self._news.value = ""

    def _take(self, name: str, data: bytes) -> None:
        try:
            self._on_choices(read_upload(name, data))
            self.clear()
        except (ValueError, OSError) as error:
            self._news.value = note(str(error), "wrong")
