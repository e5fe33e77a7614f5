"""Reading the matrices and mixes that people type, and writing numbers back."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Rational, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.checks import as_list, quoted
from kakerlaviz._core.formatting import shown

MAX_PAYOFFS = 10_000
_MOST_ITEMS = 500_000
_DUST = Fraction(1, 10**6)  # of the largest weight: solvers keep to their bounds only to about 1e-7
_MOST_DIGITS = 4000
_LARGEST_FLOAT = int(sys.float_info.max)

Number = Fraction | float
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Payoffs = Iterable[Iterable[Any]]


class Matrix(NamedTuple):
    """Payoffs as fractions. `exact` says that none of them was given as a float."""

    cells: list[list[Fraction]]
    exact: bool


def read_rows(payoffs: object) -> list[list[Any]]:
    """Counted as they are read, since there may be no end to them."""
    rows: list[list[Any]] = []
    count = 0
    for index, row in enumerate(read_list("The payoffs", payoffs, "rows", MAX_PAYOFFS)):
        rows.append(read_list(f"Row {index} of the payoffs", row, most=MAX_PAYOFFS))
        if (count := count + len(rows[-1])) > MAX_PAYOFFS:
            raise ValueError(f"The game is over the limit of {MAX_PAYOFFS:,} payoffs.")
    return rows


def read_matrix(payoffs: object) -> Matrix:
    rows = read_rows(payoffs)
    if not any(rows):
        raise ValueError("The payoffs are empty: give at least one row and one column.")
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"The payoffs are ragged: row 0 has length {len(rows[0])}, "
                f"but row {index} has length {len(row)}."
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


def as_float(name: str, number: Fraction) -> float:
    if abs(number) > _LARGEST_FLOAT:
        raise ValueError(f"{name} is too large for a float. Divide all the payoffs by 10.")
    return float(number)


def scaled(cells: list[list[Fraction]]) -> tuple[Floats, int]:
    """The payoffs over the power of two that brings them under 1, and its exponent.

    Sums of them then cannot overflow, and are rounded exactly as they would have been.
    """
    check_fit_floats(cells)
    game = np.array(cells, dtype=float)
    exponent = math.frexp(np.abs(game).max())[1]
    return np.ldexp(game, -exponent), exponent


def read_list(name: str, items: object, of: str = "numbers", most: int = _MOST_ITEMS) -> list[Any]:
    too_long = ValueError(f"{name}: over the limit of {most:,} items.")
    if hasattr(items, "__array__"):
        if (array := np.asarray(items)).size > most:
            raise too_long
        items = array.tolist()
    elif isinstance(items, Iterator | range):
        items = islice(items, most + 1)
    if (listed := as_list(items)) is None:
        raise ValueError(f"{name} must be a list of {of}, not {quoted(items)}.")
    if len(listed) > most:
        raise too_long
    return listed


def read_number(name: str, value: object) -> Fraction:
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Decimal) and value.is_finite():
        if abs(value.adjusted()) > _MOST_DIGITS:
            raise ValueError(f"{name} has over {_MOST_DIGITS:,} digits: {quoted(value)}.")
        return Fraction(value)
    if isinstance(value, Real) and math.isfinite(value):
        return Fraction(float(value))
    raise ValueError(f"{name} must be a finite number, not {quoted(value)}.")


def read_mix(name: str, weights: list[Any]) -> list[Fraction]:
    """Weights of 0 or more, as chances. A float that is below 0 only by rounding counts as 0."""
    numbers = [read_number(f"Each weight in {name}", each) for each in weights]
    dust = _DUST * max(numbers, default=0)
    numbers = [
        Fraction(0) if -dust <= number < 0 and not is_exact(given) else number
        for number, given in zip(numbers, weights, strict=True)
    ]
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
