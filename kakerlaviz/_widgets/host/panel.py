"""What the pages of the teacher's screen share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from kakerlaviz import _catalog, loop
from kakerlaviz._core.game import Bot, Rules
from kakerlaviz._core.language import _
from kakerlaviz._widgets.parts import text
from kakerlaviz.classroom._room import Room

if TYPE_CHECKING:
    from kakerlaviz._widgets.host.screen import Host


class Panel(w.VBox):
    children: tuple[w.Widget, ...]

    def __init__(self, host: Host) -> None:
        super().__init__(_dom_classes=["kv-stack"])
        self._host = host

    @property
    def _room(self) -> Room:
        return self._host._session.room

    def refresh(self) -> None:
        with self._room.lock:
            self._show()

    def _show(self) -> None:
        raise NotImplementedError

    def _head_count(self, students: int, caption: str) -> str:
        present = len(self._room.roster.present)
        share = _("{students} of {present}").format(students=students, present=present)
        return text(share, "big") + text(caption, "column")

    def _button(self, label: str, action: Callable[[], str | None], *classes: str) -> w.Button:
        """Its action changes the room, and may return news for the teacher."""
        return self._host._button(label, lambda: self._change(action, label), *classes)

    def _change(self, action: Callable[[], str | None], label: str = "") -> None:
        def stored() -> str | None:
            with self._room.changing():
                return action()

        self._host._attempt(stored, label)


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
        self._listing = False
        host._watch(lambda: self._listing or on_pick(), self)

    def offer(self, options: Sequence[tuple[str, object]], wanted: object = None) -> None:
        """Selects `wanted`, or else what was selected, or else the first."""
        values = [value for _, value in options]
        choice = next((each for each in (wanted, self.value, *values) if each in values), None)
        self._listing = True
        if tuple(self.options) != tuple(options):
            self.options = tuple(options)
        self.value, self.disabled, self._listing = choice, not options, False


class GamePicker(w.HBox):
    def __init__(self, panel: Panel, games: Sequence[Rules], bot_label: str, bot: str) -> None:
        self._panel, self._usual_bot = panel, bot
        self._game = Menu(panel._host, _("Game"), self._change_game)
        self._bot = Menu(panel._host, bot_label, panel.refresh)
        super().__init__([self._game, self._bot], _dom_classes=["kv-row"])
        self._game.offer([(_title(game), game) for game in games])
        self._list_bots()

    def chosen(self) -> tuple[Rules, Bot]:
        return self._game.value, self._bot.value

    def _change_game(self) -> None:
        self._list_bots()
        self._panel.refresh()

    def _list_bots(self) -> None:
        bots = {bot.name: bot for bot in _catalog.game_of(self._game.value).bots}
        kept = self._bot.value in bots.values()
        self._bot.offer(
            [(_(name), bot) for name, bot in bots.items()],
            None if kept else bots.get(self._usual_bot),
        )


def _title(rules: Rules) -> str:
    name = _catalog.title_of(rules)
    if not isinstance(rules, loop.Intro | loop.Action):
        return name
    return _("{game}, {number} players").format(game=name, number=rules.players)
