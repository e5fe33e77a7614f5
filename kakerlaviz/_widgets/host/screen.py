"""The teacher's screen. It is meant for the projector, so it shows nothing that is still secret."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

from kakerlaviz import loop
from kakerlaviz._core.language import N_, _
from kakerlaviz._draw.scene import Scene
from kakerlaviz._match import Match
from kakerlaviz._widgets import parts, timer
from kakerlaviz._widgets.host.ask import AskPanel
from kakerlaviz._widgets.host.door import DoorCard, JoinPanel
from kakerlaviz._widgets.host.machine import MachinePanel
from kakerlaviz._widgets.host.panel import Panel
from kakerlaviz._widgets.host.results import ResultsPanel
from kakerlaviz._widgets.host.students import StudentsPanel
from kakerlaviz._widgets.host.tables import TablesPanel
from kakerlaviz._widgets.parts import Html, Tabs, note
from kakerlaviz._widgets.screen import Screen, close_all
from kakerlaviz.classroom._machine import Machine
from kakerlaviz.classroom._session import Session
from kakerlaviz.classroom._tables import Tables

_STYLE = (Path(__file__).parent / "host.css").read_text(encoding="utf-8")
_POLL = 0.1  # redrawing on each of a class's messages would swamp the notebook
_DOUBLE_CLICK = 0.5

_RESUMED = N_("Resumed the class stored in {file}. To begin another, see Class.")
_OPEN_AGAIN = N_("Open it to the room again, and the phones come back by themselves.")
_NEW_PORT = N_("The class's old port is taken, so phones must scan the new code and join again.")
_CUT_SHORT = N_("That ends what the class is doing now.")
_AGAIN = N_("{warning} Press “{label}” again to go ahead.")
_SERVER_FAULT = N_("Something went wrong in the class's server. {cause}")


class Host(Screen):
    def __init__(self, session: Session, board: loop.Board) -> None:
        super().__init__(_("Live class"))
        self._session, self._yard = session, board
        self._seen: object = None
        self._pressed = ""
        self._warned: tuple[str, float] | None = None
        self._done: tuple[object, float] = None, 0.0
        self._news, self._trouble = Html("kv-live", "kv-hidden"), Html("kv-live", "kv-hidden")
        self._card = DoorCard(self)
        self._ask, self._results = AskPanel(self), ResultsPanel(self)
        self._panels: dict[str, Panel] = {
            N_("Everyone"): self._ask,
            N_("Results"): self._results,
            N_("Machine"): MachinePanel(self),
            N_("Tables"): TablesPanel(self),
            N_("Class"): StudentsPanel(self),
            N_("Join"): JoinPanel(self),
        }
        self._tabs = Tabs(self, parts.ready_made(self._panels), self._turn_page)
        body = w.HBox([self._tabs, self._card], _dom_classes=["kv-host"])
        style = Html("kv-hidden", value=f"<style>{_STYLE}</style>")
        self._lay_out(style, body, self._trouble, self._news)

        session.on_stop = self._guard(self.close)
        self._cleanups.append(self._leave)
        self._poll = self._timer(self._look)
        for panel in reversed(self._panels.values()):  # a board needs a scene before it is asked
            panel.refresh()
        self._look()
        self._greet()

    def _leave(self) -> None:
        self._session.on_stop = lambda: None
        self._session.stop()
        for panel in self._panels.values():  # those never opened are not among the children
            close_all(panel)

    def _greet(self) -> None:
        session, server = self._session, self._session.server
        if not (session.path and session.room.resumed):
            return
        pages = {Machine: "Machine", Tables: "Tables"}
        self._tabs.open_page(pages.get(type(session.room.activity), "Everyone"))
        news = [_(_RESUMED).format(file=session.path.name)]
        if session.earlier_port not in (0, server.port) and not server.public_url:
            news.append(_(_NEW_PORT))
        elif not (server.open_on or server.public_url):
            news.append(_(_OPEN_AGAIN))
        self._tell(" ".join(news))

    def _look(self) -> None:
        self._poll.start(_POLL)
        session = self._session
        seen = (session.room.roster.changes, session.server.desk.trouble, *session.server.faults)
        if seen != self._seen:
            self._seen = seen
            self._refresh()

    def _turn_page(self) -> None:
        self._tell("")
        self._warned = None
        self._refresh()

    def _refresh(self) -> None:
        server = self._session.server
        faults = (_(_SERVER_FAULT).format(cause=repr(fault)) for fault in server.faults)
        self._trouble.value = note(" ".join([server.desk.trouble, *faults]).strip(), "wrong")
        parts.show(self._trouble, bool(self._trouble.value))
        parts.show(self._card, self._tabs.current != "Join")
        self._card.refresh()
        self._panels[self._tabs.current].refresh()

    def _tell(self, news: str, tone: str = "plain") -> None:
        self._news.value = note(news, tone)
        parts.show(self._news, bool(news))

    def _attempt(self, action: Callable[[], str | None], label: str = "") -> None:
        self._pressed, warned = label, self._warned
        try:
            self._tell(action() or "", "right")
        except (ValueError, OSError) as error:
            self._tell(str(error), "wrong")
        if self._warned is warned:
            self._warned = None
        self._refresh()

    def _once(self, deed: object, action: Callable[[], object]) -> None:
        """Do `action`, unless this is the second half of a double click on the same `deed`."""
        last, when = self._done
        if deed != last or timer.now() - when >= _DOUBLE_CLICK:
            action()
            self._done = deed, timer.now()

    def _make_sure(self, warning: str) -> None:
        """Stops the action unless its button is pressed a second time. A double click is one."""
        question = _(_AGAIN).format(warning=warning, label=self._pressed)
        asked, when = self._warned or ("", 0.0)
        if asked != question or timer.now() - when < _DOUBLE_CLICK:
            self._warned = question, timer.now()
            raise ValueError(question)

    def _make_way(self) -> None:
        if self._session.room.activity.under_way:
            self._make_sure(_(_CUT_SHORT))

    def _review(self, match: Match) -> None:
        from kakerlaviz._widgets.review import Review

        self._visit(lambda back: Review(match, back))

    def _still(self) -> Scene:
        """No code and no address: a saved notebook may be shared."""
        return self._ask.question().scene()
