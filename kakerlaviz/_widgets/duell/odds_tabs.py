"""The explorer's pages about one turn of Duell: its exact odds, and playing it out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from random import Random

import ipywidgets as w

from kakerlaviz._core.formatting import exactly, listing, percent, signed, whole
from kakerlaviz._core.language import _
from kakerlaviz._core.work import Work
from kakerlaviz._draw.piles import greens_in_words, piles
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._widgets.duell.turn_form import Setup, order_name
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.background_task import BackgroundTask
from kakerlaviz._widgets.kit.controls import Html, table, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz.duell._odds import GUESSER, TurnOdds, best_orders, play_turn
from kakerlaviz.duell._rules.model import DuellRules

_MOST_TURNS, _MOST_LISTED = 1_000_000, 12
_FEW_TURNS = 100  # that can be played while a click waits


class OddsPage(w.VBox):
    def __init__(self, screen: Screen) -> None:
        self._odds, self._best = Html(), Html()
        self._search = BackgroundTask(screen, self._show_best)
        super().__init__([self._odds, self._best])

    def update(self, setup: Setup) -> None:
        odds, rows = setup.odds(), setup.rules.letters
        usual = standard.odds() if (standard := setup.standard()) else None
        beliefs = text(_("The chance of a red in each row, before each flip"), "faint") + table(
            [_("Flip"), *rows, _("is green")],
            *(
                [f"{number}: {flip.row}", *flip.belief.values(), exactly(flip.green)]
                for number, flip in enumerate(odds.branches, 1)
            ),
        )
        lines: list[list[object]] = [[_("chance"), *odds.greens], ["", *map(percent, odds.greens)]]
        means = [[_("on average"), *map(signed, [odds.net_steps, *odds.steps.values()])]]
        ends = text(_ends(odds))
        if standard and usual:
            lines.append([_("standard game"), *usual.greens])
            means.append([_("standard game"), signed(usual.net_steps), *[""] * len(rows)])
            ends += text(_compared(setup, standard) + " " + _ends(usual), "faint")
        counts = max(map(len, lines)) - 1
        lines = [[*line, *["–"] * (counts + 1 - len(line))] for line in lines]
        greens = table([_("Greens"), *range(counts)], *lines)
        means.insert(0, [_("Steps to guesser"), _("net"), *rows])
        steps = table(*(means if len(rows) <= DuellRules.rows else zip(*means, strict=True)))
        tree = odds.tree()
        picture = to_svg(tree, _("The probability tree. The tables below hold its numbers."))
        self._odds.value = "".join(map(sideways, (picture, beliefs, greens, steps))) + ends

        self._setup = setup
        self._search.stop()
        if len(setup.rules.orders) * len(setup.rules.hides) <= _FEW_TURNS:
            self._show_best()
        else:
            self._best.value = text(_("Comparing the flip orders…"), "faint")
            self._search.start(_play_every_order(setup))

    def _show_best(self) -> None:
        setup = self._setup
        best = best_orders(setup.rules, setup.red, setup.queen, setup.roaches)
        sentence = _("For the most net steps ({gain}): begin with {orders}.")
        if len(best) == len(setup.rules.orders):
            sentence = _("For the most net steps ({gain}): any order.")
        gain = signed(setup._replace(order=best[0]).odds().net_steps)
        self._best.value = text(sentence.format(gain=gain, orders=briefly(best, setup.rules)))


def _play_every_order(setup: Setup) -> Work[None]:
    """The turns are remembered, so that `best_orders` is quick afterwards."""
    rules = setup.rules
    for done, order in enumerate(rules.orders):
        for red in rules.hides:
            play_turn(rules, setup.roaches, red, setup.queen, order)
        yield done / len(rules.orders)


def sideways(html: str) -> str:
    return f'<div class="kv-sideways">{html}</div>'


def position_of(setup: Setup) -> str:
    return f"({', '.join(map(signed, setup.roaches))})"


def _compared(setup: Setup, standard: Setup) -> str:
    if standard.red is setup.red:
        return _("The standard game is compared with the same position, habit and order.")
    return _(
        "The standard game is compared from {position}, with its red hidden at random."
    ).format(position=position_of(standard))


def _ends(odds: TurnOdds) -> str:
    if not (odds.guesser_wins or odds.deceiver_wins):
        return _("Nobody can win the game in this turn.")
    return _(
        "This turn the guesser wins the game with chance {wins}, and loses it with {loses}."
    ).format(wins=exactly(odds.guesser_wins), loses=exactly(odds.deceiver_wins))


def greens_described(chances: Sequence[Fraction]) -> str:
    return ", ".join(f"{greens_in_words(n)}: {exactly(p)}" for n, p in enumerate(chances))


def briefly(orders: Sequence[str], rules: DuellRules) -> str:
    """The orders, each cut short where the rest of it makes no difference."""
    lengths = range(1, rules.green_tiles)
    others = {order[:n] for order in set(rules.orders) - set(orders) for n in lengths}
    starts = (
        next((order[:n] for n in lengths if order[:n] not in others), order_name(order, rules))
        for order in orders
    )
    return some_of([*dict.fromkeys(starts)])


def some_of(choices: Sequence[str]) -> str:
    if len(choices) > _MOST_LISTED + 1:
        more = _("one of {count} more").format(count=len(choices) - _MOST_LISTED)
        choices = [*choices[:_MOST_LISTED], more]
    return listing(choices, "or")


class PlayOutPage(w.VBox):
    def __init__(self, screen: Screen, seed: int | None) -> None:
        self._rng = Random(seed)
        self._setup: Setup | None = None
        self._reds = Counter[str]()
        self._chart, self._numbers = Html(), Html("kv-live")
        buttons = [self._play_button(screen, times) for times in (10, 100, 10_000)]
        tools = controls.row(
            Html(value=_("Play it")), *buttons, screen.button(_("Clear"), self._clear)
        )
        super().__init__([tools, self._chart, self._numbers], _dom_classes=["kv-stack"])

    def update(self, setup: Setup) -> None:
        if setup != self._setup:
            self._setup = setup
            self._clear()

    def _play_button(self, screen: Screen, times: int) -> w.Button:
        return screen.button(
            _("{times} times").format(times=whole(times)), lambda: self._play(times)
        )

    def _clear(self) -> None:
        self._reds.clear()
        self._play(0)

    def _play(self, times: int) -> None:
        assert self._setup
        rules, red, order, queen, roaches = self._setup
        times = min(times, _MOST_TURNS - self._reds.total())
        self._reds.update(self._rng.choices([*red], [*map(float, red.values())], k=times))
        odds, turns = self._setup.odds(), self._reds.total()
        counts, wins, net = [0] * len(odds.greens), 0, 0
        for place, count in self._reds.items():
            ending = play_turn(rules, roaches, place, queen, order)
            counts[ending.greens] += count
            wins += count if ending.winner == GUESSER else 0
            net += count * sum(ending.steps)

        def share(count: int) -> str:
            return percent(count / turns) if turns else "–"

        about = _("Simulated shares closing in on the exact chances")
        self._chart.value = to_svg(piles(counts, odds.greens), about)
        self._numbers.value = table(
            ["", _("calculated"), _("simulated, {turns} turns").format(turns=whole(turns))],
            *(
                [greens_in_words(n), exactly(p), share(counts[n])]
                for n, p in enumerate(odds.greens)
            ),
            [_("guesser wins"), exactly(odds.guesser_wins), share(wins)],
            [_("net steps"), signed(odds.net_steps), signed(net / turns, 3) if turns else "–"],
        )
