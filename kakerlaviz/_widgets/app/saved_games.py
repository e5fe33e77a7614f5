"""The app's stored games. No game is written over by one that was played somewhere else.

Each choice of rules on the front page has its usual game. A loaded game of other rules, and a
game whose file another tab has taken, get a file of their own as one of the "other games".
"""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from secrets import token_hex
from typing import TYPE_CHECKING, Any

from kakerlaviz._play import catalog
from kakerlaviz._play.match_log import MatchLog
from kakerlaviz._widgets.app.saved_state import Memory, content_of

if TYPE_CHECKING:
    from kakerlaviz._widgets.screens.play_base import GameScreen

_KEY = re.compile(r"(other-)?[0-9a-f]{8}")
_MOST_EARLIER = 10  # games that Undo can still bring back after a reload
_MOST_LISTED = 8


def usual_key(rules: Any) -> str:
    """Changing the board or a menu therefore loses no game."""
    menu = catalog.card_of(rules).menu
    parameter = menu.parameter if menu else "players"
    described = [rules.players, catalog.write_rules(rules).get("board")]
    # A default adds nothing, which keeps the names of files from before these menus.
    if parameter != "players" and getattr(rules, parameter) != getattr(type(rules), parameter):
        described.append(getattr(rules, parameter))
    if house := house_suffix(rules):
        described.append(house)
    return sha256(json.dumps(described).encode()).hexdigest()[:8]


def house_suffix(rules: Any) -> str:
    """Such as "-reds2-rows5", for a name that is stored. Empty for the printed game."""
    changed = catalog.changed(rules, catalog.card_of(rules).house_rules)
    return "".join(f"-{name}{value}" for name, value in sorted(changed.items()))


class GameFile:
    """A saved game, and beside it the games that its Undo brings back."""

    def __init__(self, memory: Memory, name: str, key: str = "") -> None:
        """Without a valid `key`, it is a new one of the other games."""
        self._memory, self._name = memory, name
        self.key = key if _KEY.fullmatch(key) else f"other-{token_hex(4)}"
        self._stem = f"{name}-{self.key}"
        self._content = self._read()
        self._earlier_written: object = None

    def game(self) -> MatchLog | None:
        match = self._load(self._stem) if self._content else None  # loading imports pydantic
        is_other = self.key.startswith("other")
        return match if match and (is_other or usual_key(match.rules) == self.key) else None

    def earlier(self) -> list[tuple[MatchLog, int]]:
        """Each with the number of moves that the game after it began with."""
        loaded = self._memory.read(f"undo-{self._stem}")
        return [
            (match, moves)
            for index, moves in enumerate(loaded if isinstance(loaded, list) else ())
            if isinstance(moves, int) and (match := self._load(f"undo-{self._stem}-{index}"))
        ]

    def changed_elsewhere(self) -> bool:
        return self._read() != self._content

    def write(self, match: MatchLog, earlier: Sequence[tuple[MatchLog, int]] = ()) -> None:
        earlier = earlier[-_MOST_EARLIER:]
        # These first, so that a game that has just been replaced is never in neither file.
        if (now := [(_identity(each), moves) for each, moves in earlier]) != self._earlier_written:
            for index, (each, _moves) in enumerate(earlier):
                each.save(self._memory.writable(f"undo-{self._stem}-{index}.json"))
            self._memory.write(f"undo-{self._stem}", [moves for _each, moves in earlier])
            self._earlier_written = now
        match.save(self._memory.writable(f"{self._stem}.json"))
        self._content = self._read()

    def _read(self) -> bytes | None:
        return content_of(self._memory.folder / f"{self._stem}.json")

    def _load(self, stem: str) -> MatchLog | None:
        with suppress(ValueError):
            match = MatchLog.load(self._memory.folder / f"{stem}.json")
            if catalog.name_of(match.rules) == self._name:
                return match
        return None


def other_games(memory: Memory, name: str) -> dict[str, MatchLog]:
    """By key, the latest first."""
    try:
        found = sorted(memory.folder.glob(f"{name}-other-*.json"), key=lambda f: -f.stat().st_mtime)
    except OSError:
        return {}
    keys = (file.stem.removeprefix(f"{name}-") for file in found[:_MOST_LISTED])
    return {key: match for key in keys if (match := GameFile(memory, name, key).game())}


class Autosave:
    """Keeps a game screen's games in a `GameFile`, and gives it those that are there."""

    def __init__(
        self, memory: Memory, screen: GameScreen, file: GameFile, linked: MatchLog | None
    ) -> None:
        self._memory, self._screen, self.file = memory, screen, file
        self.is_untouched_link = linked is not None
        if match := linked or file.game():
            screen.restore((file.earlier(), match))
        self._by_rules = {screen.match.rules: file}
        self._saved = _identities(*screen.snapshot())

    def save_changes(self) -> None:
        earlier, match = self._screen.snapshot()
        now = _identities(earlier, match)
        changed, self._saved = now != self._saved, now
        self.is_untouched_link &= not changed
        file = self._by_rules.get(match.rules)
        if file and file.changed_elsewhere() and (changed or not _goes_on(file.game(), match)):
            file = None
        if file is None:
            file, changed = GameFile(self._memory, catalog.name_of(match.rules)), True
        if changed:
            self.file = self._by_rules[match.rules] = file
            file.write(match, earlier)


def _identity(match: MatchLog) -> object:
    return match.rules, match.moves, match.seated


def _identities(earlier: Sequence[tuple[MatchLog, int]], match: MatchLog) -> object:
    return [_identity(each) for each, _moves in earlier], _identity(match)


def _goes_on(stored: MatchLog | None, match: MatchLog) -> bool:
    """Whether `stored` holds all of `match`."""
    return not match.moves or bool(stored and stored.moves[: len(match.moves)] == match.moves)
