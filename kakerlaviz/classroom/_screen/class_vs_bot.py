"""The class against the machine: one game, on the projector."""

from __future__ import annotations

from collections.abc import Callable

import ipywidgets as w

from kakerlaviz._core.language import _
from kakerlaviz._core.players import Player
from kakerlaviz._core.protocol import Rules
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._play import catalog
from kakerlaviz._play.match import Match
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, text
from kakerlaviz.classroom._activities.base import latest
from kakerlaviz.classroom._activities.class_vs_bot import CLASS, THE_CLASS, Machine
from kakerlaviz.classroom._screen.games_panel import GamesPanel
from kakerlaviz.classroom._screen.panel import Desk, Menu, halves
from kakerlaviz.duell import bots

_BARS = 5


class MachinePanel(GamesPanel):
    _kind = Machine

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Machine"), bots.Perfect())
        self._painted: object = None
        self._prompt, self._story = Html("kv-live", "kv-call"), Html("kv-live")
        self._count, self._tally = Html(), Html()
        self._start_button = self._button(
            _("Start the game"), lambda: self._start(self._room.challenge)
        )
        self._draw_button = self._move_button(_("Draw a vote"), Machine.draw, "kv-onward")
        self._move = Menu(desk, _("Or choose")).add_class("kv-whole")
        self._play_button = self._move_button(_("Play"), lambda game: game.play(self._move.value))
        self._by_hand = controls.stack(self._move, self._play_button)
        self._watched.add_class("kv-whole")
        right = [self._count, self._draw_button, self._by_hand, self._review_button]
        right += self._go_on_button, self._tally, self._watched
        self.children = (
            controls.row(self._picker, self._start_button),
            self._settings,
            self.notice,
            self._prompt,
            halves([self._board.widget, self._story], right).add_class("kv-machine"),
        )

    def _variants(self, rules: Rules) -> list[Rules]:
        return [] if catalog.in_real_time(rules) else [rules]

    def _move_button(self, label: str, move: Callable[[Machine], None], *classes: str) -> w.Button:
        def play() -> None:
            if isinstance(self._room.activity, Machine):
                move(self._room.activity)

        return self._button(label, self._once(self._stored(play), "move"), *classes)

    def _list_games(self) -> None:
        """The newest comes first. Each is an activity of its own."""
        games = [game for game in self._played if game.match.moves or game is self._room.activity]
        options = [
            (f"{number}: {catalog.title_of(game.rules)}, {_(game.bot.name)}", (game, game))
            for number, game in enumerate(games, 1)
        ]
        self._offer_to_watch(options[::-1])
        controls.show(self._watched, bool(games))

    def _show(self) -> None:
        self._list_games()
        machine: Machine | None = self._watched.value and self._watched.value[0]
        rules, bot = self._chosen, self._bot.value
        seated: list[Player] = [_(THE_CLASS), *[bot] * (rules.players - 1)]
        match = machine.named_match() if machine else Match(rules, seated)
        live = machine if machine is self._room.activity and not match.winners else None
        ballot = live.ballot if live else None
        self._paint(match)
        self._story.value = text(" ".join(latest(match, match.players)[::-1]))
        watched = "" if match.rules == rules else catalog.house_note(match.rules)
        self._prompt.value = text(self._what_now(machine), "prompt") + text(watched, "house")
        controls.mark(self._start_button, "kv-onward", not live)
        for widget in (self._count, self._draw_button, self._by_hand):
            controls.show(widget, bool(live))
        controls.show(self._review_button, bool(match.winners))
        controls.show(self._go_on_button, bool(machine) and not (live or match.winners))
        self._draw_button.disabled = not (live and live.votes)
        label = match.game.vote_label
        self._move.offer([(label(move), move) for move in map(str, ballot.moves if ballot else ())])
        self._play_button.disabled = not ballot
        self._tally.value = ""
        if machine:
            self._count.value = self._head_count(machine.votes, _("have voted"))
            bars = [(label(move), n, str(n)) for move, n in machine.last_vote.most_common(_BARS)]
            self._tally.value = text(machine.news_of_the_vote, "faint") + controls.bars(bars)

    def _paint(self, match: Match) -> None:
        """The class sees its own red. The machine is given only its own view."""
        if self._painted == (shown := (match.rules, match.players, match.moves)):
            return
        self._painted, picture = shown, match.game.picture
        view, display = match.view(CLASS), DisplayState(match.players)
        cues = picture.cues(match.latest_events)
        self._board.show(
            lambda motions: picture.draw(view, display._replace(motions=motions)), cues
        )

    def _what_now(self, machine: Machine | None) -> str:
        if machine is None:
            return _(
                "The class against the machine: each move is one student's vote, drawn at random."
            )
        match, words = machine.named_match(), machine.match.game.words
        view = match.view(CLASS)
        if match.winners:
            return words.ending(view, match.players)
        if machine is not self._room.activity:
            return _("This game was stopped before its end.")
        turn = match.game.engine.turns(view)[0]
        return (
            _("Vote for the class's move on your phone.")
            if machine.ballot
            else words.waiting(view, turn, match.players)
        )
