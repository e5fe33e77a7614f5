"""The menus that change a rule set's parameters, as the game's record lists them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from kakerlaviz._core.language import _
from kakerlaviz._play import catalog
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.screen import Screen


class RuleMenus(w.VBox):
    """A button that unfolds the menus, and says which house rules are in force.

    `on_change` gets the new rules. It may refuse them with a ValueError, which is shown.
    """

    def __init__(self, screen: Screen, rules: Any, on_change: Callable[[Any], object]) -> None:
        self._screen, self._on_change = screen, on_change
        self._menus = {
            menu: w.Dropdown(description=_(menu.label)) for menu in catalog.card_of(rules).menus
        }
        self._unfold = w.ToggleButton(description=_("House rules"))
        self._in_force = controls.Html("kv-live", "kv-grow")
        fields = controls.row(*self._menus.values(), classes=["kv-hidden"])
        super().__init__(
            [controls.row(self._unfold, self._in_force), fields], _dom_classes=["kv-stack"]
        )
        screen.watch(lambda: controls.show(fields, self._unfold.value), self._unfold)
        screen.watch(self._change, *self._menus.values())
        self.show(rules)

    def show(self, rules: Any) -> None:
        self.rules = rules
        with self._screen.unwatched():
            for menu, field in self._menus.items():
                field.options = [(menu.caption(n), n) for n in catalog.values_of(menu, rules)]
                field.value = getattr(rules, menu.parameter)
        self._in_force.value = controls.text(catalog.house_note(rules), "house")

    def _change(self) -> None:
        wishes = {menu.parameter: field.value for menu, field in self._menus.items()}
        before = self.rules
        self.show(catalog.with_choices(before, wishes))
        try:
            self._on_change(self.rules)
        except ValueError as error:
            self.show(before)
            self._in_force.value = controls.note(str(error), "wrong")
