"""Reading text as people save it, and writing it without risk to what is there."""

from __future__ import annotations

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import N_, _

FilePath = str | os.PathLike[str]

_REPLACE_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


class FileError(ValueError):
    """A file that cannot be read, understood or written."""


@contextmanager
def failing_as(sentence: str, file: Path | None) -> Iterator[None]:
    """Turn an OSError into a FileError. `sentence` is untranslated, with {file} and {cause}."""
    try:
        yield
    except OSError as error:
        raise FileError(_(sentence).format(file=file, cause=error.strerror or error)) from error


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or not Path(path).name or "\0" in str(path):
        raise FileError(_("Expected the name of a file, not {value}.").format(value=repr(path)))
    # Path.expanduser would raise RuntimeError for a name such as "~game.json".
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_start(file: Path, size: int) -> bytes:
    """The first `size` bytes of a file."""
    with failing_as(N_("Cannot read {file}: {cause}."), file), file.open("rb") as stream:
        return stream.read(size)


def read_text(path: FilePath, limit: int) -> str:
    """The text of a file of at most `limit` bytes, with plain line ends."""
    file = as_path(path)
    data = read_start(file, limit + 1)
    if len(data) > limit:
        size = local(f"{limit / 1e6:g} MB" if limit >= 1e6 else f"{limit / 1e3:g} kB")
        message = _("{file} is larger than the limit of {size}.")
        raise FileError(message.format(file=file.name, size=size))
    try:
        text = decode(data)
    except UnicodeError as error:
        raise FileError(_("{file} is not a text file.").format(file=file.name)) from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes) -> str:
    """The name of the encoding that `data` is in. UnicodeError if it is not text."""
    import chardet

    # With the code pages of DOS among the candidates, it misreads a lone "Jürgen" from Windows.
    eras = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
    if encoding := chardet.detect(data, encoding_era=eras, max_bytes=len(data) + 1)["encoding"]:
        return encoding
    raise UnicodeError("It is not text.")


def decode(data: bytes) -> str:
    """The text that `data` holds, whatever its encoding. UnicodeError if it is not text."""
    return data.decode(encoding_of(data))


def write_text(path: FilePath, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: FilePath, data: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    named = as_path(path)
    file = Path(os.path.realpath(named))  # Path.resolve raises RuntimeError on a loop of links
    draft = file.with_name(f".{os.urandom(8).hex()}.tmp")
    with failing_as(N_("Cannot save {file}: {cause}."), named):
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if file.is_file():
                shutil.copymode(file, draft)
            replace(draft, file)
        finally:
            draft.unlink(missing_ok=True)


def unused_name(folder: Path, stem: str, suffix: str) -> Path:
    """The stem gets "-2", "-3" and so on until no file has the name."""
    endings = (f"-{number}" if number > 1 else "" for number in count(1))
    names = (folder / f"{stem}{ending}{suffix}" for ending in endings)
    return next(name for name in names if not name.exists())


def replace(source: Path, target: Path) -> None:
    """Rename a file, patiently: Windows refuses while a virus scanner has either file open."""
    for wait in _REPLACE_WAITS:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(wait)
    source.replace(target)
