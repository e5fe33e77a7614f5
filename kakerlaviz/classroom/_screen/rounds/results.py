"""A revealed round: its views, its corrections, and the exports."""

from __future__ import annotations

from typing import Any

import ipywidgets as w

from kakerlaviz._core import files
from kakerlaviz._core.formatting import clipped, local, whole
from kakerlaviz._core.language import N_, _
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, note, text
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._analysis.answers import Choices
from kakerlaviz.classroom._analysis.csv_export import to_csv
from kakerlaviz.classroom._analysis.poll import AskedPoll
from kakerlaviz.classroom._screen.panel import Desk, Menu, News, Panel
from kakerlaviz.classroom._screen.rounds.views import RIGHT_ANSWER, VIEWS, VIEWS_OF
from kakerlaviz.classroom._server import data

_NOTHING = N_("Nothing is revealed yet. Ask the class under Everyone, and then press Reveal.")
_SOURCES = N_("From phones: {phones}. Typed counts: {hands}. From a file: {file}.")
_WITH_NAMES = N_("The file holds the names that this screen hides.")
_GAMES = N_("The finished games are in {folder}.")


class ResultsPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._view = VIEWS[0]
        self._shown: object = None
        self._wanted: Round | None = None
        self._round = Menu(desk, _("Round"), self._turn_round)
        separators = [(_("commas"), ","), (_("semicolons"), ";")]
        self._separator = w.Dropdown(options=separators, description=_("with"))
        if local("0.5") == "0,5":  # Excel then expects semicolons
            self._separator.value = ";"
        self._views = {name: self._view_button(name) for name in VIEWS}
        self._export = self._button(_("Export CSV"), self._save)
        export_all = self._button(_("Export all"), self._once(self._save_all))
        self._again = self._button(_("Ask again"), lambda: self.put(self._round.value.question))
        self._late, self._reopen_button, self._delete_button, self._restore_button = (
            self._button(label, self._stored(action))
            for label, action in (
                (_("Reveal"), lambda: self._room.reveal(self._round.value.number)),
                (_("Reopen"), self._reopen),
                (_("Delete round"), lambda: self._room.delete(self._round.value.number, True)),
                (_("Restore"), lambda: self._room.delete(self._round.value.number, False)),
            )
        )
        self._right = Menu(desk, _("Right one"), lambda: desk.attempt(self._stored(self._correct)))
        self._body = Html("kv-results")
        self._viewing = controls.row(*self._views.values(), classes=["kv-grow", "kv-views"])
        self._tools = controls.row(self._round, self._viewing, self._late, self._again)
        corrections = self._reopen_button, self._delete_button, self._restore_button, self._right
        self._saving = controls.row(
            controls.grown(controls.row(*corrections)), self._export, export_all, self._separator
        ).add_class("kv-records")
        self.children = (self._tools, self.notice, self._body, self._saving)
        self.add_class("kv-result-page")

    def reset(self) -> None:
        self._view = VIEWS[0]

    def turn_to(self, asked: Round) -> None:
        """It is shown at the next refresh, when the room's lock is free."""
        self._wanted, self._view = asked, VIEWS[0]
        self._desk.tabs.select("results")

    def _turn_round(self) -> None:
        self.notice.clear()
        if self._view == RIGHT_ANSWER:  # each poll's takes a press of its own
            self._view = VIEWS[0]
        self.refresh()

    def _view_button(self, name: str) -> w.Button:
        def choose() -> None:
            self._view = name
            if name == RIGHT_ANSWER and self._round.value.revealed:
                with self._room.changing():
                    self._room.explain(self._round.value.number)

        return self._button(_(name), choose)

    def _correct(self) -> None:
        number, right = self._round.value.number, self._right.value
        self._room.correct(number, right or None)
        if right:  # The room has just seen it chosen.
            self._room.explain(number)
            self._view = RIGHT_ANSWER

    def _offer_correction(self, asked: Round) -> None:
        """The menu shows the right option, so it waits until that is out."""
        if isinstance(asked.question, AskedPoll):
            poll = asked.question.poll
            if self._view == RIGHT_ANSWER or not poll.right:
                options = [(clipped(option, 30), option) for option in poll.options]
                self._right.offer([("–", ""), *options], poll.right or "")
                return controls.show(self._right, True)
        return controls.show(self._right, False)

    def _reopen(self) -> News | None:
        asked: Round = self._round.value
        if not asked.is_open or asked is not self._room.activity:
            revealed = asked.revealed
            return self._go_on(asked, lambda: self._room.reveal(asked.number) if revealed else None)
        return None

    def refresh(self) -> None:
        room = self._room
        with room.lock:
            listed = [
                other
                for other in room.rounds
                if (other.answers or other.entered)
                and not (other.is_open and other is room.activity)
            ]
        self._round.offer([(_label(other), other) for other in listed[::-1]], self._wanted)
        self._wanted = None
        asked: Round | None = self._round.value
        counting = [other for other in listed if other.revealed and not other.deleted]
        deleted = bool(asked and asked.deleted)
        controls.show(self._tools, bool(asked))
        controls.show(self._separator, bool(asked))
        controls.show(self._late, bool(asked and asked.is_open))
        controls.show(self._restore_button, deleted)
        for widget in (self._reopen_button, self._delete_button):
            controls.show(widget, bool(asked) and not deleted)
        for widget in (self._viewing, self._again, self._export):
            controls.show(widget, asked in counting)
        if asked is None or asked not in counting:
            self._body.value, self._shown = _no_results(asked), None
            controls.show(self._right, False)
            return
        so_far = counting[: counting.index(asked) + 1]
        with room.lock:
            names = [*map(room.roster.shown, room.roster.everyone)], room.roster.hide_names
            shown = [(other, other.reveals) for other in so_far], names
            if self._shown == (self._view, shown):
                return
            views = VIEWS_OF[type(asked.question)](room, so_far)
        offered = views.offered()
        if self._view not in offered or (self._view == RIGHT_ANSWER and not asked.explained):
            self._view = VIEWS[0]
        for name, button in self._views.items():
            controls.show(button, name in offered)
            controls.mark(button, "kv-chosen", name == self._view)
        self._offer_correction(asked)
        self._shown, self._body.value = (self._view, shown), views.heading() + offered[self._view]()

    def _save(self) -> str:
        asked: Round = self._round.value
        with self._room.lock:
            return self._write(f"round-{asked.number}", [*data.rows_of(self._room, asked)])

    def _save_all(self) -> str:
        found = data.data_of(self._room)
        if not (found or found.matches):
            raise ValueError(_("There are no answers and no finished games yet."))
        saved = self._write("all", found)
        if not found.matches:
            return saved
        folder = self._desk.session.unused_name("games", "")
        folder.mkdir()
        for number, match in enumerate(found.matches, 1):
            match.save(folder / f"game-{number}.json")
        return f"{saved} {_(_GAMES).format(folder=folder.name)}"

    def _write(self, what: str, rows: list[dict[str, Any]]) -> str:
        path = self._desk.session.unused_name(what, ".csv")
        files.write_text(
            path, to_csv([data.COLUMNS, *map(dict.values, rows)], self._separator.value)
        )
        saved = _("Saved {file} in {folder}.").format(file=path.name, folder=path.parent)
        return f"{saved} {_(_WITH_NAMES)}" if self._room.roster.hide_names else saved


def _label(asked: Round) -> str:
    pattern = _("{number} (deleted)") if asked.deleted else "{number}"
    return pattern.format(number=asked.number)


def _no_results(asked: Round | None) -> str:
    if asked is None:
        return text(_(_NOTHING))
    if asked.deleted:
        return note(_("Round {number} is deleted, and counts nowhere.").format(number=asked.number))
    hands, file = (
        whole(Choices(asked.entered.get(way, ())).students) for way in ("hands", "spreadsheet")
    )
    sources = _(_SOURCES).format(phones=whole(len(asked.from_phones())), hands=hands, file=file)
    return note(_("This round is not revealed.") + f" {sources}")
