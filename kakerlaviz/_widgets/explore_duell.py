"""`kv.explore` for Duell: set up a turn, and see its odds."""

from __future__ import annotations

from random import Random

import ipywidgets as w

from kakerlaviz import _catalog
from kakerlaviz._core.phrases import exactly, percent
from kakerlaviz._draw.scene import Scene
from kakerlaviz._widgets import parts
from kakerlaviz._widgets.board import Board
from kakerlaviz._widgets.parts import Html, Tabs, text
from kakerlaviz._widgets.screen import Screen
from kakerlaviz._widgets.turn_pages import OddsPage, PlayOutPage, Setup
from kakerlaviz.duell import _odds_picture, best_orders
from kakerlaviz.duell._model import ROWS, Queen, Rules, State
from kakerlaviz.duell._setup import ORDERS, read_red

_HOW = "Click a square to put its cockroach there, and a tile to flip it first."
_HOW_TO_CROWN = " Click a cockroach to crown her."
_NO_WEIGHT = "The red must go somewhere: with every slider at 0, all rows count alike."


class ExploreDuell(Screen):
    def __init__(self, rules: Rules, seed: int | None) -> None:
        super().__init__(f"Explorer: {_catalog.game_of(rules).titles[type(rules)]}")
        self._rules, last = rules, rules.reach - 1
        self._places = {row: w.IntSlider(0, -last, last, description=row) for row in ROWS}
        self._weights = {
            row: w.IntSlider(5, 0, 20, description=f"Red in {row}", readout=False) for row in ROWS
        }
        self._shares = {row: Html() for row in ROWS}
        self._order = w.Dropdown(options=ORDERS, description="Flip order")
        self._queen = w.Dropdown(options=ROWS, description="Queen")
        parts.show(self._queen, isinstance(rules, Queen))
        self._advice = Html("kv-live")
        self._board = Board(self, self._pick)

        self._pages = {"Odds": OddsPage(), "Play it out": PlayOutPage(self, Random(seed))}
        builders = {name: (lambda page=page: page) for name, page in self._pages.items()}
        self._tabs = Tabs(self, builders, self._refresh)
        plan = parts.row(self._order, self._queen, self._button("Best order", self._use_best))
        main = [self._board.widget, self._advice, self._sliders(), plan]
        self._lay_out(parts.columns(main, self._tabs, even=True))
        fields = (*self._places.values(), *self._weights.values(), self._order, self._queen)
        self._watch(self._refresh, *fields)
        self._refresh()

    def _sliders(self) -> w.Widget:
        heads = ("Steps to guesser", "Where the red is hidden", "")
        cells = [Html(value=text(head, "faint")) for head in heads]
        for row in ROWS:
            cells += self._places[row], self._weights[row], self._shares[row]
        layout = w.Layout(grid_template_columns="1fr 1.15fr 7.2em")
        return w.GridBox(cells, layout=layout, _dom_classes=["kv-grid"])

    def _setup(self) -> Setup:
        weights = {row: slider.value for row, slider in self._weights.items()}
        return Setup(
            self._rules,
            read_red(weights if any(weights.values()) else None),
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
        setup = self._setup()
        state = State(setup.rules, setup.roaches, queen=setup.queen)
        labels = {row: percent(chance, 0) for row, chance in setup.red.items()}
        scene = _odds_picture.setup(state, setup.order, labels)
        self._board.show(lambda _: scene)
        for row, share in self._shares.items():
            share.value = text(exactly(setup.red[row]), "faint")
        if any(slider.value for slider in self._weights.values()):
            self._advice.value = text(_HOW + _HOW_TO_CROWN * bool(setup.queen), "faint")
        else:
            self._advice.value = parts.note(_NO_WEIGHT)
        self._pages[self._tabs.current].update(setup)

    def _still(self) -> Scene:
        return self._board.still()
