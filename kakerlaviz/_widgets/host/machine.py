"""The class against the machine: one game, on the projector."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kakerlaviz import duell, loop
from kakerlaviz._core.game import Rules
from kakerlaviz._core.language import N_, _
from kakerlaviz._draw.look import Look
from kakerlaviz._match import Match
from kakerlaviz._widgets import parts
from kakerlaviz._widgets.board import Board
from kakerlaviz._widgets.host.panel import GamePicker, Menu, Panel, halves
from kakerlaviz._widgets.parts import Html, text
from kakerlaviz.classroom import _words as phone_words
from kakerlaviz.classroom._machine import CLASS, Machine, in_words
from kakerlaviz.classroom._seat_page import latest

if TYPE_CHECKING:
    from kakerlaviz._widgets.host.screen import Host

_ABOUT = N_("The class against the machine: each move is one student's vote, drawn at random.")
_VOTE = N_("Vote for the class's move on your phone.")
_HAVE_VOTED = N_("have voted")
_BARS = 5


class MachinePanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        games: list[Rules] = [duell.Basic(), duell.Queen(), loop.Intro(2, host._yard)]
        self._picker = GamePicker(self, games, _("Machine"), duell.bots.Perfect.name)
        self._board = Board(host, lambda _: None)
        self._painted: object = None
        self._prompt, self._story, self._count = Html("kv-live"), Html("kv-live"), Html()
        self._tally = Html()
        self._start_button = host._button(_("Start the game"), self._prepare_and_start)
        self._draw_button = self._button(_("Draw a vote"), self._draw, "kv-onward")
        self._move = Menu(host, _("Or choose"))
        self._by_hand = parts.row(self._move, self._button(_("Play"), self._play))
        self._review_button = host._button(_("Review"), self._review)
        right = [self._count, self._draw_button, self._by_hand, self._review_button, self._tally]
        self.children = (
            parts.row(self._picker, self._start_button),
            self._prompt,
            halves([self._board.widget, self._story], right),
        )

    @property
    def _machine(self) -> Machine | None:
        return self._room.activity if isinstance(self._room.activity, Machine) else None

    def _prepare_and_start(self) -> None:
        rules, bot = self._picker.chosen()
        bot._prepare(rules)

        def start() -> None:
            self._host._make_way()
            self._room.challenge(rules, bot)

        label = self._start_button.description
        self._change(lambda: self._host._once((label, rules, bot), start), label)

    def _draw(self) -> None:
        if machine := self._machine:
            self._host._once("move", machine.draw)

    def _play(self) -> None:
        if machine := self._machine:
            self._host._once("move", lambda: machine.play(self._move.value))

    def _review(self) -> None:
        if self._machine and self._machine.match.winners:
            self._host._review(self._machine.named_match())

    def _show(self) -> None:
        machine = self._machine
        rules, bot = self._picker.chosen()
        match = machine.named_match() if machine else Match(rules, [_(phone_words.THE_CLASS), bot])
        ballot = machine.ballot if machine else None
        self._paint(match)
        self._story.value = text(" ".join(latest(match, match.players)[::-1]))
        self._prompt.value = text(self._what_now(machine), "prompt")
        parts.mark(self._start_button, "kv-onward", not machine or bool(match.winners))
        for each in (self._count, self._draw_button, self._by_hand):
            parts.show(each, bool(machine) and not match.winners)
        parts.show(self._review_button, bool(match.winners))
        self._draw_button.disabled = not (machine and machine.votes)
        self._move.offer(
            [(in_words(str(move)), str(move)) for move in ballot.moves] if ballot else []
        )
        self._by_hand.children[-1].disabled = not ballot
        self._tally.value = ""
        if machine:
            self._count.value = self._head_count(len(machine.votes), _(_HAVE_VOTED))
            bars = [(in_words(move), n, str(n)) for move, n in machine.last_vote.most_common(_BARS)]
            self._tally.value = text(machine.news_of_the_draw, "faint") + parts.bars(bars)

    def _paint(self, match: Match) -> None:
        """The class sees its own red. The machine is given only its own view."""
        if self._painted == (shown := (match.rules, match.players, match.moves)):
            return
        self._painted, picture = shown, match._game.picture
        view, look = match.view(CLASS), Look(match.players)
        cues = picture.cues(match._log[-1].events) if match._log else ()
        self._board.show(lambda motions: picture.draw(view, look._replace(motions=motions)), cues)

    def _what_now(self, machine: Machine | None) -> str:
        if machine is None:
            return _(_ABOUT)
        match, words = machine.named_match(), machine.match._game.words
        view = match.view(CLASS)
        if match.winners:
            return words.ending(view, match.players)
        turn = match._game.engine.turns(view)[0]
        return _(_VOTE) if machine.ballot else words.waiting(view, turn, match.players)
