"""Small widgets and HTML that screens are built from. Every function here escapes its text."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from kakerlaviz._core.formatting import percent
from kakerlaviz._draw.art import COLD, HOT, SEATS

if TYPE_CHECKING:
    from kakerlaviz._widgets.kit.screen import Screen

Tab = tuple[str, w.Widget | Callable[[], w.Widget]]
"""A caption, and a page or a function that builds it."""


class Html(w.HTML):
    def __init__(self, *classes: str, value: str = "") -> None:
        super().__init__(value, _dom_classes=classes)


class TextField(w.Text):
    """Sends its text whole. Sent key by key, it would be overtaken by Enter or a click."""

    def __init__(self, label: str, value: str = "", *, example: str = "") -> None:
        super().__init__(value, description=label, placeholder=example, continuous_update=False)


def row(*children: w.Widget, classes: Sequence[str] = ()) -> w.HBox:
    return w.HBox(children, _dom_classes=["kv-row", *classes])


def stack(*children: w.Widget, classes: Sequence[str] = ()) -> w.VBox:
    return w.VBox(children, _dom_classes=["kv-stack", *classes])


def grown(widget: w.Widget) -> w.Widget:
    return widget.add_class("kv-grow")


def columns(main: Sequence[w.Widget], side: w.Widget, *classes: str) -> w.HBox:
    """The board's column, and a panel of the same height beside it or, if cramped, below it."""
    both = [w.VBox(main, _dom_classes=["kv-main"]), w.Box([side], _dom_classes=["kv-side"])]
    return w.HBox(both, _dom_classes=["kv-columns", *classes])


def mark(widget: w.Widget, css_class: str, wanted: bool) -> None:
    (widget.add_class if wanted else widget.remove_class)(css_class)


def show(widget: w.Widget, shown: bool) -> None:
    mark(widget, "kv-hidden", not shown)


def text(words: str, style: str = "") -> str:
    return f'<div class="kv-{style or "text"}">{escape(words)}</div>' if words else ""


def note(words: str, tone: str = "plain") -> str:
    return f'<div class="kv-note kv-{tone}">{escape(words)}</div>' if words else ""


def seat_dot(seat: int) -> str:
    return f'<span class="kv-seat" style="background:{SEATS[seat]}"></span>'


def image(png: bytes, description: str) -> str:
    return (
        f'<img alt="{escape(description)}" src="data:image/png;base64,{b64encode(png).decode()}">'
    )


def table(head: Iterable[object], *rows: Iterable[object]) -> str:
    def cells(tag: str, values: Iterable[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(value))}</{tag}>' for value in values)}</tr>"

    body = "".join(cells("td", values) for values in rows)
    top = cells("th", head).replace("<th></th>", "<td></td>")
    return f"<table><thead>{top}</thead><tbody>{body}</tbody></table>"


def bars(rows: Sequence[tuple[str, float | Fraction, str]], most: float | None = None) -> str:
    """A bar chart of (name, value, caption). A full bar is `most`, or the largest value."""
    full = most or max((float(row[1]) for row in rows), default=0) or 1
    cells = "".join(
        f'<span>{escape(name)}</span><span><i style="width:{float(value) / full:.1%}"></i></span>'
        f"<span>{escape(caption)}</span>"
        for name, value, caption in rows
    )
    return f'<div class="kv-bars">{cells}</div>'


def progress(share: float, words: str) -> str:
    fill = f"linear-gradient(90deg,#2367b355 {share:.0%},#8882 0)"
    return (
        f'<div class="kv-meter" role="progressbar" aria-label="{escape(words)}" '
        f'aria-valuenow="{100 * share:.0f}" style="background:{fill}">{escape(words)}</div>'
    )


def heat_cell(chance: float, middle: float, spread: float, *, ringed: bool = False) -> str:
    """A chance in whole percent, on blue below `middle` and on orange above it."""
    depth = (chance - middle) / spread if spread else 0
    shade = f"color-mix(in srgb,{HOT if depth > 0 else COLD} {abs(depth):.0%},#fff)"
    ring = ' class="kv-ringed"' if ringed else ""
    return f'<td{ring} style="background:{shade}">{escape(percent(chance, 0)[:-1])}</td>'


class ButtonRow(w.HBox):
    """A line of buttons, one a choice. When choices only drop out, the rest keep their places.

    Two sets of buttons take turns, so that a late press on one line never chooses from the next.
    """

    children: tuple[w.Button, ...]

    def __init__(self, screen: Screen, on_choice: Callable[[str], object]) -> None:
        super().__init__(_dom_classes=["kv-row", "kv-moves"])
        self._screen, self._on_choice = screen, on_choice
        self._labels: dict[str, str] = {}
        self._spare: tuple[w.Button, ...] = ()

    def offer(
        self, labels: Mapping[str, str], chosen: Collection[str] = (), idle: Collection[str] = ()
    ) -> None:
        buttons = self.children
        if not labels.items() <= self._labels.items():
            self._labels, buttons, self._spare = dict(labels), self._spare, buttons
        buttons += tuple(map(self._new_button, range(len(buttons), len(self._labels))))
        for button, choice in zip(buttons, self._labels, strict=False):
            with button.hold_sync():
                button.description, button.disabled = self._labels[choice], choice not in labels
                show(button, True)
                mark(button, "kv-chosen", choice in chosen)
                mark(button, "kv-idle", choice in idle)
        for button in buttons[len(self._labels) :]:
            with button.hold_sync():
                button.disabled = True
                show(button, False)
        # Four long captions look better two by two than as three and one.
        mark(self, "kv-pairs", len(self._labels) == 4 and len("".join(self._labels.values())) > 36)
        self.children = buttons

    def clear(self) -> None:
        """Make the next offer start a fresh line."""
        self._labels = {}

    def close(self) -> None:
        for button in self._spare:
            for part in (button.layout, button.style, button):
                part.close()
        super().close()

    def _new_button(self, place: int) -> w.Button:
        def choose() -> None:
            # The click may have been on its way when the line changed.
            if button in self.children and place < len(self._labels):
                self._on_choice(list(self._labels)[place])

        button = self._screen.button("", choose)
        return button


class Tabs(w.VBox):
    """The side panel, its pages by key. One is built when first opened, and `on_open` fills it."""

    def __init__(
        self, screen: Screen, tabs: Mapping[str, Tab], on_open: Callable[[], object]
    ) -> None:
        self._on_open = on_open
        self.pages: dict[str, Any] = {key: page for key, (_caption, page) in tabs.items()}
        self._opened: dict[str, w.Widget] = {}
        self._buttons = {
            key: screen.button(caption, partial(self.open_page, key))
            for key, (caption, _page) in tabs.items()
        }
        bar = row(*self._buttons.values(), classes=["kv-tabs"])
        super().__init__([bar], _dom_classes=["kv-panel"])
        self.select(next(iter(tabs)))

    def open_page(self, key: str) -> None:
        self.select(key)
        self._on_open()

    def select(self, key: str) -> None:
        self.current = key = key.lower()  # the app's older files hold it with a capital
        if key not in self._opened:
            page = self.pages[key]
            content = page() if callable(page) else page
            self._opened[key] = stack(content, classes=["kv-page", "kv-scroll"])
            self.children += (self._opened[key],)
        for name, button in self._buttons.items():
            mark(button, "kv-chosen", name == key)
        for name, page in self._opened.items():
            show(page, name == key)


def settings_of(fields: Sequence[w.Widget]) -> list[Any]:
    return [getattr(field, _trait(field)) for field in fields]


def restore_settings(fields: Sequence[w.Widget], settings: Sequence[Any]) -> None:
    for field, setting in zip(fields, settings, strict=True):
        setattr(field, _trait(field), setting)


def _trait(field: w.Widget) -> str:
    return "index" if field.has_trait("index") else "value"  # a menu's value may be a bot
