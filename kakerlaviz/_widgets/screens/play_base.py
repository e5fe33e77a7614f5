"""What every game on a screen has, however it is paced: seats, moves, rules, files and a seed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from kakerlaviz._core.language import _, ngettext
from kakerlaviz._core.players import Player
from kakerlaviz._core.protocol import Bot, Event, IllegalMove, Turn, holds_secret, is_secret
from kakerlaviz._draw.display_state import Cue, DisplayState, Motion
from kakerlaviz._draw.scene import Part, Scene
from kakerlaviz._game import Advice, load
from kakerlaviz._play import catalog
from kakerlaviz._play.match import Match
from kakerlaviz._play.table import Table
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.background_task import BackgroundTask
from kakerlaviz._widgets.kit.board_view import BoardView
from kakerlaviz._widgets.kit.controls import ButtonRow, Html, Tabs, note, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.screens.earlier_games import EarlierGames
from kakerlaviz._widgets.screens.play_tabs import MoveList, Seating, observations
from kakerlaviz._widgets.screens.rule_card import applied, rule_card

if TYPE_CHECKING:
    from kakerlaviz._widgets.kit.file_form import FileForm


def _bots_to_play(match: Match) -> list[Bot]:
    return [] if match.winners else [bot for bot in match.seated if isinstance(bot, Bot)]


class GameScreen(Screen):
    _table_type = Table

    def __init__(self, match: Match, seed: int | None, **first_pages: controls.Tab) -> None:
        for bot in _bots_to_play(match):
            if refusal := bot.refusal(match.rules):
                raise ValueError(refusal)
        self._game = match.game
        super().__init__(catalog.title_of(match.rules))
        self._seed = "" if seed is None else str(seed)
        self._table = self._table_type(match, self._new_rng())
        self._earlier = EarlierGames()
        self._next_players: tuple[Player, ...] | None = None  # chosen once the game was over
        self._own_bots = [bot for bot in match.seated if isinstance(bot, Bot)]
        self._file_form: FileForm | None = None
        self.open_other: Callable[[Match], None] | None = None  # the app's way to other games
        self._hinting = False
        self._preparing = BackgroundTask(self, self._refresh, self._show_preparing, self._give_up)
        self._prepared_for = self._game.coach, match.rules
        self._failures: dict[Bot, str] = {}
        self._readiness = Html("kv-hidden")

        self._board = BoardView(self, self._pick)
        self._choices = ButtonRow(self, self._pick)
        self._heading = Html("kv-grow")
        self._prompt, self._status = Html("kv-live", "kv-asks"), Html("kv-status", "kv-live")
        self._undo_button = self.button(_("Undo"), self._undo)
        self._new_button = self.button(_("New game"), self._new_game)
        self._overlay = w.ToggleButton(description=_(self._game.words.OVERLAY))
        self.watch(self._refresh, self._overlay)
        self._hint_button = self.button(_("Hint"), self._ask_for_hint)
        self._more = w.ToggleButton(description=_("More"))
        self.watch(self._refresh_panel, self._more)
        self._ways_on = controls.row(
            self.button(_("New game"), self._new_game, "kv-onward"),
            self.button(_("Review"), self._review),
            self.button(_("See the odds"), self._explore),
            classes=["kv-act", "kv-hidden"],
        )
        self._reading = Html("kv-live", "kv-hidden")
        self._moves, self._card = MoveList(), Html()
        pages: dict[str, controls.Tab] = {
            **first_pages,
            "moves": (_("Moves"), self._moves),
            "rules": (_("Rules"), self._card),
            "players": (_("Players"), self._players_page),
            "file": (_("File"), self._file_page),
        }
        self._tabs = Tabs(self, pages, self._refresh_panel)

    def _arrange(self, first_line: w.Widget, *tools: w.Widget) -> None:
        """`first_line` goes above the line of moves, and `tools` join the usual ones."""
        self._actions = controls.stack(first_line, self._choices, classes=["kv-act"])
        usual = [self._overlay, self._hint_button, self._undo_button, self._new_button, self._more]
        footer = controls.row(self._heading, *tools, *usual, classes=["kv-tools"])
        main = [self._prompt, self._board.widget, self._actions, self._ways_on, self._readiness]
        main += [self._status, self._reading, footer]
        self._stage = controls.columns(main, self._tabs, "kv-stage")
        self._lay_out(self._stage)

    @property
    def match(self) -> Match:
        """A copy of the game so far. A turn whose tiles are still face down is left out."""
        return self._table.match.without_hidden_turn()

    @property
    def matches(self) -> tuple[Match, ...]:
        """Every game played on this screen, ending with `match`."""
        return (*self._earlier.matches, self.match)

    @property
    def match_with_secrets(self) -> Match:
        return self._table.match

    @property
    def _seated(self) -> tuple[Player, ...]:
        """Who would play a new game."""
        return self._next_players or self._table.match.seated

    def snapshot(self, *, secrets: bool = True) -> dict[str, Any]:
        """Give the game, those that Undo brings back, and the settings, as plain JSON values."""
        match = self._table.match if secrets else self._table.match.without_hidden_turn()
        earlier = self._earlier.snapshot(secrets=secrets)
        return {"game": match.text(), "earlier": earlier, "settings": self._settings()}

    def snapshot_for_notebook(self) -> dict[str, Any]:
        """The turn under way is kept as a spectator saw it."""
        match = self._table.match
        moves = match.moves[len(match.without_hidden_turn().entries) :]
        turn = [move.public_notation for move in moves] if len(match.entries) > 1 else []
        return self.snapshot(secrets=False) | {"turn": turn}

    def restore(self, snapshot: dict[str, Any]) -> None:
        earlier = [(self._read(game), loaded) for game, loaded in snapshot["earlier"]]
        last = self._read(snapshot["game"])
        self.restore_settings(snapshot["settings"])
        self.restore_games(earlier, last)
        if snapshot.get("turn"):
            self._resume_turn(*snapshot["turn"])

    def _resume_turn(self, hiding: str, *flips: str) -> None:
        """Let a bot hide again, among the choices that fit what was seen. The odds stay the same.

        A person's secret cannot be chosen for them, so their turn starts again.
        """
        table, match = self._table, self._table.match
        (turn,) = table.engine.turns(match.state)
        bot, fitting = match.seated[turn.seat], {}
        if isinstance(bot, Bot) and bot.ready(match.rules):
            for move, chance in bot.chances(match.view(turn.seat), table.past).items():
                with suppress(IllegalMove):
                    (trial := copy(match)).play(move, *flips)
                    if move.public_notation == hiding and holds_secret(table.engine, trial.state):
                        fitting[move] = chance
        if any(fitting.values()):
            match.play(*table.rng.choices(list(fitting), list(fitting.values())), *flips)
            self._begin()

    def _read(self, saved: str) -> Match:
        """A saved game has only the name of a user's own bot, so that bot takes its seat again."""
        match = Match.from_text(saved)
        own = {bot.name: bot for bot in self._own_bots}
        match.seated = tuple(
            own.get(who, who) if isinstance(who, str) else who for who in match.seated
        )
        return match

    def _settings(self) -> dict[str, Any]:
        settings = {"seed": self._seed, "overlay": self._overlay.value, "tab": self._tabs.current}
        settings["more"] = self._more.value
        if self._next_players:
            settings["next game"] = Match(self._table.match.rules, self._next_players).text()
        return settings

    def restore_settings(self, settings: dict[str, Any]) -> None:
        self._seed, self._overlay.value = str(settings["seed"]), settings["overlay"]
        self._table.rng, self._more.value = self._new_rng(), settings.get("more", False)
        if "next game" in settings:
            self._next_players = self._read(settings["next game"]).seated
        if settings["tab"] in self._tabs.pages:
            self._tabs.open_page(settings["tab"])

    def restore_games(self, earlier: Sequence[tuple[Match, int]], last: Match) -> None:
        """Each of the `earlier` games comes with how many moves the next one began with."""
        moves_loaded = 0
        for number, (match, next_loaded) in enumerate([*earlier, (last, 0)]):
            if number:
                self._earlier.keep(self._table, match, moves_loaded)
            # A seed's luck would start over in mid-game, and the bots would repeat their secrets.
            rng = Random() if match.entries else self._new_rng()
            self._table = table = self._table_type(match, rng, self._remembered(match))
            table.handing_over = len(table.people) > 1 and any(map(is_secret, match.moves[-1:]))
            moves_loaded = next_loaded
        self._use_table(self._table)

    def renew_if_over(self) -> None:
        if self._table.match.winners:
            self._new_game()

    def _pick(self, pick: str) -> None:
        raise NotImplementedError

    def _refresh(self) -> None:
        raise NotImplementedError

    def _begin(self) -> None:
        """The table holds another game, or an earlier point of this one."""
        raise NotImplementedError

    def _new_rng(self) -> Random:
        return Random(self._seed or None)

    def _use_table(self, table: Table) -> None:
        self._table, self._hinting, self._failures = table, False, {}
        needed = [(bot, table.match.rules) for bot in (*table.match.seated, self._game.coach)]
        if self._prepared_for not in needed:
            self._preparing.stop()
        controls.show(self._fault, False)
        if self._file_form:
            self._file_form.forget()
        self._choices.clear()
        self._begin()

    def _remembered(self, match: Match) -> tuple[Event, ...]:
        """Bots remember their finished games with these players, unless a seed asks for repeats."""
        games = () if self._seed else self._earlier.finished_by(match)
        return tuple(event for game in games for event in game.events)

    def _replace_game(self, match: Match, rng: Random) -> None:
        self._next_players = None
        self._earlier.keep(self._table, match, len(match.entries))
        self._use_table(self._table_type(match, rng, self._remembered(match)))

    def _new_game(self, players: Sequence[Player] | None = None) -> None:
        match = Match(self._table.match.rules, players or self._seated)
        self._replace_game(match, self._new_rng())

    def _undo(self) -> None:
        self._next_players = None
        if self._earlier.next_to_undo(self._table):
            self._use_table(self._earlier.bring_back())
        elif self._table.can_undo():
            self._table.undo()
            self._use_table(self._table)

    def _file_page(self) -> w.Widget:
        from kakerlaviz._widgets.kit.file_form import FileForm

        self._file_form = FileForm(self, _("game.json"), self._save, self._load)
        return self._file_form

    def _players_page(self) -> w.Widget:
        self._seating = Seating(self, [*self._game.bots, *self._own_bots], self._reseat)
        self._seating_news = Html("kv-live")
        seed = controls.TextField(_("Seed"), self._seed, example=_("none"))
        self.watch(lambda: setattr(self, "_seed", seed.value.strip()), seed)
        about = _("With a seed, the same moves bring the same luck in each new game.")
        rotate = controls.row(self.button(_("Change seats and start anew"), self._rotate))
        about_seed = Html(value=text(about, "faint"))
        return controls.stack(self._seating, self._seating_news, rotate, seed, about_seed)

    def _rotate(self) -> None:
        players = self._seated
        self._new_game((*players[1:], players[0]))

    def _reseat(self, players: tuple[Player, ...]) -> None:
        table, match = self._table, self._table.match
        if match.winners:
            self._next_players = None if players == match.seated else players
            self._refresh_panel()
            return
        people = [seat for seat, who in enumerate(players) if isinstance(who, str)]
        if people != table.people:  # whoever takes over a seat must not inherit its secret
            table = self._table_type(match.without_hidden_turn(), table.rng)
        table.match.reseat(players)
        table.earlier = self._remembered(table.match)
        self._use_table(table)

    def _save(self, path: Path) -> str:
        match = self._table.match.without_hidden_turn()
        match.save(path)
        moves = len(match.entries)
        saved = ngettext("Saved {moves} move in {file}.", "Saved {moves} moves in {file}.", moves)
        if moves < len(self._table.match.entries):
            saved += " " + _("The turn under way is left out, to keep its red secret.")
        return saved.format(moves=moves, file=path.name)

    def _load(self, path: Path) -> str:
        match = Match.load(path).without_hidden_turn()
        if type(match.rules) is not type(self._table.match.rules):
            if self.open_other:
                self.open_other(match)
                return ""
            message = _("{file} holds a game of {game}. Open that game, and load the file there.")
            raise ValueError(message.format(file=path.name, game=catalog.title_of(match.rules)))
        loaded, now = _("Loaded {file}.").format(file=path.name), self._table.match
        if (match.rules, match.players, match.moves) != (now.rules, now.players, now.moves):
            self._replace_game(match, self._table.rng)
        return f"{loaded} {self._way_back()}".strip()

    def _obstacle(self, bot: Bot) -> str:
        """Why this bot cannot play here, if it cannot. A loaded file may seat any bot."""
        return self._failures.get(bot) or bot.refusal(self._table.match.rules)

    def _is_ready(self, bot: Bot) -> bool:
        """If it is not, it starts to get ready, and the screen is refreshed when it is."""
        rules = self._table.match.rules
        try:
            if bot not in self._failures and bot.ready(rules):
                return True
        except ImportError as error:  # on the site, a solver is a download
            self._failures[bot] = str(error)
        if not (self._preparing.running or self._obstacle(bot)):
            self._prepared_for = bot, rules
            self._preparing.start(bot.prepare(rules))
        return False

    def _give_up(self, reason: str) -> None:
        self._failures[self._prepared_for[0]] = reason
        self._refresh()

    def _show_preparing(self) -> None:
        task, shown = self._preparing, ""
        if obstacle := max(map(self._obstacle, _bots_to_play(self._table.match)), default=""):
            shown = note(obstacle + " " + _("Choose another bot under Players."), "wrong")
            self._more.value = True  # where Players is
        elif task.running and task.share:
            shown = controls.progress(task.share, _("Solving…"))
        self._readiness.value = shown
        controls.show(self._readiness, bool(shown))

    def _bots_ready(self) -> bool:
        return all(map(self._is_ready, _bots_to_play(self._table.match)))

    def _ask_for_hint(self) -> None:
        self._hinting = not self._hinting
        self._failures.clear()  # a download may work this time
        self._refresh()

    def _advise(self, turn: Turn | None) -> Advice | None:
        """The hint for a person's choice, if they asked for one."""
        game, table = self._game, self._table
        if not (self._hinting and turn):
            return None
        if self._is_ready(game.coach):
            return game.hint(table.view, turn.seat, table.shown_choice(turn))
        return Advice({}, self._obstacle(game.coach) or _("The coach is studying the board…"))

    def _review(self) -> None:
        from kakerlaviz._widgets.screens.review import ReviewScreen

        if self.lead_to:
            self.lead_to("review")
        elif self._table.match.winners and self.page in self.children:  # not a late second press
            self.visit(
                lambda go_back: ReviewScreen(self._table.match, go_back, self._earlier.matches)
            )

    def _explore(self) -> None:
        def explorer(go_back: Callable[[], None]) -> Screen:
            screen: Screen = load(self._game.explorer)(self._table.match.rules, None)
            way_back = controls.row(screen.button(_("Back to the game"), go_back))
            screen.children = (way_back, *screen.children)
            return screen

        if self.lead_to:
            self.lead_to("explore")
        elif self.page in self.children:
            self.visit(explorer)

    def _paint(
        self,
        display: DisplayState,
        cues: Sequence[Cue] = (),
        on_top: tuple[Part, ...] = (),
        *,
        cut_short: bool = True,
        at_once: bool = True,
    ) -> None:
        view, draw = self._table.view, self._game.picture.draw
        display = display._replace(overlay=self._overlay.value)

        def drawing(motions: tuple[Motion, ...]) -> Scene:
            scene = draw(view, display._replace(motions=motions))
            return scene._replace(pieces=scene.pieces + on_top)

        self._board.show(drawing, cues, cut_short=cut_short, at_once=at_once)

    def _refresh_text(self, choosing: Turn | None, news: str = "") -> None:
        match, view, game = self._table.match, self._table.view, self._game
        details = text(game.words.overlay(view), "faint") if self._overlay.value else ""
        details += text(game.words.position(view, match.names_on_board), "spoken")
        if advice := self._advise(choosing):
            news = note(advice.sentence)
        self._hint_button.disabled = choosing is None
        controls.show(self._hint_button, bool(self._table.people and not match.winners))
        controls.show(self._ways_on, bool(match.winners))
        for while_playing in (self._actions, self._new_button):
            controls.show(while_playing, not match.winners)
        self._status.value = (news or text(self._recent_captions())) + details
        self._undo_button.disabled = not (self._table.can_undo() or self._way_back())
        self._show_preparing()
        self._title = catalog.title_of(match.rules)  # a loaded game brings its house rules
        self._heading.value = text(self._title, "title")
        controls.mark(self._heading, "kv-named-above", not catalog.house_note(match.rules))
        self._reading.value = "" if self._failures else observations(self._table)
        controls.show(self._reading, bool(self._reading.value))
        self._refresh_panel()

    def _way_back(self) -> str:
        back = self._earlier.next_to_undo(self._table)
        return _("Undo brings back the game before this one.") if back else ""

    def _recent_captions(self) -> str:
        match = self._table.match
        if not match.entries:
            return self._way_back()
        # A bot answers quickly, so the move before its own stays to be read.
        shown = 1 if match.entries[-1].seat in self._table.people else 2
        return " ".join(map(match.caption, match.entries[-shown:]))

    def _refresh_panel(self) -> None:
        table = self._table
        controls.mark(self._stage, "kv-folded", not self._more.value)
        if self._tabs.current == "moves":
            self._moves.update(table.match, table.viewer)
        elif self._tabs.current == "rules":
            rulebook = self._game.engine.rulebook(table.match.rules)
            self._card.value = rule_card(rulebook, applied(table.match.latest_events))
        elif self._tabs.current == "players":
            self._seating.update(self._seated, table.match.rules)
            news = _("These players start with the next New game.") if self._next_players else ""
            self._seating_news.value = note(news)
