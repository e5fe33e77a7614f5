"""Timers on the kernel's event loop. Tests replace the two functions to move time by hand."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable


def now() -> float:
    return time.monotonic()


def schedule(seconds: float, callback: Callable[[], None]) -> bool:
    """False outside a kernel, where nothing would ever call back."""
    asyncio = sys.modules.get("asyncio")  # slow to import, and no loop can run without it
    if asyncio is None:
        return False
    try:
        asyncio.get_running_loop().call_later(seconds, callback)
    except RuntimeError:
        return False
    return True


class Timer:
    """Calls back once. Starting it again replaces the earlier wait, so timers never stack."""

    def __init__(
        self,
        callback: Callable[[], None],
        guard: Callable[[Callable[[], None]], Callable[[], None]],
    ) -> None:
        self._callback, self._guard = callback, guard
        self._ticket: object | None = None

    @property
    def running(self) -> bool:
        return self._ticket is not None

    def start(self, seconds: float) -> None:
        self._ticket = ticket = object()

        def ring() -> None:
            if self._ticket is ticket:
                self._ticket = None
                self._callback()

        if not schedule(max(0, seconds), self._guard(ring)):
            self._ticket = None

    def cancel(self) -> None:
        self._ticket = None
