"""Where an exercise's answer goes: one field, a field for each row, or buttons for a flip order."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from kakerlaviz._exercises.question import Question
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.screen import Screen, close_all


class AnswerFields(w.VBox):
    """`on_submit` hears Check and Enter, and `on_change` hears every change of the answer."""

    children: tuple[w.Widget, ...]

    def __init__(
        self, screen: Screen, on_submit: Callable[[], object], on_change: Callable[[], object]
    ) -> None:
        super().__init__(_dom_classes=["kv-stack"])
        self._screen, self._on_submit, self._on_change = screen, on_submit, on_change
        self._fields: list[controls.TextField] = []
        self._rows: dict[str, w.Button] = {}

    @property
    def value(self) -> str | list[str]:
        """Plain text, or for a mix the text of each row."""
        texts = [field.value for field in self._fields]
        return texts[0] if len(texts) == 1 else texts

    @value.setter
    def value(self, value: str | list[str]) -> None:
        texts = [value] if isinstance(value, str) else value
        for field, text in zip(self._fields, texts, strict=False):
            field.value = text

    def ask(self, question: Question) -> None:
        """Lay out empty controls for this question."""
        for child in self.children:
            close_all(child)
        check = self._screen.button("Check", self._on_submit, "kv-onward")
        self._rows = {}
        if question.kind.endswith("mix") and question.has_answer:
            self._fields = [self._field(label, "chance") for label in question.judge.choices]
            for field in self._fields:
                field.layout.width = f"{6.5 + len(field.description) // 2}em"
                field.layout.margin = "0 1em 0 0"  # so that a label is nearest to its own field
            self.children = (controls.row(*self._fields, check),)
            return
        self._fields = [self._field("Your answer", question.wanted if question.has_answer else "")]
        lines = [controls.row(controls.grown(self._fields[0]), check)]
        if question.kind == "order" and question.has_answer:
            self._rows = {row: self._row_button(row) for row in question.judge.choices}
            clear = self._screen.button("Clear", lambda: setattr(self, "value", ""))
            lines.insert(0, controls.row(*self._rows.values(), clear))
        self.children = tuple(lines)

    def _field(self, label: str, example: str) -> controls.TextField:
        field = controls.TextField(label, example=example)
        field.on_msg(self._screen.guard(self._hear))
        field.observe(self._screen.guard(self._show_unused_rows), "value")
        self._screen.watch(self._on_change, field)
        return field

    def _row_button(self, row: str) -> w.Button:
        def flip() -> None:
            self._fields[0].value += row

        return self._screen.button(f"Flip {row}", flip)

    def _show_unused_rows(self, _: object) -> None:
        for row, button in self._rows.items():
            button.disabled = row in self._fields[0].value.upper()

    def _hear(self, _: object, message: dict[str, Any], __: object) -> None:
        if message.get("event") == "submit":
            self._on_submit()
