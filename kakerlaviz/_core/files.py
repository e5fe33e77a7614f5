"""Reading text as people save it, and writing it without risk to what is there."""

from __future__ import annotations

import codecs
import os
import shutil
from pathlib import Path

FilePath = str | os.PathLike[str]

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class FileError(ValueError):
    """A file that cannot be read, understood or written."""


def _as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or not Path(path).name:
        raise FileError(f"Expected the name of a file, not {path!r}.")
    # Path.expanduser would raise RuntimeError for a name such as "~game.json".
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_text(path: FilePath, limit: int) -> str:
    """The text of a file of at most `limit` bytes, with plain line ends."""
    file = _as_path(path)
    try:
        with file.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise FileError(f"Cannot read {file}: {error.strerror}.") from error
    if len(data) > limit:
        size = f"{limit / 1e6:g} MB" if limit >= 1e6 else f"{limit / 1e3:g} kB"
        raise FileError(f"{file.name} is larger than the limit of {size}.")
    try:
        text = decode(data)
    except UnicodeError as error:
        raise FileError(f"{file.name} is not a text file.") from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be")
    try:
        return data.decode("utf-8").lstrip("\ufeff")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def write_text(path: FilePath, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: FilePath, data: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    named = _as_path(path)
    file = Path(os.path.realpath(named))  # Path.resolve raises RuntimeError on a loop of links
    draft = file.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if file.is_file():
                shutil.copymode(file, draft)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"Cannot save {named}: {error.strerror}.") from error
