"""The app's stored games. No game is written over by one that was played somewhere else.

Each choice of rules has its usual game. A loaded game of other rules, and a
game whose file another tab has taken, get a file of their own as one of the "other games".
"""

from __future__ import annotations

import json
import re
from hashlib import sha256
from secrets import token_hex
from typing import TYPE_CHECKING, Any

from kakerlaviz._play import catalog
from kakerlaviz._play.match import Match
from kakerlaviz._widgets.app.saved_state import Memory, unexpected

if TYPE_CHECKING:
    from kakerlaviz._widgets.screens.play_base import GameScreen

_KEY = re.compile(r"(other-)?[0-9a-f]{8}")
_MOST_EARLIER = 10  # games that Undo can still bring back after a reload
_MOST_LISTED = 8


def usual_key(rules: Any) -> str:
    """Changing the board or a menu therefore loses no game."""
    menu = catalog.card_of(rules).menu
    described = [rules.players, catalog.write_rules(rules).get("board")]
    # A default adds nothing, which keeps the names of files from before these menus.
    if menu and menu.parameter != "players":
        described += catalog.changed(rules, [menu]).values()
    if house := house_suffix(rules):
        described.append(house)
    return sha256(json.dumps(described).encode()).hexdigest()[:8]


def house_suffix(rules: Any) -> str:
    """Such as "-reds2-rows5", for a name that is stored. Empty for the printed game."""
    changed = catalog.changed(rules, catalog.card_of(rules).house_rules)
    return "".join(f"-{name}{value}" for name, value in sorted(changed.items()))


class GameFile:
    """A saved game, and beside it its settings and the games that its Undo brings back."""

    def __init__(self, memory: Memory, name: str, key: str = "") -> None:
        """Without a valid `key`, it is a new one of the other games."""
        self._memory, self._name = memory, name
        self.key = key if _KEY.fullmatch(key) else f"other-{token_hex(4)}"
        self._stem = f"{name}-{self.key}"
        self._content = memory.content_of(f"{self._stem}.json")

    def game(self) -> Match | None:
        def parse(text: str) -> Match:
            match = self._parse(text)
            if not self.key.startswith(("other", usual_key(match.rules))):
                raise unexpected()
            return match

        return self._memory.load(f"{self._stem}.json", parse)

    def _parse(self, text: str) -> Match:
        match = Match.from_text(text)
        if catalog.name_of(match.rules) != self._name:
            raise unexpected()
        return match

    def restore(self, screen: GameScreen, match: Match | None) -> None:
        """Give `screen` this match, and whatever is stored beside it."""
        memory, undo = self._memory, f"undo-{self._stem}"
        memory.read(f"settings-{self._stem}", screen.restore_settings)
        earlier = [
            (game, moves_loaded)
            for index, moves_loaded in enumerate(
                memory.read(undo, lambda all: [*map(int, all)]) or ()
            )
            if (game := memory.load(f"{undo}-{index}.json", self._parse))
        ]
        if match or earlier:
            screen.restore_games(earlier, match or screen.match_with_secrets)

    def changed_elsewhere(self) -> bool:
        return self._memory.content_of(f"{self._stem}.json") not in (self._content, None)

    def holds_all_of(self, match: Match) -> bool:
        stored = self.game()
        return match.moves == (stored.moves[: len(match.moves)] if stored else ())

    def write(self, game: str, earlier: list[tuple[str, int]]) -> None:
        memory, earlier = self._memory, earlier[-_MOST_EARLIER:]
        # These first, so that a game that has just been replaced is never in neither file.
        for index, (text, _moves_loaded) in enumerate(earlier):
            memory.write_text(f"undo-{self._stem}-{index}.json", text)
        memory.write(f"undo-{self._stem}", [moves_loaded for _text, moves_loaded in earlier])
        memory.write_text(f"{self._stem}.json", game)
        self._content = memory.content_of(f"{self._stem}.json")

    def write_settings(self, settings: object) -> None:
        self._memory.write(f"settings-{self._stem}", settings)


def other_games(memory: Memory, name: str) -> dict[str, Match]:
    """By key, the latest first."""
    try:
        found = sorted(memory.folder.glob(f"{name}-other-*.json"), key=lambda f: -f.stat().st_mtime)
    except OSError:
        return {}
    keys = (file.stem.removeprefix(f"{name}-") for file in found[:_MOST_LISTED])
    return {key: match for key in keys if (match := GameFile(memory, name, key).game())}
