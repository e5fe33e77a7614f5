"""What the pages of the teacher's screen share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from kakerlaviz._core.language import N_, _
from kakerlaviz._core.protocol import Bot, Rules
from kakerlaviz._play import catalog
from kakerlaviz._widgets.host.notice import Action, News, Notice
from kakerlaviz._widgets.kit.board_view import BoardView
from kakerlaviz._widgets.kit.controls import row, text
from kakerlaviz.classroom._activities.base import Activity
from kakerlaviz.classroom._activities.class_vs_bot import Machine
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._activities.tables import Tables
from kakerlaviz.classroom._server.room import Room

if TYPE_CHECKING:
    from kakerlaviz._widgets.host.screen import Host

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

    def _button(
        self, label: str, action: Action, *classes: str, notice: Notice | None = None
    ) -> w.Button:
        """Its action may return news for the teacher."""

        def press() -> None:
            # The click may have been on its way when the button went.
            if "kv-hidden" not in button._dom_classes:
                self._host._attempt(action, notice)

        button = self._host._button(label, press, *classes)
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
        host._watch(on_pick, self)

    def offer(self, options: Sequence[tuple[str, object]], wanted: object = None) -> None:
        """Selects `wanted`, or else what was selected, or else the first."""
        values = [value for _, value in options]
        choice = next((each for each in (wanted, self.value, *values) if each in values), None)
        with self._host._unwatched():
            if tuple(self.options) != tuple(options):
                self.options = tuple(options)
            self.value, self.disabled = choice, not options


class GamesPanel(Panel):
    """Starts whole games, and shows the one that is picked under Watch."""

    _kind: type[Machine | Tables]

    def __init__(self, host: Host, bot_label: str, usual_bot: str) -> None:
        super().__init__(host)
        self._usual_bot = usual_bot
        rule_sets = (catalog.rules_named(name, host._loop_board) for name in catalog.rule_sets())
        self._games = [(title(game), game) for each in rule_sets for game in self._variants(each)]
        self._game = Menu(host, _("Game"), self._change_game)
        self._bot = Menu(host, bot_label, self.refresh)
        self._picker = row(self._game, self._bot)
        self._board = BoardView(host)
        self._current: Activity | None = None
        self._watched = Menu(host, _("Watch"), self.refresh)
        """Each entry is an activity, and one of its games or None."""
        self._review_button = host._button(_("Review"), self._review)
        self._go_on_button = self._button(
            _("Play on"), self._stored(lambda: self._go_on(self._watched.value[0]))
        )

    def _variants(self, rules: Any) -> list[Rules]:
        """The games on offer for one rule set."""
        raise NotImplementedError

    @property
    def _played(self) -> list[Any]:
        return [each for each in self._room.history if isinstance(each, self._kind)]

    def reset(self) -> None:
        """Choose what the class played last, or else the usual."""
        played = self._played
        last = played[-1].rules if played else self._games[0][1]
        alike = (g for _t, g in self._games if (type(g), g.players) == (type(last), last.players))
        self._game.offer(self._games, next(alike, None))
        self._bot.offer([])
        self._list_bots(catalog.game_of(last).key_of(played[-1].bot) if played else self._usual_bot)

    def _start(self, begin: Callable[[Rules, Bot], object]) -> News | str | None:
        rules, bot = self._game.value, self._bot.value
        bot._prepare(rules)  # which takes a while, so the room is not locked yet
        switch = self._stored(lambda: self._switch(lambda: begin(rules, bot)))
        return self._once(switch, (self, rules, bot))()

    def _change_game(self) -> None:
        self._list_bots(self._usual_bot)
        self.refresh()

    def _list_bots(self, usual: str) -> None:
        bots = catalog.game_of(self._game.value).bots_by_key
        wanted = None if self._bot.value in bots.values() else bots.get(usual)
        self._bot.offer([(_(bot.name), bot) for bot in bots.values()], wanted)

    def _offer_to_watch(self, options: Sequence[tuple[str, tuple[Activity, object]]]) -> None:
        """The menu turns to an activity when the class does."""
        before, self._current = self._current, self._room.activity
        current = (entry for _label, entry in options if entry[0] is self._current)
        self._watched.offer(options, None if self._current is before else next(current, None))

    def _review(self) -> None:
        from kakerlaviz._widgets.screens.review import ReviewScreen

        game = self._watched.value and self._watched.value[1]
        if game and game.match.winners:
            self._host._visit(partial(ReviewScreen, game.named_match()))


def title(rules: Rules) -> str:
    name = catalog.title_of(rules)
    if not catalog.player_counts(rules):
        return name
    return _("{game}, {number} players").format(game=name, number=rules.players)
