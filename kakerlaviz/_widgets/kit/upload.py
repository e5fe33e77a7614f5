"""An upload button that also works for files too large for one of Jupyter's messages."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from kakerlaviz._widgets.kit.screen import Screen


class Upload(anywidget.AnyWidget):
    """`on_file` gets the file's name, and its first `most_bytes` bytes. `accept` lists suffixes."""

    _esm = (Path(__file__).parent / "upload.js").read_text(encoding="utf-8")
    description = traitlets.Unicode().tag(sync=True)
    accept = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int().tag(sync=True)

    def __init__(
        self,
        screen: Screen,
        label: str,
        most_bytes: int,
        on_file: Callable[[str, bytes], None],
        accept: str,
    ) -> None:
        super().__init__(description=label, most_bytes=most_bytes, accept=accept)
        self._on_file = on_file
        self._pieces: list[bytes] = []
        self.on_msg(screen.guard(self._hear))

    def _hear(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        self._pieces = [*([] if message["first"] else self._pieces), *map(bytes, buffers)]
        if message["last"]:
            data, self._pieces = b"".join(self._pieces), []
            self._on_file(message["name"], data)
