"""Who is in the class, what they are called, and whose phones need news."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from kakerlaviz._core.language import _
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words

# Persian, Indic scripts, Mongolian, emoji and flags are spelt with these invisible characters.
_JOINERS = dict.fromkeys([0x200C, 0x200D, 0x180E, *range(0xE0020, 0xE0080)])
# Keyboards and pasting slip these in: marks of direction, a soft hyphen, and spaces of no width.
_STRAYS = dict.fromkeys([0x200E, 0x200F, 0x061C, 0x00AD, 0x200B, 0x2060, 0xFEFF])
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # count as letters, and show nothing


class Refused(ValueError):
    """A request that is turned down, with a sentence for whoever made it."""


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """Return the same text for all spellings that a reader takes for one name."""
    bare = name.translate(_JOINERS | _STRAYS)
    return " ".join(unicodedata.normalize("NFKC", bare).casefold().split())


@dataclass
class Student:
    number: int
    name: str
    simulated: bool = False
    removed: bool = False
    online: bool = False


class Roster:
    def __init__(self) -> None:
        self.everyone: dict[int, Student] = {}
        self.hide_names = False
        self.stale: dict[int, None] = {}
        """The students whose pages may have changed, oldest first."""
        self.changes = 0

    @property
    def present(self) -> list[Student]:
        return [student for student in self.everyone.values() if not student.removed]

    def shown(self, number: int) -> str:
        """The name that the projector and other phones show."""
        student = self.everyone[number]
        hidden = self.hide_names and not student.simulated
        return _("Student {number}").format(number=number) if hidden else student.name

    def touch(self, numbers: Iterable[int | None] | None = None) -> None:
        """Something changed for these students, or for all."""
        self.stale |= dict.fromkeys(filter(None, self.everyone if numbers is None else numbers))
        self.changes += 1

    def free_name(self, typed: str, owner: int | None = None) -> str:
        name = unicodedata.normalize("NFC", " ".join(typed.translate(_STRAYS).split()))
        if not 1 <= len(name) <= limits.NAME_LENGTH:
            raise Refused(_(words.NAME_LENGTH).format(limit=limits.NAME_LENGTH))
        kinds = {unicodedata.category(letter) for letter in name.translate(_JOINERS)}
        if kinds & {"Cc", "Cf", "Cs"} or kinds <= {"Mn", "Zs"} or set(name) & set(_BLANKS):
            raise Refused(_(words.NAME_LETTERS))
        wanted = folded(name)
        if any(folded(s.name) == wanted and s.number != owner for s in self.present):
            raise Refused(_(words.NAME_TAKEN))
        return name
