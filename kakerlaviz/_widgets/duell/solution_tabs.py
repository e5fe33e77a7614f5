"""The analysis board's pages: what the solver says about one position of Duell."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import combinations

import ipywidgets as w

from kakerlaviz._core.formatting import listing, percent
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz._widgets.duell.odds_tabs import briefly, sideways, some_of
from kakerlaviz._widgets.duell.turn_form import Setup, Weights, order_name
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, bars, heat_cell, note, table, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.screens.rule_card import folded
from kakerlaviz.duell import solve
from kakerlaviz.duell._rules.arguments import read_weights
from kakerlaviz.duell._rules.model import LETTERS, MAX_ROWS, DuellRules
from kakerlaviz.duell._solver.solved_position import TIE, Position, Punishment

_NO_FIRST_FLIP = N_("Some tile must be first: with every slider at 0, all rows count alike.")
_MOST_ORDERS, _HALF = 120, 12  # in the matrix, and in each half of a narrow one
_AS_GOOD, _CLOSE = 0.002, 0.01  # in winning chance. Fine steps can always come within the first.

Mix = Mapping[str, float] | Mapping[str, Fraction]


def solved(setup: Setup) -> Position:
    return solve(setup.rules).at(setup.roaches, setup.queen)


def _small_print() -> str:
    bounded = _(
        "Winning chances assume perfect play afterwards, and are bounded to within a billionth."
    )
    return folded(_("How this is worked out"), text(bounded, "faint"))


def _mixes(title: str, *mixes: tuple[str, Mix]) -> str:
    """A line for each mix, or a column if they have many choices."""
    choices = [*mixes[0][1]]
    lines = [
        [title, *choices],
        *([name, *(percent(mix[c]) for c in choices)] for name, mix in mixes),
    ]
    return sideways(table(*(lines if len(choices) <= MAX_ROWS else zip(*lines, strict=True))))


class BestPlayPage(Html):
    def update(self, setup: Setup) -> None:
        here, reds = solved(setup), setup.rules.reds
        hide = ngettext("hide the red in", "hide a red in", reds)
        mixes = _mixes(
            _("Optimal mixes"), (hide, here.belief()), (_("flip first"), here.first_flip)
        )
        sets = ""
        if reds > 1:
            rows = [(red, chance, percent(chance)) for red, chance in here.hide.items() if chance]
            sets = text(_("Where to hide the reds together"), "heading") + bars(rows)
        along = _along(here, setup.order[: setup.rules.green_tiles], reds)
        self.value = mixes + _crowns(here) + along + sets + _small_print()


def _crowns(here: Position) -> str:
    if not here.crowns:
        return ""
    least = min(here.crowns.values())
    rows = []
    for row, value in here.crowns.items():
        caption = _("{chance} (best)") if value <= least + TIE else "{chance}"
        rows.append(
            (_("crown {row}").format(row=row), value, caption.format(chance=percent(value)))
        )
    return text(_("The guesser's chance under each crown"), "heading") + bars(rows, most=1)


def _along(here: Position, flips: str, reds: int) -> str:
    mixes: list[tuple[str, Mix]] = []
    for greens in (flips[:count] for count in range(1, len(flips))):
        after = ngettext("after {greens}: red is in", "after {greens}: a red is in", reds)
        mixes.append((after.format(greens=", ".join(greens)), here.belief(greens)))
        mixes.append((_("so flip next"), here.advice(greens)))
    return _mixes(_("If your flips are green"), *mixes) if mixes else ""


class MatrixPage(Html):
    def update(self, setup: Setup) -> None:
        here, rules = solved(setup), setup.rules
        spread = max(abs(cell - here.value) for cells in here.matrix for cell in cells)
        shown = sorted(rules.orders, key=lambda order: -here.orders[order])[:_MOST_ORDERS]
        lines = [
            f"<tr><td>{order_name(order, rules)}</td>"
            + "".join(heat_cell(cell, here.value, spread) for cell in cells)
            + f"<td><b>{percent(chance, 0) if (chance := here.orders[order]) else ''}</b></td></tr>"
            for order, cells in zip(rules.orders, here.matrix, strict=True)
            if order in shown
        ]
        names = (_("order"), *rules.hides, _("mix"))
        head = f"<thead><tr>{''.join(f'<th>{name}</th>' for name in names)}</tr></thead>"
        size = _HALF if len(rules.hides) <= DuellRules.rows else _MOST_ORDERS
        parts = (lines[at : at + size] for at in range(0, len(lines), size))
        tables = "".join(f"<table>{head}{''.join(part)}</table>" for part in parts)
        about = _("Orange is above this position's value, and blue below.")
        heading = ngettext(
            "The guesser's chance in %, by order and red row",
            "The guesser's chance in %, by order and red rows",
            rules.reds,
        )
        top = text(heading, "heading")
        if len(shown) < len(rules.orders):
            some = _("These are the {shown} of {orders} orders that optimal play uses most.")
            top += text(some.format(shown=len(shown), orders=len(rules.orders)), "faint")
        matrix = sideways(f'<div class="kv-pair kv-heat">{tables}</div>')
        self.value = top + matrix + text(about, "faint") + _small_print()


class MapPage(w.VBox):
    def __init__(self, screen: Screen, refresh: Callable[[], None]) -> None:
        self.pair, self._map = w.Dropdown(description=_("Cockroaches")), Html()
        screen.watch(refresh, self.pair)
        super().__init__([controls.row(self.pair), self._map], _dom_classes=["kv-stack"])

    def follow(self, rules: DuellRules) -> None:
        pairs, before = ["".join(pair) for pair in combinations(rules.letters, 2)], self.pair.value
        self.pair.options = [(listing(pair), pair) for pair in pairs]
        self.pair.value = before if before in pairs else pairs[0]

    def update(self, setup: Setup) -> None:
        down, across = pair = self.pair.value
        grid = solve(setup.rules).grid(pair, setup.roaches)
        now = tuple(setup.roaches[LETTERS.index(row)] for row in pair)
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
            + text(about, "faint")
            + _small_print()
        )


class YourMixPage(w.VBox):
    def __init__(self, screen: Screen, refresh: Callable[[], None]) -> None:
        self.first = Weights(screen, refresh).add_class("kv-first-flips")
        self._hiding, self._flipping = Html("kv-live"), Html("kv-live")
        heading = Html(value=text(_("As the guesser: which tile you flip first"), "heading"))
        super().__init__([self._hiding, heading, self.first, self._flipping])

    def follow(self, rules: DuellRules) -> None:
        self._rules = rules
        self.first.offer(rules.letters, _("{row} first"))

    def first_flip(self) -> dict[str, Fraction]:
        weights = self.first.weights or dict.fromkeys(self._rules.letters, 1)
        return read_weights("mix", weights, "row", self._rules)

    def update(self, setup: Setup) -> None:
        here, first = solved(setup), self.first_flip()
        hiding, flipping = here.punish_hide(setup.red), here.punish_first_flip(first)
        guesser = _("A guesser who begins with {orders}")
        guesser = guesser.format(orders=briefly(hiding.replies, setup.rules))
        deceiver = _("A deceiver who hides in {rows}").format(rows=some_of(flipping.replies))
        if len(flipping.replies) == len(setup.red):
            deceiver = _("Any hiding place")
        later = _("Your later flips are taken to be as good as can be.")
        self._hiding.value = (
            text(_("As the deceiver: the red's sliders, at the top"), "heading")
            + _comparison(setup.red, here.hide)
            + _verdict(hiding, guesser, 1 - hiding.value)
        )
        self._flipping.value = (
            ("" if self.first.weights else note(_(_NO_FIRST_FLIP)))
            + _comparison(first, here.first_flip)
            + _verdict(flipping, deceiver, flipping.value)
            + text(later, "faint")
            + _small_print()
        )


def _comparison(yours: Mix, best: Mix) -> str:
    return _mixes("", (_("yours"), yours), (_("an optimal mix"), best))


def _verdict(punishment: Punishment, opponent: str, your_chance: float) -> str:
    if not punishment.cost:
        return note(
            _("Optimal! No reply takes you below {chance}.").format(chance=percent(your_chance)),
            "right",
        )
    cost = percent(punishment.cost, 2).removesuffix("%")
    if punishment.cost < _AS_GOOD:
        verdict = _(
            "As good as optimal! You keep {chance}, and give up only {cost} percentage points."
        )
        return note(verdict.format(chance=percent(your_chance), cost=cost), "right")
    verdict = _("{opponent} leaves you {chance}. That costs {cost} percentage points.").format(
        opponent=opponent, chance=percent(your_chance), cost=cost
    )
    if punishment.cost < _CLOSE:
        return note(_("Close. {verdict}").format(verdict=verdict))
    return note(verdict, "wrong")
