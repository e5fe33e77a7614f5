"""The explorer's pages about one turn of Duell: its exact odds, and playing it out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

import ipywidgets as w

from kakerlaviz._core.phrases import count, exactly, listing, percent, signed
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._widgets import parts
from kakerlaviz._widgets.parts import Html, table, text
from kakerlaviz._widgets.screen import Screen
from kakerlaviz.duell import best_orders, turn_odds
from kakerlaviz.duell._model import ROWS, Rules
from kakerlaviz.duell._odds import GUESSER, Ending, TurnOdds, play_turn
from kakerlaviz.duell._odds_picture import tree
from kakerlaviz.duell._setup import ORDERS

_MOST_TURNS = 1_000_000


class Setup(NamedTuple):
    """One turn as the explorer's controls describe it."""

    rules: Rules
    red: Mapping[str, Fraction]
    order: str
    queen: str | None
    roaches: tuple[int, ...]

    def odds(self) -> TurnOdds:
        return turn_odds(*self)


class OddsPage(Html):
    def update(self, setup: Setup) -> None:
        odds = setup.odds()
        beliefs = table(
            ["Flip", *(f"red in {row}" for row in ROWS), "is green"],
            *(
                [f"{number}: {flip.row}", *flip.belief.values(), exactly(flip.green)]
                for number, flip in enumerate(odds._branches, 1)
            ),
        )
        greens = table(
            ["Greens", *range(len(odds.greens))],
            ["chance", *odds.greens],
            ["", *map(percent, odds.greens)],
        )
        means = [*odds.steps.values(), odds.net_steps]
        steps = table(["Steps to guesser", *ROWS, "net"], ["exact mean", *map(signed, means)])
        ends = (
            f"This turn the guesser wins the game with chance {exactly(odds.guesser_wins)}, "
            f"and loses it with {exactly(odds.deceiver_wins)}."
        )
        picture = to_svg(tree(odds), "The probability tree. The tables below hold its numbers.")
        self.value = picture + beliefs + greens + steps + text(ends) + text(_best(setup))


def _best(setup: Setup) -> str:
    best = best_orders(setup.rules, setup.red, setup.queen, setup.roaches)
    gain = setup._replace(order=best[0]).odds().net_steps
    orders = (
        "any order" if len(best) == len(ORDERS) else f"begin with {listing(briefly(best), 'or')}"
    )
    return f"For the most net steps ({signed(gain)}): {orders}."


def briefly(orders: Sequence[str]) -> list[str]:
    """Each order, cut short where the rest of it makes no difference."""

    def shortest(order: str) -> str:
        for length in (1, 2):
            if all(each in orders for each in ORDERS if each.startswith(order[:length])):
                return order[:length]
        return order

    return list(dict.fromkeys(map(shortest, orders)))


class PlayOutPage(w.VBox):
    def __init__(self, screen: Screen, dice: Random) -> None:
        self._dice = dice
        self._setup: Setup | None = None
        self._endings: list[Ending] = []
        self._chart, self._numbers = Html(), Html("kv-live")
        buttons = [self._play_button(screen, times) for times in (10, 100, 10_000)]
        tools = parts.row(Html(value="Play it"), *buttons, screen._button("Clear", self._clear))
        super().__init__([tools, self._chart, self._numbers], _dom_classes=["kv-stack"])

    def update(self, setup: Setup) -> None:
        if setup != self._setup:
            self._setup = setup
            self._clear()

    def _play_button(self, screen: Screen, times: int) -> w.Button:
        return screen._button(f"{times:,} times", lambda: self._play(times))

    def _clear(self) -> None:
        self._endings = []
        self._play(0)

    def _play(self, times: int) -> None:
        from kakerlaviz import _charts
        from kakerlaviz._draw.chart import png

        assert self._setup
        rules, red, order, queen, roaches = self._setup
        times = min(times, _MOST_TURNS - len(self._endings))
        reds = self._dice.choices(ROWS, [float(red[row]) for row in ROWS], k=times)
        ending_of = {row: play_turn(rules, roaches, row, queen, order) for row in ROWS}
        self._endings += (ending_of[row] for row in reds)

        odds, endings = self._setup.odds(), self._endings
        greens = [ending.greens for ending in endings]
        exact = {count(n, "green"): float(chance) for n, chance in enumerate(odds.greens)}
        chart = png(_charts.closing_in(greens, exact))
        self._chart.value = parts.image(chart, "Simulated shares closing in on the exact chances")

        def share(hits: int) -> str:
            return percent(hits / len(endings)) if endings else "–"

        net = signed(sum(sum(e.steps) for e in endings) / len(endings), 3) if endings else "–"
        wins = sum(ending.winner == GUESSER for ending in endings)
        self._numbers.value = table(
            ["", "exact", f"simulated, {count(len(endings), 'turn')}"],
            *(
                [name, exactly(odds.greens[n]), share(greens.count(n))]
                for n, name in enumerate(exact)
            ),
            ["guesser wins", exactly(odds.guesser_wins), share(wins)],
            ["net steps", signed(odds.net_steps), net],
        )
