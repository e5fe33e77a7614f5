"""Reading a turn that someone describes: the position, the crown, a mix and a flip order."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import permutations

from kakerlaviz._core.checks import quoted, weight, whole_number
from kakerlaviz.duell._model import ROWS, Queen, Rules

ORDERS = tuple("".join(order) for order in permutations(ROWS))


def read_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be duell.Basic() or duell.Queen(), not {quoted(rules)}.")
    return rules


def read_row(name: str, row: object) -> str:
    if not isinstance(row, str) or row.strip().upper() not in ROWS:
        raise ValueError(f"{name} must be one of the rows A, B, C and D, not {quoted(row)}.")
    return row.strip().upper()


def read_queen(rules: Rules, queen: object) -> str | None:
    if not isinstance(rules, Queen):
        if queen is not None:
            raise ValueError("The basic game has no queen. Leave queen out, or use duell.Queen().")
        return None
    if queen is None:
        raise ValueError("Under duell.Queen a queen must be crowned: give one, as in queen='A'.")
    return read_row("queen", queen)


def read_roaches(rules: Rules, roaches: object) -> tuple[int, ...]:
    """A position in which nobody has won yet."""
    steps = tuple(roaches) if isinstance(roaches, Iterable) else ()
    if len(steps) != len(ROWS):
        raise ValueError(f"roaches must be four numbers, for rows A to D, not {quoted(roaches)}.")
    last = rules.reach - 1
    return tuple(
        whole_number(f"roaches: short of a final square, row {row}", each, -last, last)
        for row, each in zip(ROWS, steps, strict=True)
    )


def read_order(order: object) -> str:
    """Three or four different rows. The fourth is never flipped, so it may be left out."""
    try:
        letters = re.sub(r"[\W_]", "", "".join(order).upper())  # type: ignore[arg-type]
    except TypeError:
        letters = ""
    if len(letters) == 3:
        letters += "".join(row for row in ROWS if row not in letters)
    if letters not in ORDERS:
        raise ValueError(
            f"order must be three or four different rows, as in 'CABD', not {quoted(order)}."
        )
    return letters


def read_red(red: object) -> dict[str, Fraction]:
    """Weights by row as chances. A row left out has none; None means all alike."""
    if red is None:
        red = dict.fromkeys(ROWS, 1)
    if not isinstance(red, Mapping):
        raise ValueError(
            f"red must give weights by row, as in {{'A': 2, 'B': 1}}, not {quoted(red)}."
        )
    weights = dict.fromkeys(ROWS, Fraction(0))
    for row, value in red.items():
        weights[read_row("Each key of red", row)] += weight(f"red[{quoted(row)}]", value)
    total = sum(weights.values())
    if not total:
        raise ValueError("red must give at least one row a weight above 0.")
    return {row: value / total for row, value in weights.items()}
