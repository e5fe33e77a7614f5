"""Judging a mixed strategy. A game may have many optimal mixes, and any of them is right."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction

from kakerlaviz._core.formatting import listing, percent
from kakerlaviz._exercises.arithmetic import DUST, PERCENT, Number
from kakerlaviz._exercises.checking import Judge, Verdict, written
from kakerlaviz._exercises.mix_reading import add_up, read_mix
from kakerlaviz.duell._rules.model import ROWS

Matrix = Sequence[Sequence[Fraction | float]]


def mix(
    payoffs: Callable[[], Matrix],
    replies: Sequence[str],
    beaten: str,
    why: str,
    queen: str | None = None,
) -> Judge:
    """Accepts any optimal mix of the columns, and answers another with the row that beats it.

    `beaten` may name that row as {reply}, what it gets as {payoff}, and the game's {value}.
    """

    def decide(typed: str) -> Verdict:
        from kakerlaviz import theory

        matrix = payoffs()
        rows = ROWS[: len(matrix[0])]
        numbers = read_mix(typed, rows, queen)
        total = sum(number.value for number in numbers)
        chances = [number.value / total for number in numbers]
        reply = theory.best_reply(matrix, columns=chances)
        value = reply.payoff - reply.cost
        facts = {"payoff": written(reply.payoff), "value": written(value)}
        if reply.cost <= DUST:
            return Verdict(True, f"Right: no reply beats that. {why.format(**facts)}")
        if _least_cost(matrix, value, numbers) <= DUST / 10:
            return Verdict(True, f"Right: that is an optimal mix, rounded. {why.format(**facts)}")
        if facts["payoff"] == facts["value"]:
            return Verdict(False, "Close. Check your last digits, or give fewer.")
        read = listing(f"{row} {percent(p)}" for row, p in zip(rows, chances, strict=True))
        punished = beaten.format(reply=replies[reply.best[0]], **facts)
        return Verdict(False, f"Not yet. Your mix is {read}. {punished}")

    return Judge(decide, "a chance or a weight for each row, such as A 50%, B 1/4 and so on")


def _least_cost(matrix: Matrix, value: Fraction | float, numbers: Sequence[Number]) -> float:
    """The cost of the best mix that `numbers` could be a rounding of, to 1% at the coarsest."""
    from scipy.optimize import linprog

    chances = add_up(numbers)
    total = sum(number.value for number in numbers)
    # A chance may be cut off, or rounded up to make the sum come out, but never by a whole digit.
    below, above = (0.99 if total == 1 else 0.5, 0.99) if chances else (0.49, 0.49)
    scale = 1 if chances else total
    # No fraction is exactly right where the payoffs themselves are rounded.
    unrounded = PERCENT / 2 if isinstance(value, float) else 0
    near = [
        (float(each.value / scale), float(min(each.last_digit / scale or unrounded, PERCENT)))
        for each in numbers
    ]
    bounds = [(max(0, share - below * digit), share + above * digit) for share, digit in near]
    found = linprog(
        [0.0] * len(numbers) + [1.0],
        A_ub=[[*(float(cell - value) for cell in row), -1.0] for row in matrix],
        b_ub=[0.0] * len(matrix),
        A_eq=[[float(chances)] * len(numbers) + [0.0]],
        b_eq=[float(chances)],
        bounds=[*bounds, (None, None)],
    )
    return float("inf") if found.fun is None else float(found.fun)
