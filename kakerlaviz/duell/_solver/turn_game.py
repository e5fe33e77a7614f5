"""One turn as a matrix game in which only the net steps count, solved in exact fractions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import mean

from kakerlaviz.duell._odds import play_turn
from kakerlaviz.duell._rules.arguments import ORDERS, read_queen, read_roaches, read_rules
from kakerlaviz.duell._rules.model import MIDDLE, ROWS, DuellRules
from kakerlaviz.duell._solver import text, transitions
from kakerlaviz.duell._solver.grid import Grid, for_choices, for_rows
from kakerlaviz.theory._simplex import solve_exactly


@dataclass(frozen=True, repr=False)
class TurnGame:
    """`value` is the guesser's mean net steps when both sides mix optimally."""

    matrix: Grid[Fraction]
    value: Fraction
    hide: Mapping[str, Fraction]
    orders: Mapping[str, Fraction]
    first_flip: Mapping[str, Fraction]

    def __repr__(self) -> str:
        return (
            f"TurnGame(value={self.value} (exact), hide={self.hide},\n"
            f"         first_flip={self.first_flip})"
        )


def solve_turn(
    rules: DuellRules, queen: str | None = None, roaches: Sequence[int] = MIDDLE
) -> TurnGame:
    """Solve one turn as if the guesser's net steps were all that mattered."""
    rules = read_rules(rules)
    queen, position = read_queen(rules, queen), read_roaches(rules, roaches)
    transitions.turn_steps(rules)  # refuses rows that differ, which `_evened` would mix up
    cells = tuple(
        tuple(Fraction(sum(play_turn(rules, position, red, queen, order).steps)) for red in ROWS)
        for order in ORDERS
    )
    value, by_order, by_row = solve_exactly(cells)

    def kinds(rows: str) -> Hashable:
        return tuple((position[ROWS.index(row)], row == queen) for row in rows)

    orders = for_choices(ORDERS, _evened(ORDERS, by_order, kinds))
    first_flips = (sum((orders[o] for o in ORDERS if o[0] == row), Fraction(0)) for row in ROWS)
    return TurnGame(
        matrix=Grid(text.NET_STEPS_TITLE, ORDERS, ROWS, cells),
        value=value,
        hide=for_rows(_evened(ROWS, by_row, kinds)),
        orders=orders,
        first_flip=for_rows(first_flips),
    )


def _evened(
    names: Sequence[str], mix: Sequence[Fraction], kinds: Callable[[str], Hashable]
) -> list[Fraction]:
    """`mix` with equal chances for interchangeable choices, which leaves it optimal."""
    chances = list(zip(map(kinds, names), mix, strict=True))
    return [mean(p for other, p in chances if other == kind) for kind, _ in chances]
