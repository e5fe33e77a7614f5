"""Trying out a function that a learner wrote. A trial raises ValueError to name a failing case."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from fractions import Fraction
from numbers import Real
from typing import Any

from kakerlaviz._core.formatting import clipped, shown

Function = Callable[..., Any]
Trial = Callable[[Function], None]


def call(function: Function, *arguments: Any) -> tuple[Any, str]:
    """What the function gives, and the words "f(1, 2) gives 3" to begin a complaint with."""
    case = f"{getattr(function, '__name__', 'it')}({', '.join(map(_brief, arguments))})"
    try:
        given = function(*deepcopy(arguments))
    except Exception as error:
        raise ValueError(f"{case} stops with {type(error).__name__}: {error}") from error
    if given is None:
        raise ValueError(f"{case} gives None. Make it return your answer.")
    return given, f"{case} gives {_brief(given)}"


def agrees_with(right: Function, cases: Iterable[tuple[Any, ...]], within: float = 1e-9) -> Trial:
    """A trial that compares the learner's function with `right`, on each tuple of arguments."""
    listed = list(cases)

    def trial(function: Function) -> None:
        for arguments in listed:
            given, words = call(function, *arguments)
            if not _same(given, wanted := right(*arguments), within):
                raise ValueError(f"{words}, but should give {_brief(wanted)}.")

    return trial


def _same(given: Any, wanted: Any, within: float) -> bool:
    if isinstance(wanted, Mapping):
        alike = isinstance(given, Mapping) and set(given) == set(wanted)
        return alike and all(_same(given[key], wanted[key], within) for key in wanted)
    given = given.tolist() if hasattr(given, "tolist") else given  # from NumPy
    if isinstance(wanted, list | tuple):
        alike = isinstance(given, list | tuple) and len(given) == len(wanted)
        return alike and all(_same(a, b, within) for a, b in zip(given, wanted, strict=True))
    if isinstance(wanted, Real):
        return isinstance(given, Real) and abs(float(given) - float(wanted)) <= within
    return bool(given == wanted)


def _brief(value: Any) -> str:
    if isinstance(value, Mapping):
        text = "{" + ", ".join(f"{key!r}: {_brief(item)}" for key, item in value.items()) + "}"
    elif isinstance(value, list | tuple):
        items = ", ".join(map(_brief, value))
        text = f"[{items}]" if isinstance(value, list) else f"({items})"
    else:
        text = shown(value, 6) if isinstance(value, Fraction | float) else repr(value)
    return clipped(" ".join(text.split()), 120)
