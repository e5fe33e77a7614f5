"""What the app keeps in its folder. Voilà starts a new kernel on every reload, so this is all."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from kakerlaviz import _catalog, loop
from kakerlaviz._core import files
from kakerlaviz._core.language import ENGLISH, find_language, languages
from kakerlaviz._match import Match

PLAYERS = {"loop.Intro": (2, 3, 4), "loop.Action": (3, 4)}


class Memory:
    """A file that is missing or damaged means a fresh start for that one thing."""

    def __init__(self, folder: Path, browser_languages: str) -> None:
        self._folder = folder
        self._settings = self._read_settings()
        self._usual_language = _preferred(browser_languages)
        self.board = loop.Board()
        with suppress(ValueError):
            self.board = loop.Board.load(folder / "board.toml")

    @property
    def language(self) -> str:
        chosen = self._settings.get("language")
        return str(chosen) if chosen in languages() else self._usual_language

    def rules(self, name: str) -> Any:
        arguments: dict[str, object] = {"board": self.board} if name.startswith("loop.") else {}
        if (players := self._number(f"players {name}")) in PLAYERS.get(name, ()):
            arguments["players"] = players
        return _catalog.rule_sets()[name](**arguments)

    def step(self, name: str) -> int:
        return self._number(f"step {name}")

    def game(self, rules: Any) -> Match | None:
        try:
            match = Match.load(self._game_file(rules))
        except ValueError:
            return None
        return match if match.rules == rules else None

    def keep(self, setting: str, value: str | int) -> None:
        # Read again first, since another tab may have changed other settings.
        self._settings |= self._read_settings() | {setting: value}
        files.write_text(self._ready(self._folder / "settings.json"), json.dumps(self._settings))

    def keep_game(self, match: Match) -> None:
        match.save(self._ready(self._game_file(match.rules)))

    def keep_board(self, board: loop.Board) -> None:
        self.board = board
        board.save(self._ready(self._folder / "board.toml"))

    def _number(self, setting: str) -> int:
        value = self._settings.get(setting)
        return value if isinstance(value, int) else 0

    def _game_file(self, rules: Any) -> Path:
        """One for each board and number of players, so that changing either loses no game."""
        board = rules.board._to_dict() if hasattr(rules, "board") else None
        digest = sha256(json.dumps([rules.players, board]).encode()).hexdigest()[:8]
        return self._folder / f"{_catalog.name_of(rules)}-{digest}.json"

    def _read_settings(self) -> dict[str, object]:
        try:
            settings = json.loads((self._folder / "settings.json").read_bytes())
        except (OSError, ValueError):
            return {}
        return settings if isinstance(settings, dict) else {}

    def _ready(self, file: Path) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        return file


def _preferred(accept_language: str) -> str:
    """The best that we speak of those in an Accept-Language header. A weight of 0 refuses one."""
    wishes = []
    for wish in accept_language.split(","):
        weight = re.search(r";\s*q=(\d(\.\d*)?)", wish.lower())
        if (code := find_language(wish)) and (liking := float(weight[1]) if weight else 1):
            wishes.append((liking, code))
    return max(wishes, key=lambda wish: wish[0], default=(0, ENGLISH))[1]
