"""The class's file: records are only ever appended, and many share one trip to the disk."""

from __future__ import annotations

import codecs
import json
import os
import sys
from collections.abc import Callable
from io import FileIO
from pathlib import Path

from pydantic import ValidationError

from kakerlaviz._core.files import FileError
from kakerlaviz.classroom import _format as stored


class Journal:
    """No file is made until a student is in it. With no `path`, none is ever made."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._file: FileIO | None = None
        self._waiting: list[bytes] = []
        self._size, self._worth_keeping = 0, False

    @property
    def has_file(self) -> bool:
        return self._file is not None

    def replay(
        self, begin: Callable[[stored.Header], None], apply: Callable[[stored.Record], None]
    ) -> bool:
        """Hand over all that is stored. False if there is nothing. A bad file is left as it is."""
        if self.path is None or not self.path.exists():
            return False
        try:
            data = self._open(0).readall()
        except OSError as error:
            raise FileError(f"Cannot open {self.path}: {error.strerror}.") from error
        *lines, last = data.split(b"\n")
        # A crash may have cut the last line short. If so, it was never acknowledged.
        whole = _is_json(last) or (bool(last) and not lines)
        self._size = len(data) - (0 if whole else len(last))
        self._waiting, self._worth_keeping = [b"\n"] * whole, True
        for number, line in enumerate([*lines, *[last] * whole], 1):
            try:
                if number == 1:
                    begin(_read_header(line))
                elif line.strip():
                    apply(stored.RECORD.validate_json(line))
            except (ValueError, LookupError) as error:
                self._release()
                cause = str(error)
                if isinstance(error, ValidationError | LookupError):
                    cause = "it is damaged. Mend or delete that line, or give another file name."
                raise FileError(f"Cannot open {self.path.name}, line {number}: {cause}") from None
        return bool(data)

    def append(self, line: stored.Line) -> None:
        if self.path is not None:
            self._waiting.append(line.model_dump_json().encode() + b"\n")
            self._worth_keeping |= isinstance(line, stored.Join | stored.Entered)

    def sync(self) -> None:
        """Put all that was appended on the disk. After a failure it is kept for the next try."""
        if not (self._waiting and self._worth_keeping):
            return
        data = b"".join(self._waiting)
        try:
            file = self._file or self._open(os.O_CREAT | os.O_EXCL)
            if file.seek(0, os.SEEK_END) != self._size:
                file.truncate(self._size)
                file.seek(self._size)
            written = 0
            while written < len(data):
                written += file.write(data[written:])
            os.fsync(file.fileno())
        except OSError as error:
            raise FileError(f"Cannot store the class in {self.path}: {error.strerror}.") from error
        self._size += len(data)
        self._waiting.clear()

    def close(self) -> None:
        try:
            self.sync()
        finally:
            self._release()

    def _release(self) -> None:
        if self._file:
            self._file.close()
        self._file, self._waiting, self._worth_keeping = None, [], False

    def _open(self, flags: int) -> FileIO:
        assert self.path
        file = FileIO(
            os.open(self.path, flags | os.O_RDWR | getattr(os, "O_BINARY", 0), 0o600), "r+"
        )
        if not _lock(file):
            file.close()
            raise FileError(
                f"{self.path.name} is in use by another notebook. Shut that kernel down, "
                "or give another file name."
            )
        self._file = file
        return file


def _lock(file: FileIO) -> bool:
    """The system lets go when the process dies, so a killed kernel leaves no stale lock."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # some network drives have no locks
        pass
    return True


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _read_header(line: bytes) -> stored.Header:
    line = line.removeprefix(codecs.BOM_UTF8)
    content = json.loads(line) if _is_json(line) else None
    if not isinstance(content, dict) or content.get("format") != stored.FORMAT:
        raise ValueError("it is not a stored class. Give another file name.")
    if content.get("version") != stored.VERSION:
        raise ValueError(
            f"its format version is {content.get('version')!r}, and this kakerlaviz reads "
            f"{stored.VERSION}. Update kakerlaviz to open it."
        )
    return stored.Header.model_validate(content)
