"""Checks on arguments, with messages that name the cause."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping, Set, Sized
from fractions import Fraction
from itertools import islice
from numbers import Integral, Rational, Real
from typing import Any, SupportsInt, TypeGuard

from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import _

_ROUNDING = 1e-9  # solvers that work in floats give weights such as -3e-17
_MOST_GENERATED = 1_000_000
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60


def quoted(value: object) -> str:
    """`value` for an error message, however large it is."""
    try:
        return _SHORT.repr(value)
    except ValueError:  # Python refuses to write thousands of digits
        return _("a number with thousands of digits")


def is_whole(value: object, low: int, high: int) -> TypeGuard[SupportsInt]:
    return not isinstance(value, bool) and isinstance(value, Integral) and low <= int(value) <= high


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if not is_whole(value, low, high):
        raise ValueError(
            _("{name} must be a whole number from {low} to {high}, not {value}.").format(
                name=name, low=local(f"{low:,}"), high=local(f"{high:,}"), value=quoted(value)
            )
        )
    return int(value)


def weight(name: str, value: object) -> Fraction:
    """A number of 0 or more, exactly as it was written: 0.1 is one tenth."""
    if isinstance(value, Real) and not isinstance(value, bool):
        if isinstance(value, Rational):  # never through a float, which it may not fit
            if int(value.numerator) >= 0:
                return Fraction(int(value.numerator), int(value.denominator))
        elif -_ROUNDING <= float(value) < float("inf"):
            return max(Fraction(str(value)), Fraction(0))
    raise ValueError(f"{name} must be a number of 0 or more, not {quoted(value)}.")


def as_list(value: object, *, sets: bool = False) -> list[Any] | None:
    """The items of a list, an array or the like. None for text, a dict or a single value.

    A set has lost its order and its repeats, so it passes only with `sets`. A range or an
    iterator may be endless or too long for the memory, so a long one raises ValueError.
    """
    if getattr(value, "ndim", None) == 0 or not isinstance(value, Iterable):
        return None
    if isinstance(value, str | bytes | Mapping) or (isinstance(value, Set) and not sets):
        return None
    if isinstance(value, Sized) and not isinstance(value, range):
        return list(value)
    items = list(islice(value, _MOST_GENERATED + 1))
    if len(items) > _MOST_GENERATED:
        raise ValueError(f"{quoted(value)} is too long: the limit is {_MOST_GENERATED:,} items.")
    return items
