"""Judging a typed mixed strategy. A game may have many optimal mixes, and any of them is right."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from kakerlaviz._exercises.checking import Number, Verdict, read_number, written

Matrix = Sequence[Sequence[Fraction | float]]

EXAMPLE = "chances or weights, such as 1/2 0.25 25% 0"


def read_mix(typed: str, size: int) -> list[Number]:
    """Chances or weights, scaled to add up to 1."""
    text = re.sub(r"\s*/\s*", "/", re.sub(r"\s+%", "%", typed.strip("()[]{} ")))
    text = re.sub(r"['\"]?\b[A-Da-d]\b['\"]?\s*[:=]?", " ", text)
    words = [word.strip(",") for word in re.split(r"[\s;:]+", text) if word.strip(",")]
    if len(words) != size:  # then the commas were not decimal commas
        words = re.findall(r"[^\s;:,]+", text)
    if len(words) != size:
        raise ValueError(f"Give {size} chances or weights, with spaces between them.")
    numbers = [read_number(word) for word in words]
    total = sum(number.value for number in numbers)
    if total <= 0 or any(number.value < 0 for number in numbers):
        raise ValueError("Chances cannot be negative, and at least one must be above 0.")
    return [Number(value / total, last_digit / total) for value, last_digit in numbers]


def mix(
    payoffs: Callable[[], Matrix], replies: Sequence[str], beaten: str, why: str
) -> Callable[[str], Verdict]:
    """Accepts any optimal mix of the columns, and answers another with the row that beats it.

    `beaten` may name that row as {reply}, what it gets as {payoff}, and the game's {value}.
    """

    def judge(typed: str) -> Verdict:
        from kakerlaviz import theory

        matrix = payoffs()
        chances = read_mix(typed, len(matrix[0]))
        reply = theory.best_reply(matrix, columns=[chance.value for chance in chances])
        value = reply.payoff - reply.cost
        if _least_conceded(matrix, chances) <= value + 1e-8:
            return Verdict(True, f"Right: no reply beats that. {why.format(value=written(value))}")
        facts = {"payoff": written(reply.payoff), "value": written(value)}
        return Verdict(False, f"Not yet. {beaten.format(reply=replies[reply.best[0]], **facts)}")

    return judge


def _least_conceded(matrix: Matrix, chances: Sequence[Number]) -> float:
    """The best of all the mixes that `chances` could be a rounding of, to 1% at the coarsest."""
    from scipy.optimize import linprog

    near = [(float(value), min(float(digit), 0.01)) for value, digit in chances]
    found = linprog(
        [0.0] * len(chances) + [1.0],
        A_ub=[[*map(float, row), -1.0] for row in matrix],
        b_ub=[0.0] * len(matrix),
        A_eq=[[1.0] * len(chances) + [0.0]],
        b_eq=[1.0],
        bounds=[*((max(0, value - slack), value + slack) for value, slack in near), (None, None)],
    )
    assert found.fun is not None, found.message  # the typed mix itself is always feasible
    return float(found.fun)
