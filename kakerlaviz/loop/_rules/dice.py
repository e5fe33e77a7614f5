"""The dice and the coin as moves with exact chances."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Generic, TypeVar

from kakerlaviz._core.protocol import Move, Turn
from kakerlaviz.loop._rules.board import ROACH, Board
from kakerlaviz.loop._rules.model import Coin, Hunt, Roll
from kakerlaviz.loop._rules.track import COLOURS

M = TypeVar("M", bound=Move)


class Die(Generic[M]):
    """Equally likely faces, gathered into distinct moves."""

    def __init__(self, faces: Iterable[M]) -> None:
        counts = Counter(faces)
        self.chance = {move: Fraction(n, counts.total()) for move, n in counts.items()}
        self._moves, self._chances = tuple(self.chance), tuple(self.chance.values())

    def turn(self, seat: int) -> Turn:
        return Turn(seat, self._moves, self._chances)


COIN = Die(map(Coin, COLOURS))


def both_dice(board: Board) -> Die[Roll]:
    return _rolls(board.points_die, board.cockroach_die)


def points_die(board: Board) -> Die[Roll]:
    return _rolls(board.points_die, (None,))


def cockroach_die(board: Board) -> Die[Hunt]:
    return _hunts(board.cockroach_die)


def symbol_chance(board: Board) -> Fraction:
    return cockroach_die(board).chance[Hunt(True)]


@lru_cache(maxsize=64)
def _rolls(points: tuple[int, ...], faces: tuple[int | None, ...]) -> Die[Roll]:
    return Die(Roll(number, face) for number in sorted(points) for face in faces)


@lru_cache(maxsize=64)
def _hunts(faces: tuple[object, ...]) -> Die[Hunt]:
    return Die(Hunt(face == ROACH) for face in faces)
