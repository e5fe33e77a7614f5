"""`kv.play` for games played in turns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import ipywidgets as w

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Bot, Event, Turn, is_secret
from kakerlaviz._core.you import about
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._game import load
from kakerlaviz._play.match import Match
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import text
from kakerlaviz._widgets.screens.play_base import GameScreen

_THINKING = 0.45
_HAND_OVER = "hand over"


class Play(GameScreen):
    def __init__(self, match: Match, seed: int | None) -> None:
        super().__init__(match, seed)
        self._paused = False
        self._bot = self.timer(self._play_bot)
        self._pause_button = self.button(_("Pause"), lambda: self._pause(not self._paused))
        bar = self._game.winning_bar
        self._bar = load(bar)(self, self._refresh) if bar else None
        if self._bar:
            self._bar.quiet = True
        self._own_dice = w.ToggleButton(description=_("Own dice"))
        self.watch(self._change_dice, self._own_dice)
        controls.show(self._own_dice, bool(self._table.engine.turns(match.start)[0].chances))
        self._bar_box = controls.stack(*filter(None, [self._bar]), classes=["kv-bar-box"])
        self._arrange(self._pause_button, self._bar_box, self._own_dice)
        self._refresh()

    def _settings(self) -> dict[str, Any]:
        return super()._settings() | {"own dice": self._own_dice.value}

    def restore_settings(self, settings: dict[str, Any]) -> None:
        self._own_dice.value = settings.get("own dice", False)
        super().restore_settings(settings)

    def _change_dice(self) -> None:
        self._table.chosen = frozenset()
        self._refresh()

    def _begin(self) -> None:
        # Bots playing alone would at once make again the move that was taken back.
        self._paused = not self._table.people and bool(self._table.match.entries)
        self._refresh()

    def _undo(self) -> None:
        super()._undo()
        self._halt()  # at the very start too, or Undo could never reach the game before

    def _pause(self, paused: bool) -> None:
        self._paused = paused
        self._refresh()

    def _halt(self) -> None:
        if not self._table.people:
            self._pause(True)

    def _is_ready(self, bot: Bot) -> bool:
        rules = self._table.match.rules
        if self._bar and self._bar.asks_first(bot, rules):
            return bot.ready(rules)
        return super()._is_ready(bot)

    def _show_preparing(self) -> None:
        super()._show_preparing()
        controls.show(self._bar_box, not self._readiness.value)  # or it would offer to solve too

    def _turn(self, *, people: bool) -> Turn | None:
        return next(iter(self._table.turns(people=people)), None)

    def _pick(self, pick: str) -> None:
        table, turn = self._table, self._turn(people=True)
        if pick == _HAND_OVER:
            table.handing_over = False
            self._refresh()
        elif turn and pick in table.offered(turn):
            entry = table.pick(turn, pick)
            if entry:
                self._hinting = False
            self._refresh(entry.events if entry else ())

    def _play_bot(self) -> None:
        if turn := self._turn(people=False):
            self._refresh(self._table.play_bot(turn).events)

    def _refresh(self, events: Sequence[Event] = ()) -> None:
        table, turn = self._table, self._turn(people=True)
        table.own_dice = self._own_dice.value
        on_offer = table.offered(turn) if turn else []
        chosen = table.shown_choice(turn) if turn else frozenset()
        choosing = turn if turn and not turn.chances else None
        marks = advice.marks if (advice := self._advise(choosing)) else {}
        display = DisplayState(table.match.names_on_board, frozenset(on_offer), chosen, marks=marks)
        self._paint(display, self._game.picture.cues(events))
        if self._bar:
            self._bar.update(table.view, table.match.seated)

        self._bot.cancel()
        if self._bots_ready() and self._turn(people=False) and not self._paused:
            self._bot.start(self._board.seconds_left + _THINKING)
        if table.handing_over:
            self._choices.offer({_HAND_OVER: _("Hand over")})
        else:
            view, label = table.view, self._game.words.label
            self._choices.offer({pick: label(view, pick) for pick in on_offer}, chosen)
        self._prompt.value = text(self._what_now(turn, chosen), "prompt")
        self._pause_button.description = _("Resume") if self._paused else _("Pause")
        controls.mark(self._pause_button, "kv-onward", self._paused)
        controls.show(self._pause_button, not table.people)
        controls.show(self._choices, bool(table.people))
        self._refresh_text(choosing)

    def _what_now(self, turn: Turn | None, chosen: frozenset[str]) -> str:
        table, words, names = self._table, self._game.words, self._table.match.names_on_board
        if table.match.winners:
            return words.ending(table.view, names)
        if table.handing_over:
            (coming,) = table.engine.turns(table.view)
            return _("Press Hand over. Then {name} may look again.").format(name=names[coming.seat])
        if turn:
            prompt = words.prompt(table.view, turn, names, chosen)
            if table.own_dice and turn.chances:
                if chosen:
                    return about(names[turn.seat], _("{name}: what does the cockroach die show?"))
                coin = table.view.stopped
                ask = _("What does the coin show?") if coin else _("What does the points die show?")
                return f"{prompt} {ask}"
            if table.viewer is None and is_secret(turn.moves[0]):
                others = [names[seat] for seat in table.people if seat != turn.seat]
                return _("{name}, look away! {prompt}").format(name=listing(others), prompt=prompt)
            return prompt
        if not self._bots_ready():
            return _("A bot is not ready to play yet.")
        (waiting,) = table.turns(people=False)
        return _("Paused.") if self._paused else words.waiting(table.view, waiting, names)
