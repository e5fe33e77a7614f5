"""Goes from place to place. Leaving closes a screen, so what is on it is saved as it changes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import anywidget
import traitlets

from kakerlaviz._core.language import _, using_language
from kakerlaviz._game import load
from kakerlaviz._play import catalog
from kakerlaviz._play.match import Match
from kakerlaviz._widgets.app import links, pages, places, visits
from kakerlaviz._widgets.app.places import BOARD, HOME, HOST, TABLE
from kakerlaviz._widgets.app.saved_games import GameFile
from kakerlaviz._widgets.app.saved_state import Memory
from kakerlaviz._widgets.app.visits import Visit
from kakerlaviz._widgets.kit.controls import show
from kakerlaviz._widgets.kit.screen import Screen, in_the_app, page_labels

_HERE = Path(__file__).parent
_SAVE_EVERY = 0.25


class Frame(anywidget.AnyWidget):
    """The kernel's side of frame.js."""

    _esm = (_HERE / "frame.js").read_text(encoding="utf-8")
    _css = (_HERE / "app.css").read_text(encoding="utf-8")
    view: Any = traitlets.Dict().tag(sync=True)


class App(Screen):
    def __init__(
        self,
        kv: ModuleType,
        place: str = HOME,
        browser_languages: str = "",
        *,
        on_site: bool = False,
    ) -> None:
        """`kv` is the package, whose screens lie in a layer above. `place` is the page's query."""
        super().__init__("kakerlaviz")
        self._dom_classes = ["kv-app"]
        self._kv, self._memory = kv, Memory(browser_languages)
        self._language, self._on_site = self._memory.language, on_site
        self._current: Visit | None = None
        self._wanted: str | None = None  # while it asks whether to leave a class
        self._last_played: dict[str, str] = {}
        self._kept_place = ""
        self._saving = self.timer(self._keep_up)
        self._frame = Frame()
        self._frame.on_msg(self.guard(self._hear))
        self.cleanups.append(self.save_now)
        self.guard(self._go)(place)

    @property
    def _place(self) -> str:
        return self._current.place if self._current else HOME

    def _hear(self, _frame: Frame, message: dict[str, str], _buffers: object) -> None:
        action, value = message["do"], message.get("value", "")
        follows_link = action in ("go", "resume", "return")  # the last is Back or Forward
        if action == "stay" or (follows_link and value == self._place):
            self._wanted = None
            self._draw()
        elif follows_link and self._place == HOST and not self._on_site:
            self._wanted = value
            self._draw()
        elif follows_link:
            self._go(value, afresh=action == "go" and self._place == HOME)
        elif action == "leave":
            self._go(self._wanted or HOME)
        elif action == "set aside":
            self._try_to_save(lambda: self._memory.set_aside(value))
            self._draw(same_screen=True)
        elif action == "language":
            self._try_to_save(lambda: self._memory.keep({action: value}))
            self._language = self._memory.language
            self._draw()
        elif action == "sheet" and self._current and (rules := self._current.rules):
            name = f"{catalog.title_of(rules, plain=True)}.html"
            sheet = load("kakerlaviz._widgets.screens.rules_sheet:rules_sheet")(rules)
            self._current.screen.download(name, sheet.encode())
        elif self._current and self._current.rules:
            self._change_rules(self._current, action, value)

    def _change_rules(self, visit: Visit, parameter: str, value: str) -> None:
        """Each choice of rules has its own game, so the one on the screen is not lost."""
        rules = visit.rules
        if parameter == "printed":
            house = catalog.changed(rules, catalog.card_of(rules).house_rules)
            wishes = {changed: getattr(type(rules), changed) for changed in house}
        else:
            wishes = {parameter: int(value)}
        rules = catalog.with_choices(rules, wishes)
        self._try_to_save(lambda: self._memory.keep_rules(rules))
        self._go(places.of(visit.activity, rules, self._memory))

    def _lead_on(self, visit: Visit, where: str) -> None:
        """An offer at the end of a lesson or a game was taken."""
        self.save_now()  # which brings a game's address up to date
        ways = visit.ways(self._last_played) | {"table": TABLE, "review": f"{visit.game}&review"}
        self._go(ways.get(where, f"learn={where}"), afresh=not visit.game)

    def _go(self, place: str, afresh: bool = False) -> None:
        """With `afresh`, a finished game or lesson makes way for a new one."""
        show(self._fault, False)
        self.save_now()
        self._saving.cancel()
        self._lay_out(self._frame)
        if self._current:
            self._current.screen.close()
        self._current, self._wanted, self._kept_place = None, None, ""
        self._memory.begin_visit()
        fields = places.read(place)
        try:
            with in_the_app():
                self._current = visit = self._open(fields)
                if "review" in fields and visit and visit.game and visit.screen.match.winners:
                    self._current = visits.ReviewVisit(self._kv, visit, fields["review"])
        except (ValueError, OSError, ImportError) as error:  # a bad link, a file or a download
            self._memory.news.append(str(error))
        if visit := self._current:
            visit.screen.open_other = self._open_loaded
            visit.screen.lead_to = self.guard(partial(self._lead_on, visit))
            if afresh and not fields.keys() & {"game", links.FIELD}:
                visit.screen.renew_if_over()
            self._saving.start(_SAVE_EVERY)
            self.save_now()
        self._draw()
        if visit:
            self._lay_out(self._frame, visit.screen)

    def _open(self, fields: dict[str, str]) -> Visit | None:
        """None for the front page, which is also where an address without a screen leads."""
        kv, memory = self._kv, self._memory
        if links.FIELD in fields:
            return visits.from_link(kv, memory, fields[links.FIELD])
        if HOST in fields:
            needs_server = "kakerlaviz._widgets.app.needs_server:NeedsServer"
            screen = load(needs_server)() if self._on_site else kv.host(board=memory.board)
            return Visit(memory, screen, HOST, _("Host a class"))
        if BOARD in fields:
            return visits.EditorVisit(kv, memory)
        activity, name = places.subject(fields)
        if not activity:
            return None
        places.check_name(activity, name)
        rules = places.rules_at(name, fields, memory) if name in catalog.rule_sets() else None
        if activity == "play":
            return visits.GameVisit(kv, memory, rules, fields.get("game", ""))
        if activity == "learn":
            return visits.LessonVisit(kv, memory, name, rules)
        return visits.ExplorerVisit(kv, memory, rules)

    def _open_loaded(self, match: Match) -> None:
        """A game of another rule set was loaded."""
        file = GameFile(self._memory, catalog.name_of(match.rules))
        file.write(match.text(), [])
        self._go(places.of("play", match.rules, self._memory, file.key))

    def _keep_up(self) -> None:
        """Store what has changed, and keep the address and the bar up with it."""
        self._saving.start(_SAVE_EVERY)
        self.save_now()
        self._draw(same_screen=True)

    def save_now(self) -> None:
        """Store what has changed on the screen."""
        if self._current:
            self.guard(self._try_to_save)(partial(self._save, self._current))

    def _save(self, visit: Visit) -> None:
        visit.save_changes()
        name = places.subject(places.read(visit.place))[1]
        if visit.place != self._kept_place and name in places.lessons():
            self._kept_place = visit.place
            self._memory.keep_place(visit.place)

    def _try_to_save(self, save: Callable[[], None]) -> None:
        try:
            save()
        except (ValueError, OSError) as error:  # a full disk must not end the game
            self.show_fault(_("A reload would lose this screen. {cause}").format(cause=error))

    def _draw(self, *, same_screen: bool = False) -> None:
        visit, shown = self._current, self._frame.view
        with using_language(self._language):  # which may have changed during this callback
            self.page.labels = page_labels()
            if not visit:
                self._last_played.clear()  # a card leads to the usual game
                html = pages.front_page(self._memory, on_site=self._on_site)
            elif self._wanted is not None:
                html = pages.leave_class_bar()
            else:
                html = visit.bar(self._last_played) + pages.alerts(self._memory)
        link = visit.link if visit else ""
        view = {"html": html, "place": self._place, "link": link, "language": self._language}
        if not (same_screen and view.items() <= shown.items()):
            # Counted, so that the page hears every answer, even one that changes nothing.
            count = shown.get("count", 0) + 1
            self._frame.view = view | {"same_screen": same_screen, "count": count}
