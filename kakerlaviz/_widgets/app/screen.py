"""Goes from place to place. Leaving closes a screen, so what is on it is saved as it changes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import anywidget
import traitlets

from kakerlaviz import _catalog, loop
from kakerlaviz._core.language import _, speaking
from kakerlaviz._match import Match
from kakerlaviz._widgets.app import pages
from kakerlaviz._widgets.app.memory import Memory
from kakerlaviz._widgets.parts import note, show
from kakerlaviz._widgets.screen import Screen

_HERE = Path(__file__).parent
_HOME, _HOST, _BOARD = "", "host", "board"
_SAVE_EVERY = 0.25


class Frame(anywidget.AnyWidget):
    """The kernel's side of frame.js."""

    _esm = (_HERE / "frame.js").read_text(encoding="utf-8")
    _css = (_HERE / "app.css").read_text(encoding="utf-8")
    view: Any = traitlets.Dict().tag(sync=True)


class App(Screen):
    def __init__(self, kv: ModuleType, place: str = _HOME, browser_languages: str = "") -> None:
        """`kv` is the package, whose screens lie in a layer above. `place` is the page's query."""
        super().__init__("kakerlaviz")
        self._dom_classes = ["kv-app"]
        self._kv, self._memory = kv, Memory(Path(".kakerlaviz/app").resolve(), browser_languages)
        self._language = self._memory.language
        self._place, self._wanted = _HOME, _HOME
        self._guest: Screen | None = None
        self._save_changes: Callable[[], None] = lambda: None
        self._saving = self._timer(self._save_now_and_later)
        self._frame = Frame()
        self._frame.on_msg(self._guard(self._hear))
        self._cleanups += [self._save, self._page.close]
        self._guard(self._go)(place, reloaded=True)

    def _hear(self, _frame: Frame, message: dict[str, str], _buffers: object) -> None:
        action, value = message["do"], message.get("value", "")
        if action == "go":
            self._follow_link(value)
        elif action == "leave":
            self._go(self._wanted)
        elif action == "stay":
            self._draw()
        elif action == "standard board":
            editor: Any = self._guest
            editor._fill(loop.Board())
        else:
            choice = value if action == "language" else int(value)
            self._try_to_save(lambda: self._memory.keep(action, choice))
            self._language = self._memory.language
            self._draw()

    def _follow_link(self, place: str) -> None:
        if place == self._place:
            self._draw()
        elif self._place == _HOST:
            self._wanted = place
            self._show(pages.leave_class_bar())
        else:
            self._go(place)

    def _go(self, place: str, *, reloaded: bool = False) -> None:
        self._save()
        self._saving.cancel()
        if self._guest:
            self.children = (self._fault, self._frame)
            self._guest.close()
        self._guest, self._place, self._save_changes, news = None, _HOME, lambda: None, ""
        try:
            self._guest = self._open(place, reloaded)
        except (ValueError, OSError) as error:  # such as a class that is open in another tab
            news = str(error)
        if self._guest:
            self._place = place
            self._saving.start(_SAVE_EVERY)
        self._draw(news)
        self.children = (self._fault, self._frame, *filter(None, [self._guest]))

    def _open(self, place: str, reloaded: bool) -> Any:
        """None for the front page, which is also where an unknown address leads."""
        kv, memory = self._kv, self._memory
        activity, _equals, name = place.partition("=")
        if place == _HOST:
            return kv.host(board=memory.board)
        if place == _BOARD:
            editor = kv.edit_board(memory.board)
            self._when_changed(lambda: editor.board, lambda: memory.keep_board(editor.board))
            return editor
        if name not in _catalog.rule_sets():
            return None
        if activity == "learn":
            return self._lesson(name, reloaded)
        if activity == "play":
            return self._game(memory.rules(name), reloaded)
        return kv.explore(memory.rules(name)) if activity == "explore" else None

    def _lesson(self, name: str, reloaded: bool) -> Any:
        """At the step where it was left. A finished one begins again, for the next person."""
        lesson = self._kv.learn(self._memory.rules(name))
        step = self._memory.step(name)
        lesson._go_to(step if reloaded or step + 1 < len(lesson._walk.lesson.steps) else 0)

        def save() -> None:
            self._memory.keep(f"step {name}", lesson._walk.index)

        self._try_to_save(save)
        self._when_changed(lambda: lesson._walk.index, save)
        return lesson

    def _game(self, rules: Any, reloaded: bool) -> Any:
        """As it was left. After a finished game, the same players sit down to a new one."""
        match = self._memory.game(rules)
        if match and match.winners and not reloaded:
            match = Match(rules, match._players)
            self._try_to_save(partial(self._memory.keep_game, match))
        game = self._kv.play(match or rules)
        self._when_changed(
            lambda: ((now := game.match).moves, now._players),
            lambda: self._memory.keep_game(game.match),
        )
        return game

    def _when_changed(self, look: Callable[[], object], save: Callable[[], None]) -> None:
        seen = look()

        def save_changes() -> None:
            nonlocal seen
            if (now := look()) != seen:
                seen = now
                save()

        self._save_changes = save_changes

    def _save_now_and_later(self) -> None:
        self._saving.start(_SAVE_EVERY)
        self._save()

    def _save(self) -> None:
        self._try_to_save(self._save_changes)

    def _try_to_save(self, save: Callable[[], None]) -> None:
        try:
            save()
        except (ValueError, OSError) as error:  # a full disk must not end the game
            warning = _("A reload would lose this screen. {cause}").format(cause=error)
            self._fault.value = note(warning, "wrong")
            show(self._fault, True)

    def _draw(self, news: str = "") -> None:
        activity, _equals, name = self._place.partition("=")
        with speaking(self._language):  # which may have changed during this callback
            if self._guest:
                self._show(pages.bar(self._memory, activity, name))
            else:
                self._show(pages.front_page(self._memory, news))

    def _show(self, html: str) -> None:
        # Counted, so that the page hears every answer, even one that changes nothing.
        count = self._frame.view.get("count", 0) + 1
        view = {"html": html, "place": self._place, "language": self._language, "count": count}
        self._frame.view = view
