"""Where solved boards are kept: in memory, and a whole game also in the user's cache folder."""

from __future__ import annotations

import hashlib
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar

from kakerlaviz._core.work import Work
from kakerlaviz.loop._rules.board import Board

T = TypeVar("T")

_LAYOUT = 1  # raise it when the table's layout, or a rule of Intro, changes
_CHUNK = 2**23


class Shared(Generic[T]):
    """One piece of work, which all who wait for it take forward. If all leave, it is dropped."""

    def __init__(self, begin: Callable[[], Work[T]]) -> None:
        self._begin, self._lock = begin, Lock()
        self._work: Work[T] | None = None
        self._waiting: set[object] = set()
        self.result: T | None = None
        self._share = 0.0

    def work(self) -> Work[T]:
        self._waiting.add(ticket := object())
        try:
            while (result := self._step()) is None:
                yield self._share
            return result
        finally:
            self._waiting.remove(ticket)
            if not self._waiting:
                self._work, self._share = None, 0.0

    def _step(self) -> T | None:
        with self._lock:
            if self.result is None:
                work, self._work = self._work or self._begin(), None  # an error ends it
                try:
                    self._share, self._work = max(self._share, next(work)), work
                except StopIteration as end:
                    self.result = end.value
            return self.result


def path_of(board: Board, beetles: int) -> Path:
    from platformdirs import user_cache_path

    folder = os.environ.get("KAKERLAVIZ_CACHE") or user_cache_path("kakerlaviz", appauthor=False)
    key = hashlib.sha256(repr((_LAYOUT, board.to_dict(), beetles)).encode()).hexdigest()
    return Path(folder, f"race-{key[:16]}.table")


def _checksum(path: Path) -> int:
    """It starts from the name, so that another board's table fails too."""
    return zlib.crc32(path.name.encode())


def read(path: Path, into: memoryview) -> Work[bool]:
    """Fill `into`, and say whether the file was there, whole and undamaged."""
    checksum = _checksum(path)
    with suppress(OSError), path.open("rb") as file:
        for start in range(0, len(into), _CHUNK):
            chunk = into[start : start + _CHUNK]
            if file.readinto(chunk) != len(chunk):
                return False
            checksum = zlib.crc32(chunk, checksum)
            yield 0
        return file.read(5) == checksum.to_bytes(4)
    return False


def write(path: Path, data: memoryview) -> Work[None]:
    """A full or read-only disk costs only the cache.

    It is written in place. Two writers write the same bytes, and a reader checks them.
    """
    checksum, whole = _checksum(path), False
    try:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as file:
                for start in range(0, len(data), _CHUNK):
                    file.write(chunk := data[start : start + _CHUNK])
                    checksum = zlib.crc32(chunk, checksum)
                    yield 1
                file.write(checksum.to_bytes(4))
            whole = True
    finally:
        if not whole:
            with suppress(OSError):
                path.unlink()
