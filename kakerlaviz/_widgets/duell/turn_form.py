"""The explorer's fields: one turn of Duell, under rules that may change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

import ipywidgets as w

from kakerlaviz._core.formatting import percent
from kakerlaviz._core.language import _, ngettext
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, text
from kakerlaviz._widgets.kit.screen import Screen, close_all
from kakerlaviz.duell._odds import TurnOdds, best_orders, turn_odds
from kakerlaviz.duell._rules.arguments import read_red
from kakerlaviz.duell._rules.model import LETTERS, DuellRules, Queen

FINE_STEP = 0.1  # of a weight's slider, from 0 to 20


class Setup(NamedTuple):
    """One turn as the explorer's controls describe it."""

    rules: DuellRules
    red: Mapping[str, Fraction]
    order: str
    queen: str | None
    roaches: tuple[int, ...]

    def odds(self) -> TurnOdds:
        return turn_odds(*self)

    def standard(self) -> Setup | None:
        """The most similar turn of the printed game, if this one has house rules.

        It keeps the queen and the cockroaches that are furthest out, and adds any in the middle.
        """
        usual = self.rules.without_house_rules()
        if usual == self.rules:
            return None
        steps = dict.fromkeys(usual.letters, 0) | dict(zip(LETTERS, self.roaches, strict=False))
        ranked = sorted(steps, key=lambda row: (row != self.queen, -abs(steps[row])))
        names = dict(zip(sorted(ranked[: usual.rows]), usual.letters, strict=True))
        return Setup(
            usual,
            self.red if usual.hides == self.rules.hides else read_red(None, usual),
            usual.full_order("".join(names.get(row, "") for row in self.order)),
            self.queen and names[self.queen],
            tuple(steps[row] for row in names),
        )


def order_name(order: str, rules: DuellRules) -> str:
    """With several reds, the rows that are never reached have no order."""
    return order if rules.reds == 1 else order[: rules.green_tiles]


class Weights(w.GridBox):
    """A slider for each choice, and its share. One that drops out keeps its weight for later."""

    children: tuple[w.Widget, ...]

    def __init__(self, screen: Screen, on_change: Callable[[], object]) -> None:
        super().__init__(_dom_classes=["kv-grid", "kv-weights"])
        self._screen, self._on_change = screen, on_change
        self._lines: dict[str, tuple[w.FloatSlider, Html]] = {}
        self.sliders: dict[str, w.FloatSlider] = {}

    def offer(self, choices: Iterable[str], label: str) -> None:
        """`label` names a choice as {row}."""
        for key in choices:
            if key not in self._lines:
                slider = w.FloatSlider(5, min=0, max=20, step=FINE_STEP, readout=False)
                slider.description = label.format(row=key)
                self._screen.watch(self._on_change, slider)
                self._lines[key] = slider, Html()
        self.sliders = {key: self._lines[key][0] for key in choices}
        self.children = tuple(part for key in choices for part in self._lines[key])

    @property
    def weights(self) -> dict[str, float] | None:
        """It is None if all sliders are at 0."""
        weights = {key: round(slider.value, 1) for key, slider in self.sliders.items()}
        return weights if any(weights.values()) else None

    def show_shares(self, shares: Mapping[str, Fraction]) -> None:
        for key, share in shares.items():
            self._lines[key][1].value = text(percent(share, 0), "faint")

    def close(self) -> None:
        for line in self._lines.values():
            for widget in line:
                close_all(widget)
        super().close()


class TurnForm(w.VBox):
    def __init__(self, screen: Screen, on_change: Callable[[], object]) -> None:
        self._places = {row: w.IntSlider(description=row) for row in LETTERS}
        self.red, self._where = Weights(screen, on_change), Html()
        self.habit = self._where, self.red
        self._order = w.Dropdown(description=_("Flip order"))
        self._queen = w.Dropdown(description=_("Queen"))
        screen.watch(on_change, *self._places.values(), self._order, self._queen)
        places = w.VBox([Html(value=text(_("Steps to guesser"), "faint")), *self._places.values()])
        best = screen.button(_("Most steps"), self._use_best)
        plan = controls.row(self._order, self._queen, best)
        super().__init__([places, plan], _dom_classes=["kv-stack"])

    def follow(self, rules: DuellRules) -> None:
        """Keep as much of the turn as these rules allow."""
        self._rules, rows = rules, rules.letters
        for row, slider in self._places.items():
            slider.min, slider.max = 1 - rules.reach, rules.reach - 1
            controls.show(slider, row in rows)
        self.red.offer(rules.hides, _("Red in {row}"))
        where = ngettext(
            "Drag to change how often the deceiver hides the red in each row.",
            "Drag to change how often the deceiver hides the reds in these rows.",
            rules.reds,
        )
        self._where.value = text(where)
        order, queen = self._order.value or "", self._queen.value
        self._order.options = [(order_name(choice, rules), choice) for choice in rules.orders]
        self._order.value = rules.full_order("".join(row for row in order if row in rows))
        self._queen.options = rows
        self._queen.value = queen if queen in rows else rows[0]
        controls.show(self._queen, isinstance(rules, Queen))

    @property
    def fields(self) -> list[w.Widget]:
        places = (self._places[row] for row in self._rules.letters)
        return [*places, *self.red.sliders.values(), self._order, self._queen]

    @property
    def setup(self) -> Setup:
        rules = self._rules
        return Setup(
            rules,
            read_red(self.red.weights, rules),
            self._order.value,
            self._queen.value if isinstance(rules, Queen) else None,
            tuple(self._places[row].value for row in rules.letters),
        )

    def pick(self, pick: str) -> None:
        match pick.split():
            case ["first", row]:
                self._order.value = self._rules.full_order(row + self._order.value.replace(row, ""))
            case ["place", row, steps] if int(steps) == self._places[row].value:
                self._queen.value = row
            case ["place", row, steps]:
                self._places[row].value = int(steps)

    def _use_best(self) -> None:
        rules, red, order, queen, roaches = self.setup
        if order not in (best := best_orders(rules, red, queen, roaches)):
            self._order.value = best[0]
