"""The explorer's pages about one turn of Duell: its exact odds, and playing it out."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import ipywidgets as w
import numpy as np

from kakerlaviz._core.formatting import exactly, listing, local, percent, signed
from kakerlaviz._core.language import _, ngettext
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, table, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz.duell import best_orders, turn_odds
from kakerlaviz.duell._odds import GUESSER, TurnOdds, play_turn
from kakerlaviz.duell._rules.arguments import ORDERS
from kakerlaviz.duell._rules.model import ROWS, DuellRules

_MOST_TURNS = 1_000_000


class Setup(NamedTuple):
    """One turn as the explorer's controls describe it."""

    rules: DuellRules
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
            [_("Flip"), *(_("red in {row}").format(row=row) for row in ROWS), _("is green")],
            *(
                [f"{number}: {flip.row}", *flip.belief.values(), exactly(flip.green)]
                for number, flip in enumerate(odds._branches, 1)
            ),
        )
        greens = table(
            [_("Greens"), *range(len(odds.greens))],
            [_("chance"), *odds.greens],
            ["", *map(percent, odds.greens)],
        )
        means = [*odds.steps.values(), odds.net_steps]
        steps = table(
            [_("Steps to guesser"), *ROWS, _("net")], [_("exact mean"), *map(signed, means)]
        )
        ends = _(
            "This turn the guesser wins the game with chance {wins}, and loses it with {loses}."
        ).format(wins=exactly(odds.guesser_wins), loses=exactly(odds.deceiver_wins))
        if not (odds.guesser_wins or odds.deceiver_wins):
            ends = _("Nobody can win the game in this turn.")
        picture = to_svg(
            odds._tree(), _("The probability tree. The tables below hold its numbers.")
        )
        self.value = picture + beliefs + greens + steps + text(ends) + text(_best(setup))


def _greens(number: int) -> str:
    return ngettext("{n} green", "{n} greens", number).format(n=number)


def _best(setup: Setup) -> str:
    best = best_orders(setup.rules, setup.red, setup.queen, setup.roaches)
    gain = setup._replace(order=best[0]).odds().net_steps
    if len(best) == len(ORDERS):
        return _("For the most net steps ({gain}): any order.").format(gain=signed(gain))
    return _("For the most net steps ({gain}): begin with {orders}.").format(
        gain=signed(gain), orders=listing(briefly(best), "or")
    )


def briefly(orders: Sequence[str]) -> list[str]:
    """Each order, cut short where the rest of it makes no difference."""

    def shortest(order: str) -> str:
        for length in (1, 2):
            if all(each in orders for each in ORDERS if each.startswith(order[:length])):
                return order[:length]
        return order

    return list(dict.fromkeys(map(shortest, orders)))


class PlayOutPage(w.VBox):
    def __init__(self, screen: Screen, seed: int | None) -> None:
        self._rng = np.random.default_rng(seed)
        self._setup: Setup | None = None
        self._reds = np.empty(0, int)
        self._chart, self._numbers = Html(), Html("kv-live")
        buttons = [self._play_button(screen, times) for times in (10, 100, 10_000)]
        tools = controls.row(
            Html(value=_("Play it")), *buttons, screen._button(_("Clear"), self._clear)
        )
        super().__init__([tools, self._chart, self._numbers], _dom_classes=["kv-stack"])

    def update(self, setup: Setup) -> None:
        if setup != self._setup:
            self._setup = setup
            self._clear()

    def _play_button(self, screen: Screen, times: int) -> w.Button:
        return screen._button(
            _("{times} times").format(times=local(f"{times:,}")), lambda: self._play(times)
        )

    def _clear(self) -> None:
        self._reds = self._reds[:0]
        self._play(0)

    def _play(self, times: int) -> None:
        from kakerlaviz._draw import screen_charts
        from kakerlaviz._draw.chart import png

        assert self._setup
        rules, red, order, queen, roaches = self._setup
        times = min(times, _MOST_TURNS - len(self._reds))
        drawn = self._rng.choice(len(ROWS), times, p=[float(red[row]) for row in ROWS])
        reds = self._reds = np.append(self._reds, drawn)
        endings = [play_turn(rules, roaches, row, queen, order) for row in ROWS]

        def simulated(by_red: Sequence[int], write: Callable[[float], str] = percent) -> str:
            return write(float(np.take(by_red, reds).mean())) if len(reds) else "–"

        odds, greens = self._setup.odds(), [ending.greens for ending in endings]
        exact = {_greens(n): float(chance) for n, chance in enumerate(odds.greens)}
        chart = png(screen_charts.convergence(np.take(greens, reds), exact))
        about = _("Simulated shares closing in on the exact chances")
        self._chart.value = controls.image(chart, about)
        wins = simulated([ending.winner == GUESSER for ending in endings])
        net = simulated([sum(ending.steps) for ending in endings], lambda mean: signed(mean, 3))
        self._numbers.value = table(
            ["", _("exact"), _("simulated, {turns} turns").format(turns=local(f"{len(reds):,}"))],
            *(
                [name, exactly(odds.greens[n]), simulated([each == n for each in greens])]
                for n, name in enumerate(exact)
            ),
            [_("guesser wins"), exactly(odds.guesser_wins), wins],
            [_("net steps"), signed(odds.net_steps), net],
        )
