"""`kv.play` for Action and Duel: the clock, the keys and the countdown."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import ipywidgets as w

from kakerlaviz._core.formatting import clipped, local
from kakerlaviz._core.language import N_, _
from kakerlaviz._core.protocol import Turn
from kakerlaviz._core.you import about, is_you
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._play.match import Entry, Match
from kakerlaviz._play.real_time_table import ROLL_SECONDS, USUAL_PACE, RealTimeTable
from kakerlaviz._widgets.kit import controls, timer
from kakerlaviz._widgets.kit.controls import ButtonRow, Html, note, text
from kakerlaviz._widgets.screens.play_base import GameScreen


class Keys(NamedTuple):
    roll: str
    choose: str
    move: str


# Three neighbours for each seat, in the same places on English and German keyboards.
KEYS = tuple(Keys(*keys) for keys in ("asd", "jkl", "xcv", "uio"))
_PAUSE_KEY, _STEP_KEY, _DIGITS = "p", "n", "123456789"
_FULL, _SLOW, _STEPS = "full", "slow", "steps"
_MODES = {_FULL: N_("Full speed"), _SLOW: N_("Slow motion"), _STEPS: N_("Step by step")}
_SPEEDS = {_FULL: 1, _SLOW: 0.4, _STEPS: 1}
_TEXT_SECONDS = 0.2  # bots may move far more often than anyone can read
_NOTICE_SECONDS = 1.5


class PlayRealTime(GameScreen):
    _table: RealTimeTable
    _table_type = RealTimeTable

    def __init__(self, match: Match, seed: int | None) -> None:
        self._mode, self._notice_until = _FULL, 0.0
        self._pace = w.FloatLogSlider(
            USUAL_PACE, min=-1, max=1, step=0.05, description=_("Bots"), readout=False
        )
        self._pace_in_words, self._key_table = Html(), Html("kv-keys")
        super().__init__(match, seed, pace=(_("Pace"), self._pace_page))
        self._clock, self._text = self.timer(self._tick), self.timer(self._write)
        self._start_button = self.button(_("Start"), self._toggle)
        self._step_button = self.button(
            _("Next step (N)"), self._step_bot, "kv-onward", "kv-repeat"
        )
        self._dice = ButtonRow(self, self._throw).add_class("kv-dice")
        self.watch(self._repace, self._pace)
        self.page.game_keys = [*"".join(map("".join, KEYS)), _PAUSE_KEY, _STEP_KEY, *_DIGITS]
        self._arrange(controls.row(self._start_button, self._step_button, self._dice))
        self._begin()

    def _pace_page(self) -> w.Widget:
        self._modes = ButtonRow(self, self._set_mode).remove_class("kv-moves")
        return controls.stack(self._modes, self._pace, self._pace_in_words, self._key_table)

    def _settings(self) -> dict[str, Any]:
        return super()._settings() | {"mode": self._mode, "pace": self._pace.value}

    def restore_settings(self, settings: dict[str, Any]) -> None:
        if settings["mode"] not in _MODES:
            raise ValueError("There is no such speed.")
        self._pace.value = settings["pace"]
        self._set_mode(settings["mode"])
        super().restore_settings(settings)

    def _begin(self) -> None:
        self._fell_behind = False
        self._running, self._cursor, self._wall = False, 0, timer.now()
        self._repace()
        self._dice.clear()
        self._refresh()

    def _toggle(self) -> None:
        entries, self._fell_behind = self._catch_up(), False
        if self._running:
            self._running = False
        elif self._mode != _STEPS and not self._table.match.winners and self._bots_ready():
            self._running = True
            self._table.count_down()
        self._refresh(entries)

    def _halt(self) -> None:
        if self._running:
            self._toggle()
            self._fell_behind = self._board.page_is_behind
            self._write()

    def _set_mode(self, mode: str) -> None:
        entries = self._catch_up()
        self._mode = mode
        if mode == _STEPS:
            self._running = False
        self._refresh(entries)

    def _repace(self) -> None:
        self._table.pace, rolls = self._pace.value, local(f"{self._pace.value:.1f}")
        # The slider's own readout knows no decimal comma.
        pace = _("Each bot rolls {rolls} times a second.").format(rolls=rolls)
        self._pace_in_words.value = text(pace, "faint")

    def _catch_up(self) -> list[Entry]:
        now, before = timer.now(), self._wall
        self._wall = now
        if not self._running:
            return []
        # A busy cell freezes people's input, so the bots get no more than a moment of that time.
        table, passed = self._table, (now - before) * _SPEEDS[self._mode]
        latest = math.inf if table.next_due is None else max(table.next_due, table.time) + 0.25
        return table.advance(min(table.time + passed, latest))

    def _tick(self) -> None:
        self._refresh(self._catch_up(), by_hand=False)

    def _press(self, key: str) -> None:
        if key == _PAUSE_KEY:
            self._toggle()
        elif key == _STEP_KEY:
            self._step_bot()
        elif key in _DIGITS:
            self._move(int(key) - 1, self._table.match.state.seat)
        for seat in self._table.people:
            if key == KEYS[seat].roll:
                self._throw(str(seat))
            elif key == KEYS[seat].move:
                self._move(self._cursor, seat)
            elif key == KEYS[seat].choose and (turn := self._choosing()) and turn.seat == seat:
                self._cursor = (self._cursor + 1) % len(turn.moves)
                self._refresh()

    def _throw(self, seat_number: str) -> None:
        seat = int(seat_number)
        self._act(seat, self._die_of(seat))

    def _die_of(self, seat: int) -> str:
        state = self._table.match.state
        return "roll" if seat != state.cockroach else "coin" if state.stopped else "hunt"

    def _move(self, index: int, seat: int) -> None:
        turn = self._choosing()
        self._act(seat, str(turn.moves[index]) if turn and index < len(turn.moves) else "")

    def _pick(self, pick: str) -> None:
        state = self._table.match.state
        self._act(state.cockroach if pick in ("hunt", "coin") else state.seat, pick)

    def _act(self, seat: int, pick: str) -> None:
        table, entries = self._table, self._catch_up()
        entry = None
        if self._running:
            entry = table.press(seat, pick)
        elif any(turn.seat == seat for turn in self._open_turns()):
            entry = table.step(pick)
        if entry:
            entries.append(entry)
            if seat != entry.state.cockroach:
                self._hinting = False
        elif not (self._running and table.is_rolling(pick)):
            self._notice_until = timer.now() + _NOTICE_SECONDS
        self._refresh(entries)

    def _step_bot(self) -> None:
        if self._mode == _STEPS and self._bots_ready() and (entry := self._table.step()):
            self._refresh([entry])

    def _open_turns(self) -> list[Turn]:
        """Those that people can take at this moment."""
        table = self._table
        if self._mode == _STEPS:
            return [turn for turn in table.turns(people=True) if turn == table.next_in_step()]
        return table.turns(people=True) if self._running and not table.held else []

    def _choosing(self) -> Turn | None:
        return next((turn for turn in self._open_turns() if not turn.chances), None)

    def _refresh(self, entries: Sequence[Entry] = (), *, by_hand: bool = True) -> None:
        table, speed, choosing = self._table, _SPEEDS[self._mode], self._choosing()
        if table.match.winners:
            self._running = False
        self.page.hurried = self._running
        if choosing is None:
            self._cursor = 0
        on_offer = frozenset(pick for turn in self._open_turns() for pick in table.offered(turn))
        marks = dict(advice.marks) if (advice := self._advise(choosing)) else {}
        if choosing and self._cursor:
            marks[str(choosing.moves[self._cursor])] = KEYS[choosing.seat].move.upper()
        cues = [
            cue._replace(start=cue.start / speed, seconds=cue.seconds / speed)
            for entry in entries
            for cue in self._game.picture.cues(entry.events)
        ]
        left = table.countdown if self._running else 0
        sign = (art.big_sign(str(math.ceil(left - 1e-6))),) if left else ()
        display = DisplayState(table.match.names_on_board, on_offer, marks=marks)
        self._paint(display, cues, sign, cut_short=not (self._running or entries), at_once=by_hand)

        self._clock.cancel()
        if self._running and (due := table.next_due) is not None:
            wait = min(due - table.time, 0.1 if table.held else math.inf)
            self._clock.start(wait / speed + 0.001)
        if by_hand or not self._running:
            self._write()
        elif not self._text.running:
            self._text.start(_TEXT_SECONDS)

    def _write(self) -> None:
        table, words, choosing = self._table, self._game.words, self._choosing()
        view, names = table.view, table.match.players
        dice = {
            str(seat): ("" if is_you(names[seat]) else f"{clipped(names[seat], 12)}: ")
            + f"{words.label(view, self._die_of(seat))} ({KEYS[seat].roll.upper()})"
            for seat in table.people
        }
        rolling = {str(turn.seat) for turn in self._open_turns() if turn.chances}
        self._dice.offer(dice, idle=dice.keys() - rolling)
        moves = table.offered(choosing) if choosing else []
        if not moves:
            self._choices.clear()
        self._choices.offer({pick: words.label(view, pick) for pick in moves})
        for line in (self._dice, self._choices):
            controls.show(line, bool(dice))

        start, in_steps, due = self._start_button, self._mode == _STEPS, table.next_in_step()
        start.description = (
            _("Pause") if self._running else _("Resume") if table.match.entries else _("Start")
        )
        start.disabled = bool(table.match.winners)
        controls.mark(start, "kv-onward", not self._running and not start.disabled)
        controls.show(start, not in_steps)
        controls.show(self._step_button, in_steps)
        self._step_button.disabled = not in_steps or due is None or due.seat in table.people
        self._prompt.value = text(self._what_now(), "prompt")
        self._modes.offer({key: _(name) for key, name in _MODES.items()}, [self._mode])
        self._key_table.value = self._keys_in_use()
        notice = ""
        if (left := self._notice_until - timer.now()) > 0:
            notice = _("That came at the wrong moment, so it does not count. No harm done.")
            self._text.start(left)
        self._refresh_text(choosing, note(notice))

    def _keys_in_use(self) -> str:
        names, people = self._table.match.players, self._table.people
        more = _(
            "The keys 1 to 9 move at once, P pauses, and N makes the next step. A die "
            "takes {seconds} seconds to roll, so hammering gains nothing."
        ).format(seconds=local(f"{ROLL_SECONDS:g}"))
        if not people:
            return text(more, "faint")
        head = [_("Keys"), _("to roll"), _("to choose"), _("to move")]
        rows = ([clipped(names[seat], 10), *map(str.upper, KEYS[seat])] for seat in people)
        fingers = _("Everyone has a button of their own under the board. Several can tap at once.")
        return text(fingers, "faint") + controls.table(head, *rows) + text(more, "faint")

    def _what_now(self) -> str:
        table, words, names = self._table, self._game.words, self._table.match.names_on_board
        view = table.view
        if table.match.winners:
            return words.ending(view, names)
        if not self._bots_ready():
            return _("A bot is not ready to play yet.")
        if self._mode == _STEPS:
            turn = table.next_in_step()
            assert turn
            if turn.seat not in table.people:
                waiting = words.waiting(view, turn, names)
                return _("Press Next step. {waiting}").format(waiting=waiting)
            return words.prompt(view, turn, names, frozenset())
        if self._fell_behind:
            return _("This page fell behind, so the game is paused.")
        if not self._running:
            start = self._start_button.description
            return _("Press {button}. Everyone plays at once.").format(button=start)
        if table.countdown:
            return (
                _("Get ready!") + " " + about(names[view.cockroach], _("{name} is the cockroach."))
            )
        if table.held:  # so the coin cannot be tossed yet
            return _("Stop!") if view.stopped else _("Watch the yard…")
        turns = table.engine.turns(view) if view.stopped else self._open_turns()
        return words.prompt(view, turns[0], names, frozenset()) if turns else _("Go!")
