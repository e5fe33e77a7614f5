"""Judging a mixed strategy. A game may have many optimal mixes, and any of them is right."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from kakerlaviz._core.formatting import listing, percent
from kakerlaviz._exercises.arithmetic import DUST, PERCENT, Number
from kakerlaviz._exercises.checking import NOT_YET, Judge, Verdict, written
from kakerlaviz._exercises.mix_reading import add_up, read_mix

Matrix = Sequence[Sequence[Fraction | float]]

WANTED = "a chance or a weight for each choice, such as A 50%, B 1/4 and so on"
_LETTERS = "ABCDEFGH"


def mix(payoffs: Any, of_columns: bool, queen: str | None) -> Judge:
    """Accepts any optimal mix of one player, and answers another with the reply that beats it."""
    from kakerlaviz import theory

    game = theory.Game(getattr(payoffs, "matrix", payoffs))
    theory.solve_matrix(game)  # refuses a game in which both can win
    other = 0 if of_columns else 1
    own, replies = game.labels(1 - other), game.labels(other)
    if len(own) > len(_LETTERS):
        raise ValueError(f"A typed mix can have {len(_LETTERS)} choices, and this has {len(own)}.")
    matrix = [
        [cell if game._exact else float(cell) for cell in line] for line in game.own_payoffs(other)
    ]
    value = theory.solve_matrix(matrix).value
    largest = max(abs(cell) for line in game.own_payoffs(other) for cell in line)

    def decide(typed: str) -> Verdict:
        numbers = _read_by_labels(typed, own, queen)
        total = sum(number.value for number in numbers)
        chances = [number.value / total for number in numbers]
        reply = theory.best_reply(matrix, columns=chances)
        if reply.cost <= DUST * min(Fraction(1), largest):
            return Verdict(True, "Right: no reply beats that.")
        if _least_cost(matrix, value, numbers) <= DUST / 10:
            return Verdict(True, "Right: that is an optimal mix, rounded.")
        if written(reply.payoff) == written(value):
            raise ValueError("Close. Check your last digits, or give fewer.")
        read = listing(f"{label} {percent(p)}" for label, p in zip(own, chances, strict=True))
        return Verdict(
            False,
            f"{NOT_YET}. Your mix is {read}. The reply {replies[reply.best[0]]} then gets "
            f"{written(reply.payoff)}, and you can hold the other player to {written(value)}.",
        )

    return Judge(decide, f"a chance or a weight for each of {listing(own)}", value)


def _read_by_labels(typed: str, labels: Sequence[str], queen: str | None) -> list[Number]:
    """The reader knows letters only, so other labels are swapped for those, and back."""
    letters = _LETTERS[: len(labels)]
    named = {label.casefold(): letters[at] for at, label in enumerate(labels)}
    words = sorted((word for word in named if re.search(r"[^\W\d]", word)), key=len, reverse=True)
    if "".join(labels) == letters or not words:
        return read_mix(typed, letters, queen)
    pattern = rf"(?<![^\W\d])(?:{'|'.join(map(re.escape, words))})(?![^\W\d])"
    try:
        return read_mix(re.sub(pattern, lambda m: f" {named[m[0]]} ", typed.casefold()), letters)
    except ValueError as error:
        message = re.sub(rf"\b[{letters}]\b", lambda m: labels[letters.index(m[0])], str(error))
        raise type(error)(message) from None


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
