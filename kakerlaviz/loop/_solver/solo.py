"""`loop.solo`: best play for one player alone, solved once for each board."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.formatting import count
from kakerlaviz.loop._rules import dice, movement
from kakerlaviz.loop._rules.arguments import Spaces, read_beetles, read_face_up
from kakerlaviz.loop._rules.board import OUR_BOARD, Board
from kakerlaviz.loop._rules.model import Advance, Intro, Roll, State, read_board
from kakerlaviz.loop._rules.notation import parse
from kakerlaviz.loop._rules.track import GOAL, START

if TYPE_CHECKING:
    from kakerlaviz.loop._solver.value_iteration import SoloValues


class Solo:
    """Best play under the Intro rules with nobody else in the yard."""

    def __init__(self, board: Board, beetles: int, table: SoloValues) -> None:
        self._board, self._beetles, self._table = board, beetles, table

    @property
    def turns(self) -> float:
        """The mean number of turns from the start. Infinite if no play is sure to finish."""
        return self._value((START,) * self._beetles, 0)

    @property
    def error(self) -> float:
        """A bound on how far `turns` is from the true mean."""
        residual = self._table.residual
        if math.isinf(self.turns):
            return 0.0
        return self.turns * residual / (1 - residual) if residual < 1 else math.inf

    def turns_from(self, beetles: Spaces, face_up: int = 0) -> float:
        """The mean number of turns still needed. Beetles left out are at the start."""
        return self._value(self._read(beetles), read_face_up(Intro, face_up))

    def options(self, beetles: Spaces, roll: str, face_up: int = 0) -> dict[Advance, float]:
        """For a roll such as "3 roach", the mean turns needed after each move, best first."""
        spaces, rolled = self._read(beetles), self._read_roll(roll)
        if set(spaces) == {GOAL}:
            raise ValueError("Every beetle is home, so there is no move to make.")
        tiles = read_face_up(Intro, face_up) + rolled.roach
        state = State(Intro(board=self._board), (spaces, ()), roll=rolled)
        turns = {
            move: self._value(movement.moved(self._board._track, spaces, move), tiles)
            for move in movement.advances(state)
        }
        # Rounding keeps the first of equals first, whatever the last bits say.
        return dict(sorted(turns.items(), key=lambda item: round(item[1], 9)))

    def best_move(self, beetles: Spaces, roll: str, face_up: int = 0) -> Advance:
        """The first of the best `options`."""
        return next(iter(self.options(beetles, roll, face_up)))

    def _value(self, spaces: Sequence[str], face_up: int) -> float:
        return float(self._table.turns[self._table.placements.number(spaces), face_up])

    def _read(self, beetles: object) -> tuple[str, ...]:
        return read_beetles(self._board._track, beetles, self._beetles)

    def _read_roll(self, roll: object) -> Roll:
        try:
            move = parse("roll " + str(roll).lower().strip().removeprefix("roll"))
        except ValueError:
            move = None
        if not isinstance(move, Roll) or move not in dice.both_dice(self._board).chance:
            raise ValueError(
                "roll must be a face of this board's points die and then one of its cockroach "
                f"die, as in '3 2' or '3 roach', not {quoted(roll)}."
            )
        return move

    def __repr__(self) -> str:
        who = f"Alone with {count(self._beetles, 'beetle')}"
        where = "our assumed board" if self._board == OUR_BOARD else "your board"
        if math.isinf(self.turns):
            return f"{who}, {where} cannot be finished for sure, however well you play."
        # Rounded up, and no finer than the digits shown, so that it prints alike on any machine.
        within = 10.0 ** math.ceil(math.log10(min(self.error, 1e99) + 5e-7))
        return f"{who} on {where}: {self.turns:,.6f} turns on average (error under {within:g})"


class _Slot:
    """Where one board's solution goes. Callers queue at the lock while the first one solves."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.solution: Solo | None = None


@lru_cache(maxsize=64)
def _new_slot(board: Board, beetles: int) -> _Slot:
    return _Slot()


_ONE_AT_A_TIME = Lock()  # lru_cache alone could hand two threads two different slots


def _slot(board: Board, beetles: int) -> _Slot:
    with _ONE_AT_A_TIME:
        return _new_slot(board, beetles)


def solo(board: Board = OUR_BOARD, beetles: int = 3) -> Solo:
    """Best play alone with 1 to 3 beetles. Against opponents it is a guide, not a proof."""
    beetles = whole_number("beetles", beetles, 1, Intro._beetles)
    slot = _slot(read_board(board), beetles)
    with slot.lock:
        if slot.solution is None:
            from kakerlaviz.loop._solver import value_iteration

            slot.solution = Solo(board, beetles, value_iteration.solve(board, beetles))
        return slot.solution


def is_solved(board: Board, beetles: int = 3) -> bool:
    """Whether `solo` would answer at once. This never waits for a solve."""
    return _slot(board, beetles).solution is not None
