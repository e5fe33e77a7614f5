"""The teacher's screen. It is meant for the projector, so it shows nothing that is still secret."""

from __future__ import annotations

from pathlib import Path

import ipywidgets as w

from kakerlaviz import loop
from kakerlaviz._core.language import N_, _
from kakerlaviz._draw.scene import Scene
from kakerlaviz._widgets.host.class_vs_bot import MachinePanel
from kakerlaviz._widgets.host.everyone import AskPanel
from kakerlaviz._widgets.host.join import JoinCard, JoinPanel
from kakerlaviz._widgets.host.notice import DOUBLE_CLICK, Action, News, Notice
from kakerlaviz._widgets.host.panel import Panel
from kakerlaviz._widgets.host.results import ResultsPanel
from kakerlaviz._widgets.host.students import StudentsPanel
from kakerlaviz._widgets.host.tables import TablesPanel
from kakerlaviz._widgets.kit import controls, timer
from kakerlaviz._widgets.kit.controls import Html, Tabs, note
from kakerlaviz._widgets.kit.screen import Screen, close_all
from kakerlaviz.classroom._activities.class_vs_bot import Machine
from kakerlaviz.classroom._activities.tables import Tables
from kakerlaviz.classroom._server.room import Room
from kakerlaviz.classroom._server.session import Session

_STYLE = (Path(__file__).parent / "host.css").read_text(encoding="utf-8")
_POLL = 0.1  # redrawing on each of a class's messages would swamp the notebook

_RESUMED = N_("Resumed the class stored in {file}. To begin another, see Class.")
_OPEN_AGAIN = N_("Open it to the room again, and the phones come back by themselves.")
_NEW_PORT = N_("The class's old port is taken, so phones must scan the new code and join again.")
_MOVED = N_("This class has moved to another tab or notebook. Nothing is lost.")
_PAGES: dict[type, str] = {Machine: "machine", Tables: "tables"}


class _Repeated(Exception):
    """Stops a press, and leaves the news of the one before in sight."""


class Host(Screen):
    def __init__(self, session: Session, board: loop.Board) -> None:
        super().__init__(_("Live class"))
        self._session, self._loop_board = session, board
        self._seen: object = None
        self._room: Room | None = None
        self._done: tuple[object, float] = None, 0.0
        self._trouble = Html("kv-live", "kv-hidden")
        self._card = JoinCard(self)
        self._ask, self._results = AskPanel(self), ResultsPanel(self)
        self._notice = self._ask.notice
        panels = {
            "everyone": (_("Everyone"), self._ask),
            "results": (_("Results"), self._results),
            "machine": (_("Machine"), MachinePanel(self)),
            "tables": (_("Tables"), TablesPanel(self)),
            "class": (_("Class"), StudentsPanel(self)),
            "join": (_("Join"), JoinPanel(self)),
        }
        self._tabs = Tabs(self, panels, self._turn_page)
        self._panels: dict[str, Panel] = self._tabs.pages
        self._body = w.HBox([self._tabs, self._card], _dom_classes=["kv-host"])
        style = Html("kv-hidden", value=f"<style>{_STYLE}</style>")
        self._lay_out(style, self._trouble, self._body)

        session.on_stop = self._guard(self.close)
        self._cleanups.append(self._leave)
        self._poll = self._timer(self._look)
        self._look()
        for panel in reversed(self._panels.values()):  # a board needs a scene before it is asked
            panel.refresh()
        if session.path and session.room.resumed:
            self._turn_to_activity()
            self._refresh()
            resumed = _(_RESUMED).format(file=session.path.name)
            self._tell(News(f"{resumed} {self._way_back_in()}".strip(), tone="plain"))

    def _leave(self) -> None:
        self._session.on_stop = lambda: None
        self._session.stop()
        for panel in self._panels.values():  # those never opened are not among the children
            close_all(panel)

    def _way_back_in(self) -> str:
        """What stands between a resumed class and its phones."""
        server = self._session.server
        if server.public_url:
            return ""
        if self._session.earlier_port not in (0, server.port):
            return _(_NEW_PORT)
        return "" if server.open_on else _(_OPEN_AGAIN)

    def _turn_to_activity(self) -> None:
        self._tabs._select(_PAGES.get(type(self._session.room.activity), "everyone"))

    def _look(self) -> None:
        session = self._session
        seen = session.room.roster.changes, session.trouble, session.taken_over
        if not session.taken_over:
            self._poll.start(_POLL)
        if seen != self._seen:
            self._seen = seen
            self._refresh()

    def _turn_page(self) -> None:
        self._notice.clear()
        self._done = None, 0.0
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        moved = session.taken_over
        self._trouble.value = note(_(_MOVED)) if moved else note(session.trouble, "wrong")
        controls.show(self._trouble, bool(self._trouble.value))
        controls.show(self._body, not moved)
        if moved:
            return
        if self._room is not session.room:
            self._room = session.room
            for panel in self._panels.values():
                panel.reset()
        controls.show(self._card, self._tabs.current != "join")
        self._card.refresh()
        self._panels[self._tabs.current].refresh()

    def _tell(self, news: News, notice: Notice | None = None) -> None:
        """Only the newest is shown, so that Undo always means the last thing done."""
        self._notice.clear()
        self._notice = notice or self._panels[self._tabs.current].notice
        self._notice.tell(news)

    def _attempt(self, action: Action, notice: Notice | None = None) -> None:
        """Its news goes to `notice`, unless it turns the page."""
        page, done = self._tabs.current, self._done
        try:
            news = None if self._session.taken_over else action()
        except _Repeated:
            return
        except (ValueError, OSError) as error:
            news = News(str(error), tone="wrong")
        if self._done is done:  # so the next press is no double click
            self._done = None, 0.0
        news = news if isinstance(news, News) else News(news or "")
        self._tell(news, notice if page == self._tabs.current else None)
        self._refresh()

    def _once(self, deed: object, action: Action) -> News | str | None:
        """Do `action`, unless this is the second half of a double click on the same `deed`."""
        last, when = self._done
        if deed == last and timer.now() - when < DOUBLE_CLICK:
            raise _Repeated
        news = action()
        self._done = deed, timer.now()
        return news

    def _still(self) -> Scene:
        """No code and no address: a saved notebook may be shared."""
        return self._ask.question().scene()
