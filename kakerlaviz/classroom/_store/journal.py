"""The class's file: records are appended, and many share one trip to the disk.

The journal also keeps its bytes in memory. A sync tool may replace or delete the file at any
moment, and the next `sync` then writes it anew. So does the first change to a resumed class, which
brings an older file up to the present version.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import date
from io import FileIO
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from kakerlaviz._core import files
from kakerlaviz._core.language import N_, _

FORMAT, VERSION = "kakerlaviz class", 2
_RECORD = TypeAdapter(dict[str, Any])
_IN_USE = N_("{file} is in use by another program, or on another computer. Close the class there.")
_DAMAGED = N_("it is damaged. Mend or delete that line, or move the file elsewhere.")


class Header(BaseModel):
    format: str = FORMAT
    version: int = VERSION
    code: str
    link_code: str


class Journal:
    """A file is made with the first student, answer or move. With no `path`, none is ever made."""

    def __init__(self, path: Path | None, *, read_only: bool = False) -> None:
        self.path = path
        self.displaced: Path | None = None
        """Where another program's version of the file was moved, to make room for ours."""
        self._content, self._written = bytearray(), 0
        self._as_opened = b""
        self._held = ExitStack()
        self._file: FileIO | None = None
        self._stamp: tuple[int, ...] | None = None
        self._worth_keeping, self._closed = False, read_only

    def replay(self, apply: Callable[[dict[str, Any]], None]) -> Header | None:
        """Hand over each stored record, and return the header. A bad file is left as it is."""
        path, number = self.path, 1
        if path is None or not (self._closed or path.exists()):
            return None
        with files.failing_as(N_("Cannot open {file}: {cause}."), path):
            if not self._closed:  # A reader takes no lock, since the class may be running.
                self._lock(path)
            self._stamp, self._as_opened = _stamp(path), path.read_bytes()
        if not self._as_opened:
            return None
        try:
            first, *lines = _lines(self._as_opened)
            header = _read_header(first)
            self.append(**header.model_dump())
            for number, line in enumerate(lines, 2):  # noqa: B007
                if line.strip():
                    apply(record := _RECORD.validate_json(_text(line)))
                    self._content += _RECORD.dump_json(record) + b"\n"
        except (ValueError, LookupError) as error:
            vague = isinstance(error, ValidationError | LookupError | UnicodeError)
            message = _("Cannot open {file}, line {number}: {cause}")
            cause = _(_DAMAGED) if vague else error
            raise files.FileError(
                message.format(file=path.name, number=number, cause=cause)
            ) from None
        self._written, self._worth_keeping = len(self._content), True
        return header

    def append(self, **record: Any) -> None:
        if self.path:
            self._content += _RECORD.dump_json(record) + b"\n"
            self._worth_keeping |= record.get("kind") in ("join", "entered", "move")

    def sync(self) -> None:
        """Put all that was appended on the disk. After a failure it is kept for the next try."""
        path, size = self.path, len(self._content)
        if path is None or self._closed or not self._worth_keeping:
            return
        with files.failing_as(N_("Cannot store the class in {file}: {cause}."), path):
            untouched = self._stamp and self._stamp == _stamp(path)
            if untouched and self._written == size:
                return
            self._stamp = None  # If this fails half way, the next try writes the file anew.
            if untouched and self._file:
                rest = self._content[self._written :]
                while rest:
                    del rest[: self._file.write(rest)]
                os.fsync(self._file.fileno())
            else:
                self._write_anew(path)
            self._written, stamp = size, _stamp(path)
            self._stamp = stamp if stamp and stamp[0] == size else None

    def close(self) -> None:
        with self._held:
            try:
                self.sync()
            finally:
                self._closed = True

    def _write_anew(self, path: Path) -> None:
        """An older copy is replaced in one step. Anything else is moved aside, and kept."""
        self._held.close()  # Windows cannot replace an open file, and the lock's file may be gone.
        path.parent.mkdir(parents=True, exist_ok=True)
        self._lock(path)
        found = path.read_bytes() if path.exists() else b""
        if not (self._content.startswith(found) or self._as_opened.startswith(found)):
            self.displaced = set_aside(path)
        path.touch(0o600)
        files.write_bytes(path, bytes(self._content))
        self._file = self._held.enter_context(FileIO(path, "a"))

    def _lock(self, path: Path) -> None:
        """The system lets go when the process dies, so a killed kernel leaves no stale lock."""
        if sys.platform == "emscripten":  # The website has no other programs.
            return
        from filelock import FileLock, Timeout

        lock_file = path.with_name(f".{path.name}.lock")
        try:
            self._held.enter_context(FileLock(lock_file, timeout=0, thread_local=False))
        except Timeout:
            raise files.FileError(_(_IN_USE).format(file=path.name)) from None

        @self._held.callback
        def tidy_up() -> None:
            with suppress(OSError):  # On Windows, filelock does this itself.
                lock_file.unlink()


def set_aside(path: Path) -> Path:
    """Rename a class's file by today's date."""
    dated = files.unused_name(path.parent, f"{path.stem}-{date.today()}", path.suffix)
    files.replace(path, dated)
    return dated


def _stamp(path: Path) -> tuple[int, ...] | None:
    with suppress(FileNotFoundError):
        status = path.stat()
        return status.st_size, status.st_ino, status.st_mtime_ns
    return None


def _lines(data: bytes) -> list[bytes]:
    if b"\0" in data[:4]:  # An editor saved it as UTF-16, whose lines cannot be split as bytes.
        data = files.decode(data).encode()
    lines = data.splitlines()
    # A crash may have cut the last line short. If so, it was never acknowledged.
    if len(lines) > 1 and not data.endswith((b"\n", b"\r")) and _parsed(lines[-1]) is None:
        lines.pop()
    return lines


def _text(line: bytes) -> str:
    """An earlier release may have added UTF-8 to a file that an editor saved otherwise."""
    try:
        return line.decode("utf-8-sig")
    except UnicodeError:
        return files.decode(line)


def _parsed(line: bytes) -> object:
    with suppress(ValueError):
        return json.loads(_text(line))
    return None


def _read_header(line: bytes) -> Header:
    content = _parsed(line)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError(_("it is not a stored class. Move the file elsewhere."))
    if (version := content.pop("version", None)) not in range(1, VERSION + 1):
        message = _(
            "its format version is {found}, and this kakerlaviz reads up to {known}. "
            "Update kakerlaviz to open it."
        )
        raise ValueError(message.format(found=repr(version), known=VERSION))
    return Header.model_validate(content)
