"""A deceiver's habits, in numbers and in words."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import combinations_with_replacement, permutations
from math import factorial, prod

from kakerlaviz._core.formatting import listing
from kakerlaviz.duell._rules.standard import ROWS

Weights = tuple[int, ...]

EVEN = (1, 1, 1, 1)
UNEVEN = tuple(permutations(range(1, 7), len(ROWS)))
"""No two rows weigh the same, so a guess that ignores the weights seldom comes out right."""


def by_row(weights: Weights) -> dict[str, int]:
    return dict(zip(ROWS, weights, strict=True))


def described(weights: Weights) -> str:
    if weights == EVEN:
        return "The red is hidden at random."
    return f"A deceiver hides the red in {listing(ROWS)} with weights {listing(map(str, weights))}."


def added(weights: Weights, rows: str) -> str:
    """Such as "3 + 1 = 4"."""
    parts = [by_row(weights)[row] for row in rows]
    return f"{' + '.join(map(str, parts))} = {sum(parts)}" if len(parts) > 1 else str(parts[0])


def rising(weights: Weights) -> str:
    """Such as "B (1), D (2), A (3) and C (4)"."""
    ranked = sorted(by_row(weights).items(), key=lambda pair: pair[1])
    return listing(f"{row} ({weight})" for row, weight in ranked)


def chance_of(event: Callable[[str], bool], habit: Mapping[str, Fraction], turns: int) -> Fraction:
    """The chance that so many hides show `event`, which must not depend on their order."""
    total = Fraction(0)
    for run in filter(event, map("".join, combinations_with_replacement(ROWS, turns))):
        orders = factorial(turns) // prod(factorial(run.count(row)) for row in ROWS)
        total += orders * prod(habit[row] for row in run)
    return total
