"""One turn as a matrix game in which only the net steps count, solved in exact fractions."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import mean

from kakerlaviz._core.formatting import signed
from kakerlaviz._core.language import N_
from kakerlaviz._draw.diagrams import mix_chart
from kakerlaviz._draw.scene import Scene
from kakerlaviz._draw.svg import Drawn
from kakerlaviz.duell._odds import play_turn
from kakerlaviz.duell._rules.arguments import read_queen, read_roaches, read_rules
from kakerlaviz.duell._rules.model import DuellRules
from kakerlaviz.duell._solver.grid import Grid, for_choices, for_each
from kakerlaviz.theory._simplex import solve_exactly

_BY_RED = N_("The guesser's net steps, by flip order and the red's row (exact)")
_BY_REDS = N_("The guesser's net steps, by flip order and the reds' rows (exact)")


@dataclass(frozen=True, repr=False)
class TurnGame(Drawn):
    """`value` is the guesser's mean net steps when both sides mix optimally."""

    matrix: Grid[Fraction]
    value: Fraction
    hide: Mapping[str, Fraction]
    orders: Mapping[str, Fraction]
    first_flip: Mapping[str, Fraction]

    def _scene(self) -> Scene | None:
        return mix_chart(
            f"The guesser's mean net steps: {signed(self.value)} (exact)",
            ("Where to hide", self.hide),
            ("What to flip first", self.first_flip),
        )

    def __repr__(self) -> str:
        return (
            f"TurnGame(value={self.value} (exact), hide={self.hide},\n"
            f"         first_flip={self.first_flip})"
        )


def solve_turn(
    rules: DuellRules, queen: str | None = None, roaches: Sequence[int] | None = None
) -> TurnGame:
    """Solve one turn of `rules` exactly, as if only the guesser's net steps mattered.

    `queen` is the crowned row. `roaches` are steps toward the guesser, and all 0 if left out.

    >>> duell.solve_turn(duell.Queen(), queen="A").value
    Fraction(-2, 11)
    """
    rules = read_rules(rules)
    queen, position = read_queen(rules, queen), read_roaches(rules, roaches)
    rows, hides, orders = rules.letters, rules.hides, rules.orders
    cells = tuple(
        tuple(Fraction(sum(play_turn(rules, position, red, queen, order).steps)) for red in hides)
        for order in orders
    )
    value, by_order, by_hide = solve_exactly(cells)

    def kinds(letters: str) -> list[tuple[int, bool]]:
        return [(position[rows.index(row)], row == queen) for row in letters]

    mix = for_choices(
        orders, _evened([(*kinds(o[: rules.green_tiles]),) for o in orders], by_order)
    )
    first_flips = (sum((mix[o] for o in orders if o[0] == row), Fraction(0)) for row in rows)
    return TurnGame(
        matrix=Grid(_BY_REDS if rules.reds > 1 else _BY_RED, orders, hides, cells),
        value=value,
        hide=for_each(hides, _evened([(*sorted(kinds(red)),) for red in hides], by_hide)),
        orders=mix,
        first_flip=for_each(rows, first_flips),
    )


def _evened(kinds: Sequence[Hashable], mix: Sequence[Fraction]) -> list[Fraction]:
    """`mix` with equal chances for choices of one kind, which leaves it optimal."""
    chances: dict[Hashable, list[Fraction]] = {}
    for kind, chance in zip(kinds, mix, strict=True):
        chances.setdefault(kind, []).append(chance)
    means = {kind: mean(alike) for kind, alike in chances.items()}
    return [means[kind] for kind in kinds]
