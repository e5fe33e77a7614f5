"""Links that hold a position, a board or a finished game. See docs/files.md."""

from __future__ import annotations

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from kakerlaviz._core.language import _

FIELD, _VERSION = "open", 1
LONGEST = 7000  # web servers commonly refuse a request's first line above 8 kB
_LARGEST = 150_000  # bytes, once unpacked


def write(content: dict[str, Any], field: str = FIELD) -> str | None:
    """The place that opens `content`, or None if that is too much for a link."""
    data = json.dumps(content, separators=(",", ":")).encode()
    packed = f"{_VERSION}.{urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip('=')}"
    return f"{field}={packed}" if len(data) <= _LARGEST and len(packed) <= LONGEST else None


def read(packed: str) -> dict[str, Any]:
    too_long = ValueError(_("This link is too long to open."))
    if len(packed) > LONGEST:
        raise too_long
    version, _dot, text = packed.partition(".")
    if version.isdecimal() and version != str(_VERSION):
        raise ValueError(_("This link was made by a newer kakerlaviz. Update to open it."))
    unpacker = zlib.decompressobj()
    try:
        # A mail's full stop or line break is skipped. zlib's checksum catches real damage.
        data = unpacker.decompress(urlsafe_b64decode(text + "=="), _LARGEST + 1)
        if unpacker.eof:
            return dict(json.loads(data, parse_constant=int))
    except (ValueError, TypeError, zlib.error, RecursionError):
        raise damaged() from None
    raise too_long if len(data) > _LARGEST else damaged()


def damaged() -> ValueError:
    return ValueError(_("This link is damaged. Perhaps only a part of it was copied."))
