"""The tabs beside a game: who sits where, the moves so far, and what a bot has noticed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from html import escape
from itertools import chain, count

import ipywidgets as w

from kakerlaviz._core.language import N_, _
from kakerlaviz._core.players import NUMBERED, Player, name_of, read_name
from kakerlaviz._core.protocol import Bot
from kakerlaviz._play.match import Match
from kakerlaviz._play.table import Table
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, note, seat_dot, text
from kakerlaviz._widgets.kit.screen import Screen, close_all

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
        self._rules: object = None

    def update(self, players: tuple[Player, ...], rules: object) -> None:
        if (players, rules) == (self._players, self._rules):
            return
        self._players, self._rules, stale = players, rules, self.children
        options = [*map(self._option, players)]  # first, so that every menu lists every bot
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
        able = [n for n, bot in self._bots.items() if n == option or not bot.refusal(self._rules)]
        kind = w.Dropdown(
            options=[(_(name), name) for name in (_PERSON, *able)],
            value=option,
            description=_("Seat {number}").format(number=seat + 1),
        )
        shown = name_of(NUMBERED[seat] if isinstance(player, Bot) else player)
        name = controls.TextField(_("Name"), shown)
        about = Html("kv-live")

        def describe() -> None:
            bot = self._bots.get(kind.value)
            about.value = text(_(bot.about), "faint") if bot else ""
            controls.show(name, bot is None)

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
        self._screen.watch(change, kind, name)
        return controls.stack(
            controls.row(Html(value=seat_dot(seat)), controls.grown(kind)), name, about
        )


_BATCH = 40


class MoveList(w.VBox):
    """Old moves are sent again only once a batch, so a long game stays as quick as a short one."""

    def __init__(self) -> None:
        self._old, self._new = Html(), Html()
        self._old_key: object = None
        # Reversed by its style, which keeps it scrolled to the newest move.
        super().__init__([self._new, self._old], _dom_classes=["kv-log", "kv-scroll", "kv-fill"])

    def update(self, match: Match, viewer: int | None) -> None:
        moves = len(match.entries)
        public = len(match.without_hidden_turn().entries)  # a red is shown once its turn is over
        old = public - public % _BATCH
        key = (old and match.entries[old - 1], old, match.players, id(match))
        if key != self._old_key:
            batches = (_lines(match, range(at, at + _BATCH)) for at in range(0, old, _BATCH))
            self._old.value = "".join(f'<div class="kv-batch">{lines}</div>' for lines in batches)
            self._old_key = key
        secret = [at for at in range(public, moves) if match.entries[at].seat != viewer]
        self._new.value = _lines(match, range(old, moves), secret) or text(_("No moves yet."))


def _lines(match: Match, moves: range, secret: Sequence[int] = ()) -> str:
    lines = []
    for at in moves:
        entry = match.entries[at]
        name = match.credit([entry])[entry.seat]
        seen = entry.move.public_notation if at in secret else str(entry.move)
        lines.append(
            f'<div class="kv-line"><span>{at + 1}</span>'
            f"<span>{seat_dot(entry.seat)}{escape(name)}</span>"
            f"<b>{escape(match.game.words.listed(seen))}</b></div>"
        )
    return "".join(lines)


def observations(table: Table) -> str:
    """What a bot has noticed about the viewer, with its reasons only when the game is over."""
    match, seat = table.match, table.viewer
    for bot in match.seated:
        if isinstance(bot, Bot) and seat is not None:
            lines = bot.observations(table.past, seat, match.credited[seat])
            if lines:
                return "".join(map(note, lines if match.winners else lines[:1]))
    return ""
