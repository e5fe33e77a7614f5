"""The screens that the app opens, each with how it is stored, addressed and shared."""

from __future__ import annotations

import json
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

import traitlets

from kakerlaviz._core.language import _
from kakerlaviz._game import load
from kakerlaviz._play import catalog
from kakerlaviz._play.match_log import MatchLog
from kakerlaviz._widgets.app import links, pages, places
from kakerlaviz._widgets.app.saved_games import Autosave, GameFile, house_suffix, usual_key
from kakerlaviz._widgets.app.saved_state import Memory

_DAMAGE = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    traitlets.TraitError,
)
_TABLE_EXPLORER = "kakerlaviz._widgets.theory.explorer:opening"


class Visit:
    """One screen, from when it is opened until it is left. This kind stores nothing."""

    def __init__(self, memory: Memory, screen: Any, place: str, title: str = "") -> None:
        self.memory, self.screen, self.place, self._title = memory, screen, place, title
        self.link: str | None = ""
        """The place that Copy link gives. Empty if there is no such button, None if too long."""
        self._saved = screen.snapshot()

    def save_changes(self) -> None:
        if (now := self._state()) != self._saved:
            self._saved = now
            self._save()

    def _state(self) -> object:
        return self.screen.snapshot()

    def _save(self) -> None:
        pass

    def bar(self, last_played: dict[str, str]) -> str:
        """`last_played` holds the games that Play leads back to, by the usual game's place."""
        return pages.bar(self._title, copies=self.link)


def _restored(open_screen: Callable[[], Any], snapshot: object) -> Any:
    """None if the snapshot is damaged."""
    screen = open_screen()
    try:
        screen.restore(snapshot)
        if not screen._faults:
            return screen
    except _DAMAGE:
        pass
    screen.close()
    return None


def _as_left(open_screen: Callable[[], Any], snapshot: object) -> Any:
    return (snapshot and _restored(open_screen, snapshot)) or open_screen()


class EditorVisit(Visit):
    """While its form has an error, games use the board that they used before."""

    def __init__(self, kv: ModuleType, memory: Memory) -> None:
        self._before = before = memory.board
        editor = _as_left(lambda: kv.edit_board(before), memory.read("editor"))
        if not editor._problem:
            editor._replace(before)  # which does nothing unless board.toml was changed by hand
        super().__init__(memory, editor, places.BOARD)

    def _save(self) -> None:
        memory, editor = self.memory, self.screen
        try:
            memory.keep_board(self._before if editor._problem else editor.board)
        finally:
            memory.write("editor", editor.snapshot())
        memory.keep("board has error", bool(editor._problem))

    def bar(self, last_played: dict[str, str]) -> str:
        if self.screen._problem:
            return pages.bar(
                _("Until the error is mended, Kakerlaloop keeps the board that it had.")
            )
        return pages.bar(_("Kakerlaloop is played on the board that you see here."))


class _RulesVisit(Visit):
    """A screen of one rule set, whose bar leads to its other screens."""

    activity: str
    rules: Any

    def bar(self, last_played: dict[str, str]) -> str:
        usual = places.of("play", self.rules, self.memory)
        if self.activity == "play":
            last_played[usual] = self.place
        doors = pages.doors(self.rules, self.memory, self.activity, last_played.get(usual))
        return pages.bar(catalog.title_of(self.rules, plain=True), doors, copies=self.link)


class LessonVisit(_RulesVisit):
    activity = "learn"

    def __init__(self, kv: ModuleType, memory: Memory, rules: Any) -> None:
        self.rules, self._name = rules, catalog.name_of(rules) + house_suffix(rules)
        lesson, tries = kv.learn(rules), memory.read(f"answers-{self._name}")
        step = memory.number(f"step {self._name}")
        lesson.restore((step, tries if isinstance(tries, dict) else {}))
        super().__init__(memory, lesson, places.of("learn", rules, memory))

    def _save(self) -> None:
        step, tries = self.screen.snapshot()
        self.memory.keep(f"step {self._name}", step)
        self.memory.write(f"answers-{self._name}", tries)


class ExplorerVisit(_RulesVisit):
    """Without rules it is the table's. One from a link lives in its address, and not in a file."""

    activity = "explore"

    def __init__(self, kv: ModuleType, memory: Memory, rules: Any, linked: object = None) -> None:
        self.rules, self._is_linked = rules, linked is not None

        def open_screen() -> Any:
            return kv.explore(rules) if rules else load(_TABLE_EXPLORER)()

        if not self._is_linked:
            screen = _as_left(open_screen, memory.read(self._file()))
        elif not (screen := _restored(open_screen, linked)):
            raise links.damaged()
        super().__init__(memory, screen, places.HOME, _("Any small game"))
        self._saved = self._state()
        self._address()

    def _state(self) -> object:
        return self.rules and getattr(self.screen, "_rules", self.rules), self.screen.snapshot()

    def _file(self) -> str:
        if not self.rules:
            return "explorer-table"
        return f"explorer-{catalog.name_of(self.rules)}-{usual_key(self.rules)}"

    def _address(self) -> None:
        rules, position = self.rules, self.screen.snapshot()
        if not rules:
            position.pop("own", None)  # a link holds only the table that is on show
        explored = catalog.write_rules(rules) if rules else "table"
        self.link = links.write({"explore": explored, "position": position}) if position else ""
        if self._is_linked:
            self.place = self.link or self.place
        else:
            self.place = places.of("explore", rules, self.memory) if rules else places.TABLE

    def _save(self) -> None:
        before, self.rules = self.rules, self._saved[0]
        try:
            if not self._is_linked:
                if self.rules != before:
                    self.memory.keep_rules(self.rules)
                self.memory.write(self._file(), self.screen.snapshot())
        finally:
            self._address()

    def bar(self, last_played: dict[str, str]) -> str:
        return super().bar(last_played) if self.rules else Visit.bar(self, last_played)


class GameVisit(_RulesVisit):
    """A game from a link gets a file only once it is changed, as one of the other games."""

    activity = "play"

    def __init__(
        self, kv: ModuleType, memory: Memory, rules: Any, key: str, linked: MatchLog | None = None
    ) -> None:
        name = catalog.name_of(rules)
        file = GameFile(memory, name, key)
        if not (linked or file.game()):
            file = GameFile(memory, name, usual_key(rules))
        # In a browser this is a download, which must not wait for the first move's save.
        import_module("kakerlaviz._play.saved_games")
        screen = kv.play(rules)
        self._autosave = Autosave(memory, screen, file, linked)
        super().__init__(memory, screen, places.HOME)
        self._shared: object = None
        self._address()

    def save_changes(self) -> None:
        try:
            self._autosave.save_changes()
        finally:
            self.memory.refresh()
            self._address()

    def _address(self) -> None:
        """The address must lead back to this very game, whatever another tab has chosen since."""
        match, key, memory = self.screen.snapshot()[1], self._autosave.file.key, self.memory
        self.rules = rules = match.rules
        if (shared := match.winners and (match.moves, match.seated)) != self._shared:
            # Only a finished game is shared, so no link holds a hidden tile.
            self._shared = shared
            self.link = links.write({"game": json.loads(match.text(timed=False))}) if shared else ""
        self.place = places.of("play", rules, memory)
        if self._autosave.is_untouched_link and self.link:
            self.place = self.link
        elif key != usual_key(
            places.rules_at(catalog.name_of(rules), places.read(self.place), memory)
        ):
            self.place = places.of("play", rules, memory, key)


def from_link(kv: ModuleType, memory: Memory, packed: str) -> Visit:
    from kakerlaviz._play.saved_games import read_rules  # only now, since pydantic is large

    content = links.read(packed)
    try:
        if "game" in content:
            match = MatchLog.from_text(json.dumps(content["game"]))
        else:
            rules = None if content["explore"] == "table" else read_rules(content["explore"])
            position = content["position"] or []
    except (*_DAMAGE, RecursionError):
        raise links.damaged() from None
    if "game" not in content:
        return ExplorerVisit(kv, memory, rules, position)
    if not match.winners:
        raise links.damaged()
    return GameVisit(kv, memory, match.rules, "", match)
