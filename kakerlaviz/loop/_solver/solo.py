"""`loop.solo`: best play for one player alone, solved once for each board."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.formatting import count
from kakerlaviz._core.work import Work, finish
from kakerlaviz.loop._odds import tiles_due
from kakerlaviz.loop._rules import movement
from kakerlaviz.loop._rules.arguments import Spaces, read_beetles, read_face_up, read_roll
from kakerlaviz.loop._rules.board import OUR_BOARD, Board, whose
from kakerlaviz.loop._rules.model import BEETLES, Advance, Intro, State, read_board
from kakerlaviz.loop._rules.track import GOAL, START
from kakerlaviz.loop._solver.cache import Shared

if TYPE_CHECKING:
    from kakerlaviz.loop._solver.value_iteration import SoloValues


class Solo:
    """Best play under the Intro rules with nobody else in the yard."""

    def __init__(self, board: Board, beetles: int, table: SoloValues) -> None:
        self.board, self._beetles, self.table = board, beetles, table

    @property
    def turns(self) -> float:
        """The mean number of turns from the start. Infinite if no play is sure to finish."""
        return self.turns_left((START,) * self._beetles, 0)

    @property
    def error(self) -> float:
        """A bound on how far `turns` is from the true mean."""
        residual = self.table.residual
        if math.isinf(self.turns):
            return 0.0
        return self.turns * residual / (1 - residual) if residual < 1 else math.inf

    def turns_from(self, beetles: Spaces, face_up: int = 0) -> float:
        """The mean number of turns still needed. Beetles left out are at the start."""
        spaces = read_beetles(self.board.track, beetles, self._beetles)
        return self.turns_left(spaces, read_face_up(Intro, face_up))

    def options(self, beetles: Spaces, roll: str, face_up: int = 0) -> dict[Advance, float]:
        """For a roll such as "3 roach", the mean turns needed after each move, best first."""
        spaces = read_beetles(self.board.track, beetles, self._beetles)
        rolled = read_roll(self.board, roll)
        if set(spaces) == {GOAL}:
            raise ValueError("Every beetle is home, so there is no move to make.")
        face_up = read_face_up(Intro, face_up)
        state = State(Intro(board=self.board), (spaces, ()), face_up=face_up, roll=rolled)
        turns = {
            move: self.turns_left(movement.moved(self.board.track, spaces, move), tiles_due(state))
            for move in movement.advances(state)
        }
        # Rounding keeps the first of equals first, whatever the last bits say.
        return dict(sorted(turns.items(), key=lambda item: round(item[1], 9)))

    def best_move(self, beetles: Spaces, roll: str, face_up: int = 0) -> Advance:
        """The first of the best `options`."""
        return next(iter(self.options(beetles, roll, face_up)))

    def turns_left(self, spaces: Sequence[str], face_up: int) -> float:
        return float(self.table.turns[self.table.placements.number(spaces), face_up])

    def __repr__(self) -> str:
        who = f"Alone with {count(self._beetles, 'beetle')}"
        where = whose(self.board)
        if math.isinf(self.turns):
            return f"{who}, {where} cannot be finished for sure, however well you play."
        # Rounded up, and no finer than the digits shown, so that it prints alike on any machine.
        within = 10.0 ** math.ceil(math.log10(min(self.error, 1e99) + 5e-7))
        return f"{who} on {where}: {self.turns:,.6f} turns on average (error under {within:g})"


def _work(board: Board, beetles: int) -> Work[Solo]:
    from kakerlaviz.loop._solver import value_iteration

    return Solo(board, beetles, (yield from value_iteration.solve(board, beetles)))


@lru_cache(maxsize=64)
def shared(board: Board, beetles: int) -> Shared[Solo]:
    return Shared(partial(_work, board, beetles))


def solo(board: Board = OUR_BOARD, beetles: int = BEETLES) -> Solo:
    """Solve Intro for one player alone on `board`, with 1 to 3 `beetles`.

    Against opponents the result is a guide, not a proof.

    >>> round(loop.solo(beetles=1).turns, 3)
    5.928
    """
    return finish(shared(read_board(board), whole_number("beetles", beetles, 1, BEETLES)).work())
