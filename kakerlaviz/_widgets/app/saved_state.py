"""What the app keeps in its folder. Voilà starts a new kernel on every reload, so this is all."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from traitlets import TraitError

from kakerlaviz import loop
from kakerlaviz._core import files
from kakerlaviz._core.language import ENGLISH, _, find_language, languages
from kakerlaviz._play import catalog

T = TypeVar("T")

DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, TraitError)
"""What a screen may raise when it is given a snapshot that it did not make."""
_FOLDER = Path(".kakerlaviz/app")


class Memory:
    """A damaged file is reported and never overwritten. What it held starts afresh."""

    def __init__(self, browser_languages: str) -> None:
        self.folder, self.board = _FOLDER.resolve(), loop.Board()
        wishes = map(find_language, browser_languages.split(","))  # browsers put the best first
        self._usual_language = next(filter(None, wishes), ENGLISH)
        self._settings: dict[str, object] = {}
        self.begin_visit()

    def begin_visit(self) -> None:
        """Withdraw all messages. Those that still hold come back as their files are read."""
        self.damaged: dict[str, str] = {}  # by a file's name, what is wrong with it
        self.news: list[str] = []
        self._board_read: bytes | None = None
        self.refresh()

    def refresh(self) -> None:
        """Take in what other tabs have changed."""
        self._settings |= self.read("settings", _as_settings) or {}
        if (content := self.content_of("board.toml")) != self._board_read:
            self._board_read = content
            self.board = self.load("board.toml", loop.Board.from_text) or self.board

    @property
    def language(self) -> str:
        chosen = self._settings.get("language")
        return str(chosen) if chosen in languages() else self._usual_language

    @property
    def last_place(self) -> str:
        """Where the front page's big button goes on."""
        return (self.content_of("place.txt") or b"").decode(errors="replace").strip()

    def keep_place(self, place: str) -> None:
        self.write_text("place.txt", place)

    def rules(self, name: str) -> Any:
        rules = catalog.rules_named(name, self.board)
        kept = {
            menu.parameter: self.number(f"{menu.parameter} {name}", getattr(rules, menu.parameter))
            for menu in catalog.card_of(rules).menus
        }
        return catalog.with_choices(rules, kept)

    def keep_rules(self, rules: Any) -> None:
        name, menus = catalog.name_of(rules), catalog.card_of(rules).menus
        self.keep({f"{menu.parameter} {name}": getattr(rules, menu.parameter) for menu in menus})

    def number(self, setting: str, default: int = 0) -> int:
        value = self._settings.get(setting)
        return value if isinstance(value, int) else default

    def keep(self, settings: dict[str, object]) -> None:
        self.refresh()
        self._settings |= settings
        self.write("settings", self._settings)

    def keep_board(self, board: loop.Board) -> None:
        self.refresh()
        self.board = board
        board.save(self._writable("board.toml"))

    def content_of(self, name: str) -> bytes | None:
        try:
            return (self.folder / name).read_bytes()
        except OSError:
            return None

    def load(self, name: str, parse: Callable[[str], T]) -> T | None:
        """What `parse` makes of a file's text. None if the file is missing or damaged."""
        self.damaged.pop(name, None)
        try:
            return parse((self.folder / name).read_text("utf-8-sig", "replace"))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (ValueError, OSError, RecursionError) as error:
            cause = getattr(error, "sentence", error)  # a board's fault, in the screen's words
            problem = _("Cannot open {file}: {cause}").format(file=_FOLDER / name, cause=cause)
            self.damaged[name] = problem
        return None

    def read(self, name: str, use: Callable[[Any], T]) -> T | None:
        """What `use` makes of a JSON file's content. If it raises, the file counts as damaged."""

        def parse(text: str) -> T:
            try:
                return use(json.loads(text))
            except json.JSONDecodeError as error:
                message = _("it is damaged, or not JSON (line {line}, column {column}).")
                raise ValueError(message.format(line=error.lineno, column=error.colno)) from None
            except DAMAGE:
                raise unexpected() from None

        return self.load(f"{name}.json", parse)

    def write(self, name: str, data: object) -> None:
        self.write_text(f"{name}.json", json.dumps(data))

    def write_text(self, name: str, text: str) -> None:
        if text.encode() != self.content_of(name):
            files.write_text(self._writable(name), text)

    def set_aside(self, name: str) -> None:
        """Rename this file if it is damaged."""
        if name in self.damaged:
            file = self.folder / name
            spare = files.unused_name(self.folder, f"damaged-{file.stem}", file.suffix)
            with suppress(FileNotFoundError):  # another tab was quicker
                file.rename(spare)
                kept = _("The file that could not be opened is kept as {file}.")
                self.news.append(kept.format(file=_FOLDER / spare.name))
            del self.damaged[name]

    def _writable(self, name: str) -> Path:
        self.set_aside(name)
        with suppress(OSError):  # the write then fails too, and says why
            self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / name


def unexpected() -> ValueError:
    return ValueError(_("it does not hold what the app expects there."))


def _as_settings(stored: dict[str, object]) -> dict[str, object]:
    if not all(isinstance(value, int) or key == "language" for key, value in stored.items()):
        raise unexpected()
    return stored
