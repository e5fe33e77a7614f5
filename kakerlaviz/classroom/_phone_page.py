"""The phone's page as one response, with a policy that lets it load nothing else."""

from __future__ import annotations

import hashlib
from base64 import b64encode
from html import escape
from pathlib import Path

from kakerlaviz._core.language import _, spoken
from kakerlaviz.classroom import _limits as limits
from kakerlaviz.classroom import _words as words

_STATIC = Path(__file__).parent / "_static"


def build() -> tuple[str, dict[str, str]]:
    """The HTML and its headers."""
    frame, style, script = (
        (_STATIC / f"phone.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    sentences = {key: escape(_(sentence)) for key, sentence in words.PAGE.items()}
    page = frame.format(
        language=spoken(), style=style, script=script, name_length=limits.NAME_LENGTH, **sentences
    )
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "connect-src 'self' ws: wss:; "  # older iPhones do not count a WebSocket as 'self'
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return page, {
        "Content-Security-Policy": policy,
        "Cache-Control": "no-cache",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
