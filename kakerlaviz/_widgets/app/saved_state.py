"""What the app keeps in its folder. Voilà starts a new kernel on every reload, so this is all."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from kakerlaviz import loop
from kakerlaviz._core import files
from kakerlaviz._core.language import ENGLISH, find_language, languages
from kakerlaviz._play import catalog


class Memory:
    """A file that is missing or damaged means a fresh start for that one thing."""

    def __init__(self, folder: Path, browser_languages: str) -> None:
        self.folder, self.board = folder, loop.Board()
        self._usual_language = _preferred(browser_languages)
        self._settings: dict[str, object] = {}
        self._board_read: bytes | None = None
        self.refresh()

    def refresh(self) -> None:
        """Take in what other tabs have changed."""
        if isinstance(settings := self.read("settings"), dict):
            self._settings |= settings
        if (content := content_of(self.folder / "board.toml")) != self._board_read:
            self._board_read = content
            with suppress(ValueError):
                self.board = loop.Board.load(self.folder / "board.toml")

    @property
    def language(self) -> str:
        chosen = self._settings.get("language")
        return str(chosen) if chosen in languages() else self._usual_language

    def rules(self, name: str) -> Any:
        rules = catalog.rules_named(name, self.board)
        kept = {
            m.parameter: self.number(f"{m.parameter} {name}", -1)
            for m in catalog.card_of(rules).menus
        }
        return catalog.with_choices(rules, {key: n for key, n in kept.items() if n >= 0})

    def keep_rules(self, rules: Any) -> None:
        name, menus = catalog.name_of(rules), catalog.card_of(rules).menus
        self._keep({f"{m.parameter} {name}": getattr(rules, m.parameter) for m in menus})

    def number(self, setting: str, default: int = 0) -> int:
        value = self._settings.get(setting)
        return int(value) if isinstance(value, int) else default

    def keep(self, setting: str, value: str | int) -> None:
        self._keep({setting: value})

    def _keep(self, settings: dict[str, object]) -> None:
        self.refresh()
        self._settings |= settings
        self.write("settings", self._settings)

    def keep_board(self, board: loop.Board) -> None:
        self.refresh()
        self.board = board
        board.save(self.writable("board.toml"))

    def read(self, name: str) -> Any:
        try:
            return json.loads(content_of(self.folder / f"{name}.json") or "null")
        except ValueError:
            return None

    def write(self, name: str, data: object) -> None:
        files.write_text(self.writable(f"{name}.json"), json.dumps(data))

    def writable(self, name: str) -> Path:
        with suppress(OSError):  # the write then fails too, and says why
            self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / name


def content_of(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except OSError:
        return None


def _preferred(accept_language: str) -> str:
    """The best that we speak of those in an Accept-Language header. A weight of 0 refuses one."""
    wishes = []
    for wish in accept_language.split(","):
        weight = re.search(r";\s*q=(\d(\.\d*)?)", wish.lower())
        if (code := find_language(wish)) and (liking := float(weight[1]) if weight else 1):
            wishes.append((liking, code))
    return max(wishes, key=lambda wish: wish[0], default=(0, ENGLISH))[1]
