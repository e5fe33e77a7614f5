"""A file's name, with Save and Load: in a notebook's folder, or as a download and an upload."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import ipywidgets as w

from kakerlaviz._core.language import _
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, note, text
from kakerlaviz._widgets.kit.screen import Screen

_MOST_UPLOADED = 6_000_000  # more than any loader takes, so that it can name its own limit


class FileForm(w.VBox):
    """`save` and `load` return a sentence for the user, or raise ValueError."""

    def __init__(
        self, screen: Screen, name: str, save: Callable[[Path], str], load: Callable[[Path], str]
    ) -> None:
        self._screen, self._suffix, self._save, self._load = screen, Path(name).suffix, save, load
        self._existing: Path | None = None
        self._name = w.Combobox(
            name, description=_("File"), options=self._files(), continuous_update=False
        )
        screen.watch(self.forget, self._name)
        self._news = Html("kv-live")
        # Consent has a button of its own, in a place where no second click on Save can land.
        self._replace_button = screen.button(_("Replace"), self._replace, "kv-hidden")
        if screen.in_app:
            from kakerlaviz._widgets.kit.upload import Upload

            saving, loading = (
                self._download,
                Upload(screen, _("Load"), _MOST_UPLOADED, self._take_upload, self._suffix),
            )
            where = _("Save puts the file among your downloads. Load asks you for one.")
        else:
            saving, loading = (
                self._save_if_new,
                screen.button(_("Load"), lambda: self._attempt(load)),
            )
            where = _("Files are kept in the folder {folder}.").format(folder=os.path.realpath("."))
        buttons = controls.row(screen.button(_("Save"), lambda: self._attempt(saving)), loading)
        super().__init__(
            [
                self._name,
                buttons,
                self._news,
                controls.row(self._replace_button),
                Html(value=text(where, "faint")),
            ],
            _dom_classes=["kv-stack"],
        )

    def forget(self) -> None:
        """Withdraw the last message and its question, which may no longer be true."""
        self._news.value, self._existing = "", None
        controls.show(self._replace_button, False)

    def _files(self) -> list[str]:
        if self._screen.in_app:
            return []
        # Combobox puts its options into the page unescaped.
        names = (file.name for file in Path().glob(f"*{self._suffix}"))
        return sorted(name for name in names if not set(name) & set('"<>&'))[:100]

    def _attempt(self, action: Callable[[Path], str], name: str = "") -> None:
        self.forget()
        try:
            if not name and not (typed := self._name.value.strip()):
                raise ValueError(_("Type a name for the file first."))
            if not name:
                name = typed if typed.lower().endswith(self._suffix) else typed + self._suffix
            self._news.value = note(action(Path(name)), "right")
        except ValueError as error:
            self._news.value = note(str(error), "wrong")
        self._name.options = self._files()

    def _download(self, path: Path) -> str:
        with TemporaryDirectory() as folder:
            file = Path(folder, _plain(str(path)))
            saved = self._save(file)
            self._screen.download(file.name, file.read_bytes())
        return saved

    def _take_upload(self, name: str, content: bytes) -> None:
        with TemporaryDirectory() as folder:
            file = Path(folder, _plain(name))
            file.write_bytes(content)
            self._attempt(self._load, str(file))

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


def _plain(name: str) -> str:
    """A name that every system takes, and that leads to no other folder."""
    return re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", name)[-60:].strip(". ") or "_"
