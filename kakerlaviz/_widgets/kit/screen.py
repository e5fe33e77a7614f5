"""What all screens share: errors in sight, one lock, timers that stop, and a static picture."""

from __future__ import annotations

import json
import threading
import traceback
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ParamSpec

import ipywidgets as w
from IPython.core.getipython import get_ipython

from kakerlaviz._core.language import _, current_language, using_language
from kakerlaviz._draw.scene import Scene
from kakerlaviz._widgets.kit import timer
from kakerlaviz._widgets.kit.controls import Html, note, show
from kakerlaviz._widgets.kit.frontend import Frontend
from kakerlaviz._widgets.kit.timer import Timer

P = ParamSpec("P")

_ONE_AT_A_TIME = threading.RLock()  # a kernel may deliver clicks on another thread than timers
_AFTER_THE_FRAME, _BETWEEN_SNAPSHOTS = 0.02, 0.25  # seconds
_IN_APP = ContextVar("in the app", default=False)


@contextmanager
def in_the_app() -> Iterator[None]:
    """Screens that are made here have no cells and no file browser beside them."""
    token = _IN_APP.set(True)
    try:
        yield
    finally:
        _IN_APP.reset(token)


def running_cell() -> dict[str, Any] | None:
    """Give Jupyter's request to run this cell, or None if no notebook's page has sent one."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    return request if "cellId" in request.get("metadata", {}) else None


def page_labels() -> dict[str, str]:
    """Give the words that frontend.js shows."""
    return {
        "language": current_language(),
        "board": _("The board. The text below describes it."),
        "stopped": _("The kernel has stopped or restarted. Run all cells to go on."),
        "no_answer": _("The kernel is busy, or the connection is lost. Waiting for it…"),
        "no_answer_in_app": _(
            "kakerlaviz does not answer. Wait, or reload: your work is kept. "
            "If you have ended the program, start it again."
        ),
        "click": _("click"),
        "tap": _("tap"),
        "reload": _("Reload"),
        "motion": _("Motion"),
        "save_board": _("Board as picture"),
        "save_chart": _("Chart as picture"),
        "full_screen": _("Full screen"),
        "leave_full_screen": _("Leave full screen"),
    }


class Screen(w.VBox):
    children: tuple[w.Widget, ...]

    def __init__(self, title: str) -> None:
        super().__init__(_dom_classes=["kv-screen"])
        self._title, self._language = title, current_language()
        self.in_app = _IN_APP.get()
        # The app's way on, to "learn", "play", "review", "explore", "table" or a tour by name.
        self.lead_to: Callable[[str], None] | None = None
        self.faults: list[Exception] = []
        self._timers: list[Timer] = []
        self.cleanups: list[Callable[[], None]] = []
        self._fault = Html("kv-live", "kv-hidden")
        self.page = Frontend(labels=page_labels())
        self._kept: dict[str, str] = {}
        self._keep_soon, self._next_snapshot = Timer(self._keep, self._catching), 0.0
        self._filling = False
        self.halt_soon = self.timer(self._halt)
        self.page.on_msg(self.guard(self._hear_page))
        self._halt_when_cell_reruns()

    def _lay_out(self, *children: w.Widget) -> None:
        self.children = (self._fault, *children, self.page)

    def visit(self, open_screen: Callable[[Callable[[], None]], Screen]) -> None:
        """Show another screen in this one's place. It is given the way back."""
        own = self.children

        def come_back() -> None:
            self.children, self._dom_classes = own, ["kv-screen"]
            other.close()

        other = open_screen(self.guard(come_back))
        self.children, self._dom_classes = (other,), ["kv-visiting"]

    def guard(self, callback: Callable[P, object]) -> Callable[P, None]:
        """Every callback goes through here. Jupyter would otherwise hide its errors."""

        def and_keep(*args: P.args, **kwargs: P.kwargs) -> None:
            callback(*args, **kwargs)
            if self._kept and not self._keep_soon.running:
                self._keep_soon.start(max(_AFTER_THE_FRAME, self._next_snapshot - timer.now()))

        return self._catching(and_keep)

    def _catching(self, callback: Callable[P, object]) -> Callable[P, None]:
        def guarded(*args: P.args, **kwargs: P.kwargs) -> None:
            with _ONE_AT_A_TIME, using_language(self._language):
                if self.comm is None:
                    return
                try:
                    callback(*args, **kwargs)
                except ImportError as error:  # on the site it says that a download has failed
                    self.faults.append(error)
                    self.show_fault(str(error))
                except Exception as error:
                    self.faults.append(error)
                    cause = traceback.format_exception_only(error)[-1].strip()
                    self.show_fault(_("Something went wrong. {cause}").format(cause=cause))

        return guarded

    def show_fault(self, words: str) -> None:
        self._fault.value = note(words, "wrong")
        show(self._fault, True)

    def timer(self, callback: Callable[[], None]) -> Timer:
        self._timers.append(Timer(callback, self.guard))
        return self._timers[-1]

    def button(self, label: str, action: Callable[[], object], *classes: str) -> w.Button:
        button = w.Button(description=label, _dom_classes=classes)
        # A click may have been on its way when the button was disabled.
        button.on_click(self.guard(lambda _: button.disabled or action()))
        return button

    def watch(self, action: Callable[[], object], *fields: w.Widget) -> None:
        for field in fields:
            field.observe(self.guard(lambda _: self._filling or action()), "value")

    @contextmanager
    def unwatched(self) -> Iterator[None]:
        """Fill in fields here, so that `watch` hears only what a person changes."""
        before, self._filling = self._filling, True
        try:
            yield
        finally:
            self._filling = before

    def download(self, name: str, content: bytes) -> None:
        """Hand a file to the browser, which saves it among its downloads."""
        self.page.send({"download": name}, [content])

    def _hear_page(self, _: Frontend, message: dict[str, Any], __: object) -> None:
        if "key" in message:
            self._press(message["key"])
        elif "removed" in message:
            self._halt()
        elif "ping" in message:
            self.page.send({"pong": True})
            if self.page.restoring:
                self._send_everything()
        elif "missed" in message:
            self._send_everything()

    def _send_everything(self) -> None:
        for widget in _with_all_inside(self):
            widget.send_state()
            if isinstance(widget, Frontend):
                widget.restoring = False

    def _press(self, key: str) -> None:
        """One of the page's `game_keys` went down."""

    def _halt(self) -> None:
        """Nobody may be watching any more, so stop whatever runs by itself."""

    def _still(self) -> Scene | None:
        """Give the picture that a saved notebook shows."""
        return self._board.still() if hasattr(self, "_board") else None

    def snapshot(self) -> Any:
        """Give what the app must store to bring this screen back after a reload."""

    def restore(self, snapshot: Any) -> None:
        """Take up a `snapshot`. A damaged one may raise."""

    def snapshot_for_notebook(self) -> Any:
        """Give a snapshot in plain JSON values and without secrets, since the page gets it."""
        return self.snapshot()

    def keep_in_cell(self, cell: str, key: str) -> None:
        """From now on, hand each change to the page, which stores it in that cell's metadata."""
        self._kept = {"cell": cell, "key": key, "text": json.dumps(self.snapshot_for_notebook())}

    def _keep(self) -> None:
        self._next_snapshot = timer.now() + _BETWEEN_SNAPSHOTS
        if (text := json.dumps(self.snapshot_for_notebook())) != self._kept["text"]:
            self._kept = self.page.kept = self._kept | {"text": text}

    def renew_if_over(self) -> None:
        """Let a finished game or lesson make way for a new one."""

    def _halt_when_cell_reruns(self) -> None:
        if not (request := running_cell()):
            return
        shell: Any = get_ipython()

        def before_cell(info: Any) -> None:
            if info.cell_id == request["metadata"]["cellId"]:
                self.guard(self._halt)()

        shell.events.register("pre_run_cell", before_cell)
        self.cleanups.append(lambda: shell.events.unregister("pre_run_cell", before_cell))

    def close(self) -> None:
        """Stop this screen's clock and remove it from the page."""
        if self.comm is None:
            return
        for waiting in self._timers:
            waiting.cancel()
        for clean_up in self.cleanups:
            clean_up()
        children = self.children
        super().close()
        for child in children:
            close_all(child)

    def __repr__(self) -> str:
        return f"<{self._title}: run this cell to use it>"

    def _repr_png_(self) -> bytes | None:
        from kakerlaviz._draw.svg import to_png

        with using_language(self._language):
            scene = self._still()
        return to_png(scene) if scene else None

    def _repr_mimebundle_(self, **kwargs: object) -> dict[str, Any]:
        from kakerlaviz._draw.svg import to_svg

        bundle = dict(super()._repr_mimebundle_(**kwargs) or {})
        if png := self._repr_png_():
            bundle["image/png"] = b64encode(png).decode()
            return bundle
        with using_language(self._language):
            if scene := self._still():  # a browser's Python can make no PNG
                bundle["image/svg+xml"] = to_svg(scene)
        return bundle


def _with_all_inside(widget: w.Widget) -> list[w.Widget]:
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    inside = [*getattr(widget, "children", ()), *filter(None, parts)]
    return [widget, *(part for child in inside for part in _with_all_inside(child))]


def close_all(widget: w.Widget) -> None:
    for part in _with_all_inside(widget):
        part.close()
