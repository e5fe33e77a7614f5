"""`kv.review`: step through a game, or replay it at its own speed, with the coach beside it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import ipywidgets as w

from kakerlaviz._core.language import N_, _
from kakerlaviz._core.work import Work, part
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._game import load
from kakerlaviz._play import catalog
from kakerlaviz._play.match import Match
from kakerlaviz._widgets.kit import controls, timer
from kakerlaviz._widgets.kit.background_task import BackgroundTask
from kakerlaviz._widgets.kit.board_view import BoardView
from kakerlaviz._widgets.kit.controls import Html, Tabs, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.screens.rule_card import applied, rule_card

_READING_SECONDS = 0.9  # between the moves of a game that has no times of its own
_WORKING = N_("The coach is studying the game…")


class Notes(NamedTuple):
    """A coach's words as HTML. `remarks` and `places` are for the start, and then for each move."""

    chart: str
    summary: str
    remarks: list[str]
    places: list[float]
    """Where the move lies on the chart, as a share of its width."""
    slips: list[int]
    """The moves that the coach would not have made, counted from 1."""
    slip_label: str


class ReviewScreen(Screen):
    """It shows where each red was, so it leaves out a turn that is still under way."""

    def __init__(
        self,
        match: Match,
        go_back: Callable[[], object] | None = None,
        earlier: Sequence[Match] = (),
    ) -> None:
        self._match, self._game = match.without_hidden_turn(), match.game
        self._earlier = [game for game in earlier if game.rules == match.rules]
        super().__init__(_("Review: {game}").format(game=catalog.title_of(match.rules)))
        self._notes: Notes | None = None
        self._studying = BackgroundTask(self, self._take_notes, self._write, self._refuse)
        self._refusal, bar = "", self._game.winning_bar
        self._bars = [load(bar)(self, self._study)] if bar else []
        for winning_bar in self._bars:
            winning_bar.quiet = True
        self._shown, self._due = 0, 0.0
        self._replay = self.timer(self._replay_next)
        self._board = BoardView(self)
        self._slider = w.IntSlider(0, 0, len(self._match.entries), description=_("Move"))
        self.watch(lambda: self._go_to(self._slider.value), self._slider)
        self._status, self._card = Html("kv-status", "kv-live"), Html()
        self._chart, self._cursor = Html(), Html("kv-cursor")
        self._remarks, self._summary = Html("kv-live"), Html()

        self._back = self.button(_("Back"), lambda: self._go_to(self._shown - 1), "kv-repeat")
        self._next = self.button(
            _("Next"), lambda: self._go_to(self._shown + 1), "kv-onward", "kv-repeat"
        )
        self._slip = self.button(_("Next error"), lambda: self._go_to(self._coming_slips()[0]))
        self._replay_button = self.button(_("Replay"), self._toggle_replay)
        chart = w.VBox([self._chart, self._cursor], _dom_classes=["kv-chart"])
        pages: dict[str, controls.Tab] = {
            "coach": (_("Coach"), controls.stack(chart, self._remarks)),
            "summary": (_("Summary"), self._summary),
            "rules": (_("Rules"), self._card),
        }
        self._tabs = Tabs(self, pages, self._write)
        leave = [self.button(_("Back to the game"), go_back)] if go_back else []
        heading = Html("kv-grow", "kv-named-above", value=text(self._title, "title"))
        steps = controls.row(self._back, self._next, self._slip, self._replay_button)
        actions = controls.stack(steps, self._slider, classes=["kv-act"])
        footer = controls.row(heading, *self._bars, *leave, classes=["kv-tools"])
        main = [self._board.widget, actions, self._status, footer]
        self._lay_out(controls.columns(main, self._tabs, "kv-stage", "kv-review"))
        self._show(0)
        self._study()

    def snapshot(self) -> int:
        """Give the number of moves that are shown."""
        return self._shown

    def restore(self, snapshot: int) -> None:
        self._go_to(snapshot)

    def _study(self) -> None:
        """Start the review. This runs again when the winning bar gains or loses a solution."""
        self._studying.stop()
        self._studying.start(self._work_out_notes())

    def _work_out_notes(self) -> Work[Notes]:
        yield from part(self._game.coach.prepare(self._match.rules), 0, 0.8)
        notes_on: Callable[..., Work[Notes]] = load(self._game.review_notes)
        return (yield from part(notes_on(self._match, self._earlier), 0.8, 1))

    def _take_notes(self) -> None:
        self._notes = notes = self._studying.result
        self._chart.value, self._summary.value = notes.chart, notes.summary
        self._write()

    def _refuse(self, reason: str) -> None:
        self._refusal = reason
        self._write()

    def _go_to(self, move: int) -> None:
        self._replay.cancel()
        self._show(max(0, min(move, len(self._match.entries))))

    def _coming_slips(self) -> list[int]:
        return [move for move in self._notes.slips if move > self._shown] if self._notes else []

    def _toggle_replay(self) -> None:
        if self._replay.running:
            self._halt()
            return
        if self._shown == len(self._match.entries):
            self._show(0)
        self._due = timer.now()
        self._wait_for_next()

    def _halt(self) -> None:
        self._replay.cancel()
        self._write()

    def _replay_next(self) -> None:
        self._show(self._shown + 1, cut_short=False)
        self._wait_for_next()

    def _wait_for_next(self) -> None:
        log = self._match.entries
        if self._shown < len(log):
            before = log[self._shown - 1].time if self._shown else 0
            after = log[self._shown].time
            if after is None or before is None:
                self._due = timer.now() + self._board.seconds_left + _READING_SECONDS
            else:
                self._due += after - before  # from the last due time, so that delays never add up
            self._replay.start(self._due - timer.now())
        self._write()

    def _state(self) -> object:
        return self._match.entries[self._shown - 1].state if self._shown else self._match.start

    def _names(self) -> tuple[str, ...]:
        """Who sat at the table at this move, or once it is won, all who played."""
        log = self._match.entries
        if self._shown == len(log) and self._match.winners:
            return self._match.credited
        return self._match.credit(log[max(0, self._shown - 1) :][:1])

    def _show(self, move: int, *, cut_short: bool = True) -> None:
        picture, onward = self._game.picture, move == self._shown + 1
        self._shown = move
        state, names = self._state(), self._names()
        self._board.show(
            lambda motions: picture.draw(state, DisplayState(names, motions=motions)),
            picture.cues(self._match.entries[move - 1].events) if onward else (),
            cut_short=cut_short,
        )
        with self.unwatched():
            self._slider.value = move
        self._write()

    def _write(self) -> None:
        match, words, move = self._match, self._game.words, self._shown
        events = match.entries[move - 1].events if move else ()
        caption = (
            match.caption(match.entries[move - 1]) if move else _("Press Next to step through.")
        )
        if not match.entries:
            caption = _("This game has no finished turn yet. Play a little, and review it again.")
        position = words.position(self._state(), self._names())
        self._status.value = text(caption, "prompt") + text(position, "spoken")
        for bar in self._bars:
            bar.update(self._state(), self._names())
        self._back.disabled, self._next.disabled = move == 0, move == len(match.entries)
        self._slip.disabled = not self._coming_slips()
        self._replay_button.description = _("Pause") if self._replay.running else _("Replay")
        self._replay_button.disabled = not match.entries
        if self._tabs.current == "rules":
            self._card.value = rule_card(self._game.engine.rulebook(match.rules), applied(events))
        if self._notes is None:
            working = controls.progress(self._studying.share, _(_WORKING))
            self._remarks.value = self._summary.value = controls.note(self._refusal) or working
            return
        self._slip.description = self._notes.slip_label
        self._remarks.value = self._notes.remarks[move]
        self._cursor.value = f'<i style="left:{self._notes.places[move]:.2%}"></i>'
