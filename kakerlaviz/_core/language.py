"""Translation through gettext. Each screen speaks its own language, so it is set per call.

Write `_("{name} wins!").format(name=name)` where a sentence is used. A constant is marked with
`N_(...)` where it is defined, and passed through `_` where it is used.
"""

from __future__ import annotations

import gettext
import re
import reprlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

DOMAIN, ENGLISH = "kakerlaviz", "en"
LOCALE = Path(__file__).parent.parent / "locale"

_LANGUAGE = ContextVar("language", default=ENGLISH)


def languages() -> list[str]:
    catalogs = LOCALE.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")
    return [ENGLISH, *sorted(catalog.parent.parent.name for catalog in catalogs)]


def current_language() -> str:
    """The language in use. A cache of anything with words in it needs this in its key."""
    return _LANGUAGE.get()


def own_name(code: str) -> str:
    with using_language(code):
        return pgettext("the name of this language, in this language", "English")


def find_language(tag: str) -> str | None:
    """The language that "de", "de-CH", "de_DE.UTF-8", "deu" or "Deutsch" means, if we speak it."""
    word = re.split(r"[\W_]", tag.strip().lower())[0]
    for code in languages():
        if word == code or (len(word) > 2 and own_name(code).lower().startswith(word)):
            return code
    return None


def read_language(language: object) -> str:
    if (code := find_language(language) if isinstance(language, str) else None) is None:
        known = ", ".join(map(repr, languages()))
        raise ValueError(f"language must be one of {known}, not {reprlib.repr(language)}.")
    return code


def using_language_if_given(language: str | None) -> AbstractContextManager[None]:
    """Follow a function's `language` argument, in which None means the language in use."""
    return using_language(current_language() if language is None else read_language(language))


@contextmanager
def using_language(language: str) -> Iterator[None]:
    token = _LANGUAGE.set(language)
    try:
        yield
    finally:
        _LANGUAGE.reset(token)


@cache
def _catalog(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, LOCALE, [language])


def _(message: str) -> str:
    return _catalog(current_language()).gettext(message) if message else ""


def ngettext(one: str, many: str, number: int) -> str:
    return _catalog(current_language()).ngettext(one, many, number)


def pgettext(context: str, message: str) -> str:
    """Translate a short message that needs different words in different places."""
    return _catalog(current_language()).pgettext(context, message)


def N_(message: str) -> str:
    """Mark a constant for translation, and leave it as it is."""
    return message
