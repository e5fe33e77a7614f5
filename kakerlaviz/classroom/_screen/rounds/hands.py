"""A show of hands: a count for each option of each role."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import ipywidgets as w

from kakerlaviz._core.language import _
from kakerlaviz._widgets.kit.controls import Html, text
from kakerlaviz._widgets.kit.screen import close_all
from kakerlaviz.classroom._analysis.answers import MOST_HANDS, Answer
from kakerlaviz.classroom._analysis.roles import LETTERS, Role

if TYPE_CHECKING:
    from kakerlaviz.classroom._screen.screen import Host


class HandsForm(w.GridBox):
    children: tuple[w.Widget, ...]

    def __init__(self, host: Host, on_change: Callable[[], object]) -> None:
        super().__init__(_dom_classes=["kv-hands", "kv-grow"])
        self._host, self._on_change = host, on_change
        self._roles: Sequence[Role] = ()
        self._fields: list[dict[str, w.BoundedIntText]] = []

    def lay_out(self, roles: Sequence[Role], *, lettered: bool) -> None:
        """Other options start from 0, so that no count is taken for another question's."""
        if roles == self._roles:
            return
        self._roles, self._fields, old = roles, [], self.children
        width = max((len(role.options) for role in roles), default=1)
        cells: list[w.Widget] = []

        def line(first: str, style: str, *rest: w.Widget) -> None:
            cells.extend([Html("kv-first", value=text(first, style)), *rest])

        for place, role in enumerate(roles):
            if not place or role.options != roles[0].options:
                headings = LETTERS[: len(role.options)] if lettered else role.options
                labels = (Html(value=text(each, "column")) for each in headings)
                line("" if place else _("Show of hands"), "prompt", *labels)
            fields = [w.BoundedIntText(max=MOST_HANDS, description=each) for each in role.phrases]
            self._fields.append(dict(zip(role.options, fields, strict=True)))
            self._host.watch(self._on_change, *fields)
            line(role.title, "", *fields)
        self.layout.grid_template_columns = f"max-content repeat({width}, minmax(2.6em, 1fr))"
        self.children = tuple(cells)
        for each in old:
            close_all(each)

    def fill(self, hands: Sequence[Answer]) -> None:
        with self._host.unwatched():
            for place, (role, fields) in enumerate(zip(self._roles, self._fields, strict=True)):
                for option, count in role.counts(hand.pair[place] for hand in hands).items():
                    fields[option].value = count

    def raised(self) -> list[list[str]]:
        """By role, one option for each hand."""
        return [
            [option for option, field in fields.items() for _hand in range(field.value)]
            for fields in self._fields
        ]
