"""The newest page hosts a class, since a crashed tab leaves its kernel running.

Each host writes a token to a small file that stands for the class, and lets go when it finds
another's there. The file is in Jupyter's runtime folder, which is the user's own and never synced.
"""

from __future__ import annotations

import os
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import psutil
from jupyter_core.paths import jupyter_runtime_dir

_POLL, _SECONDS_TO_LET_GO = 0.2, 10


class Claim:
    """Waits for the host before it. `open_on` is then the address where that one had its phones."""

    def __init__(self, class_file: Path) -> None:
        name = sha256(os.fsencode(class_file)).hexdigest()[:16]
        self._file = Path(jupyter_runtime_dir(), f"kakerlaviz-class-{name}")
        self._token, self._ended = f"{os.getpid()}-{secrets.token_hex(4)}", threading.Event()
        self.open_on: str | None = None
        holder = self._read()[0].partition("-")[0]
        try:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file.write_text(self._token)
        except OSError:  # then nobody is asked to let go, and the file's lock still protects it
            self._ended.set()
            return
        if holder.isdecimal() and int(holder) != os.getpid():
            self._wait_for(int(holder))

    def watch(self, on_lost: Callable[[], None]) -> None:
        """`on_lost` runs on another thread, so a busy cell cannot hold on to the class."""

        def look() -> None:
            while not self._ended.wait(_POLL):
                if self._read()[0] not in ("", self._token):
                    on_lost()

        threading.Thread(target=look, name="class claim", daemon=True).start()

    def end(self, open_on: str | None = None) -> None:
        self._ended.set()
        with suppress(OSError):
            if self._read()[0] in ("", self._token):
                self._file.unlink()
            else:
                with self._file.open("a") as file:
                    file.write(f" {open_on or ''}")

    def _wait_for(self, process: int) -> None:
        deadline = time.monotonic() + _SECONDS_TO_LET_GO
        while len(self._read()) == 1 and _is_alive(process) and time.monotonic() < deadline:
            time.sleep(_POLL / 4)
        self.open_on = "".join(self._read()[1:2]) or None

    def _read(self) -> list[str]:
        """The token and, once the host before has let go, its address."""
        try:
            return self._file.read_text().split(" ")
        except (OSError, ValueError):
            return [""]


def _is_alive(process: int) -> bool:
    try:
        return psutil.Process(process).status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
