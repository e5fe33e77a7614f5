"""The screens that the app opens, each with how it is stored, addressed and shared."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any

from kakerlaviz._core.language import _
from kakerlaviz._game import load
from kakerlaviz._play import catalog
from kakerlaviz._play.match import Match
from kakerlaviz._play.saved_games import read_rules
from kakerlaviz._widgets.app import links, pages, places
from kakerlaviz._widgets.app.saved_games import GameFile, house_suffix, usual_key
from kakerlaviz._widgets.app.saved_state import DAMAGE, Memory, unexpected
from kakerlaviz.duell._tours import TITLES

_TABLE_EXPLORER = "kakerlaviz._widgets.theory.explorer:opening"


class Visit:
    """One screen, from when it is opened until it is left. This kind stores nothing."""

    activity = ""
    rules: Any = None
    """If it has rules, its bar leads to their other screens."""
    link: str | None = ""
    """The place that Copy link gives. Empty if there is no such button, None if too long."""
    game = ""
    """The place of the game that it shows."""

    def __init__(self, memory: Memory, screen: Any, place: str = "", title: str = "") -> None:
        self.memory, self.screen, self.place, self._title = memory, screen, place, title
        self._saved = screen.snapshot()
        self._settings_for, self._settings = (None, ""), ""

    def save_changes(self) -> None:
        if (now := self.screen.snapshot()) != self._saved:
            self._saved = now
            self._save(now)

    def _save(self, snapshot: Any) -> None:
        pass

    def ways(self, last_played: dict[str, str]) -> dict[str, str]:
        """Where Learn, Play and Explore lead. `last_played` has games by the usual game's place."""
        rules = self.rules or self.memory.rules(places.FIRST_GAME)
        ways = {activity: places.of(activity, rules, self.memory) for activity in places.ACTIVITIES}
        if self.game:
            last_played[ways["play"]] = self.game
        return ways | {"play": last_played.get(ways["play"], ways["play"])}

    def bar(self, last_played: dict[str, str]) -> str:
        rules, memory, copy = self.rules, self.memory, pages.copy_button(self.link)
        if not rules:
            return pages.bar(self._title, copy and pages.in_menu(copy))
        key = places.read(self.game).get("game", "")
        if self._settings_for != (rules, key):  # this reads files, and the bar is drawn often
            self._settings_for = rules, key
            self._settings = pages.settings(rules, self.activity, memory)
            self._settings += pages.other_games_than(key, rules, memory)
        doors = pages.doors(rules, self.ways(last_played), self.activity)
        return pages.bar(
            catalog.title_of(rules, plain=True),
            doors + pages.in_menu(self._settings, copy),
            self.game if self.game != self.place else "",
        )


def _restored(open_screen: Callable[[], Any], snapshot: object) -> Any:
    """Raises one of `DAMAGE` if the snapshot is damaged."""
    screen = open_screen()
    try:
        screen.restore(snapshot)
        if screen.faults:
            raise unexpected()
    except DAMAGE:
        screen.close()
        raise
    return screen


class EditorVisit(Visit):
    """While its form has an error, games use the board that they used before."""

    def __init__(self, kv: ModuleType, memory: Memory) -> None:
        self._before = memory.board
        open_editor = partial(kv.edit_board, memory.board)
        editor = memory.read("editor", partial(_restored, open_editor)) or open_editor()
        if not editor.problem:
            editor.use_board(memory.board)  # this matters if board.toml was changed by hand
        super().__init__(memory, editor, places.BOARD)

    def _save(self, snapshot: Any) -> None:
        memory, editor = self.memory, self.screen
        try:
            memory.keep_board(self._before if editor.problem else editor.board)
        finally:
            memory.write("editor", snapshot)
        memory.keep({"board has error": bool(editor.problem)})

    def bar(self, last_played: dict[str, str]) -> str:
        kept = _("Until the error is mended, Kakerlaloop keeps the board that it had.")
        in_use = _("Kakerlaloop is played on the board that you see here.")
        came_from = self.memory.last_place
        back = came_from if places.subject(places.read(came_from))[1].startswith("loop.") else ""
        return pages.bar(kept if self.screen.problem else in_use, game=back)


class LessonVisit(Visit):
    """Without rules it is the tour of this name."""

    activity = "learn"

    def __init__(self, kv: ModuleType, memory: Memory, name: str, rules: Any) -> None:
        self.rules, self._name = rules, name + house_suffix(rules) if rules else name
        step, tries = (
            memory.number(f"step {self._name}"),
            memory.read(f"answers-{self._name}", dict),
        )

        def open_with(notes: list[Any]) -> Any:
            return _restored(partial(kv.learn, rules or name), [step, tries or {}, *notes])

        lesson = memory.read(f"notes-{self._name}", open_with) or open_with([])
        place = places.of("learn", rules, memory) if rules else f"learn={name}"
        super().__init__(memory, lesson, place, "" if rules else _(TITLES[name]))

    def _save(self, snapshot: Any) -> None:
        step, tries, *notes = snapshot
        self.memory.keep({f"step {self._name}": step})
        self.memory.write(f"answers-{self._name}", tries)
        self.memory.write(f"notes-{self._name}", notes)


class ExplorerVisit(Visit):
    """Without rules it is the table's. One from a link lives in its address, and not in a file."""

    activity = "explore"

    def __init__(self, kv: ModuleType, memory: Memory, rules: Any, linked: object = None) -> None:
        self.rules, self._is_linked = rules, linked is not None
        open_screen = partial(kv.explore, rules) if rules else load(_TABLE_EXPLORER)
        if self._is_linked:
            screen = _restored(open_screen, linked)
        else:
            screen = memory.read(self._file(), partial(_restored, open_screen)) or open_screen()
        super().__init__(memory, screen, title=_("Tables of payoffs"))
        self._address()

    def _file(self) -> str:
        if not self.rules:
            return "explorer-table"
        return f"explorer-{catalog.name_of(self.rules)}-{usual_key(self.rules)}"

    def _address(self) -> None:
        rules, position = self.rules, self.screen.snapshot()
        if not rules:
            position.pop("own", None)  # a link holds only the table that is on show
        explored = catalog.write_rules(rules) if rules else "table"
        self.link = links.write({"explore": explored, "position": position})
        if self._is_linked:
            self.place = self.link or self.place
        else:
            self.place = places.of("explore", rules, self.memory) if rules else places.TABLE

    def save_changes(self) -> None:
        if self.rules and self.rules != self.screen.rules:  # Duell's explorer has menus of its own
            self.rules, self._saved = self.screen.rules, None
            if not self._is_linked:
                self.memory.keep_rules(self.rules)
                self.memory.read(self._file(), bool)  # so that a damaged one is set aside first
        super().save_changes()

    def _save(self, snapshot: Any) -> None:
        self._address()
        if not self._is_linked:
            self.memory.write(self._file(), snapshot)


class GameVisit(Visit):
    """A game from a link gets a file only once it is changed, as one of the other games."""

    activity = "play"

    def __init__(
        self, kv: ModuleType, memory: Memory, rules: Any, key: str, linked: Match | None = None
    ) -> None:
        self._name, self._is_linked = catalog.name_of(rules), linked is not None
        self._file = GameFile(memory, self._name, key)
        if not (match := linked or self._file.game()):
            self._file = GameFile(memory, self._name, usual_key(rules))
            match = self._file.game()
        screen = kv.play(rules)
        self._file.restore(screen, match)
        self._files = {screen.match.rules: self._file}
        super().__init__(memory, screen)
        self._shared: str | None = None
        self._address()

    def save_changes(self) -> None:
        before, self._saved = self._saved, self.screen.snapshot()
        now, match = self._saved, self.screen.match_with_secrets
        played = any(now[part] != before[part] for part in ("game", "earlier"))
        file = self._files.get(match.rules)
        if not file or (file.changed_elsewhere() and (played or not file.holds_all_of(match))):
            file, played = GameFile(self.memory, self._name), True
        self._file = self._files[match.rules] = file
        self._is_linked &= not played
        self.memory.refresh()
        self._address()
        if played:
            file.write(now["game"], now["earlier"])
        if (played or now != before) and not self._is_linked:
            file.write_settings(now["settings"])

    def _address(self) -> None:
        """The address must lead back to this very game, whatever another tab has chosen since."""
        match, key, memory = self.screen.match_with_secrets, self._file.key, self.memory
        self.rules = match.rules
        if self._saved["game"] != self._shared:
            self._shared, self.link = self._saved["game"], ""
            if match.winners:  # so no link holds a hidden tile
                self.link = links.write({"game": json.loads(match.text(timed=False))})
        self.place = places.of("play", match.rules, memory)
        if self._is_linked and self.link:
            self.place = self.link
        elif key != usual_key(places.rules_at(self._name, places.read(self.place), memory)):
            self.place = places.of("play", match.rules, memory, key)
        self.game = self.place


class ReviewVisit(Visit):
    """It takes the place of a finished game. Its address is the game's, with the move on show."""

    activity = "play"

    def __init__(self, kv: ModuleType, played: Visit, move: str) -> None:
        self.rules, self.link, self.game = played.rules, played.link, played.game
        review = kv.review(played.screen.matches)
        played.screen.close()
        with suppress(ValueError):
            review.restore(int(move))
        super().__init__(played.memory, review)
        self._save(self._saved)

    def _save(self, snapshot: Any) -> None:
        self.place = f"{self.game}&review={snapshot}"


def from_link(kv: ModuleType, memory: Memory, packed: str) -> Visit:
    content = links.read(packed)
    try:
        if "game" not in content:
            rules = None if content["explore"] == "table" else read_rules(content["explore"])
            return ExplorerVisit(kv, memory, rules, content["position"] or [])
        match = Match.from_text(json.dumps(content["game"]))
    except (*DAMAGE, RecursionError):
        raise links.damaged() from None
    if not match.winners:
        raise links.damaged()
    return GameVisit(kv, memory, match.rules, "", match)
