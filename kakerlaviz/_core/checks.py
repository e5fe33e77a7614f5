"""Checks on arguments, with messages that name the cause."""

from __future__ import annotations

import reprlib
from fractions import Fraction
from numbers import Integral, Rational, Real

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60


def quoted(value: object) -> str:
    """`value` for an error message, however large it is."""
    return _SHORT.repr(value)


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}."
        )
    return int(value)


def weight(name: str, value: object) -> Fraction:
    """A number of 0 or more, exactly as it was written: 0.1 is one tenth."""
    if isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) < float("inf"):
        if isinstance(value, Rational):
            return Fraction(int(value.numerator), int(value.denominator))
        return Fraction(str(value))
    raise ValueError(f"{name} must be a number of 0 or more, not {quoted(value)}.")
