"""Goes from place to place. Leaving closes a screen, so what is on it is saved as it changes."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import anywidget
import traitlets

from kakerlaviz._core.language import _, using_language
from kakerlaviz._play import catalog
from kakerlaviz._play.match_log import MatchLog
from kakerlaviz._widgets.app import pages
from kakerlaviz._widgets.app.saved_games import Autosave, GameFile, usual_key
from kakerlaviz._widgets.app.saved_state import Memory
from kakerlaviz._widgets.kit.controls import show
from kakerlaviz._widgets.kit.screen import Screen, page_labels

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
        self._screen: Any = None
        self._last_played: dict[str, str] = {}  # the place that each rule set's bar leads back to
        self._save_changes: Callable[[], None] = lambda: None
        self._saving = self._timer(self._save_now_and_later)
        self._frame = Frame()
        self._frame.on_msg(self._guard(self._hear))
        self._cleanups.append(self._save)
        self._guard(self._go)(place)

    def _hear(self, _frame: Frame, message: dict[str, str], _buffers: object) -> None:
        action, value = message["do"], message.get("value", "")
        if action in ("go", "return"):  # by a link, or by the browser's Back and Forward
            self._follow_link(value, afresh=action == "go" and self._place == _HOME)
        elif action == "leave":
            self._go(self._wanted)
        elif action == "stay":
            self._draw()
        else:
            choice = value if action == "language" else int(value)
            self._try_to_save(lambda: self._memory.keep(action, choice))
            self._language = self._memory.language
            self._draw()

    def _follow_link(self, place: str, afresh: bool) -> None:
        if place == self._place:
            self._draw()
        elif self._place == _HOST:
            self._wanted = place
            self._show(pages.leave_class_bar())
        else:
            self._go(place, afresh)

    def _go(self, place: str, afresh: bool = False) -> None:
        """With `afresh`, a finished game or lesson makes way for a new one."""
        show(self._fault, False)
        self._save()
        self._saving.cancel()
        if self._screen:
            self._lay_out(self._frame)
            self._screen.close()
        self._screen, self._place, self._save_changes, news = None, _HOME, lambda: None, ""
        self._memory.refresh()
        try:
            self._screen = self._open(place, afresh)
        except (ValueError, OSError) as error:  # such as a class file that cannot be read
            news = str(error)
        if self._screen:
            self._place = place
            self._saving.start(_SAVE_EVERY)
        self._draw(news)
        self._save()
        self._lay_out(self._frame, *filter(None, [self._screen]))

    def _open(self, place: str, afresh: bool) -> Any:
        """None for the front page, which is also where an unknown address leads."""
        activity, name, key = _parts_of(place)
        if place == _HOST:
            return self._kv.host(board=self._memory.board)
        if place == _BOARD:
            return self._editor()
        if name not in catalog.rule_sets():
            return None
        if activity == "learn":
            return self._lesson(name, afresh)
        if activity == "play":
            return self._game(name, key, afresh)
        return self._explorer(name) if activity == "explore" else None

    def _editor(self) -> Any:
        """While its form has an error, games use the board that they used before."""
        memory, before = self._memory, self._memory.board
        editor = self._restored("editor", lambda: self._kv.edit_board(before))
        if not editor._problem:
            editor._replace(before)  # which does nothing unless board.toml was changed by hand

        def save() -> None:
            self._draw(same_screen=True)
            try:
                memory.keep_board(before if editor._problem else editor.board)
            finally:
                memory.write("editor", editor._snapshot())
            memory.keep("board has error", bool(editor._problem))

        self._when_changed(editor._snapshot, save)
        return editor

    def _explorer(self, name: str) -> Any:
        rules = self._memory.rules(name)
        file = f"explorer-{name}-{usual_key(rules)}"
        explorer = self._restored(file, lambda: self._kv.explore(rules))
        snapshot = explorer._snapshot
        self._when_changed(snapshot, lambda: self._memory.write(file, snapshot()))
        return explorer

    def _restored(self, file: str, open_screen: Callable[[], Any]) -> Any:
        screen = open_screen()
        try:
            if snapshot := self._memory.read(file):
                screen._restore(snapshot)
        except (ValueError, TypeError, LookupError, traitlets.TraitError):  # a damaged file
            screen.close()
            return open_screen()
        return screen

    def _lesson(self, name: str, afresh: bool) -> Any:
        memory, lesson = self._memory, self._kv.learn(self._memory.rules(name))
        tries = memory.read(f"answers-{name}")
        lesson._restore((memory.number(f"step {name}"), tries if isinstance(tries, dict) else {}))

        def save() -> None:
            step, tries = lesson._snapshot()
            memory.keep(f"step {name}", step)
            memory.write(f"answers-{name}", tries)

        self._when_changed(lesson._snapshot, save)
        if afresh:
            lesson._renew_if_over()
        return lesson

    def _game(self, name: str, key: str, afresh: bool) -> Any:
        memory, rules = self._memory, self._memory.rules(name)
        file = GameFile(memory, name, key)
        if not file.game():
            file, key = GameFile(memory, name, usual_key(rules)), ""
        game = self._kv.play(rules)
        game._open_other = self._open_loaded
        autosave = Autosave(memory, game, file)
        if afresh and not key:
            game._renew_if_over()

        def save_changes() -> None:
            autosave.save_changes()
            memory.refresh()
            usual = autosave.file.key == usual_key(memory.rules(name))
            place = pages.game_place(name, "" if usual else autosave.file.key)
            self._last_played[name] = place
            if place != self._place:  # the address must lead back to this very game
                self._place = place
                self._draw(same_screen=True)

        self._save_changes = save_changes
        return game

    def _open_loaded(self, match: MatchLog) -> None:
        """A game of another rule set was loaded."""
        name = catalog.name_of(match.rules)
        file = GameFile(self._memory, name)
        file.write(match)
        self._go(pages.game_place(name, file.key))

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
            self._show_fault(_("A reload would lose this screen. {cause}").format(cause=error))

    def _draw(self, news: str = "", *, same_screen: bool = False) -> None:
        activity, name, _key = _parts_of(self._place)
        with using_language(self._language):  # which may have changed during this callback
            self._page.labels = page_labels()
            if not self._screen:
                self._last_played.clear()  # the front page's menus may choose another game
                html = pages.front_page(self._memory, news)
            elif activity == _BOARD:
                html = pages.editor_bar(has_error=bool(self._screen._problem))
            elif activity == _HOST:
                html = pages.class_bar()
            else:
                html = pages.bar(self._memory.rules(name), activity, self._last_played.get(name))
        self._show(html, same_screen)

    def _show(self, html: str, same_screen: bool = False) -> None:
        # Counted, so that the page hears every answer, even one that changes nothing.
        count = self._frame.view.get("count", 0) + 1
        view = {"html": html, "place": self._place, "language": self._language, "count": count}
        self._frame.view = view | {"same_screen": same_screen}


def _parts_of(place: str) -> tuple[str, str, str]:
    """The activity, the rule set and the game's key in `play=loop.Intro&game=KEY`."""
    screen, _game, key = place.partition("&game=")
    activity, _equals, name = screen.partition("=")
    return activity, name, key
