"""The class's file: records are only ever appended, and many share one trip to the disk.

The journal also keeps its bytes in memory. A sync tool may replace or delete the file at any
moment, and the next `sync` then writes back whatever is missing.
"""

from __future__ import annotations

import codecs
import json
import os
import re
import sys
from collections.abc import Callable
from datetime import date
from io import FileIO
from pathlib import Path

from pydantic import ValidationError

from kakerlaviz._core.files import FileError, decode, failing_as, replace, unused_name
from kakerlaviz._core.language import N_, _
from kakerlaviz.classroom._store import records as stored

_IN_USE = N_("{file} is in use by another program, or on another computer. Close the class there.")
_DAMAGED = N_("it is damaged. Mend or delete that line, or move the file elsewhere.")
_NO_CLASS = N_("it is not a stored class. Move the file elsewhere.")
_TOO_NEW = N_(
    "its format version is {found}, and this kakerlaviz reads up to {known}. "
    "Update kakerlaviz to open it."
)
_VERSION_1 = re.compile(rb'[^\r\n]*"version"\s*:\s*1')
_LOCKED_BYTE = 2**30  # Windows lets nobody else read a locked byte, so it lies past the end


class Journal:
    """A file is made with the first student, answer or move. With no `path`, none is ever made."""

    def __init__(self, path: Path | None, *, read_only: bool = False) -> None:
        self.path = path
        self.displaced: Path | None = None
        """Where another program's version of the file was moved, to make room for ours."""
        self._file: FileIO | None = None
        self._content, self._written = bytearray(), 0
        self._stamp: tuple[int, ...] | None = None
        self._worth_keeping, self._closed = False, read_only
        self._version_at = 0
        """Where the header's version was raised, if it was."""
        self._version_due = False

    def replay(
        self, begin: Callable[[stored.Header], None], apply: Callable[[stored.Record], None]
    ) -> bool:
        """Hand over all that is stored. False if there is nothing. A bad file is left as it is."""
        if self.path is None or not (self._closed or self.path.exists()):
            return False
        with failing_as(N_("Cannot open {file}: {cause}."), self.path):
            if self._closed:  # without the lock, since the class may be running
                data = self.path.read_bytes()
            else:
                file = self._open(0)
                data, self._stamp = file.readall(), _stamp(os.fstat(file.fileno()))
        number = 1
        try:
            if b"\0" in data[:4]:  # an editor saved it as UTF-16, to which we cannot append
                data, self._stamp = decode(data).encode(), None
            lines = data.splitlines(keepends=True)
            # A crash may have cut the last line short. If so, it was never acknowledged.
            if len(lines) > 1 and not data.endswith((b"\n", b"\r")) and not _is_json(lines[-1]):
                lines.pop()
            for number, line in enumerate(lines, 1):
                if number == 1:
                    begin(_read_header(line))
                elif line.strip():
                    apply(stored.RECORD.validate_json(decode(line)))
        except (ValueError, LookupError) as error:
            self._release()
            vague = isinstance(error, ValidationError | LookupError | UnicodeError)
            raise FileError(
                _("Cannot open {file}, line {number}: {cause}").format(
                    file=self.path.name, number=number, cause=_(_DAMAGED) if vague else error
                )
            ) from None
        self._content = bytearray().join(lines)
        self._written, self._worth_keeping = len(self._content), True
        if lines and not self._content.endswith((b"\n", b"\r")):
            self._content += b"\n"
        return bool(lines)

    def append(self, line: stored.Line) -> None:
        if self.path is not None:
            self._content += line.model_dump_json().encode() + b"\n"
            self._worth_keeping |= isinstance(line, stored.Join | stored.Entered | stored.MoveMade)
        if isinstance(line, stored.AskGame | stored.AskPoll) and (
            header := _VERSION_1.match(self._content)
        ):
            self._version_at, self._version_due = header.end() - 1, True
            self._content[self._version_at] = ord("2")

    def sync(self) -> None:
        """Put all that was appended on the disk. After a failure it is kept for the next try."""
        if self._closed or not self._worth_keeping:
            return
        with failing_as(N_("Cannot store the class in {file}: {cause}."), self.path):
            if not self._untouched():
                self._reopen()
            if self._version_due:
                self._write_the_version()
            if self._written < len(self._content):
                self._write_the_rest()

    def close(self) -> None:
        try:
            self.sync()
        finally:
            self._closed = True
            self._release()

    def _untouched(self) -> bool:
        assert self.path
        try:
            return _stamp(self.path.stat()) == self._stamp
        except FileNotFoundError:
            return False

    def _reopen(self) -> None:
        """An older copy only needs its end back. Anything else is moved aside, and kept."""
        assert self.path
        self._release()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        file = self._open(os.O_CREAT)
        stamp, found = _stamp(os.fstat(file.fileno())), file.readall()
        if 0 < self._version_at < len(found) and _VERSION_1.match(found):
            found = found[: self._version_at] + b"2" + found[self._version_at + 1 :]
            self._version_due = True
        if self._content.startswith(found):
            self._written, self._stamp = min(self._written, len(found)), stamp
        else:
            self._release()  # Windows cannot rename a file that is open
            self.displaced = set_aside(self.path)
            self._reopen()

    def _write_the_version(self) -> None:
        """The one byte that is ever changed. It is on the disk before the record that needs it."""
        assert self.path
        if self._version_at < self._written:
            with self.path.open("r+b", buffering=0) as file:
                file.seek(self._version_at)
                file.write(b"2")
                os.fsync(file.fileno())
            self._stamp = _stamp(self.path.stat())
        self._version_due = False

    def _write_the_rest(self) -> None:
        file, size = self._file, len(self._content)
        assert file
        try:
            if file.seek(0, os.SEEK_END) > self._written:  # half a line, or a write that failed
                file.truncate(self._written)
            rest = self._content[self._written :]
            while rest:
                del rest[: file.write(rest)]
            os.fsync(file.fileno())
            self._written = size
        finally:
            status = os.fstat(file.fileno())
            overwritten_meanwhile = self._written == size != status.st_size
            self._stamp = None if overwritten_meanwhile else _stamp(status)

    def _release(self) -> None:
        if self._file:
            self._file.close()
        self._file = self._stamp = None

    def _open(self, flags: int) -> FileIO:
        assert self.path
        flags |= os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0)
        file = FileIO(os.open(self.path, flags, 0o600), "r+")
        if not _lock(file):
            file.close()
            raise FileError(_(_IN_USE).format(file=self.path.name))
        self._file = file
        return file


def set_aside(path: Path) -> Path:
    """Rename a class's file by today's date."""
    dated = unused_name(path.parent, f"{path.stem}-{date.today()}", path.suffix)
    replace(path, dated)
    return dated


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def _lock(file: FileIO) -> bool:
    """The system lets go when the process dies, so a killed kernel leaves no stale lock."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(_LOCKED_BYTE)
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            finally:
                file.seek(0)
        elif sys.platform != "emscripten":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # some network drives have no locks
        pass
    return True


def _is_json(line: bytes) -> bool:
    try:
        json.loads(decode(line))
    except (ValueError, RecursionError):
        return False
    return True


def _read_header(line: bytes) -> stored.Header:
    line = line.removeprefix(codecs.BOM_UTF8)
    content = json.loads(line) if _is_json(line) else None
    if not isinstance(content, dict) or content.get("format") != stored.FORMAT:
        raise ValueError(_(_NO_CLASS))
    if content.get("version") not in range(1, stored.VERSION + 1):
        found = repr(content.get("version"))
        raise ValueError(_(_TOO_NEW).format(found=found, known=stored.VERSION))
    return stored.Header.model_validate(content)
