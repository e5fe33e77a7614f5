"""Long work in slices between clicks. It needs no thread, since a browser's Python has none."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kakerlaviz._core.language import _
from kakerlaviz._core.work import Work
from kakerlaviz._widgets.kit import timer
from kakerlaviz._widgets.kit.screen import Screen

_FIRST_WAIT, _SLICE, _BREAK, _REPORT_EVERY = 0.05, 0.04, 0.004, 0.2  # seconds


class BackgroundTask:
    """`then` runs once `result` is there. `meanwhile` runs now and again, to show `share`.

    `refused` hears why the work cannot be done: its rules, a download or the memory. Without it,
    that is a fault like any other.
    """

    def __init__(
        self,
        screen: Screen,
        then: Callable[[], object],
        meanwhile: Callable[[], object] = lambda: None,
        refused: Callable[[str], object] | None = None,
    ) -> None:
        self._then, self._meanwhile, self._refused = then, meanwhile, refused
        self._timer = screen.timer(self._work_a_slice)
        self._work: Work[Any] | None = None
        self._reported = 0.0
        self.share = 0.0
        self.result: Any = None
        screen.cleanups.append(self.stop)

    @property
    def running(self) -> bool:
        return self._work is not None

    def start(self, work: Work[Any]) -> None:
        """Does nothing while earlier work is running."""
        if self._work is None:
            self._work, self.share = work, 0.0
            self._timer.start(_FIRST_WAIT)

    def stop(self) -> None:
        """Drop the work. `then` does not run."""
        self._timer.cancel()
        work, self._work = self._work, None
        if work:
            work.close()

    def _work_a_slice(self) -> None:
        work, self._work = self._work, None  # so that work that raises is over
        assert work
        until = timer.now() + _SLICE
        try:
            while timer.now() < until:
                self.share = next(work)
        except StopIteration as end:
            self.share, self.result = 1.0, end.value
            self._then()
            return
        except (ValueError, ImportError, MemoryError) as error:
            if not self._refused:
                raise
            full = isinstance(error, MemoryError)
            self._refused(_("There is not enough free memory.") if full else str(error))
            return
        self._work = work
        self._timer.start(_BREAK)
        if timer.now() - self._reported >= _REPORT_EVERY:
            self._reported = timer.now()
            self._meanwhile()
