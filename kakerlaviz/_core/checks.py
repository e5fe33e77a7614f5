"""Checks on arguments, with messages that name the cause."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from math import inf
from numbers import Integral, Real
from typing import Any, SupportsInt, TypeGuard

from kakerlaviz._core.formatting import whole
from kakerlaviz._core.language import _

_ROUNDING = 1e-9  # solvers that work in floats give weights such as -3e-17
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60


def quoted(value: object) -> str:
    """Write `value` for an error message, shortened if it is long."""
    return _SHORT.repr(value)


def is_whole(value: object, low: int, high: int) -> TypeGuard[SupportsInt]:
    return not isinstance(value, bool) and isinstance(value, Integral) and low <= int(value) <= high


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if not is_whole(value, low, high):
        raise ValueError(
            _("{name} must be a whole number from {low} to {high}, not {value}.").format(
                name=name, low=whole(low), high=whole(high), value=quoted(value)
            )
        )
    return int(value)


def weight(name: str, value: object) -> Fraction:
    """Read a number of 0 or more, exactly as it was written: 0.1 is one tenth."""
    if isinstance(value, Real) and not isinstance(value, bool) and -_ROUNDING <= float(value) < inf:
        return max(Fraction(str(value)), Fraction(0))
    raise ValueError(f"{name} must be a number of 0 or more, not {quoted(value)}.")


def as_list(value: object, *, sets: bool = False) -> list[Any] | None:
    """Give the items of a list, an array or the like, or None for text, a dict or one value.

    A set has lost its order and its repeats, so it passes only with `sets`.
    """
    if isinstance(value, str | bytes | Mapping) or (isinstance(value, Set) and not sets):
        return None
    return list(value) if isinstance(value, Iterable) else None
