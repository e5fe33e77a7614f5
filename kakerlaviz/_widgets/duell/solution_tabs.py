"""The analysis board's pages: what the solver says about one position of Duell."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import combinations

import ipywidgets as w

from kakerlaviz._core.formatting import listing, percent
from kakerlaviz._core.language import N_, _
from kakerlaviz._widgets.duell.odds_tabs import Setup, briefly
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, bars, heat_cell, note, table, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz.duell import solve
from kakerlaviz.duell._rules.arguments import ORDERS, read_red
from kakerlaviz.duell._rules.model import ROWS
from kakerlaviz.duell._solver.solved_position import TIE, Position, Punishment

_BOUNDED = N_(
    "Winning chances assume perfect play afterwards, and are bounded to within a billionth."
)
_NO_FIRST_FLIP = N_("Some tile must be first: with every slider at 0, all rows count alike.")
FINE_STEP = 0.1  # of a weight's slider, from 0 to 20
_AS_GOOD, _CLOSE = 0.002, 0.01  # in winning chance. Fine steps can always come within the first.


def weight_slider(label: str, step: float) -> w.FloatSlider:
    return w.FloatSlider(5, min=0, max=20, step=step, description=label, readout=False)


def weights_of(sliders: Mapping[str, w.FloatSlider]) -> dict[str, float] | None:
    """None if all are at 0."""
    weights = {row: round(slider.value, 1) for row, slider in sliders.items()}
    return weights if any(weights.values()) else None


def solved(setup: Setup) -> Position:
    return solve(setup.rules).at(setup.roaches, setup.queen)


def _shares(mix: Mapping[str, float] | Mapping[str, Fraction]) -> list[str]:
    return [percent(mix[row]) if row in mix else "–" for row in ROWS]


class BestPlayPage(Html):
    def update(self, setup: Setup) -> None:
        here = solved(setup)
        mixes = table(
            [_("Optimal mixes"), *ROWS],
            [_("hide the red in"), *_shares(here.hide)],
            [_("flip first"), *_shares(here.first_flip)],
        )
        self.value = mixes + _crowns(here) + _along(here, setup.order) + text(_(_BOUNDED), "faint")


def _crowns(here: Position) -> str:
    if not here.crowns:
        return ""
    least = min(here.crowns.values())
    rows = [
        (
            _("crown {row}").format(row=row),
            value,
            _("{chance} (best)").format(chance=percent(value))
            if value <= least + TIE
            else percent(value),
        )
        for row, value in here.crowns.items()
    ]
    return text(_("The guesser's chance under each crown"), "heading") + bars(rows, most=1)


def _along(here: Position, order: str) -> str:
    rows = []
    for greens in (order[:1], order[:2]):
        rows += [
            [
                _("after {greens}: red is in").format(greens=", ".join(greens)),
                *_shares(here.belief(greens)),
            ],
            [_("so flip next"), *_shares(here.advice(greens))],
        ]
    return table([_("If your flips are green"), *ROWS], *rows)


class MatrixPage(Html):
    def update(self, setup: Setup) -> None:
        here = solved(setup)
        spread = max(abs(cell - here.value) for cells in here.matrix for cell in cells)
        lines = [
            f"<tr><td>{order}</td>"
            + "".join(heat_cell(cell, here.value, spread) for cell in cells)
            + f"<td><b>{percent(chance, 0) if (chance := here.orders[order]) else ''}</b></td></tr>"
            for order, cells in zip(ORDERS, here.matrix, strict=True)
        ]
        names = (_("order"), *ROWS, _("mix"))
        head = f"<thead><tr>{''.join(f'<th>{name}</th>' for name in names)}</tr>"
        halves = (f"<table>{head}</thead>{''.join(lines[at : at + 12])}</table>" for at in (0, 12))
        self.value = (
            text(_("The guesser's chance in %, by order and red row"), "heading")
            + f'<div class="kv-pair kv-heat">{"".join(halves)}</div>'
            + text(
                _("Orange is above this position's value, and blue below. {bounded}").format(
                    bounded=_(_BOUNDED)
                ),
                "faint",
            )
        )


class MapPage(w.VBox):
    def __init__(self, screen: Screen, refresh: Callable[[], None]) -> None:
        pairs = [(listing([down, across]), down + across) for down, across in combinations(ROWS, 2)]
        self.pair, self._map = w.Dropdown(options=pairs, description=_("Cockroaches")), Html()
        screen._watch(refresh, self.pair)
        super().__init__([controls.row(self.pair), self._map], _dom_classes=["kv-stack"])

    def update(self, setup: Setup) -> None:
        down, across = pair = self.pair.value
        grid = solve(setup.rules).grid(pair, setup.roaches)
        now = tuple(setup.roaches[ROWS.index(row)] for row in pair)
        lines = [
            f"<tr><th>{y}</th>"
            + "".join(
                heat_cell(cell, 0.5, 0.5, ringed=(y, x) == now)
                for x, cell in zip(grid.columns, cells, strict=True)
            )
            + "</tr>"
            for y, cells in zip(grid.rows, grid, strict=True)
        ]
        head = f"<tr><th>{down}\\{across}</th>{''.join(f'<th>{x}</th>' for x in grid.columns)}</tr>"
        style = "kv-heat kv-dense" if len(lines) > 9 else "kv-heat kv-roomy"
        about = _(
            "The guesser's chance in %, as {down} (down) and {across} (across) step "
            "toward the guesser. The ring is the board now."
        ).format(down=down, across=across)
        if setup.queen:
            about += " " + _("Each position has its best crown.")
        self._map.value = (
            f'<div class="{style}"><table><thead>{head}</thead>{"".join(lines)}</table></div>'
            + text(f"{about} {_(_BOUNDED)}", "faint")
        )


class YourMixPage(w.VBox):
    def __init__(self, screen: Screen, refresh: Callable[[], None]) -> None:
        self.weights = {
            row: weight_slider(_("{row} first").format(row=row), FINE_STEP) for row in ROWS
        }
        screen._watch(refresh, *self.weights.values())
        self._hiding, self._flipping = Html("kv-live"), Html("kv-live")
        layout = w.Layout(grid_template_columns="1fr 1fr")
        sliders = w.GridBox([*self.weights.values()], layout=layout, _dom_classes=["kv-grid"])
        heading = Html(value=text(_("As the guesser: which tile you flip first"), "heading"))
        super().__init__([self._hiding, heading, sliders, self._flipping])

    def first_flip(self) -> dict[str, Fraction]:
        return read_red(weights_of(self.weights))

    def update(self, setup: Setup) -> None:
        here, first = solved(setup), self.first_flip()
        hiding, flipping = here.punish_hide(setup.red), here.punish_first_flip(first)
        orders = listing(briefly(hiding.replies), "or")
        self._hiding.value = (
            text(_("As the deceiver: the red's sliders, under the board"), "heading")
            + _comparison(setup.red, here.hide)
            + _verdict(
                hiding,
                _("A guesser who begins with {orders}").format(orders=orders),
                1 - hiding.value,
            )
        )
        anywhere = len(flipping.replies) == len(ROWS)
        rows = listing(flipping.replies, "or")
        deceiver = (
            _("Any hiding place")
            if anywhere
            else _("A deceiver who hides in {rows}").format(rows=rows)
        )
        self._flipping.value = (
            ("" if weights_of(self.weights) else note(_(_NO_FIRST_FLIP)))
            + _comparison(first, here.first_flip)
            + _verdict(flipping, deceiver, flipping.value)
            + text(
                _("Your later flips are taken to be as good as can be. {bounded}").format(
                    bounded=_(_BOUNDED)
                ),
                "faint",
            )
        )


def _comparison(
    yours: Mapping[str, float] | Mapping[str, Fraction], best: Mapping[str, float]
) -> str:
    return table(["", *ROWS], [_("yours"), *_shares(yours)], [_("an optimal mix"), *_shares(best)])


def _verdict(punishment: Punishment, opponent: str, your_chance: float) -> str:
    if not punishment.cost:
        return note(
            _("Optimal! No reply takes you below {chance}.").format(chance=percent(your_chance)),
            "right",
        )
    cost = percent(punishment.cost, 2).removesuffix("%")
    if punishment.cost < _AS_GOOD:
        verdict = _("As good as optimal! You keep {chance}, and give up only {cost} points.")
        return note(verdict.format(chance=percent(your_chance), cost=cost), "right")
    verdict = _("{opponent} leaves you {chance}. That costs {cost} points.").format(
        opponent=opponent, chance=percent(your_chance), cost=cost
    )
    if punishment.cost < _CLOSE:
        return note(_("Close. {verdict}").format(verdict=verdict))
    return note(verdict, "wrong")
