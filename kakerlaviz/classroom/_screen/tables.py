"""Tables: seat the class, watch any game as a spectator, and review the finished ones."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import N_, _
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._play import catalog
from kakerlaviz._play.match import Match
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, text
from kakerlaviz.classroom._activities.tables import TableGame, Tables
from kakerlaviz.classroom._screen.games_panel import GamesPanel, title
from kakerlaviz.classroom._screen.panel import Desk, News, halves
from kakerlaviz.duell import bots

_ABOUT = N_("Tables: whole games on the students' own phones, with bots in the empty seats.")
_STATUS = N_("Playing: {running}. Finished: {finished}. Students waiting: {waiting}.")
_PAST = N_("Stopped: {running}. Finished: {finished}.")


class TablesPanel(GamesPanel):
    _kind = Tables

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Bot"), bots.Random())
        self._prompt, self._list = Html(), Html("kv-table-list")
        self._start_button = self._button(
            _("Seat the class"), lambda: self._start(self._room.open_tables)
        )
        self._seat_button = self._button(_("Seat those waiting"), self._stored(self._seat))
        self._absent_button = self._button(_("Bots for the absent"), self._stored(self._replace))
        self._tools = controls.row(
            self._watched,
            *(self._review_button, self._seat_button, self._absent_button, self._go_on_button),
        )
        self.children = (
            controls.row(self._picker, self._start_button),
            self._settings,
            self._tools,
            self.notice,
            self._prompt,
            halves([self._board.widget], [self._list]).add_class("kv-level"),
        )

    def _variants(self, rules: Any) -> list[Any]:
        return [replace(rules, players=n) for n in catalog.player_counts(rules)] or [rules]

    @property
    def _tables(self) -> Tables | None:
        return self._room.activity if isinstance(self._room.activity, Tables) else None

    def _seat(self) -> None:
        if self._tables:
            self._tables.seat_the_waiting()

    def _replace(self) -> News | None:
        if self._tables and (undo := self._tables.replace_the_absent()):
            return News(_("Bots now play for the absent."), self._stored(undo))
        return None

    def _list_games(self) -> None:
        """List the present tables, and then the other seatings, the newest first."""
        tables = self._tables
        options: list[tuple[str, tuple[Tables, TableGame | None]]] = []
        if tables:
            table = _("Table {number}")
            options = [(table.format(number=n), (tables, game)) for n, game in tables.games.items()]
            options = options or [(_("No tables yet"), (tables, None))]
        seatings = [seating for seating in self._played if seating.games]
        options += (
            (
                _("Seating {seating}, table {number}").format(seating=place, number=number),
                (seating, game),
            )
            for place, seating in reversed([*enumerate(seatings, 1)])
            for number, game in seating.games.items()
            if seating is not tables
        )
        self._offer_to_watch(options)

    def _show(self) -> None:
        self._list_games()
        seating, game = self._watched.value or (None, None)
        tables = seating if seating is self._tables else None
        match = game.match if game else Match(seating.rules if seating else self._chosen)
        scene = match.game.picture.draw(
            match.view(), DisplayState(game.names if game else match.players)
        )
        self._board.show(lambda _: scene)
        controls.show(self._tools, bool(seating))
        controls.mark(self._start_button, "kv-onward", not self._tables)
        controls.show(self._go_on_button, bool(seating and not tables and seating.under_way))
        controls.show(self._seat_button, bool(tables))
        controls.show(self._absent_button, bool(tables))
        self._review_button.disabled = not match.winners
        self._seat_button.disabled = not (tables and tables.waiting)
        self._absent_button.disabled = not (tables and any(other.away for other in tables.running))
        if not seating:
            self._prompt.value, self._list.value = text(_(_ABOUT), "prompt"), ""
            return
        games = seating.games.values()
        status = (_(_STATUS) if tables else _(_PAST)).format(
            running=len(seating.running),
            finished=sum(bool(other.match.winners) for other in games),
            waiting=len(seating.waiting),
        )
        rows = ((g.number, ", ".join(g.names), self._state_of(g, bool(tables))) for g in games)
        self._prompt.value = text(f"{title(seating.rules)}. {status}", "prompt")
        self._list.value = controls.table((_("Table"), _("Players"), _("Game")), *rows)

    def _state_of(self, game: TableGame, live: bool) -> str:
        if winners := game.match.winners:
            return _("won by {names}").format(names=listing(game.names[seat] for seat in winners))
        if not (live and any(game.seats)):
            return _("stopped")
        if game.away:
            return _("{names} away").format(names=listing(map(self._room.roster.shown, game.away)))
        return _("move {number}").format(number=len(game.match.entries) + 1)
