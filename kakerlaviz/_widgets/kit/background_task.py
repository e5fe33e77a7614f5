"""Slow work on another thread, so that no click waits for it."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future

from kakerlaviz._widgets.kit import timer
from kakerlaviz._widgets.kit.screen import Screen

_POLL = 0.05


class BackgroundTask:
    """`then` runs on the screen's own thread. `meanwhile` runs now and again until it does."""

    def __init__(
        self,
        screen: Screen,
        then: Callable[[], object],
        meanwhile: Callable[[], object] = lambda: None,
    ) -> None:
        self._then, self._meanwhile = then, meanwhile
        self._poll = screen._timer(self._look)
        self._work: Future[object] | None = None

    def start(self, work: Callable[[], object]) -> None:
        if self._work is None:
            self._work = timer.in_background(work)
            self._poll.start(_POLL)

    def _look(self) -> None:
        assert self._work
        if not self._work.done():
            self._meanwhile()
            self._poll.start(_POLL)
            return
        work, self._work = self._work, None
        work.result()  # raises what the work raised, where the screen can show it
        self._then()
