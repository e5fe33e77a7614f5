"""The whole game, solved: `solve(rules)`, and the questions that can be put to the result."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from kakerlaviz._core.checks import as_list, quoted, whole_number
from kakerlaviz._core.formatting import Chances, shown
from kakerlaviz._core.progress import Progress, reporting
from kakerlaviz.duell._rules.arguments import ORDERS, read_queen, read_roaches, read_row, read_rules
from kakerlaviz.duell._rules.model import MIDDLE, ROWS, DuellRules
from kakerlaviz.duell._solver import text, transitions, value_iteration
from kakerlaviz.duell._solver.grid import Grid, for_choices, for_rows
from kakerlaviz.duell._solver.solved_position import DIGITS, TIE, Position
from kakerlaviz.duell._solver.stage_games import Stages, renamed_orders
from kakerlaviz.theory._payoffs import Floats, Ints

_SOLVED: dict[DuellRules, Solution] = {}


def solve(rules: DuellRules, progress: Progress | None = None) -> Solution:
    """Solve every position of a rule set. The result is kept, so asking again is free.

    A slow solve shows a bar. Give `progress`, a function, to receive the share done instead.
    """
    rules = read_rules(rules)
    with reporting(f"Solving {rules}", progress) as report:
        if rules not in _SOLVED:
            _SOLVED[rules] = Solution(rules, report)
    return _SOLVED[rules]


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

    def __init__(self, rules: DuellRules, report: Progress) -> None:
        self.rules = rules
        self._stages = stages = Stages(rules)
        found = value_iteration.search(
            stages, value_iteration.first_guess(stages), lambda done: report(0.8 * done)
        )
        low, high = value_iteration.certify(stages, found)
        report(0.9)
        # Where several mixes are optimal, the last digits would pick one. They vary by machine.
        self._by_shape = found.values.round(DIGITS)
        self._hides, self._orders = stages.mixes(self._by_shape)
        self._by_stage = ((found.batch.floor + found.batch.ceiling) / 2).round(DIGITS)
        outward = 10.0**-DIGITS
        self._low, self._high = (low - outward).round(DIGITS), (high + outward).round(DIGITS)

    def __repr__(self) -> str:
        positions = (2 * self.rules.reach - 1) ** len(ROWS)
        return text.solution(self.rules, positions, self.at(MIDDLE).value)

    def at(self, roaches: Sequence[int] = MIDDLE, queen: str | None = None) -> Position:
        """The solution in one position, under the deceiver's best crown unless `queen` is given."""
        roaches = read_roaches(self.rules, roaches)
        here, crowns = np.array([roaches]), self._stages.crowns
        stages = np.concatenate([self._stages.stage(here, each)[0] for each in crowns])
        values = self._by_stage[stages]
        if queen is None:
            crown = crowns[int((values <= values.min() + TIE).argmax())]
        else:
            crown = read_queen(self.rules, queen)
            stages = stages[[crowns.index(crown)]]
        (hide,), (orders,), _ = self._mixes(here, crown)
        following = self._stages.shapes_of(transitions.successors(self.rules, here, crown)[0])
        cells = transitions.payoffs(self._by_shape, following)[transitions.ENDING]
        return Position(
            roaches=roaches,
            value=float(self._by_stage[stages].min()),
            low=float(self._low[stages].min()),
            high=float(self._high[stages].min()),
            crown=crown,
            crowns=for_rows(values.tolist()) if crown else Chances(),
            hide=for_rows(hide.tolist()),
            orders=for_choices(ORDERS, orders.tolist()),
            matrix=Grid(text.MATRIX_TITLE, ORDERS, ROWS, _cells(cells)),
        )

    def grid(self, rows: Iterable[str] = "AB", roaches: Sequence[int] = MIDDLE) -> Grid[float]:
        """The guesser's chance as two cockroaches move: the first down, the second across."""
        given = rows if isinstance(rows, str) else as_list(rows) or []
        named = [read_row("rows", row) for row in given]
        if len(named) != 2 or named[0] == named[1]:
            raise ValueError(f"rows must be two different rows, as in 'AD', not {quoted(rows)}.")
        squares = tuple(range(1 - self.rules.reach, self.rules.reach))
        positions = np.tile(read_roaches(self.rules, roaches), (len(squares), len(squares), 1))
        down, across = map(ROWS.index, named)
        positions[..., down], positions[..., across] = np.meshgrid(squares, squares, indexing="ij")
        values = self._stages.crowned(self._by_stage)[self._stages.shape(positions)]
        return Grid(text.grid_title(*named), squares, squares, _cells(values))

    def sweeps(self, roaches: Sequence[int] = MIDDLE, count: int = 30) -> Sweeps:
        """The bounds closing in under plain iteration. Each sweep looks one more turn ahead."""
        shape = self._stages.shape(np.array(read_roaches(self.rules, roaches)))
        count = whole_number("count", count, 1, 1_000)
        lows, highs = [], []
        with reporting("Sweeping") as report:
            for low, high in islice(value_iteration.plain_iteration(self._stages), count + 1):
                lows.append(round(float(low[shape]), DIGITS))
                highs.append(round(float(high[shape]), DIGITS))
                report(len(lows) / (count + 1))
        return Sweeps(tuple(lows), tuple(highs))

    def _mixes(self, positions: Ints, crown: str | None) -> tuple[Floats, Floats, Floats]:
        """Under this crown: hides (positions, rows), orders (positions, orders) and values."""
        stage, rows = self._stages.stage(positions, crown)
        hides = self._hides[stage[:, None], rows]
        return hides, self._orders[stage[:, None], renamed_orders(rows)], self._by_stage[stage]

    def _policy(self, positions: Ints) -> transitions.Policy:
        """Optimal play, with equal chances for equally good crowns."""
        by_crown = [self._mixes(positions, crown) for crown in self._stages.crowns]
        hides, orders, values = (np.stack(part, axis=1) for part in zip(*by_crown, strict=True))
        best = values <= values.min(axis=1, keepdims=True) + TIE
        return transitions.Policy(
            hides * (best / best.sum(axis=1, keepdims=True))[:, :, None], orders
        )


def _cells(values: Floats) -> tuple[tuple[float, ...], ...]:
    return tuple(map(tuple, values.round(DIGITS).tolist()))
