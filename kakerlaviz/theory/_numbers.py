"""Reading the payoffs and mixes that people give, and writing numbers back. It needs no NumPy."""

from __future__ import annotations

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

from kakerlaviz._core.checks import as_list, quoted
from kakerlaviz._core.formatting import local, shown

MAX_PAYOFFS, MOST_DIGITS = 10_000, 100
_LIMIT = 10**MOST_DIGITS
ROUNDING = 1e-15  # what a little arithmetic in floats may lose, as a share of the numbers in it
_DUST = Fraction(1, 10**6)  # of the largest weight: solvers keep to their bounds only to about 1e-7

Number = Fraction | float


def read_rows(payoffs: object) -> list[list[Any]]:
    rows: list[list[Any]] = []
    for index, given in enumerate(read_list("The payoffs", payoffs, "rows")):
        rows.append(row := read_list(f"Row {index} of the payoffs", given))
        if len(row) != len(rows[0]):
            raise ValueError(
                f"The payoffs are ragged: row 0 has length {len(rows[0])}, "
                f"but row {index} has length {len(row)}."
            )
        if len(rows) * len(row) > MAX_PAYOFFS:
            raise ValueError(f"The game is over the limit of {MAX_PAYOFFS:,} payoffs.")
    if not any(rows):
        raise ValueError("The payoffs are empty: give at least one row and one column.")
    return rows


def read_list(name: str, items: Any, of: str = "numbers") -> list[Any]:
    if hasattr(items, "__array__"):  # a pandas table would yield its labels
        items = items.__array__()
        items = items.tolist() if items.ndim < 2 else items
    if (listed := as_list(items)) is None:
        raise ValueError(f"{name} must be a list of {of}, not {quoted(items)}.")
    return listed


def read_number(name: str, value: object) -> Fraction:
    """The one limit on size keeps every sum and product within a float."""
    if not isinstance(value, Real | Decimal) or value != value:
        raise ValueError(f"{name} must be a finite number, not {quoted(value)}.")
    number: Any = value if is_exact(value) else float(value)
    if not -_LIMIT < number < _LIMIT:
        raise ValueError(f"{name} must be a finite number of at most {MOST_DIGITS} digits.")
    if isinstance(value, Rational):  # NumPy's own integers would overflow
        return Fraction(int(value.numerator), int(value.denominator))
    return Fraction(number)


def read_mix(name: str, weights: list[Any]) -> list[Fraction]:
    """Weights of 0 or more, as chances. A float that is below 0 only by rounding counts as 0."""
    numbers = [read_number(f"Each weight in {name}", weight) for weight in weights]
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
    return [number / total for number in numbers]


def read_weights(name: str, weights: object, size: int) -> list[Any]:
    listed = read_list(name, weights)
    if len(listed) != size:
        raise ValueError(f"{name} must have {size} weights, one for each, not {len(listed)}.")
    return listed


def as_meant(number: object) -> object:
    """A float as the fraction that it stands for: 0.1 is one tenth, and 1 - 2/3 is one third."""
    if is_exact(number) or not isinstance(number, Real) or not math.isfinite(number):
        return number
    written: Fraction = Fraction(str(number))
    simple = written.limit_denominator(10_000)
    is_close = abs(simple - written) <= ROUNDING * max(1.0, abs(float(number)))
    return simple if simple and is_close else written


def is_exact(value: object) -> bool:
    return isinstance(value, Rational | Decimal)


def shown_all(numbers: Iterable[Number]) -> str:
    return f"({', '.join(map(shown, numbers))})"


def payoff_text(number: Fraction, *, rounded: bool = True) -> str:
    """As a person would write it: 3, −0.25 or 1/3. A long one is `rounded`, and marked with ≈."""
    size, sign = abs(number), "−" if number < 0 else ""
    places = next((n for n in range(5 if rounded else 25) if 10**n % size.denominator == 0), None)
    if places is not None:
        whole, rest = divmod(int(size * 10**places), 10**places)
        return sign + local(f"{whole}.{rest:0{places}}" if places else str(whole))
    if (size.denominator < 100 and size.numerator < 100) or not rounded:
        return f"{sign}{size}"
    return f"≈{sign}" + local(f"{float(size):.2f}" if size >= 1 else f"{float(size):.3g}")
