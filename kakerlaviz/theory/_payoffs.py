"""Reading the matrices and mixes that people type, and writing numbers back."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.checks import as_list, quoted
from kakerlaviz._core.phrases import shown

MAX_PAYOFFS = 10_000
_LARGEST_FLOAT = int(sys.float_info.max)

Number = Fraction | float
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Payoffs = Iterable[Iterable[Any]]


class Matrix(NamedTuple):
    """Payoffs as fractions. `exact` says that none of them was given as a float."""

    cells: list[list[Fraction]]
    exact: bool


def read_matrix(payoffs: object) -> Matrix:
    rows = [
        read_list(f"Row {index} of the payoffs", row)
        for index, row in enumerate(read_list("The payoffs", payoffs, of="rows"))
    ]
    if not any(rows):
        raise ValueError("The payoffs are empty: give at least one row and one column.")
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"The payoffs are ragged: row 0 has length {len(rows[0])}, "
                f"but row {index} has length {len(row)}."
            )
    if len(rows) * len(rows[0]) > MAX_PAYOFFS:
        raise ValueError(
            f"A {len(rows):,} x {len(rows[0]):,} game is over the limit of {MAX_PAYOFFS:,} payoffs."
        )
    cells = [
        [read_number(f"The payoff in row {i}, column {j}", cell) for j, cell in enumerate(row)]
        for i, row in enumerate(rows)
    ]
    exact = all(is_exact(cell) for row in rows for cell in row)
    if not exact:
        check_fit_floats(cells)
    return Matrix(cells, exact)


def check_fit_floats(cells: list[list[Fraction]]) -> None:
    if any(abs(cell) > _LARGEST_FLOAT for row in cells for cell in row):
        raise ValueError("A payoff is too large to be worked with as a float: the limit is 1e308.")


def read_list(name: str, items: object, of: str = "numbers") -> list[Any]:
    if hasattr(items, "__array__"):
        items = np.asarray(items).tolist()
    if (listed := as_list(items)) is None:
        raise ValueError(f"{name} must be a list of {of}, not {quoted(items)}.")
    return listed


def read_number(name: str, value: object) -> Fraction:
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Decimal) and value.is_finite():
        return Fraction(value)
    if isinstance(value, Real) and math.isfinite(value):
        return Fraction(float(value))
    raise ValueError(f"{name} must be a finite number, not {quoted(value)}.")


def read_mix(name: str, weights: list[Any]) -> list[Fraction]:
    """Weights of 0 or more, as chances."""
    numbers = [read_number(f"Each weight in {name}", each) for each in weights]
    if not any(numbers) or min(numbers) < 0:
        raise ValueError(
            f"{name} must be weights of 0 or more, with one above 0, not {quoted(weights)}."
        )
    total = sum(numbers)
    return [each / total for each in numbers]


def is_exact(value: object) -> bool:
    return isinstance(value, Rational | Decimal)


def shown_all(numbers: Iterable[Number]) -> str:
    return f"({', '.join(map(shown, numbers))})"
