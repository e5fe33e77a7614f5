"""The whole game, solved: `solve(rules)`, and the questions that can be put to the result."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from kakerlaviz._core.checks import as_list, quoted, whole_number
from kakerlaviz._core.formatting import Chances, count, shown
from kakerlaviz._core.language import N_, _
from kakerlaviz._core.review import rounded
from kakerlaviz._core.work import Progress, Work, finish, part, reporting
from kakerlaviz.duell._rules.arguments import (
    read_queen,
    read_roaches,
    read_row,
    read_rules,
    too_large,
)
from kakerlaviz.duell._rules.model import DuellRules
from kakerlaviz.duell._solver import stalemates, transitions, value_iteration
from kakerlaviz.duell._solver.grid import Grid, for_choices, for_each
from kakerlaviz.duell._solver.solved_position import DIGITS, TIE, Position
from kakerlaviz.duell._solver.stage_games import Stages, best_crowns, policy
from kakerlaviz.theory._payoffs import Floats, Ints

_SOLVED: dict[DuellRules, Solution] = {}  # the newest last
_MOST_KEPT = 200_000_000  # bytes
_BY_RED = N_("The guesser's chance to win, by flip order and the red's row (solved, rounded)")
_BY_REDS = N_("The guesser's chance to win, by flip order and the reds' rows (solved, rounded)")


def solve(rules: DuellRules, progress: Progress | None = None) -> Solution:
    """Solve every position of `rules`. The result is kept, so asking again is free.

    A slow solve shows a bar. Give `progress`, a function, to receive the share done instead.
    A rule set past the solver's size raises ValueError at once.

    >>> duell.solve(duell.Basic()).at((0, 0, 0, 3)).hide
    {'A': 0.1301, 'B': 0.1301, 'C': 0.1301, 'D': 0.6097}
    """
    rules = read_rules(rules)
    if rules in _SOLVED and progress is None:  # the bots ask at every move
        return _SOLVED[rules]
    with reporting(f"Solving {rules}", progress) as report:
        return finish(solving(rules), report)


def solving(rules: DuellRules) -> Work[Solution]:
    """Do what `solve` does, in short steps."""
    if refusal := too_large(rules):
        raise ValueError(refusal)
    solution = _SOLVED.get(rules) or (yield from Solution.build(rules))
    _SOLVED[rules] = solution = _SOLVED.pop(rules, solution)
    for old in [*_SOLVED][:-1]:
        if sum(kept.size_in_bytes for kept in _SOLVED.values()) > _MOST_KEPT:
            del _SOLVED[old]
    return solution


def is_solved(rules: DuellRules) -> bool:
    return rules in _SOLVED


@dataclass(frozen=True, repr=False)
class Sweeps:
    """Bounds on the guesser's chance: 0 and 1 at first, and then after each sweep."""

    low: tuple[float, ...]
    high: tuple[float, ...]

    def __repr__(self) -> str:
        return (
            f"Sweeps({len(self.low) - 1} sweeps, ending between "
            f"{shown(self.low[-1], 6)} and {shown(self.high[-1], 6)}, rounded)"
        )

    def _repr_png_(self) -> bytes:
        from kakerlaviz._draw import art, chart

        figure, (axes,) = chart.panels(1, 6.5, 3.2)
        axes.fill_between(range(len(self.low)), self.low, self.high, color=art.GOLD, alpha=0.3)
        axes.plot(self.high, "v-", color=art.SEATS[1], label="upper bound")
        axes.plot(self.low, "^-", color=art.SEATS[0], label="lower bound")
        axes.set(xlabel="sweeps: turns looked ahead", ylabel="the guesser's chance to win")
        axes.legend(frameon=False)
        return chart.png(figure, 90)


class Solution:
    """Optimal play everywhere. Positions are steps toward the guesser, before tiles are laid."""

    rules: DuellRules
    _stages: Stages
    endless: bool  # whether perfect play goes on for ever from some position
    _by_shape: Floats
    _by_stage: Floats
    _low: Floats
    _high: Floats
    _hides: Floats
    _orders: Floats

    @classmethod
    def build(cls, rules: DuellRules) -> Work[Solution]:
        self = cls()
        self.rules = rules
        self._stages = stages = yield from part(Stages.build(rules), 0, 0.03)
        may_stall = rules.reds > 1
        search = stalemates.search if may_stall else value_iteration.search
        found = yield from part(search(stages, value_iteration.first_guess(stages)), 0.03, 0.65)
        # Where several mixes are optimal, the last digits would pick one. They vary by machine.
        self._by_shape = found.values.round(DIGITS)
        self._by_stage = ((found.batch.floor + found.batch.ceiling) / 2).round(DIGITS)
        mixes = yield from part(stages.mixes(self._by_shape), 0.65, 0.9)
        self._hides, self._orders = map(stalemates.cleaned, mixes) if may_stall else mixes
        self.endless = may_stall and stalemates.has_stalemates(stages, found.batch)
        if may_stall:
            crowns = best_crowns(self._by_stage[stages.choices])
            proof = stalemates.certify(stages, found.values, crowns, self._hides, self._orders)
        else:
            proof = value_iteration.certify(stages, found)
        low, high = yield from part(proof, 0.9, 1)
        outward = 10.0**-DIGITS
        self._low = (np.minimum(low, self._by_stage) - outward).round(DIGITS).clip(0)
        self._high = (np.maximum(high, self._by_stage) + outward).round(DIGITS).clip(0, 1)
        return self

    @property
    def size_in_bytes(self) -> int:
        return self._orders.nbytes + self._stages.following.nbytes

    def __repr__(self) -> str:
        positions, start = (2 * self.rules.reach - 1) ** self.rules.rows, self.at()
        return (
            f"{self.rules}, solved in {count(positions, 'position')}: "
            f"the first guesser wins {rounded(start.value, 4)} of games ({start.proof})."
        )

    def at(self, roaches: Sequence[int] | None = None, queen: str | None = None) -> Position:
        """The solution in one position, under the deceiver's best crown unless `queen` is given."""
        rules, roaches = self.rules, read_roaches(self.rules, roaches)
        here, crowns = np.array([roaches]), rules.crowns
        stages = np.concatenate([self._stages.stage(here, crown) for crown in crowns])
        values = self._by_stage[stages]
        if queen is None:
            crown = crowns[int((values <= values.min() + TIE).argmax())]
        else:
            crown = read_queen(rules, queen)
            stages = stages[[crowns.index(crown)]]
        (hide,), (orders,), _values = self._mixes(here, crown)
        (following,) = self._stages.shapes.successors(here, crown)
        cells = transitions.payoffs(self._by_shape, following)[self._stages.endings.of]
        title = _BY_REDS if rules.reds > 1 else _BY_RED
        return Position(
            roaches=roaches,
            value=float(self._by_stage[stages].min()),
            low=float(self._low[stages].min()),
            high=float(self._high[stages].min()),
            crown=crown,
            crowns=for_each(rules.letters, values.tolist()) if crown else Chances(),
            hide=for_each(rules.hides, hide.tolist()),
            orders=for_choices(rules.orders, orders.tolist()),
            matrix=Grid(title, rules.orders, rules.hides, _cells(cells)),
            _rules=rules,
            endless=self.endless,
        )

    def grid(self, rows: Iterable[str] = "AB", roaches: Sequence[int] | None = None) -> Grid[float]:
        """The guesser's chance as two cockroaches move: the first down, the second across."""
        given = rows if isinstance(rows, str) else as_list(rows) or []
        named = [read_row("rows", row, self.rules) for row in given]
        if len(named) != 2 or named[0] == named[1]:
            pair = "A" + self.rules.letters[-1]
            raise ValueError(
                f"rows must be two different rows, as in {pair!r}, not {quoted(rows)}."
            )
        squares = tuple(range(1 - self.rules.reach, self.rules.reach))
        positions = np.tile(read_roaches(self.rules, roaches), (len(squares), len(squares), 1))
        down, across = map(self.rules.letters.index, named)
        positions[..., down], positions[..., across] = np.meshgrid(squares, squares, indexing="ij")
        values = self._stages.crowned(self._by_stage)[self._stages.shapes.number(positions)]
        title = _(
            "The guesser's chance to win, by the steps of {down} (down) and {across} (solved, "
            "rounded)"
        ).format(down=named[0], across=named[1])
        return Grid(title, squares, squares, _cells(values))

    def sweeps(self, roaches: Sequence[int] | None = None, count: int = 30) -> Sweeps:
        """The bounds closing in under plain iteration. Each sweep looks one more turn ahead."""
        shape = self._stages.shapes.number(np.array(read_roaches(self.rules, roaches)))
        count = whole_number("count", count, 1, 1_000)
        stages, lows, highs = self._stages, [0.0], [1.0]
        low, high = np.zeros(len(stages.shapes)), np.ones(len(stages.shapes))
        with reporting("Sweeping") as report:
            for done in range(count):
                # The roles swap, so the next guesser's upper bound gives this guesser's lower one.
                floor, ceiling = finish(stages.solve(high)).floor, finish(stages.solve(low)).ceiling
                low = stages.crowned(floor - value_iteration.ROUNDING).clip(low)
                high = stages.crowned(ceiling + value_iteration.ROUNDING).clip(None, high)
                lows.append(round(float(low[shape]), DIGITS))
                highs.append(round(float(high[shape]), DIGITS))
                report((done + 1) / count)
        return Sweeps(tuple(lows), tuple(highs))

    def values(self, positions: Ints, crown: str | None) -> Floats:
        """Give the guesser's chance in many positions at once, under one crown."""
        return self._by_stage[self._stages.stage(positions, crown)]

    def _mixes(self, positions: Ints, crown: str | None) -> tuple[Floats, Floats, Floats]:
        """Under this crown: hides (positions, hides), orders (positions, orders) and values."""
        stage = self._stages.stage(positions, crown)[:, None]
        hides, orders = self._stages.endings.renamed(self._stages.rows(positions, crown))
        return self._hides[stage, hides], self._orders[stage, orders], self._by_stage[stage[:, 0]]

    def policy(self, positions: Ints) -> transitions.Policy:
        """Optimal play, with equal chances for equally good crowns."""
        return policy([self._mixes(positions, crown) for crown in self.rules.crowns])


def _cells(values: Floats) -> tuple[tuple[float, ...], ...]:
    return tuple(map(tuple, values.round(DIGITS).tolist()))
