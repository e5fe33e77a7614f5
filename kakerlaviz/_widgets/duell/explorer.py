"""`kv.explore` for Duell: the analysis board. Set up a turn, and see its odds and its solution."""

from __future__ import annotations

from typing import Any

import ipywidgets as w

from kakerlaviz._core.formatting import exactly, percent
from kakerlaviz._core.language import N_, _
from kakerlaviz._core.work import Work, part
from kakerlaviz._draw.piles import piles
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._play import catalog
from kakerlaviz._widgets.duell.odds_tabs import OddsPage, PlayOutPage, greens_described, position_of
from kakerlaviz._widgets.duell.solution_tabs import (
    BestPlayPage,
    MapPage,
    MatrixPage,
    YourMixPage,
    solved,
)
from kakerlaviz._widgets.duell.turn_form import FINE_STEP, Setup, TurnForm, order_name
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.background_task import BackgroundTask
from kakerlaviz._widgets.kit.board_view import BoardView
from kakerlaviz._widgets.kit.controls import Html, Tabs, note, restore_settings, settings_of, text
from kakerlaviz._widgets.kit.explorer import Explorer
from kakerlaviz._widgets.kit.rule_menus import RuleMenus
from kakerlaviz._widgets.screens.winning_chances import balance
from kakerlaviz.duell._bots.levels import Perfect
from kakerlaviz.duell._rules.arguments import too_large
from kakerlaviz.duell._rules.model import DuellRules, State
from kakerlaviz.duell._solver.solved_position import ENDLESS
from kakerlaviz.duell._view.picture import setup_board

_HOW = N_("Click a square to put its cockroach there, and a tile to flip it first.")
_HOW_TO_CROWN = N_("Click a cockroach to crown her.")
_OPTIMAL = N_(
    "Optimal play is on the board. Red: how often to hide there. Gold: how often to flip first."
)
_YOURS = N_(
    "Your mixes are on the board. Red: how often you hide there. Gold: how often you flip first."
)
_NO_WEIGHT = N_("The red must go somewhere: with every slider at 0, all rows count alike.")
_UNSOLVED = N_("This page needs the game solved. Odds and Play it out work without that.")
_ONE_TURN, _YOUR_MIX = ("odds", "play it out"), "your mix"
_SOLVER = Perfect()


class ExploreDuell(Explorer):
    def __init__(self, rules: DuellRules, seed: int | None) -> None:
        super().__init__("")
        self._form = TurnForm(self, self._refresh)
        self._board = BoardView(self, self._form.pick)
        self._piles, self._advice = Html(), Html("kv-live", "kv-two-lines")
        self._bar = Html("kv-grow")
        self._question.value = text(_("How many green tiles will the guesser find?"))
        self._unsolved = Html(value=note(_(_UNSOLVED)))
        self._solving = BackgroundTask(self, self._refresh, self._show_bar, self._give_up)
        self._stop_button = self.button(_("Stop solving"), self._halt)
        self._solve_button = self.button(_("Solve"), self._solve)

        pages: dict[str, controls.Tab] = {
            "odds": (_("Odds"), OddsPage(self)),
            "play it out": (_("Play it out"), PlayOutPage(self, seed)),
            "best play": (_("Best play"), BestPlayPage()),
            "matrix": (_("Matrix"), MatrixPage()),
            "map": (_("Map"), MapPage(self, self._refresh)),
            _YOUR_MIX: (_("Your mix"), YourMixPage(self, self._refresh)),
        }
        self._tabs = Tabs(self, pages, self._refresh)
        self._tabs.children += (self._unsolved,)
        self._pages = self._tabs.pages
        bar = controls.row(self._bar, self._stop_button, self._solve_button)
        more = bar, self._form, RuleMenus(self, rules, self._follow)
        self._arrange(self._piles, self._form.habit, [self._board.widget, self._advice], more)
        self._follow(rules)

    def _follow(self, rules: DuellRules) -> None:
        self.rules, self._refusal = rules, too_large(rules)
        self._title = _("Explorer: {game}").format(game=catalog.title_of(rules))
        with self.unwatched():
            for fields in (self._form, self._pages["map"], self._pages[_YOUR_MIX]):
                fields.follow(rules)
        self._solving.stop()
        self._solve()

    @property
    def _fields(self) -> list[w.Widget]:
        first_flips = self._pages[_YOUR_MIX].first.sliders.values()
        return [*self._form.fields, self._pages["map"].pair, *first_flips]

    def snapshot(self) -> list[Any]:
        return [settings_of(self._fields), self._tabs.current]

    def restore(self, snapshot: list[Any]) -> None:
        settings, page = snapshot
        if not all(type(value) in (int, float) and abs(value) < 1000 for value in settings):
            raise ValueError("An explorer's settings are small numbers.")
        with self.unwatched():
            restore_settings(self._fields, settings)
        self._open(page)

    def _solve(self) -> None:
        """Solve these rules, and the standard game to compare them with."""
        rule_sets = dict.fromkeys([self.rules.without_house_rules(), self.rules])
        wanted = [rules for rules in rule_sets if not (too_large(rules) or _SOLVER.ready(rules))]

        def work() -> Work[None]:
            for done, rules in enumerate(wanted):
                yield from part(
                    _SOLVER.prepare(rules), done / len(wanted), (done + 1) / len(wanted)
                )

        if wanted:
            self._solving.start(work())
        self._refresh()

    def _give_up(self, reason: str) -> None:
        self._refusal = reason
        self._show_bar()

    def _halt(self) -> None:
        self._solving.stop()
        self._show_bar()

    def _refresh(self) -> None:
        setup, page, red = self._form.setup, self._tabs.current, self._form.red
        for slider in red.sliders.values():  # whole steps keep one turn's fractions small
            slider.step = 1 if page in _ONE_TURN and slider.value % 1 == 0 else FINE_STEP
        answerable = page in _ONE_TURN or _SOLVER.ready(self.rules)
        advice = self._paint(setup, page if answerable else _ONE_TURN[0])
        self._advice.value = text(advice, "faint") if red.weights else note(_(_NO_WEIGHT))
        red.show_shares(setup.red)
        self._show_answer(setup)
        self._show_bar()
        controls.show(self._unsolved, not answerable)
        controls.show(self._pages[page], answerable)
        if answerable and self._unfolded:
            self._pages[page].update(setup)

    def _show_answer(self, setup: Setup) -> None:
        greens = setup.odds().greens
        self._piles.value = to_svg(piles([0] * len(greens), greens), greens_described(greens))
        answer = _("A guesser who flips {order} finds every green with chance {chance}.")
        order = ", ".join(setup.order[: setup.rules.green_tiles])
        self._answer.value = text(answer.format(order=order, chance=exactly(greens[-1])), "found")

    def _paint(self, setup: Setup, page: str) -> str:
        """Draw the board, and give the sentence that says what its labels mean."""
        rules, advice = setup.rules, f"{_(_HOW)} {_(_HOW_TO_CROWN)}" if setup.queen else _(_HOW)
        red: Any = setup.odds().belief()
        if page in _ONE_TURN:
            numbered = order_name(setup.order, rules)
            flips = {row: str(numbered.find(row) + 1 or "–") for row in rules.letters}
        else:
            if page == _YOUR_MIX:
                first, advice = self._pages[page].first_flip(), _(_YOURS)
            else:
                here = solved(setup)
                red, first, advice = here.belief(), here.first_flip, _(_OPTIMAL)
            flips = {row: percent(first[row], 0) for row in rules.letters}
        state = State(rules, setup.roaches, queen=setup.queen)
        scene = setup_board(state, flips, {row: percent(red[row], 0) for row in red})
        self._board.show(lambda _: scene)
        return advice

    def _show_bar(self) -> None:
        setup, solving = self._form.setup, self._solving.running
        ready, refused = _SOLVER.ready(setup.rules), self._refusal
        if ready:
            here = solved(setup)
            bar = balance(1 - here.value) + text(_(ENDLESS) if here.endless else "", "faint")
        elif refused:
            bar = note(refused)
        elif solving:
            bar = controls.progress(self._solving.share, _("Solving every position…"))
        else:
            bar = note(_("The winning chances are not known until the game is solved."))
        if (usual := setup.standard()) and _SOLVER.ready(usual.rules):
            bar += text(
                _("In the standard game, from {position}, the guesser wins {chance}.").format(
                    position=position_of(usual), chance=percent(solved(usual).value)
                ),
                "faint",
            )
        self._bar.value = bar
        controls.show(self._stop_button, solving and not (ready or refused))
        controls.show(self._solve_button, not (solving or ready or refused))
