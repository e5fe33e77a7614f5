"""Who is in the class, what they are called, and whose phones need news."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from kakerlaviz._core.language import _
from kakerlaviz.classroom import _limits as limits
from kakerlaviz.classroom import _words as words

_JOINER = "\u200d"  # holds emoji together
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # count as letters, and show nothing


class Refused(ValueError):
    """A request that is turned down, with a sentence for whoever made it."""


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
        self.changes = self.renamings = 0

    @property
    def present(self) -> list[Student]:
        return [student for student in self.everyone.values() if not student.removed]

    def shown(self, number: int) -> str:
        """The name that the projector and other phones show."""
        student = self.everyone[number]
        hidden = student.removed or (self.hide_names and not student.simulated)
        return _(words.HIDDEN_NAME).format(number=number) if hidden else student.name

    def touch(self, numbers: Iterable[int | None] | None = None) -> None:
        """Something changed for these students, or for all."""
        self.stale |= dict.fromkeys(filter(None, self.everyone if numbers is None else numbers))
        self.changes += 1

    def free_name(self, typed: str, owner: int | None = None) -> str:
        name = unicodedata.normalize("NFC", " ".join(typed.split()))
        if not 1 <= len(name) <= limits.NAME_LENGTH:
            raise Refused(_(words.NAME_LENGTH).format(limit=limits.NAME_LENGTH))
        kinds = {unicodedata.category(letter) for letter in name.replace(_JOINER, "")}
        if kinds & {"Cc", "Cf", "Cs"} or kinds <= {"Mn", "Zs"} or set(name) & set(_BLANKS):
            raise Refused(_(words.NAME_LETTERS))
        folded = name.casefold()
        if any(s.name.casefold() == folded and s.number != owner for s in self.present):
            raise Refused(_(words.NAME_TAKEN))
        return name
