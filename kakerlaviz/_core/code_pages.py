"""Which old encoding a text is in, judged by whether its words could be spelt that way.

The usual detectors need more text than a few names: they read "Jürgen" from a Mac as "Jƒrgen".
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

# Where the words cannot decide, the earlier one is taken.
ONE_BYTE = ("cp1252", "mac_roman", "cp850", "cp1254", "cp1250", "cp1251", "cp1253")
ALL = (*ONE_BYTE, "cp932", "cp949", "gbk")

# The letters that one language adds to A to Z. A name keeps to one of these.
_ALPHABETS = (
    *("äöüßé", "àâæçéèêëîïôœùûüÿ", "áéíóúüñ", "áàâãçéêíóôõú", "àèéìíòóùúç", "åäöæøéü"),
    *("áðéíóúýþæö", "äöõüšž", "áäčďéěíĺľňóôřšťúůýž", "ąćęłńóśźż", "áéíóöőúüű", "čćđšž"),
    *("ăâîşţ", "âçğıöşüi\u0307"),  # noqa: RUF001
)
_VOWELS = "aeiouyæøœı"  # noqa: RUF001
_ONE_SCRIPT = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "IDEOGRAPHIC": "CJK"}
_WORD = re.compile(r"[^\x00-@\[-`{-\x7f]+")  # A to Z and all beyond ASCII; quick to compile
_PUNCTUATION = re.compile(
    r"[\s\u3001\u3002\u30fb\u30fc\uff01-\uff20]|^[„“«»\u2018¿¡]|[“”«»’]$"
    r"|[’\xb4–—…](?![a-z])|(?<![A-Za-z])[–—]|[’\xb4](?=s$)|(?<=^[dlDLO])[’\xb4]"
)
_JUDGED_BYTES = 20_000


class Decoding(NamedTuple):
    encoding: str
    faults: int
    """Words that no language would spell so."""
    garbled: bool
    """Whether a fault lies inside a word. At its edge, it may be a sign such as € or °."""
    oddities: int


def readings(data: bytes, encodings: Iterable[str] = ALL) -> list[Decoding]:
    """One for each encoding that `data` can be in, the likeliest first."""
    telling = (line for line in data.splitlines() if not line.isascii())
    sample = b"\n".join(islice(telling, 500))
    found = []
    for encoding in encodings:
        with suppress(UnicodeError):
            data.decode(encoding)
            words = _words(sample.decode(encoding)[:_JUDGED_BYTES])
            faulty = [word for word in words if not _can_be_spelt(word)]
            garbled = any(_is_garbled(word) for word in faulty)
            found.append(Decoding(encoding, len(faulty), garbled, sum(map(_oddities, words))))
    return sorted(found, key=lambda reading: (reading.faults, reading.oddities))


def _words(text: str) -> list[str]:
    parts = (part for word in _WORD.findall(text) for part in _PUNCTUATION.split(word))
    return [part for part in parts if not part.isascii()]


def _scripts(word: str) -> set[str]:
    names = (unicodedata.name(letter, "?").split()[0] for letter in word)
    return {_ONE_SCRIPT.get(name, name) for name in names}


def _can_be_spelt(word: str) -> bool:
    if len(word) == 1:  # a sign or an initial
        return word.isprintable()
    scripts = _scripts(word)
    if not word.isalpha() or len(scripts) > 1 or "HALFWIDTH" in scripts:
        return False
    capitals = word.replace("ß", "").isupper()
    if not capitals and any(each.isupper() and not each.isascii() for each in word[1:]):
        return False
    added = {letter for letter in word.lower() if not letter.isascii()}
    return scripts != {"LATIN"} or any(added <= {*alphabet} for alphabet in _ALPHABETS)


def _is_garbled(word: str) -> bool:
    return any(
        not (one.isascii() or one.islower()) and after.islower()
        for one, after in pairwise(word[1:])
    ) or (word[-1].isupper() and word[-2:-1].islower())


def _oddities(word: str) -> int:
    """Vowels and consonants tend to take turns: "Jörg" and "Saša", not "Jšrg" and "Saöa"."""
    if _scripts(word) != {"LATIN"}:
        return 0
    word = word.lower()
    vowel = [unicodedata.normalize("NFD", letter)[0] in _VOWELS for letter in word]
    odd = sum(letter in "ðîþý" for letter in word)  # rarer than what they are misread for
    for place, letter in enumerate(word):
        if not letter.isascii() and letter not in "ãëïõ":  # these four stand beside a vowel
            beside = vowel[max(place - 1, 0) : place] + vowel[place + 1 : place + 2]
            odd += any(beside) == vowel[place]
    return odd
