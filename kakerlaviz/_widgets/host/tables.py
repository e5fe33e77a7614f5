"""Tables: seat the class, watch any game as a spectator, and review the finished ones."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kakerlaviz import duell, loop
from kakerlaviz._core.game import Rules
from kakerlaviz._core.language import N_, _
from kakerlaviz._core.phrases import listing
from kakerlaviz._draw.look import Look
from kakerlaviz._match import Match
from kakerlaviz._widgets import parts
from kakerlaviz._widgets.board import Board
from kakerlaviz._widgets.host.panel import GamePicker, Menu, Panel, halves
from kakerlaviz._widgets.parts import Html, text
from kakerlaviz.classroom._game import Game
from kakerlaviz.classroom._tables import Tables

if TYPE_CHECKING:
    from kakerlaviz._widgets.host.screen import Host

_ABOUT = N_("Tables: whole games on the students' own phones, with bots in the empty seats.")
_STATUS = N_("Playing: {running}. Finished: {finished}. Students waiting: {waiting}.")
_WON, _AWAY, _PLAYING, _STOPPED = (
    N_("won by {names}"),
    N_("{names} away"),
    N_("move {number}"),
    N_("stopped"),
)
_TABLE, _EARLIER = N_("Table {number}"), N_("Seating {seating}, table {number}")


class TablesPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        games: list[Rules] = [
            duell.Basic(),
            duell.Queen(),
            *(loop.Intro(players, host._yard) for players in (2, 3, 4)),
            *(loop.Action(players, host._yard) for players in (3, 4)),
            loop.Duel(board=host._yard),
        ]
        self._picker = GamePicker(self, games, _("Bot"), duell.bots.Random.name)
        self._board = Board(host, lambda _: None)
        self._prompt, self._list = Html(), Html("kv-table-list")
        self._start_button = host._button(_("Seat the class"), self._prepare_and_start)
        self._seat_button = self._button(_("Seat those waiting"), self._seat)
        self._absent_button = self._button(_("Bots for the absent"), self._replace)
        self._watched = Menu(host, _("Watch"), self.refresh)
        self._review_button = host._button(_("Review"), self._review)
        self._tools = parts.stack(
            parts.row(self._watched, self._review_button),
            parts.row(self._seat_button, self._absent_button),
        )
        self.children = (
            parts.row(self._picker, self._start_button),
            self._prompt,
            halves([self._board.widget, self._tools], [self._list]).add_class("kv-level"),
        )

    @property
    def _tables(self) -> Tables | None:
        return self._room.activity if isinstance(self._room.activity, Tables) else None

    def _prepare_and_start(self) -> None:
        rules, bot = self._picker.chosen()
        bot._prepare(rules)

        def start() -> None:
            self._host._make_way()
            self._room.open_tables(rules, bot)
            self._watched.offer([])

        label = self._start_button.description
        self._change(lambda: self._host._once((label, rules, bot), start), label)

    def _seat(self) -> None:
        if self._tables:
            self._tables.seat_the_waiting()

    def _replace(self) -> None:
        if self._tables:
            self._tables.replace_the_absent()

    def _review(self) -> None:
        game: Game | None = self._watched.value
        if game and game.match.winners:
            self._host._review(game.named_match())

    def _watchable(self) -> list[tuple[str, Game]]:
        """The present tables, and then the finished games of earlier seatings."""
        tables = self._tables
        seatings = [each for each in self._room.history if isinstance(each, Tables)]
        return [
            (
                (_(_TABLE) if seating is tables else _(_EARLIER)).format(
                    seating=place, number=number
                ),
                game,
            )
            for place, seating in reversed([*enumerate(seatings, 1)])
            for number, game in seating.games.items()
            if seating is tables or game.match.winners
        ]

    def _show(self) -> None:
        tables = self._tables
        self._watched.offer(self._watchable())
        game: Game | None = self._watched.value
        match = game.match if game else Match(self._picker.chosen()[0])
        scene = match._game.picture.draw(match.view(), Look(game.names if game else match.players))
        self._board.show(lambda _: scene)
        parts.show(self._tools, bool(tables or game))
        parts.mark(self._start_button, "kv-onward", not tables)
        self._review_button.disabled = not match.winners
        self._seat_button.disabled = not (tables and tables.waiting)
        self._absent_button.disabled = not (tables and any(each.away for each in tables.running))
        if not tables:
            self._prompt.value, self._list.value = text(_(_ABOUT), "prompt"), ""
            return
        games = tables.games.values()
        status = _(_STATUS).format(
            running=len(tables.running),
            finished=sum(bool(each.match.winners) for each in games),
            waiting=len(tables.waiting),
        )
        rows = ((each.number, ", ".join(each.names), self._state_of(each)) for each in games)
        self._prompt.value = text(status, "prompt")
        self._list.value = parts.table((_("Table"), _("Players"), _("Game")), *rows)

    def _state_of(self, game: Game) -> str:
        if winners := game.match.winners:
            return _(_WON).format(names=listing(game.names[seat] for seat in winners))
        if game.away:
            return _(_AWAY).format(names=listing(map(self._room.roster.shown, game.away)))
        return (
            _(_PLAYING).format(number=len(game.match._log) + 1) if any(game.seats) else _(_STOPPED)
        )
