"""`loop.solve`: the winning chance of every position of Intro for two."""

from __future__ import annotations

import os
import sys
from collections import deque
from dataclasses import dataclass, field
from functools import partial
from math import comb
from pathlib import Path
from typing import TYPE_CHECKING, Literal, cast
from weakref import WeakValueDictionary

from kakerlaviz._core.formatting import Chances, local
from kakerlaviz._core.language import _
from kakerlaviz._core.review import rounded
from kakerlaviz._core.work import Progress, Work, finish, reporting
from kakerlaviz.loop._odds import tiles_due
from kakerlaviz.loop._rules import engine, movement
from kakerlaviz.loop._rules.arguments import read_roll, read_rules, read_state
from kakerlaviz.loop._rules.board import whose
from kakerlaviz.loop._rules.model import BEETLES, Advance, Intro, Rules, State
from kakerlaviz.loop._rules.track import GOAL
from kakerlaviz.loop._solver import cache

if TYPE_CHECKING:
    from kakerlaviz.loop._solver.interval_iteration import ValueTable

GAP = 1e-5  # between the bounds on any chance
_CELL_BYTES = 40
_MOST_BYTES = 1_400_000_000  # for the table, which leaves the rest of 2 GB for working
IN_A_BROWSER = sys.platform == "emscripten"  # with a phone's memory, and no cache folder
_QUICK_BYTES = 40_000_000


@dataclass(frozen=True, repr=False)
class Position:
    """`value` is the chance to win for the seat whose turn it is. It lies in `low` to `high`."""

    value: float
    low: float
    high: float
    _state: State
    _solution: Solution = field(compare=False)

    def options(self, roll: str | None = None) -> dict[Advance, float]:
        """For a roll such as "3 roach", the chance to win after each move, best first.

        Leave `roll` out if the position has one waiting to be moved.
        """
        state = self._state
        if state.stopped:
            raise ValueError("The coin must be tossed before anyone moves.")
        if roll is not None or not state.roll:
            state = state.changed(roll=read_roll(state.rules.board, roll))
        return Chances(self._solution.options(state))

    def best_move(self, roll: str | None = None) -> Advance:
        """The first of the best `options`."""
        return next(iter(self.options(roll)))

    def __repr__(self) -> str:
        return (
            f"Seat {self._state.seat} wins {rounded(self.value, 2)} of games from here, with best "
            f"play on {whose(self._state.rules.board)} (rounded; proven to 1e-5)."
        )


class Solution:
    """Best play for both. `value` is the first player's chance, and `states` counts positions."""

    def __init__(self, rules: Intro, table: ValueTable) -> None:
        self.rules, self.table = rules, table
        self.states = _states(rules)
        start = self.at(engine.start(rules))
        self.value, self.low, self.high = start.value, start.low, start.high

    def at(self, position: State) -> Position:
        """`position` is `loop.position(...)`, or the state of a match that is not over."""
        if (state := read_state(position)).rules != self.rules:
            raise ValueError(f"This solves {self.rules}, but the position is of {state.rules}.")
        if state.winners:
            raise ValueError("This game is over, so there is no chance left to work out.")
        low, high = self._bounds(state)
        return Position((low + high) / 2, low, high, state, self)

    def chance(self, state: State) -> float:
        """Give seat 0's chance to win, at any point of a game."""
        if state.winners:
            return float(state.winners == (0,))
        value = sum(self._bounds(state)) / 2
        return 1 - value if state.seat else value

    def options(self, state: State) -> dict[Advance, float]:
        """Give the mover's chance after each use of the waiting roll, best first."""
        values = {move: sum(self._after(state, move)) / 2 for move in movement.advances(state)}
        return dict(sorted(values.items(), key=lambda item: -item[1]))

    def _bounds(self, state: State) -> tuple[float, float]:
        if state.roll:
            after = (self._after(state, move) for move in movement.advances(state))
            lows, highs = zip(*after, strict=True)
            return max(lows), max(highs)
        mine, other = state.beetles[state.seat], state.beetles[1 - state.seat]
        if state.stopped:
            return self._cell(mine, other, state.face_up)
        low, high = self._cell(other, mine, state.face_up)
        return 1 - high, 1 - low

    def _after(self, state: State, move: Advance) -> tuple[float, float]:
        mine = movement.moved(state.rules.board.track, state.beetles[state.seat], move)
        return self._cell(mine, state.beetles[1 - state.seat], tiles_due(state))

    def _cell(self, mover: tuple[str, ...], other: tuple[str, ...], up: int) -> tuple[float, float]:
        # An endgame's further beetles are in the goal, and so come last.
        one, two = (
            self.table.placements.number(team[: self.rules.beetles]) for team in (mover, other)
        )
        low, high = self.table.bounds(one, two, up).tolist()
        return low, high

    def __repr__(self) -> str:
        kept = stored(self.rules)
        return (
            f"{self.rules}, solved in {self.states:,} positions: on {whose(self.rules.board)} the "
            f"first player wins {rounded(self.value, 2)} of games (rounded; proven to 1e-5)."
        ) + (f" It is cached in {kept} ({size(self.rules)}), which you may delete." if kept else "")


def solve(rules: Intro, *, progress: Progress | None = None) -> Solution:
    """Solve `rules`, which must be Intro for two. The result is cached.

    `progress` is a function that is called with the share done. Left out, a slow solve shows a bar.

    >>> round(loop.solve(loop.Intro(beetles=1)).value, 3)
    0.573
    """
    work = solving(read_rules(rules))
    with reporting("Solving the race", progress) as report:
        return finish(work, report)


def at_hand(rules: Rules) -> Solution:
    """Give what `solve` gives, at less cost once it is done."""
    return solved(rules) or solve(cast("Intro", rules))


def solving(rules: Rules) -> Work[Solution]:
    if not (reason := refusal(rules)):
        assert isinstance(rules, Intro)
        if found := (yield from shared(rules).work()):
            return found
    raise ValueError(reason or _too_long())


def solved(rules: Rules) -> Solution | None:
    """What `solve` would give at once. This never waits."""
    return None if _unfit(rules) else shared(rules).result or None


def refusal(rules: Rules) -> str:
    """Why these rules cannot be solved, as far as is known without trying, or ""."""
    return _unfit(rules) or (_too_long() if shared(rules).result is False else "")


def _unfit(rules: Rules) -> str:
    if not isinstance(rules, Intro):
        name = type(rules).__name__
        return _("Only Intro for two players can be solved, not {rules}.").format(rules=name)
    if rules.players != 2:
        message = _("Only Intro for two players can be solved, not for {number} players.")
        return message.format(number=rules.players)
    if _bytes(rules) > _MOST_BYTES:
        return _(
            "This board is too large to solve in 2 GB of memory: its table would take {size}. "
            "Choose shorter paths or fewer beetles."
        ).format(size=size(rules))
    if IN_A_BROWSER and _bytes(rules) > _QUICK_BYTES:
        return _("This race is too large to solve in a browser. The installed program can try it.")
    return ""


def _too_long() -> str:
    return _(
        "On this board a game can go on for ever, or for so long that its winning chances cannot "
        "be bounded. Choose higher dice, fewer cockroach faces or more blue spaces."
    )


def is_quick(rules: Intro) -> bool:
    """Whether a screen may solve it unasked. All others are kept on disk."""
    return (rules.beetles < BEETLES or IN_A_BROWSER) and _bytes(rules) <= _QUICK_BYTES


def endgame(state: State) -> Intro:
    """The shortest race that `state` is a position of, once the beetles at home are left out."""
    out = max(len(team) - team.count(GOAL) for team in state.beetles)
    return Intro(state.rules.players, state.rules.board, beetles=out)


def covering(state: State) -> Solution | None:
    """A solution, if one is at hand, that knows `state` and all that can follow."""
    rules = state.rules
    if not isinstance(rules, Intro):
        return None
    sizes = range(rules.beetles, endgame(state).beetles - 1, -1)
    races = (Intro(rules.players, rules.board, beetles=number) for number in sizes)
    return next(filter(None, map(solved, races)), None)


def stored(rules: Intro) -> Path | None:
    """Give its file in the cache folder, if there is one. It may yet prove damaged."""
    if is_quick(rules) or _unfit(rules):
        return None
    path = cache.path_of(rules.board, rules.beetles)
    return path if os.path.isfile(path) else None  # noqa: PTH113, as Path's can raise


def forget(rules: Intro) -> None:
    """Free its file and its memory."""
    if path := stored(rules):
        path.unlink(missing_ok=True)
    shared(rules).result = None


def size(rules: Intro) -> str:
    return local(f"{max(1, round(_bytes(rules) / 1e6)):,}") + " MB"


def _placements(spaces: int, beetles: int) -> list[int]:
    """Count the placements with 0, 1, ... beetles on the paths, and the rest at either end."""
    return [comb(spaces, out) * (beetles - out + 1) for out in range(beetles + 1)]


def _bytes(rules: Intro) -> int:
    """Estimate the table's size. It is a little more, as some placements mirror themselves."""
    count = sum(_placements(len(rules.board.track.spaces) - 2, rules.beetles))
    return count**2 * _CELL_BYTES // (2 if rules.board.pink == rules.board.yellow else 1)


def _states(rules: Intro) -> int:
    spaces, beetles = len(rules.board.track.spaces) - 2, rules.beetles
    return rules.tiles * sum(
        (count if out else count - 1) * (sum(_placements(max(spaces - out, 0), beetles)) - 1)
        for out, count in enumerate(_placements(spaces, beetles))
    )


Found = Solution | Literal[False]  # False where the bounds do not meet


def _work(rules: Intro) -> Work[Found]:
    from kakerlaviz.loop._solver import interval_iteration

    (_SMALL if _bytes(rules) <= _QUICK_BYTES else _LARGE).append(shared(rules))
    yield 0
    table, kept = interval_iteration.ValueTable(rules.board, rules.beetles), stored(rules)
    if kept:
        if (yield from cache.read(kept, table.cells.data.cast("B"))):
            return Solution(rules, table)
        table.clear()
    if not (yield from interval_iteration.solve(rules.board, table, GAP)):
        return False
    if not is_quick(rules):
        yield from cache.write(
            cache.path_of(rules.board, rules.beetles), table.cells.data.cast("B")
        )
    return Solution(rules, table)


_IN_USE: WeakValueDictionary[Rules, cache.Shared[Found]] = WeakValueDictionary()
_SMALL: deque[cache.Shared[Found]] = deque(maxlen=12)  # these stay in memory when nobody uses them
_LARGE: deque[cache.Shared[Found]] = deque(maxlen=1)


def shared(rules: Rules) -> cache.Shared[Found]:
    assert isinstance(rules, Intro)
    return _IN_USE.get(rules) or _IN_USE.setdefault(rules, cache.Shared(partial(_work, rules)))
