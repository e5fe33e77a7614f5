"""A file's name, with Save and Load."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

from kakerlaviz._core.language import _
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, note, text
from kakerlaviz._widgets.kit.screen import Screen


class FileForm(w.VBox):
    """`save` and `load` return a sentence for the user, or raise ValueError."""

    def __init__(
        self, screen: Screen, name: str, save: Callable[[Path], str], load: Callable[[Path], str]
    ) -> None:
        self._suffix, self._save = Path(name).suffix, save
        self._existing: Path | None = None
        self._name = w.Combobox(
            name, description=_("File"), options=self._files(), continuous_update=False
        )
        screen._watch(self.forget, self._name)
        self._news = Html("kv-live")
        # Consent has a button of its own, in a place where no second click on Save can land.
        self._replace_button = screen._button(_("Replace"), self._replace, "kv-hidden")
        buttons = controls.row(
            screen._button(_("Save"), lambda: self._attempt(self._save_if_new)),
            screen._button(_("Load"), lambda: self._attempt(load)),
        )
        folder = _("Files are kept in the folder {folder}.").format(folder=os.path.realpath("."))
        where = Html(value=text(folder, "faint"))
        super().__init__(
            [self._name, buttons, self._news, controls.row(self._replace_button), where],
            _dom_classes=["kv-stack"],
        )

    def forget(self) -> None:
        """Withdraw the last message and its question, which may no longer be true."""
        self._news.value, self._existing = "", None
        controls.show(self._replace_button, False)

    def _files(self) -> list[str]:
        # Combobox puts its options into the page unescaped.
        names = (file.name for file in Path().glob(f"*{self._suffix}"))
        return sorted(name for name in names if not set(name) & set('"<>&'))[:100]

    def _attempt(self, action: Callable[[Path], str]) -> None:
        self.forget()
        name = self._name.value.strip()
        try:
            if not name:
                raise ValueError(_("Type a name for the file first."))
            path = Path(name if name.lower().endswith(self._suffix) else name + self._suffix)
            self._news.value = note(action(path), "right")
        except ValueError as error:
            self._news.value = note(str(error), "wrong")
        self._name.options = self._files()

    def _save_if_new(self, path: Path) -> str:
        # Unlike Path's methods, these take "~game" and overlong names, and saving says the rest.
        if not os.path.exists(os.path.expanduser(path)):  # noqa: PTH110, PTH111
            return self._save(path)
        self._existing = path
        controls.show(self._replace_button, True)
        raise ValueError(
            _("{file} exists. Press Replace, or type another name.").format(file=path.name)
        )

    def _replace(self) -> None:
        if self._existing:
            self._attempt(self._save)
