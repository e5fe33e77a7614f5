"""A deceiver's habits, for the exercises whose numbers vary."""

from __future__ import annotations

from itertools import permutations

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
    return " + ".join(map(str, parts)) + f" = {sum(parts)}" * (len(parts) > 1)


def rising(weights: Weights) -> str:
    """Such as "B (1), D (2), A (3) and C (4)"."""
    ranked = sorted(by_row(weights).items(), key=lambda pair: pair[1])
    return listing(f"{row} ({weight})" for row, weight in ranked)
