"""A show of hands: a count for each option of each role."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest

import ipywidgets as w

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import whole
from kakerlaviz._core.language import _
from kakerlaviz._widgets.kit.controls import Html, TextField, text
from kakerlaviz._widgets.kit.screen import Screen, close_all
from kakerlaviz.classroom._analysis.answers import MOST_HANDS, Answer, Choices, raised_hands
from kakerlaviz.classroom._analysis.roles import Role
from kakerlaviz.classroom._screen.rounds.forms import Form


class HandsForm(w.GridBox):
    """Its boxes hold text, since a box for numbers silently changes what it cannot take."""

    children: tuple[w.Widget, ...]

    def __init__(self, screen: Screen, on_change: Callable[[], object]) -> None:
        super().__init__(_dom_classes=["kv-hands", "kv-grow"])
        self._screen, self._on_change = screen, on_change
        self._roles: Sequence[Role] = ()
        self._fields: list[dict[str, TextField]] = []

    def lay_out(self, roles: Sequence[Role], form: Form) -> None:
        if roles == self._roles:
            return
        earlier, old = self._fields[: len(roles)], self.children
        self._roles, self._fields = roles, []
        cells: list[w.Widget] = []
        for role, before in zip_longest(roles, earlier):
            if not cells or role.options != roles[0].options:
                cells.append(Html("kv-first", value=text("" if cells else _(form.counted), "role")))
                cells += (Html(value=text(heading, "column")) for heading in form.headings(role))
            kept = _kept(before or {}, role.options)
            fields = {
                option: TextField(phrase, kept.get(option, ""), example="0")
                for option, phrase in zip(role.options, role.phrases, strict=True)
            }
            self._fields.append(fields)
            self._screen.watch(self._on_change, *fields.values())
            cells += Html("kv-first", value=text(role.title)), *fields.values()
        width = max(len(role.options) for role in roles)
        self.layout.grid_template_columns = f"max-content repeat({width}, minmax(2.6em, 1fr))"
        self.children = tuple(cells)
        for cell in old:
            close_all(cell)

    def fill(self, hands: Sequence[Answer]) -> None:
        with self._screen.unwatched():
            for place, (role, fields) in enumerate(zip(self._roles, self._fields, strict=True)):
                for option, count in role.counts(hand.pair[place] for hand in hands).items():
                    fields[option].value = str(count or "")

    def raised(self, *, required: bool = False) -> Choices:
        """A ValueError names a box that holds no count."""
        by_role = [
            [option for option, field in fields.items() for _hand in range(_count(field))]
            for fields in self._fields
        ]
        return raised_hands(*by_role) if required or any(by_role) else Choices(())


def _kept(before: Mapping[str, TextField], options: Sequence[str]) -> dict[str, str]:
    """Counts follow their options, even renamed. If none is left, it is another question."""
    if before.keys().isdisjoint(options):
        return {}
    gone = (field for option, field in before.items() if option not in options)
    renamed = zip((option for option in options if option not in before), gone, strict=False)
    return {option: field.value for option, field in (*before.items(), *renamed)}


def _count(field: TextField) -> int:
    """A sum such as 5+7+4 saves the teacher from adding up the groups' counts."""
    typed = field.value.strip() or "0"
    if re.fullmatch(r"\d{1,9}( *\+ *\d{1,9})*", typed):
        count = sum(map(int, typed.split("+")))
        if count <= MOST_HANDS:
            return count
    message = _("{typed} is no count ({box}). Type a whole number from 0 to {most}.")
    most = whole(MOST_HANDS)
    raise ValueError(message.format(typed=quoted(typed), box=field.description, most=most))
