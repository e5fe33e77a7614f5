"""The teacher's screen. It is meant for the projector, so it shows nothing that is still secret."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import ipywidgets as w

from kakerlaviz import _exercises, loop, theory
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _, using_language
from kakerlaviz._draw.scene import Scene
from kakerlaviz._play.match import Match
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, Tabs, note
from kakerlaviz._widgets.kit.screen import close_all
from kakerlaviz._widgets.screens.exercise import ExerciseScreen
from kakerlaviz.classroom._analysis.flips import Flips
from kakerlaviz.classroom._analysis.game import AskedGame
from kakerlaviz.classroom._analysis.poll import AskedPoll, Poll
from kakerlaviz.classroom._analysis.question import read_question
from kakerlaviz.classroom._analysis.roles import ClassQuestion
from kakerlaviz.classroom._screen.class_vs_bot import MachinePanel
from kakerlaviz.classroom._screen.join import JoinPanel
from kakerlaviz.classroom._screen.panel import Desk, News, Panel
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
_Askable = theory.Game | Poll | Flips | DuellRules | _exercises.Question | ExerciseScreen
_POLL = 0.1  # redrawing on each of a class's messages would swamp the notebook


class Host(Desk):
    def __init__(self, session: Session, loop_board: loop.Board) -> None:
        super().__init__(session, loop_board)
        self._seen: object = None
        self._room: Room | None = None
        self._trouble, self._card = Html("kv-live", "kv-hidden"), JoinPanel(self, large=False)
        results = ResultsPanel(self)
        panels = {
            "everyone": (_("Everyone"), AskPanel(self, results.turn_to)),
            "results": (_("Results"), results),
            "machine": (_("Machine"), MachinePanel(self)),
            "tables": (_("Tables"), TablesPanel(self)),
            "class": (_("Class"), StudentsPanel(self)),
            "join": (_("Join"), JoinPanel(self, large=True)),
        }
        self.tabs = Tabs(self, panels, lambda: self.attempt(lambda: None))
        self._panels: dict[str, Panel] = self.tabs.pages
        self._body = w.HBox([self.tabs, self._card], _dom_classes=["kv-host"])
        style = Html("kv-hidden", value=f"<style>{_STYLE}</style>")
        self._lay_out(style, self._trouble, self._body)

        session.on_stop = self.guard(self.close)
        self.cleanups.append(self._leave)
        self._poll = self.timer(self._look)
        self._look()
        for panel in reversed(self._panels.values()):  # A board needs a scene before it is asked.
            panel.refresh()
        if session.path and session.room.resumed:
            self.turn_to_activity()
            resumed = _("Resumed the class stored in {file}. To begin another, see Class.")
            words = self.with_way_back_in(resumed.format(file=session.path.name))
            self.attempt(lambda: News(words, tone="plain"))

    def ask(
        self,
        question: _Askable | str,
        roaches: Sequence[int] | None = None,
        queen: str | None = None,
    ) -> None:
        """Put a `question` to the class: a game, a poll, a bet, Flips or a Duell turn.

        A bet goes by its exercise's name, or by a lesson or tour and a number, as in "odds 2".
        A `kv.Question` with options, or its screen, is a poll too.
        For Duell give the rules, and `roaches` and `queen` as for `classroom.analyse`.
        """
        if self.comm is None or self.session.taken_over:
            raise ValueError("This screen is closed, or its class has moved. Run kv.host() again.")
        with using_language(self._language):
            asked = _read(question, roaches, queen)
        self.guard(self.attempt)(lambda: self._panels["everyone"].put(asked))

    @property
    def answers(self) -> ClassData:
        """Every answer so far, as `classroom.read_class` gives them."""
        return data_of(self.session.room)

    @property
    def matches(self) -> list[Match]:
        """The finished games, at the tables and against the machine."""
        return self.answers.matches

    def _leave(self) -> None:
        self.session.on_stop = lambda: None
        self.session.stop()
        for panel in self._panels.values():  # those never opened are not among the children
            close_all(panel)

    def _look(self) -> None:
        session = self.session
        if isinstance(session.server, NoServer):
            session.room.advance(_POLL)
        seen = session.room.roster.changes, session.trouble, session.taken_over
        if not session.taken_over:
            self._poll.start(_POLL)
        if seen != self._seen:
            self._seen = seen
            self._refresh()

    def _refresh(self) -> None:
        session = self.session
        moved = session.taken_over
        gone = note(_("This class has moved to another tab or notebook. Nothing is lost."))
        self._trouble.value = gone if moved else note(session.trouble, "wrong")
        controls.show(self._trouble, bool(self._trouble.value))
        controls.show(self._body, not moved)
        if moved:
            return
        if self._room is not session.room:
            self._room = session.room
            for panel in self._panels.values():
                panel.reset()
        controls.show(self._card, self.tabs.current != "join")
        self._card.refresh()
        self._panels[self.tabs.current].refresh()

    def _still(self) -> Scene:
        """A saved notebook may be shared, so its picture holds nothing of this class."""
        return OPENING.scene()


def _read(question: object, roaches: Sequence[int] | None, queen: str | None) -> ClassQuestion:
    if isinstance(question, DuellRules):
        return read_question(question, (0, 0, 0, 0) if roaches is None else roaches, queen)
    if roaches is not None or queen is not None:
        raise ValueError("roaches and queen go only with Duell's rules, such as duell.Basic().")
    if isinstance(question, theory.Game):
        return AskedGame(translated(question))
    if isinstance(question, Flips):
        return question
    if isinstance(question, Poll):
        return AskedPoll(question)
    if isinstance(question, ExerciseScreen):
        question = question.on_show
    if isinstance(question, _exercises.Question):
        return AskedPoll(exercise_poll(question))
    if not isinstance(question, str):
        raise ValueError(
            "question must be a theory.Game, a classroom.Poll, classroom.Flips(), a bet's name, or "
            f"Duell's rules, as in ask(duell.Basic(), (0, 0, 0, 3)), not {quoted(question)}."
        )
    known = bets()
    if question not in known:
        last = {bet.group: name for name, bet in known.items() if bet.scene}.values()
        names = ", ".join(name for name, bet in known.items() if not bet.scene)
        raise ValueError(
            f"There is no bet {quoted(question)}. There are {names}, "
            f"and the tours' and lessons' questions, from 1 up to {', '.join(last)}."
        )
    return AskedPoll(known[question].poll())
