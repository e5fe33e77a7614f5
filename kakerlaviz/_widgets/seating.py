"""The form that says who sits where."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain, count

import ipywidgets as w

from kakerlaviz._core.game import Bot
from kakerlaviz._core.language import N_, _
from kakerlaviz._core.players import Player, read_name
from kakerlaviz._widgets import parts
from kakerlaviz._widgets.parts import Html, note, seat_dot, text
from kakerlaviz._widgets.screen import Screen, close_all

_PERSON = N_("A person")


class Seating(w.VBox):
    children: Sequence[w.Widget]

    def __init__(
        self, screen: Screen, bots: Sequence[Bot], on_change: Callable[[tuple[Player, ...]], None]
    ) -> None:
        super().__init__(_dom_classes=["kv-stack"])
        self._screen, self._on_change = screen, on_change
        self._bots: dict[str, Bot] = {}
        for bot in bots:
            self._option(bot)
        self._players: tuple[Player, ...] = ()

    def update(self, players: tuple[Player, ...]) -> None:
        if players == self._players:
            return
        self._players, stale = players, self.children
        options = [self._option(each) for each in players]
        self.children = [self._seat(seat, option) for seat, option in enumerate(options)]
        for child in stale:
            close_all(child)

    def _option(self, player: Player) -> str:
        """Its entry in the menu. A bot is added if it is new, with a number if it has namesakes."""
        if not isinstance(player, Bot):
            return _PERSON
        names = chain([player.name], (f"{player.name} ({number})" for number in count(2)))
        return next(n for n in names if n != _PERSON and self._bots.setdefault(n, player) == player)

    def _seat(self, seat: int, option: str) -> w.Widget:
        player = self._players[seat]
        kind = w.Dropdown(
            options=[(_(name), name) for name in (_PERSON, *self._bots)],
            value=option,
            description=_("Seat {number}").format(number=seat + 1),
        )
        name = parts.Field(
            _("Name"),
            _("Player {number}").format(number=seat + 1) if isinstance(player, Bot) else player,
        )
        about = Html("kv-live")

        def describe() -> None:
            bot = self._bots.get(kind.value)
            about.value = text(_(bot.about), "faint") if bot else ""
            parts.show(name, bot is None)

        def change() -> None:
            describe()
            try:
                newcomer = self._bots.get(kind.value) or read_name(name.value)
            except ValueError as error:
                about.value = note(str(error), "wrong")
                return
            self._players = (*self._players[:seat], newcomer, *self._players[seat + 1 :])
            self._on_change(self._players)

        describe()
        self._screen._watch(change, kind, name)
        return parts.stack(parts.row(Html(value=seat_dot(seat)), parts.grown(kind)), name, about)
