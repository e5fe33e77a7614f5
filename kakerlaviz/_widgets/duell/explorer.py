"""`kv.explore` for Duell: the analysis board. Set up a turn, and see its odds and its solution."""

from __future__ import annotations

from html import escape
from typing import Any

import ipywidgets as w

from kakerlaviz._core.formatting import exactly, percent
from kakerlaviz._core.language import N_, _
from kakerlaviz._draw.art import SEATS
from kakerlaviz._play import catalog
from kakerlaviz._widgets.duell.odds_tabs import OddsPage, PlayOutPage, Setup
from kakerlaviz._widgets.duell.solution_tabs import (
    FINE_STEP,
    BestPlayPage,
    MapPage,
    MatrixPage,
    YourMixPage,
    solved,
    weight_slider,
    weights_of,
)
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.background_task import BackgroundTask
from kakerlaviz._widgets.kit.board_view import BoardView
from kakerlaviz._widgets.kit.controls import Html, Tabs, restore_settings, settings_of, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz.duell import best_orders, solve
from kakerlaviz.duell._rules.arguments import ORDERS, read_red
from kakerlaviz.duell._rules.model import ROWS, DuellRules, Queen, State
from kakerlaviz.duell._solver.solution import is_solved
from kakerlaviz.duell._view import odds_picture

_HOW = N_("Click a square to put its cockroach there, and a tile to flip it first.")
_HOW_TO_CROWN = N_("Click a cockroach to crown her.")
_OPTIMAL = N_(
    "Optimal play is on the board. Red: how often to hide there. Gold: how often to flip first."
)
_YOURS = N_(
    "Your mixes are on the board. Red: how often you hide there. Gold: how often you flip first."
)
_NO_WEIGHT = N_("The red must go somewhere: with every slider at 0, all rows count alike.")
_ONE_TURN, _YOUR_MIX = ("odds", "play it out"), "your mix"


class ExploreDuell(Screen):
    def __init__(self, rules: DuellRules, seed: int | None) -> None:
        super().__init__(_("Explorer: {game}").format(game=catalog.title_of(rules)))
        self._rules, last = rules, rules.reach - 1
        self._places = {row: w.IntSlider(0, -last, last, description=row) for row in ROWS}
        self._weights = {row: weight_slider(_("Red in {row}").format(row=row), 1) for row in ROWS}
        self._shares = {row: Html() for row in ROWS}
        self._order = w.Dropdown(options=ORDERS, description=_("Flip order"))
        self._queen = w.Dropdown(options=ROWS, description=_("Queen"))
        controls.show(self._queen, isinstance(rules, Queen))
        self._advice, self._bar = Html("kv-live", "kv-two-lines"), Html()
        self._board = BoardView(self, self._pick)

        pages: dict[str, controls.Tab] = {
            "odds": (_("Odds"), OddsPage()),
            "play it out": (_("Play it out"), PlayOutPage(self, seed)),
            "best play": (_("Best play"), BestPlayPage()),
            "matrix": (_("Matrix"), MatrixPage()),
            "map": (_("Map"), MapPage(self, self._refresh)),
            _YOUR_MIX: (_("Your mix"), YourMixPage(self, self._refresh)),
        }
        self._tabs = Tabs(self, pages, self._refresh)
        self._pages = self._tabs.pages
        plan = controls.row(self._order, self._queen, self._button(_("Most steps"), self._use_best))
        main = [self._board.widget, self._bar, self._advice, self._sliders(), plan]
        self._lay_out(controls.columns(main, self._tabs, "kv-even"))
        fields = (*self._places.values(), *self._weights.values(), self._order, self._queen)
        self._watch(self._refresh, *fields)
        self._fields = [*fields, self._pages["map"].pair, *self._pages[_YOUR_MIX].weights.values()]

        self._solved_share = 0.0
        if not is_solved(rules):
            solving = BackgroundTask(self, self._refresh, self._show_bar)
            solving.start(lambda: solve(rules, lambda share: setattr(self, "_solved_share", share)))
        self._refresh()

    def _snapshot(self) -> list[Any]:
        return [settings_of(self._fields), self._tabs.current]

    def _restore(self, snapshot: list[Any]) -> None:
        settings, page = snapshot
        self._tabs.open_page(page)
        restore_settings(self._fields, settings)

    def _sliders(self) -> w.Widget:
        heads = (_("Steps to guesser"), _("Where the red is hidden"), "")
        cells = [Html(value=text(head, "faint")) for head in heads]
        for row in ROWS:
            cells += self._places[row], self._weights[row], self._shares[row]
        layout = w.Layout(grid_template_columns="1fr 1.3fr 8.2em")
        return w.GridBox(cells, layout=layout, _dom_classes=["kv-grid"])

    def _setup(self) -> Setup:
        return Setup(
            self._rules,
            read_red(weights_of(self._weights)),
            self._order.value,
            self._queen.value if isinstance(self._rules, Queen) else None,
            tuple(slider.value for slider in self._places.values()),
        )

    def _pick(self, pick: str) -> None:
        match pick.split():
            case ["first", row]:
                self._order.value = row + self._order.value.replace(row, "")
            case ["place", row, steps] if int(steps) == self._places[row].value:
                self._queen.value = row
            case ["place", row, steps]:
                self._places[row].value = int(steps)

    def _use_best(self) -> None:
        rules, red, order, queen, roaches = self._setup()
        if order not in (best := best_orders(rules, red, queen, roaches)):
            self._order.value = best[0]

    def _refresh(self) -> None:
        setup, page = self._setup(), self._tabs.current
        for slider in self._weights.values():  # whole steps keep one turn's fractions small
            slider.step = 1 if page in _ONE_TURN and slider.value % 1 == 0 else FINE_STEP
        red: Any = setup.red
        flips = {row: str(setup.order.index(row) + 1) for row in ROWS}
        advice = _(_HOW) + f" {_(_HOW_TO_CROWN)}" * bool(setup.queen)
        answerable = page in _ONE_TURN or is_solved(self._rules)
        if page not in _ONE_TURN and answerable:
            if page == _YOUR_MIX:
                first, advice = self._pages[page].first_flip(), _(_YOURS)
            else:
                here = solved(setup)
                red, first, advice = here.hide, here.first_flip, _(_OPTIMAL)
            flips = {row: percent(first[row], 0) for row in ROWS}
        state = State(setup.rules, setup.roaches, queen=setup.queen)
        scene = odds_picture.setup(state, flips, {row: percent(red[row], 0) for row in ROWS})
        self._board.show(lambda _: scene)

        for row, share in self._shares.items():
            share.value = text(exactly(setup.red[row]), "faint")
        weighted = weights_of(self._weights)
        self._advice.value = text(advice, "faint") if weighted else controls.note(_(_NO_WEIGHT))
        self._show_bar()
        if answerable:
            self._pages[page].update(setup)

    def _show_bar(self) -> None:
        if not is_solved(self._rules):
            self._bar.value = controls.progress(self._solved_share, _("Solving every position…"))
            return
        caption = escape(_("chance to win, with best play"))
        value = solved(self._setup()).value
        self._bar.value = (
            f'<div class="kv-balance" style="background:linear-gradient(90deg,{SEATS[0]} '
            f'{1 - value:.1%},{SEATS[1]} 0)"><b>{escape(percent(1 - value))}</b>'
            f"{caption}<b>{escape(percent(value))}</b></div>"
        )
