"""What the pages of the teacher's screen share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from kakerlaviz._core.language import N_, _
from kakerlaviz._widgets.kit.controls import text
from kakerlaviz.classroom._activities.base import Activity
from kakerlaviz.classroom._activities.class_vs_bot import Machine
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._activities.tables import Tables
from kakerlaviz.classroom._screen.notice import Action, News, Notice
from kakerlaviz.classroom._server.room import Room

if TYPE_CHECKING:
    from kakerlaviz.classroom._screen.screen import Host

_STOPPED: dict[type, str] = {
    Round: N_("Round {number} was stopped before its reveal. It is kept under Results."),
    Machine: N_("The game against the machine was stopped. It is kept under Machine."),
    Tables: N_("The games at the tables were stopped. They are kept under Tables."),
}


class Panel(w.VBox):
    children: tuple[w.Widget, ...]

    def __init__(self, host: Host) -> None:
        super().__init__(_dom_classes=["kv-stack"])
        self._host, self.notice = host, Notice(host)

    @property
    def _room(self) -> Room:
        return self._host._session.room

    def reset(self) -> None:
        """Set the forms for a class that has just been opened."""

    def refresh(self) -> None:
        with self._room.lock:
            self._show()

    def _show(self) -> None:
        raise NotImplementedError

    def _head_count(self, students: Iterable[int], caption: str) -> str:
        present = {student.number for student in self._room.roster.present}
        share = _("{students} of {present}").format(
            students=len(present.intersection(students)), present=len(present)
        )
        return text(share, "big") + text(caption, "column")

    def button(
        self, label: str, action: Action, *classes: str, notice: Notice | None = None
    ) -> w.Button:
        """Its action may return news for the teacher."""

        def press() -> None:
            # The click may have been on its way when the button went.
            if "kv-hidden" not in button._dom_classes:
                self._host._attempt(action, notice)

        button = self._host.button(label, press, *classes)
        return button

    def _stored(self, action: Action) -> Action:
        """For an action that changes the room."""

        def stored() -> News | str | None:
            with self._room.changing():
                return action()

        return stored

    def _once(self, action: Action, deed: object = None) -> Action:
        """For an action that the second half of a double click would repeat or reverse."""
        return partial(self._host._once, deed or action, action)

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

        number = earlier.number if isinstance(earlier, Round) else 0
        return News(
            _(_STOPPED[type(earlier)]).format(number=number), self._stored(go_back), "plain"
        )

    def _go_on(self, activity: Activity, undo: Action = lambda: None) -> News | None:
        news = self._switch(partial(self._room.reopen, activity), undo)
        self._host._turn_to_activity()
        return news


def halves(left: Sequence[w.Widget], right: Sequence[w.Widget]) -> w.Widget:
    sides = [w.VBox(each, _dom_classes=["kv-stack"]) for each in (left, right)]
    return w.HBox(sides, _dom_classes=["kv-halves"])


class Menu(w.Dropdown):
    """A dropdown whose entries change. `on_pick` hears only what the teacher picks."""

    value: Any
    options: Any

    def __init__(
        self, host: Host, label: str, on_pick: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__(description=label)
        self._host = host
        host.watch(on_pick, self)

    def offer(self, options: Sequence[tuple[str, object]], wanted: object = None) -> None:
        """Selects `wanted`, or else what was selected, or else the first."""
        values = [value for _, value in options]
        choice = next((each for each in (wanted, self.value, *values) if each in values), None)
        with self._host.unwatched():
            if tuple(self.options) != tuple(options):
                self.options = tuple(options)
            self.value, self.disabled = choice, not options
