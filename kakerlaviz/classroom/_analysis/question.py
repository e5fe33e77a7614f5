"""The turn that a class is asked about, and its picture."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from kakerlaviz import duell
from kakerlaviz._core.language import _, current_language
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.scene import Group, Part, Scene
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import PhonePicture, picture
from kakerlaviz.duell._rules.arguments import read_queen, read_roaches, read_rules
from kakerlaviz.duell._rules.model import ROWS, DuellRules, Queen, State
from kakerlaviz.duell._view import layout
from kakerlaviz.duell._view import picture as duell_picture
from kakerlaviz.duell._view import text as duell_words

if TYPE_CHECKING:
    from kakerlaviz.duell._solver.solved_position import Position

OPENING_QUESTION = (0, 0, 0, 3)  # lopsided enough for a class's habits to cost something


def _roles() -> tuple[str, str]:
    return _(words.DECEIVER), _(words.GUESSER)


class AskedTurn(NamedTuple):
    rules: DuellRules
    roaches: tuple[int, ...]
    queen: str | None

    def solved(self) -> Position:
        return duell.solve(self.rules).at(self.roaches, self.queen)

    def describe(self) -> str:
        return duell_words.position(self._state(), _roles())

    def scene(self, hide: str = "", flips: str = "") -> Scene:
        """The position, with as much of one student's answer as they have given."""
        pieces: list[Part] = [
            *(layout.name_plate(seat, role, "", False) for seat, role in enumerate(_roles())),
            *duell_picture.cockroaches(self._state(), DisplayState(_roles())),
        ]
        for row in ROWS:
            x, y = layout.tile_x(1), layout.row_y(row)
            pieces.append(Group((art.tile_back(row),), x, y))
            if row in flips:
                place = str(flips.index(row) + 1)
                pieces.append(art.tag(place, x - 32, y - 18, art.GOLD, art.INK, 30))
            if row == hide:
                pieces.append(Group((layout.RED_TILE,), layout.tile_x(0), y))
        return Scene(layout.WIDTH, layout.HEIGHT, layout.backdrop(self.rules.reach), (*pieces,))

    def _state(self) -> State:
        return State(self.rules, self.roaches, queen=self.queen)


def question_picture(question: AskedTurn, hide: str = "", flips: str = "") -> PhonePicture:
    return _picture_in(current_language(), question, hide, flips)


@lru_cache(maxsize=256)
def _picture_in(language: str, question: AskedTurn, hide: str, flips: str) -> PhonePicture:
    """`language` only keys the cache."""
    return picture(question.scene(hide, flips), question.describe())


def read_question(rules: object, roaches: Sequence[int], queen: str | None) -> AskedTurn:
    """Under the queen's rules, no `queen` means the deceiver's best crown."""
    rules = read_rules(rules)
    roaches = read_roaches(rules, roaches)
    if isinstance(rules, Queen) and queen is None:
        queen = duell.solve(rules).at(roaches).crown
    return AskedTurn(rules, roaches, read_queen(rules, queen))
