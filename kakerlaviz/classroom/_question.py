"""The turn that a class is asked about, and its picture."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from kakerlaviz import duell
from kakerlaviz._core.language import _, spoken
from kakerlaviz._draw import art
from kakerlaviz._draw.look import Look
from kakerlaviz._draw.scene import Group, Part, Scene
from kakerlaviz.classroom import _words as words
from kakerlaviz.classroom._page import Picture, picture
from kakerlaviz.duell import _board, _picture
from kakerlaviz.duell import _words as duell_words
from kakerlaviz.duell._model import ROWS, Queen, Rules, State
from kakerlaviz.duell._setup import read_queen, read_roaches, read_rules

if TYPE_CHECKING:
    from kakerlaviz.duell._position import Position

OPENING_QUESTION = (0, 0, 0, 3)  # lopsided enough for a class's habits to cost something


def _roles() -> tuple[str, str]:
    return _(words.DECEIVER), _(words.GUESSER)


class Question(NamedTuple):
    rules: Rules
    roaches: tuple[int, ...]
    queen: str | None

    def solved(self) -> Position:
        return duell.solve(self.rules).at(self.roaches, self.queen)

    def describe(self) -> str:
        return duell_words.position(self._state(), _roles())

    def scene(self, hide: str = "", flips: str = "") -> Scene:
        """The position, with as much of one student's answer as they have given."""
        pieces: list[Part] = [
            *(_board.name_plate(seat, role, "", False) for seat, role in enumerate(_roles())),
            *_picture.cockroaches(self._state(), Look(_roles())),
        ]
        for row in ROWS:
            x, y = _board.tile_x(1), _board.row_y(row)
            pieces.append(Group((_board.tile_back(row),), x, y))
            if row in flips:
                place = str(flips.index(row) + 1)
                pieces.append(art.tag(place, x - 32, y - 18, art.GOLD, art.INK, 30))
            if row == hide:
                pieces.append(Group((_board.RED_TILE,), _board.tile_x(0), y))
        return Scene(_board.WIDTH, _board.HEIGHT, _board.backdrop(self.rules.reach), (*pieces,))

    def _state(self) -> State:
        return State(self.rules, self.roaches, queen=self.queen)


def question_picture(question: Question, hide: str = "", flips: str = "") -> Picture:
    return _picture_in(spoken(), question, hide, flips)


@lru_cache(maxsize=256)
def _picture_in(language: str, question: Question, hide: str, flips: str) -> Picture:
    """`language` only keys the cache."""
    return picture(question.scene(hide, flips), question.describe())


def read_question(rules: object, roaches: Sequence[int], queen: str | None) -> Question:
    """Under the queen's rules, no `queen` means the deceiver's best crown."""
    rules = read_rules(rules)
    roaches = read_roaches(rules, roaches)
    if isinstance(rules, Queen) and queen is None:
        queen = duell.solve(rules).at(roaches).crown
    return Question(rules, roaches, read_queen(rules, queen))
