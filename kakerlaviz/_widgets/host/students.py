"""The class itself: its students, its lock, its file, and things to print."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import ipywidgets as w

from kakerlaviz._core.language import N_, _
from kakerlaviz._widgets import parts
from kakerlaviz._widgets.host.panel import Menu, Panel, halves
from kakerlaviz._widgets.parts import Html, text
from kakerlaviz.classroom._printables import save_printables

if TYPE_CHECKING:
    from kakerlaviz._widgets.host.screen import Host

_NOBODY = N_("Nobody has joined yet.")
_STORED = N_("Nicknames and moves are stored in {file}, from the first student on.")
_NOT_STORED = N_("A rehearsal is not stored.")
_NEW = N_("That ends this class, and every phone must join again.")
_DELETE = N_("That deletes this class's nicknames and moves for good.")
_KEPT = N_("A new class has begun. The old one is kept in {file}.")
_BEGUN = N_("A new class has begun.")
_REMOVE = N_("That takes {name} out of the class.")
_REMOVED = N_("Removed. Lock the room to stop them from joining again.")
_PRINTABLES = N_("Saved {file}. Open it in a browser and print it.")


class StudentsPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._lock_button = self._button("", partial(self._configure, lock=True))
        self._hide_button = self._button("", partial(self._configure, hide=True))
        self._student = Menu(host, _("Student"))
        self._name = parts.Field(_("New name"))
        self._names, self._where = Html("kv-table-list"), Html()
        self._rename_button = self._button(_("Rename"), self._rename)
        self._remove_button = self._button(_("Remove"), self._remove)
        anew = [
            self._anew_button(_("New class"), False),
            self._anew_button(_("Delete this class"), True),
        ]
        controls = [
            parts.row(self._lock_button, self._hide_button),
            Html(value=text(_("One student"), "heading")),
            parts.row(self._student, self._remove_button),
            parts.row(parts.grown(self._name), self._rename_button),
            Html(value=text(_("Files"), "heading")),
            self._where,
            parts.row(*anew),
            parts.row(host._button(_("Save printables"), lambda: host._attempt(self._print))),
        ]
        self.children = (halves(controls, [self._names]).add_class("kv-level"),)

    def _anew_button(self, label: str, delete: bool) -> w.Button:
        def start_anew() -> str:
            self._host._make_sure(_(_DELETE) if delete else _(_NEW))
            kept = self._host._session.start_anew(delete=delete)
            return _(_KEPT).format(file=kept.name) if kept else _(_BEGUN)

        return self._host._button(label, lambda: self._host._attempt(start_anew, label))

    def _configure(self, *, lock: bool = False, hide: bool = False) -> None:
        room = self._room
        room.configure(locked=room.locked ^ lock, hide_names=room.roster.hide_names ^ hide)

    def _rename(self) -> None:
        self._room.rename(self._student.value, self._name.value)
        self._name.value = ""

    def _remove(self) -> str:
        name = self._room.roster.shown(self._student.value)
        self._host._make_sure(_(_REMOVE).format(name=name))
        self._room.remove(self._student.value)
        return _(_REMOVED)

    def _print(self) -> str:
        path = self._host._session.unused_name("printables", ".html")
        save_printables(path, self._host._yard)
        return _(_PRINTABLES).format(file=path.name)

    def _show(self) -> None:
        roster, path = self._room.roster, self._host._session.path
        self._lock_button.description = (
            _("Unlock the room") if self._room.locked else _("Lock the room")
        )
        self._hide_button.description = _("Show names") if roster.hide_names else _("Hide names")
        names = {student.number: roster.shown(student.number) for student in roster.present}
        self._student.offer([(name, number) for number, name in names.items()])
        self._rename_button.disabled = self._remove_button.disabled = not names
        rows = ((names[s.number], _("online") if s.online else _("away")) for s in roster.present)
        self._names.value = (
            parts.table((_("Student"), _("Phone")), *rows) if names else text(_(_NOBODY))
        )
        self._where.value = text(_(_STORED).format(file=path) if path else _(_NOT_STORED), "faint")
