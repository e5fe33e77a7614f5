"""The teacher's screen. It is meant for the projector, so it shows nothing that is still secret."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import ipywidgets as w

from kakerlaviz import _exercises, loop, theory
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import N_, _, using_language
from kakerlaviz._draw.scene import Scene
from kakerlaviz._play.match import Match
from kakerlaviz._widgets.kit import controls, timer
from kakerlaviz._widgets.kit.controls import Html, Tabs, note
from kakerlaviz._widgets.kit.screen import Screen, close_all
from kakerlaviz._widgets.screens.exercise import ExerciseScreen
from kakerlaviz.classroom._activities.class_vs_bot import Machine
from kakerlaviz.classroom._activities.tables import Tables
from kakerlaviz.classroom._analysis.game import AskedGame
from kakerlaviz.classroom._analysis.poll import AskedPoll, Poll
from kakerlaviz.classroom._analysis.question import AskedTurn, read_question
from kakerlaviz.classroom._analysis.roles import ClassQuestion
from kakerlaviz.classroom._screen.class_vs_bot import MachinePanel
from kakerlaviz.classroom._screen.join import JoinCard, JoinPanel
from kakerlaviz.classroom._screen.notice import DOUBLE_CLICK, Action, News, Notice
from kakerlaviz.classroom._screen.panel import Panel
from kakerlaviz.classroom._screen.rounds.ask import AskPanel
from kakerlaviz.classroom._screen.rounds.bets import bets, exercise_poll
from kakerlaviz.classroom._screen.rounds.forms import OPENING
from kakerlaviz.classroom._screen.rounds.results import ResultsPanel
from kakerlaviz.classroom._screen.students import StudentsPanel
from kakerlaviz.classroom._screen.tables import TablesPanel
from kakerlaviz.classroom._server.data import ClassData, data_of
from kakerlaviz.classroom._server.room import Room
from kakerlaviz.classroom._server.session import NoServer, Session
from kakerlaviz.duell._rules.model import DuellRules
from kakerlaviz.theory._classics import translated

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

        session.on_stop = self.guard(self.close)
        self.cleanups.append(self._leave)
        self._poll = self.timer(self._look)
        self._look()
        for panel in reversed(self._panels.values()):  # a board needs a scene before it is asked
            panel.refresh()
        if session.path and session.room.resumed:
            self._turn_to_activity()
            self._refresh()
            resumed = _(_RESUMED).format(file=session.path.name)
            self._tell(News(f"{resumed} {self._way_back_in()}".strip(), tone="plain"))

    def ask(
        self,
        question: theory.Game | Poll | DuellRules | _exercises.Question | ExerciseScreen | str,
        roaches: Sequence[int] | None = None,
        queen: str | None = None,
    ) -> None:
        """Put a game, a poll, one of the course's bets or a Duell position to the class.

        A bet goes by its exercise's name, or by its lesson and number, as in "duell.Basic 2".
        A `kv.Question` with options, or its screen, is a poll too.
        For Duell give the rules, and `roaches` and `queen` as for `classroom.analyse`.
        """
        if self.comm is None or self._session.taken_over:
            raise ValueError("This screen is closed, or its class has moved. Run kv.host() again.")
        with using_language(self._language):
            asked = _read(question, roaches, queen)
        self.guard(self._attempt)(lambda: self._ask.put(asked))

    @property
    def answers(self) -> ClassData:
        """Every answer so far, as `classroom.read_class` gives them."""
        return data_of(self._session.room)

    @property
    def matches(self) -> list[Match]:
        """The finished games, at the tables and against the machine."""
        return self.answers.matches

    def _leave(self) -> None:
        self._session.on_stop = lambda: None
        self._session.stop()
        for panel in self._panels.values():  # those never opened are not among the children
            close_all(panel)

    def _way_back_in(self) -> str:
        """What stands between a resumed class and its phones."""
        server = self._session.server
        if server.public_url or isinstance(server, NoServer):
            return ""
        if self._session.earlier_port not in (0, server.port):
            return _(_NEW_PORT)
        return "" if server.open_on else _(_OPEN_AGAIN)

    def _turn_to_activity(self) -> None:
        self._tabs.select(_PAGES.get(type(self._session.room.activity), "everyone"))

    def _look(self) -> None:
        session = self._session
        if isinstance(session.server, NoServer):
            session.server.tick(_POLL)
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
        turns = (each.question for each in reversed(self._session.room.rounds))
        return next((each for each in turns if isinstance(each, AskedTurn)), OPENING).scene()


def _read(question: object, roaches: Sequence[int] | None, queen: str | None) -> ClassQuestion:
    if isinstance(question, DuellRules):
        return read_question(question, (0, 0, 0, 0) if roaches is None else roaches, queen)
    if roaches is not None or queen is not None:
        raise ValueError("roaches and queen go only with Duell's rules, such as duell.Basic().")
    if isinstance(question, theory.Game):
        return AskedGame(translated(question))
    if isinstance(question, Poll):
        return AskedPoll(question)
    if isinstance(question, ExerciseScreen):
        question = question._question
    if isinstance(question, _exercises.Question):
        return AskedPoll(exercise_poll(question))
    if not isinstance(question, str):
        raise ValueError(
            "question must be a theory.Game, a classroom.Poll, a bet's name, or Duell's rules "
            f"with a position, as in ask(duell.Basic(), (0, 0, 0, 3)), not {quoted(question)}."
        )
    known = bets()
    if question not in known:
        last = {bet.group: name for name, bet in known.items() if bet.scene}.values()
        names = ", ".join(name for name, bet in known.items() if not bet.scene)
        raise ValueError(
            f"There is no bet {quoted(question)}. There are {names}, "
            f"and the lessons' questions, from 1 up to {', '.join(last)}."
        )
    return AskedPoll(known[question].poll())
