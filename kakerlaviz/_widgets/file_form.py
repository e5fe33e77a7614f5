"""A file's name, with Save and Load."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

from kakerlaviz._core.language import _
from kakerlaviz._widgets import parts
from kakerlaviz._widgets.parts import Html, note, text
from kakerlaviz._widgets.screen import Screen


class FileForm(w.VBox):
    """`save` and `load` return a sentence for the user, or raise ValueError."""

    def __init__(
        self, screen: Screen, name: str, save: Callable[[Path], str], load: Callable[[Path], str]
    ) -> None:
        self._suffix, self._save = Path(name).suffix, save
        self._may_replace: Path | None = None
        self._name = w.Combobox(
            name, description=_("File"), options=self._files(), continuous_update=False
        )
        self._news = Html("kv-live")
        buttons = parts.row(
            screen._button(_("Save"), lambda: self._attempt(self._save_with_care)),
            screen._button(_("Load"), lambda: self._attempt(load)),
        )
        where = Html(value=text(_("Files are kept in the same folder as your notebooks."), "faint"))
        super().__init__([self._name, buttons, self._news, where], _dom_classes=["kv-stack"])

    def _files(self) -> list[str]:
        # Combobox puts its options into the page unescaped.
        names = (file.name for file in Path().glob(f"*{self._suffix}"))
        return sorted(name for name in names if not set(name) & set('"<>&'))[:100]

    def _attempt(self, action: Callable[[Path], str]) -> None:
        name = self._name.value.strip()
        try:
            if not name:
                raise ValueError(_("Type a name for the file first."))
            path = Path(name if name.lower().endswith(self._suffix) else name + self._suffix)
            self._news.value = note(action(path.expanduser()), "right")
        except (ValueError, OSError) as error:
            self._news.value = note(str(error), "wrong")
        self._name.options = self._files()

    def _save_with_care(self, path: Path) -> str:
        agreed, self._may_replace = self._may_replace == path, None
        if path.exists() and not agreed:
            self._may_replace = path
            raise ValueError(
                _("{file} exists. Press Save again to replace it, or rename.").format(
                    file=path.name
                )
            )
        return self._save(path)
