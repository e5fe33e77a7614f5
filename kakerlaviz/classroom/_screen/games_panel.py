"""What the pages for whole games share: choosing the game, its house rules and the bot."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kakerlaviz import loop
from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Bot, Rules
from kakerlaviz._play import catalog
from kakerlaviz._widgets.kit import controls, timer
from kakerlaviz._widgets.kit.background_task import BackgroundTask
from kakerlaviz._widgets.kit.board_view import BoardView
from kakerlaviz._widgets.kit.rule_menus import RuleMenus
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz.classroom._activities.base import Activity
from kakerlaviz.classroom._activities.class_vs_bot import Machine
from kakerlaviz.classroom._activities.tables import Tables
from kakerlaviz.classroom._screen.panel import Desk, Menu, News, Panel

_NO_BAR_SECONDS = 0.5


class HouseRules(RuleMenus):
    """The menu for the parameter `but` is left out."""

    def __init__(
        self, screen: Screen, rules: Any, on_change: Callable[[], object], but: str
    ) -> None:
        super().__init__(screen, rules, lambda _rules: on_change())
        for menu, field in self._menus.items():
            controls.show(field, menu.parameter != but)

    def fold(self) -> None:
        self._unfold.value = False


class GamesPanel(Panel):
    """Starts whole games, and shows the one that is picked under Watch."""

    _kind: type[Machine | Tables]

    def __init__(self, desk: Desk, bot_label: str, usual_bot: Bot) -> None:
        super().__init__(desk)
        self._usual_bot = usual_bot
        rule_sets = (catalog.rules_named(name, desk.loop_board) for name in catalog.rule_sets())
        self._games = [(title(game), game) for rules in rule_sets for game in self._variants(rules)]
        self._game = Menu(desk, _("Game"), self._change_game)
        self._bot = Menu(desk, bot_label, self._change_choice)
        self._picker = controls.row(self._game, self._bot)
        self._house_rules = {
            kind: HouseRules(desk, game, self._change_choice, but="players")
            for kind, game in {type(game): game for _title, game in self._games}.items()
            if catalog.card_of(game).house_rules
        }
        self._bar = controls.Html("kv-grow")
        self._waiting = controls.row(self._bar, desk.button(_("Cancel"), self._change_choice))
        self._settings = controls.stack(*self._house_rules.values(), self._waiting)
        self._preparing = BackgroundTask(desk, self._start_when_ready, self._show_settings)
        self._board = BoardView(desk)
        self._current: Activity | None = None
        self._watched = Menu(desk, _("Watch"), self.refresh)
        """Each entry is an activity, and one of its games or None."""
        self._review_button = desk.button(_("Review"), self._review)
        self._go_on_button = self._button(
            _("Play on"), self._stored(lambda: self._go_on(self._watched.value[0]))
        )

    def _variants(self, rules: Any) -> list[Rules]:
        """List the games on offer for one rule set."""
        raise NotImplementedError

    @property
    def _chosen(self) -> Any:
        game = self._game.value
        menus = self._house_rules.get(type(game))
        return _with_rules_of(menus.rules, game) if menus else game

    @property
    def _played(self) -> list[Any]:
        return [activity for activity in self._room.history if isinstance(activity, self._kind)]

    def reset(self) -> None:
        """Choose what the class played last, or else the usual."""
        played = self._played
        last = played[-1].rules if played else self._games[0][1]
        alike = (g for _t, g in self._games if (type(g), g.players) == (type(last), last.players))
        self._game.offer(self._games, next(alike, None))
        if menus := self._house_rules.get(type(last)):
            menus.show(_with_rules_of(last, menus.rules))
        self._preparing.stop()
        self._show_settings()
        self._bot.offer([])
        self._list_bots(played[-1].bot if played else self._usual_bot)

    def _start(
        self, begin: Callable[[Rules, Bot], object], *, agreed: bool = False
    ) -> News | str | None:
        rules, bot = self._chosen, self._bot.value
        switch = self._stored(lambda: self._switch(lambda: begin(rules, bot)))
        self._begin = self._once(switch, (self, rules, bot))
        if self._preparing.running:
            return None
        if refusal := bot.refusal(rules):
            raise ValueError(refusal)
        if not agreed and (size := _large_solve(rules, bot)):
            words = _("This bot must first solve the race. That takes minutes, and needs {size}.")
            solve = partial(self._start, begin, agreed=True)
            return News(words.format(size=size), solve, "plain", consent=_("Solve"))
        if menus := self._house_rules.get(type(rules)):
            menus.fold()  # the game needs the room
        work, until = bot.prepare(rules), timer.now() + _NO_BAR_SECONDS
        if all(timer.now() < until for _share in work):
            return self._begin()
        self._asked_during = self._room.activity
        self._preparing.start(work)
        self._show_settings()
        return None

    def _start_when_ready(self) -> None:
        self._show_settings()
        if self._room.activity is self._asked_during:  # or the teacher has gone on to other things
            self._desk.attempt(self._begin, self.notice)

    def _show_settings(self) -> None:
        for kind, menus in self._house_rules.items():
            controls.show(menus, kind is type(self._game.value))
        controls.show(self._waiting, self._preparing.running)
        self._bar.value = controls.progress(self._preparing.share, _("Solving every position…"))

    def _change_choice(self) -> None:
        self._preparing.stop()
        self._show_settings()
        self.refresh()

    def _change_game(self) -> None:
        self._list_bots(self._usual_bot)
        self._change_choice()

    def _list_bots(self, usual: Bot) -> None:
        """One that only a house rule keeps out stays listed, and says why when it is started."""
        game = self._game.value
        bots = catalog.game_of(game).bots_for(game)
        wanted = None if self._bot.value in bots else usual
        self._bot.offer([(_(bot.name), bot) for bot in bots], wanted)

    def _offer_to_watch(self, options: Sequence[tuple[str, tuple[Activity, object]]]) -> None:
        """The menu turns to an activity when the class does."""
        before, self._current = self._current, self._room.activity
        current = (entry for _label, entry in options if entry[0] is self._current)
        self._watched.offer(options, None if self._current is before else next(current, None))

    def _review(self) -> None:
        from kakerlaviz._widgets.screens.review import ReviewScreen

        game = self._watched.value and self._watched.value[1]
        if game and game.match.winners:
            self._desk.visit(partial(ReviewScreen, game.named_match()))


def _large_solve(rules: Any, bot: Bot) -> str:
    """Return the size of a long solve that `bot` would begin, if it would."""
    from kakerlaviz.loop._solver import solution

    if not isinstance(bot, loop.bots.Perfect) or bot.ready(rules):
        return ""
    return "" if solution.is_quick(rules) or solution.stored(rules) else solution.size(rules)


def _with_rules_of(source: Any, game: Any) -> Any:
    """`game` keeps its board and its number of players."""
    names = {menu.parameter for menu in catalog.card_of(game).menus} - {"players"}
    return replace(game, **{name: getattr(source, name) for name in names})


def title(rules: Rules) -> str:
    name = catalog.title_of(rules, plain=True)
    if catalog.player_counts(rules):
        name = _("{game}, {number} players").format(game=name, number=rules.players)
    return " · ".join(filter(None, [name, catalog.house_note(rules)]))
