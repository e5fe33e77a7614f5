"""The simplex method for one game, in whole numbers, so that nothing is ever rounded.

Shift the payoffs above 0. The column player then maximises sum(y) subject to payoffs @ y <= 1:
the optimum is 1 / value, and the dual solution is the row player's mix.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import lcm


def whole_tableau(payoffs: Sequence[Sequence[Fraction]]) -> tuple[list[list[int]], int, int]:
    """The constraints in whole numbers, and the scale and shift that made the payoffs so."""
    scale = lcm(*(cell.denominator for row in payoffs for cell in row))
    shift = 1 - int(min(map(min, payoffs)) * scale)
    return [[int(cell * scale) + shift for cell in row] + [1] for row in payoffs], scale, shift


def solve_exactly(
    payoffs: Sequence[Sequence[Fraction]],
) -> tuple[Fraction, list[Fraction], list[Fraction]]:
    """The value, the row player's mix and the column player's mix."""
    height, width = len(payoffs), len(payoffs[0])
    tableau, scale, shift = whole_tableau(payoffs)
    tableau.append([-1] * width + [0])
    # Variables below `width` are the game's columns. The rest are its rows' slacks.
    free, basic = list(range(width)), list(range(width, width + height))
    denominator, stalled = 1, False

    while gains := [j for j in range(width) if tableau[-1][j] < 0]:
        # The steepest column is quick. After a step of length 0, Bland's rule prevents cycling.
        column = min(gains, key=(free if stalled else tableau[-1]).__getitem__)
        step, _, row = min(
            (Fraction(line[-1], line[column]), basic[i], i)
            for i, line in enumerate(tableau[:-1])
            if line[column] > 0
        )
        denominator, stalled = pivot_on(tableau, row, column, denominator), step == 0
        free[column], basic[row] = basic[row], free[column]

    total = tableau[-1][-1]
    primal = {variable: tableau[i][-1] for i, variable in enumerate(basic)}
    dual = {variable: tableau[-1][j] for j, variable in enumerate(free)}
    return (
        (Fraction(denominator, total) - shift) / scale,
        [Fraction(dual.get(width + i, 0), total) for i in range(height)],
        [Fraction(primal.get(j, 0), total) for j in range(width)],
    )


def pivot_on(tableau: list[list[int]], row: int, column: int, denominator: int) -> int:
    """Pivot in place and return the new common denominator. Every division here is exact."""
    lead = tableau[row]
    pivot = lead[column]
    for line in tableau:
        if line is not lead:
            factor = line[column]
            line[:] = [
                (a * pivot - factor * b) // denominator for a, b in zip(line, lead, strict=True)
            ]
            line[column] = -factor
    lead[column] = denominator
    return pivot
