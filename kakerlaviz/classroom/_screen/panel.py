"""What the pages of the teacher's screen stand on: the desk, its notices, and their base class."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import ipywidgets as w

from kakerlaviz import loop
from kakerlaviz._core.language import _
from kakerlaviz._widgets.kit import controls, timer
from kakerlaviz._widgets.kit.controls import Html, Tabs, note, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz.classroom._activities.base import Activity
from kakerlaviz.classroom._activities.class_vs_bot import Machine
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._activities.tables import Tables
from kakerlaviz.classroom._analysis.roles import ClassQuestion
from kakerlaviz.classroom._server.room import Room
from kakerlaviz.classroom._server.session import NoServer, Session

_DOUBLE_CLICK = 0.5
_PAGES: dict[type, str] = {Machine: "machine", Tables: "tables"}

Action = Callable[[], "News | str | None"]


class News(NamedTuple):
    """`action` undoes what was done. With `consent`, its label, it does what was asked about."""

    words: str
    action: Action | None = None
    tone: str = "right"
    consent: str = ""


class _Repeated(Exception):
    """This stops a press, and leaves the news of the one before in sight."""


class Desk(Screen):
    """The part of the teacher's screen that its pages use. It knows none of them."""

    tabs: Tabs

    def __init__(self, session: Session, loop_board: loop.Board) -> None:
        super().__init__(_("Live class"))
        self.session, self.loop_board = session, loop_board
        self._done: tuple[object, float] = None, 0.0
        self._notice: Notice | None = None

    def attempt(self, action: Action, notice: Notice | None = None) -> None:
        """Do `action`. Its news goes to `notice`, unless it turns the page."""
        page, done = self.tabs.current, self._done
        try:
            news = None if self.session.taken_over else action()
        except _Repeated:
            return
        except (ValueError, OSError) as error:
            news = News(str(error), tone="wrong")
        if self._done is done:  # Then the next press is no double click.
            self._done = None, 0.0
        if self._notice:  # Only the newest is shown, so that Undo means the last thing done.
            self._notice.clear()
        if notice is None or page != self.tabs.current:
            notice = self.tabs.pages[self.tabs.current].notice
        self._notice = notice
        notice.tell(news if isinstance(news, News) else News(news or ""))
        self._refresh()

    def once(self, deed: object, action: Action) -> News | str | None:
        """Do `action`, unless this is the second half of a double click on the same `deed`."""
        last, when = self._done
        if deed == last and timer.now() - when < _DOUBLE_CLICK:
            raise _Repeated
        news = action()
        self._done = deed, timer.now()
        return news

    def turn_to_activity(self) -> None:
        self.tabs.select(_PAGES.get(type(self.session.room.activity), "everyone"))

    def with_way_back_in(self, news: str) -> str:
        """Add what stands between a resumed class and its phones."""
        server = self.session.server
        if server.public_url or isinstance(server, NoServer):
            return news
        if self.session.earlier_port not in (0, server.port):
            return f"{news} " + _(
                "The class's old port is taken, so phones must scan the new code and join again."
            )
        closed = _("Open it to the room again, and the phones come back by themselves.")
        return news if server.open_on else f"{news} {closed}"

    def _refresh(self) -> None:
        raise NotImplementedError


class Notice(w.HBox):
    """What came of a press, shown beside the button that was pressed."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._news, self._since = desk, News(""), 0.0
        self._words = Html("kv-live", "kv-grow")
        self._act = desk.button("", self._press)
        self._decline = desk.button(_("Cancel"), self.clear)
        children = [self._words, self._decline, self._act]
        super().__init__(children, _dom_classes=["kv-row", "kv-notice", "kv-hidden"])

    def tell(self, news: News) -> None:
        self._news, self._since = news, timer.now()
        self._words.value = note(news.words, news.tone)
        self._act.description = news.consent or _("Undo")
        controls.show(self._act, bool(news.action))
        controls.show(self._decline, bool(news.consent))
        controls.show(self, bool(news.words))

    def clear(self) -> None:
        self.tell(News(""))

    def _press(self) -> None:
        # The button may have come up under the second half of a double click.
        hasty = self._news.consent and timer.now() - self._since < _DOUBLE_CLICK
        if self._news.action and not hasty:
            self._desk.attempt(self._news.action, self)


class Panel(w.VBox):
    children: tuple[w.Widget, ...]

    def __init__(self, desk: Desk) -> None:
        super().__init__(_dom_classes=["kv-stack"])
        self._desk, self.notice = desk, Notice(desk)

    @property
    def _room(self) -> Room:
        return self._desk.session.room

    def reset(self) -> None:
        """Set the forms for a class that has just been opened."""

    def refresh(self) -> None:
        with self._room.lock:
            self._show()

    def put(self, question: ClassQuestion) -> News | None:
        """Ask the class. An open round of the same question simply goes on."""
        with self._room.changing():
            asked = self._room.activity
            self._desk.tabs.select("everyone")
            if isinstance(asked, Round) and asked.is_open and asked.question == question:
                return None
            return self._switch(lambda: self._room.ask(question))

    def _show(self) -> None:
        raise NotImplementedError

    def _head_count(self, students: Iterable[int], caption: str) -> str:
        present = {student.number for student in self._room.roster.present}
        share = _("{students} of {present}").format(
            students=len(present.intersection(students)), present=len(present)
        )
        return text(share, "big") + text(caption, "column")

    def _button(
        self, label: str, action: Action, *classes: str, notice: Notice | None = None
    ) -> w.Button:
        """Its action may return news for the teacher."""

        def press() -> None:
            # The click may have been on its way when the button went.
            if "kv-hidden" not in button._dom_classes:  # noqa: SLF001
                self._desk.attempt(action, notice)

        button = self._desk.button(label, press, *classes)
        return button

    def _stored(self, action: Action) -> Action:
        """Wrap an action that changes the room."""

        def stored() -> News | str | None:
            with self._room.changing():
                return action()

        return stored

    def _once(self, action: Action, deed: object = None) -> Action:
        """Wrap an action that the second half of a double click would repeat or reverse."""
        return partial(self._desk.once, deed or action, action)

    def _switch(self, begin: Callable[[], object], undo: Action = lambda: None) -> News | None:
        """Begin another activity. If that cuts one short, the news offers the way back."""
        earlier = self._room.activity
        cut_short = earlier.under_way
        begin()
        if not cut_short or self._room.activity is earlier:
            return None

        def go_back() -> None:
            undo()
            self._go_on(earlier)

        words = _("The games at the tables were stopped. They are kept under Tables.")
        if isinstance(earlier, Machine):
            words = _("The game against the machine was stopped. It is kept under Machine.")
        elif isinstance(earlier, Round):
            words = _("Round {number} was stopped before its reveal. It is kept under Results.")
            words = words.format(number=earlier.number)
        return News(words, self._stored(go_back), "plain")

    def _go_on(self, activity: Activity, undo: Action = lambda: None) -> News | None:
        news = self._switch(partial(self._room.reopen, self._room.history.index(activity)), undo)
        self._desk.turn_to_activity()
        return news


def halves(left: Sequence[w.Widget], right: Sequence[w.Widget]) -> w.Widget:
    return w.HBox([controls.stack(*left), controls.stack(*right)], _dom_classes=["kv-halves"])


class Menu(w.Dropdown):
    """A dropdown whose entries change. `on_pick` hears only what the teacher picks."""

    value: Any
    options: Any

    def __init__(
        self, screen: Screen, label: str, on_pick: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__(description=label)
        self._screen = screen
        screen.watch(on_pick, self)

    def offer(self, options: Sequence[tuple[str, object]], wanted: object = None) -> None:
        """Select `wanted`, or else what was selected, or else the first."""
        values = [value for _label, value in options]
        choice = next((value for value in (wanted, self.value, *values) if value in values), None)
        with self._screen.unwatched():
            if tuple(self.options) != tuple(options):
                self.options = tuple(options)
            self.value, self.disabled = choice, not options
