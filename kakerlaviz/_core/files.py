"""Reading text as people save it, and writing it without risk to what is there."""

from __future__ import annotations

import codecs
import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from kakerlaviz._core import code_pages
from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import N_, _

FilePath = str | os.PathLike[str]

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# The system gives these in its own language, which need not be the screen's.
_CAUSES = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EPERM: N_("Operation not permitted"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EEXIST: N_("File exists"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EDQUOT: N_("Disk quota exceeded"),
    errno.EFBIG: N_("File too large"),
    errno.EROFS: N_("Read-only file system"),
    errno.ENAMETOOLONG: N_("File name too long"),
    errno.EINVAL: N_("Invalid argument"),
    errno.ELOOP: N_("Too many levels of symbolic links"),
    errno.EMFILE: N_("Too many open files"),
    errno.EBUSY: N_("Device or resource busy"),
    errno.EIO: N_("Input/output error"),
}
_REPLACE_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


class FileError(ValueError):
    """A file that cannot be read, understood or written."""


def cause(error: OSError) -> str:
    """What the operating system objected to, in the language in use."""
    return _(_CAUSES.get(error.errno or 0, "")) or error.strerror or str(error)


@contextmanager
def failing_as(sentence: str, file: Path | None) -> Iterator[None]:
    """Turns an OSError into a FileError. `sentence` is untranslated, with {file} and {cause}."""
    try:
        yield
    except OSError as error:
        raise FileError(_(sentence).format(file=file, cause=cause(error))) from error


def _as_path(path: FilePath) -> Path:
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
    file = _as_path(path)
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


def decode(data: bytes) -> str:
    """Unicode, or else Windows-1252, unless that garbles words which another code page spells."""
    if (text := decode_unicode(data)) is not None:
        return text
    found = code_pages.readings(data, code_pages.ONE_BYTE)
    western = any(each.encoding == "cp1252" and not each.garbled for each in found)
    return data.decode("cp1252" if western or found[0].faults else found[0].encoding)


def decode_unicode(data: bytes) -> str | None:
    """None for text in an older encoding."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be")
    try:
        return data.decode("utf-8").lstrip("\ufeff")
    except UnicodeDecodeError:
        return None


def write_text(path: FilePath, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: FilePath, data: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    named = _as_path(path)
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
    endings = (f"-{number}" * (number > 1) for number in count(1))
    names = (folder / f"{stem}{ending}{suffix}" for ending in endings)
    return next(name for name in names if not name.exists())


def replace(source: Path, target: Path) -> None:
    """Windows refuses for as long as a virus scanner or a sync tool has either file open."""
    for wait in _REPLACE_WAITS:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(wait)
    source.replace(target)
