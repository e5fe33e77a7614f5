"""Reading the payoffs and mixes that people give, and writing numbers back. It needs no NumPy."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Rational, Real
from typing import Any

from kakerlaviz._core.checks import as_list, quoted
from kakerlaviz._core.formatting import local, shown

MAX_PAYOFFS = 10_000
_MOST_ITEMS = 500_000
_DUST = Fraction(1, 10**6)  # of the largest weight: solvers keep to their bounds only to about 1e-7
_MOST_DIGITS = 4000

Number = Fraction | float


def read_rows(payoffs: object) -> list[list[Any]]:
    """Counted as they are read, since there may be no end to them."""
    rows: list[list[Any]] = []
    count = 0
    for index, row in enumerate(read_list("The payoffs", payoffs, "rows", MAX_PAYOFFS)):
        rows.append(read_list(f"Row {index} of the payoffs", row, most=MAX_PAYOFFS))
        if (count := count + len(rows[-1])) > MAX_PAYOFFS:
            raise ValueError(f"The game is over the limit of {MAX_PAYOFFS:,} payoffs.")
    if not any(rows):
        raise ValueError("The payoffs are empty: give at least one row and one column.")
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"The payoffs are ragged: row 0 has length {len(rows[0])}, "
                f"but row {index} has length {len(row)}."
            )
    return rows


def read_list(name: str, items: object, of: str = "numbers", most: int = _MOST_ITEMS) -> list[Any]:
    too_long = ValueError(f"{name}: over the limit of {most:,} items.")
    if hasattr(items, "__array__"):
        import numpy as np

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


def read_weights(name: str, weights: object, size: int) -> list[Any]:
    listed = read_list(name, weights, most=MAX_PAYOFFS)
    if len(listed) != size:
        raise ValueError(f"{name} must have {size} weights, one for each, not {len(listed)}.")
    return listed


def as_meant(number: object) -> object:
    """A float as the fraction that it stands for: 0.1 is one tenth, and 1 - 2/3 is one third."""
    if is_exact(number) or not isinstance(number, Real) or not math.isfinite(number):
        return number
    written: Fraction = Fraction(str(number))
    simple = written.limit_denominator(10_000)
    return (
        simple
        if simple and abs(simple - written) <= 1e-15 * max(1.0, abs(float(number)))
        else written
    )


def is_exact(value: object) -> bool:
    return isinstance(value, Rational | Decimal)


def shown_all(numbers: Iterable[Number]) -> str:
    return f"({', '.join(map(shown, numbers))})"


def payoff_text(number: Fraction, *, rounded: bool = True) -> str:
    """As a person would write it: 3, −0.25 or 1/3. A long one is `rounded`, and marked with ≈."""
    size, sign = abs(number), "−" * (number < 0)
    places = next((n for n in range(5 if rounded else 25) if 10**n % size.denominator == 0), None)
    if places is not None:
        whole, rest = divmod(int(size * 10**places), 10**places)
        return sign + local(f"{whole}.{rest:0{places}}" if places else str(whole))
    if (size.denominator < 100 and size.numerator < 100) or not rounded:
        return f"{sign}{size}"
    return f"≈{sign}" + local(f"{float(size):.2f}" if size >= 1 else f"{float(size):.3g}")
