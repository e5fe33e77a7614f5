"""The class itself: its students, its lock, its file, and things to print."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import ipywidgets as w

from kakerlaviz._core.formatting import clipped
from kakerlaviz._core.language import N_, _
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, text
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._analysis.printables import save_printables
from kakerlaviz.classroom._screen.panel import Action, Desk, Menu, News, Notice, Panel, halves

_STORED = N_("Nicknames and moves are stored in {file}, from the first student on.")
_DELETE = N_("That deletes this class's nicknames and moves for good.")
_KEPT = N_("A new class has begun. The old one is under Earlier classes.")
_REOPENED = N_("That class is open again, and its phones keep their seats.")
_REMOVED = N_("{name} is removed. Lock the room to stop them from joining again.")
_BACK = N_("{name} is back, as soon as their phone reloads the page.")
_WITHDRAWN = N_("The answer of {name} no longer counts.")
_PRINTABLES = N_("Saved {file} in {folder}. Open it in a browser and print it.")
_EARLIER = N_("{name} (students: {students}, rounds: {rounds})")
_TITLE_LENGTH = 40


class StudentsPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._lock_button = self._toggle(partial(self._configure, lock=True))
        self._hide_button = self._toggle(partial(self._configure, hide=True))
        self._student = Menu(desk, _("Student"), self.refresh)
        self._name = controls.TextField(_("New name"))
        self._title = controls.TextField(_("Name"), example="7b")
        self._names, self._where = Html("kv-table-list"), Html()
        near = Notice(desk)
        self._rename_button, self._remove_button, self._withdraw_button = (
            self._button(label, self._stored(action), notice=near)
            for label, action in (
                (_("Rename"), self._rename),
                (_("Remove"), self._remove),
                (_("Withdraw answer"), self._withdraw),
            )
        )
        self._earlier = Menu(desk, _("Earlier classes"))
        reopen = self._once(lambda: self._reopen(self._earlier.value))
        self._earlier_row = controls.row(self._earlier, self._button(_("Reopen"), reopen))
        form = [
            controls.row(self._lock_button, self._hide_button),
            Html(value=text(_("One student"), "heading")),
            controls.row(self._student, self._remove_button, self._withdraw_button),
            controls.row(controls.grown(self._name), self._rename_button),
            near,
            Html(value=text(_("This class"), "heading")),
            self._title,
            controls.row(
                self._button(_("New class"), self._once(self._start_anew)),
                self._button(_("Delete this class"), self._ask_to_delete),
                self._button(_("Save printables"), self._once(self._print)),
            ),
            self._earlier_row,
            self.notice,
            self._where,
        ]
        self.children = (halves(form, [self._names]).add_class("kv-class"),)
        desk.watch(self._set_title, self._title)

    def reset(self) -> None:
        self._name.value, self._title.value = "", self._room.title
        self._student.offer([])
        self._earlier.offer([])
        label, classes = _(_EARLIER), self._desk.session.earlier_classes()
        self._earlier.offer([(label.format(**old._asdict()), old.path) for old in classes])
        controls.show(self._earlier_row, bool(self._earlier.options))

    def _toggle(self, action: Action) -> w.Button:
        return self._button("", self._once(self._stored(action)))

    def _configure(self, *, lock: bool = False, hide: bool = False) -> None:
        room = self._room
        room.configure(locked=room.locked ^ lock, hide_names=room.roster.hide_names ^ hide)

    def _set_title(self) -> None:
        title = clipped(" ".join(self._title.value.split()), _TITLE_LENGTH)
        if title != self._room.title:
            self._desk.attempt(self._stored(lambda: self._room.entitle(title)))

    def _rename(self) -> None:
        student = self._student.value
        self._room.rename(student, self._room.roster.free_name(self._name.value, student))
        self._name.value = ""

    def _remove(self) -> News:
        name = self._room.roster.shown(self._student.value)
        readmit = self._room.remove(self._student.value)

        def undo() -> str:
            readmit()
            return _(_BACK).format(name=name)

        return News(_(_REMOVED).format(name=name), self._stored(undo))

    def _withdraw(self) -> News | None:
        asked, student = self._room.activity, self._student.value
        if not isinstance(asked, Round):
            return None
        undo = self._stored(asked.way_back(student))
        asked.withdraw(student)
        return News(_(_WITHDRAWN).format(name=self._room.roster.shown(student)), undo)

    def _start_anew(self, *, delete: bool = False) -> News | str:
        kept = self._desk.session.start_anew(delete=delete)
        return News(_(_KEPT), partial(self._reopen, kept)) if kept else _("A new class has begun.")

    def _ask_to_delete(self) -> News:
        delete = partial(self._start_anew, delete=True)
        return News(_(_DELETE), delete, "wrong", consent=_("Delete for good"))

    def _reopen(self, path: Path) -> News:
        kept = self._desk.session.reopen(path)
        words = self._desk.with_way_back_in(_(_REOPENED))
        return News(words, partial(self._reopen, kept) if kept else None)

    def _print(self) -> str:
        path = self._desk.session.unused_name("printables", ".html")
        save_printables(path, self._desk.loop_board)
        return _(_PRINTABLES).format(file=path.name, folder=path.parent)

    def _show(self) -> None:
        room, path = self._room, self._desk.session.path
        roster = room.roster
        self._lock_button.description = _("Unlock the room") if room.locked else _("Lock the room")
        self._hide_button.description = _("Show names") if roster.hide_names else _("Hide names")
        names = {student.number: roster.shown(student.number) for student in roster.present}
        # The removed stay in revealed rounds, so their names must still be open to change.
        removed = {
            number: _("{name} (removed)").format(name=roster.shown(number))
            for number in roster.everyone
            if number not in names
        }
        self._student.offer([(name, number) for number, name in (names | removed).items()])
        chosen, asked = self._student.value, room.activity
        self._rename_button.disabled = not roster.everyone
        self._remove_button.disabled = chosen not in names
        answered = isinstance(asked, Round) and asked.is_open and chosen in asked.answers
        self._withdraw_button.disabled = not answered
        rows = ((names[s.number], _("online") if s.online else _("away")) for s in roster.present)
        table = controls.table((_("Student"), _("Phone")), *rows)
        self._names.value = table if names else text(_("Nobody has joined yet."))
        where = _(_STORED).format(file=path) if path else _("A rehearsal is not stored.")
        self._where.value = text(where, "faint")
