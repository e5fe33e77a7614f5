"""Reading a turn that someone describes: the position, the crown, a mix and a flip order."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import permutations
from typing import Literal

from kakerlaviz._core.checks import as_list, quoted, weight, whole_number
from kakerlaviz.duell._rules.model import ROWS, DuellRules, Queen

ORDERS = tuple("".join(order) for order in permutations(ROWS))


def read_rules(rules: object) -> DuellRules:
    if not isinstance(rules, DuellRules):
        raise ValueError(f"rules must be duell.Basic() or duell.Queen(), not {quoted(rules)}.")
    return rules


def read_row(name: str, row: object) -> str:
    if not isinstance(row, str) or row.strip().upper() not in ROWS:
        raise ValueError(f"{name} must be one of the rows A, B, C and D, not {quoted(row)}.")
    return row.strip().upper()


def read_queen(rules: DuellRules, queen: object) -> str | None:
    if not isinstance(rules, Queen):
        if queen is not None:
            raise ValueError("The basic game has no queen. Leave queen out, or use duell.Queen().")
        return None
    if queen is None:
        raise ValueError("Under duell.Queen a queen must be crowned: give one, as in queen='A'.")
    return read_row("queen", queen)


def read_roaches(rules: DuellRules, roaches: object) -> tuple[int, ...]:
    """A position in which nobody has won yet."""
    steps = as_list(roaches) or []
    if len(steps) != len(ROWS):
        raise ValueError(f"roaches must be four numbers, for rows A to D, not {quoted(roaches)}.")
    last = rules.reach - 1
    return tuple(
        whole_number(f"roaches: short of a final square, row {row}", each, -last, last)
        for row, each in zip(ROWS, steps, strict=True)
    )


def read_order(order: object) -> str:
    """Three or four different rows. The fourth is never flipped, so it may be left out."""
    rows = [order] if isinstance(order, str) else as_list(order) or []
    text = "".join(rows) if all(isinstance(row, str) for row in rows) else ""
    letters = re.sub(r"[\W_]", "", text.upper())
    if len(letters) == 3:
        letters += "".join(row for row in ROWS if row not in letters)
    if letters not in ORDERS:
        raise ValueError(
            f"order must be three or four different rows, as in 'CABD', not {quoted(order)}."
        )
    return letters


def read_red(red: object) -> dict[str, Fraction]:
    """Where the red is hidden. None means all rows alike."""
    return read_weights("red", dict.fromkeys(ROWS, 1) if red is None else red, "row")


def read_weights(name: str, mix: object, by: Literal["row", "order"]) -> dict[str, Fraction]:
    """Weights by row or by flip order, as chances. What is left out has none."""
    keys = ROWS if by == "row" else ORDERS
    if not isinstance(mix, Mapping):
        example = {keys[0]: 2, keys[1]: 1}
        raise ValueError(f"{name} must give weights by {by}, as in {example}, not {quoted(mix)}.")
    weights = dict.fromkeys(keys, Fraction(0))
    for given, value in mix.items():
        key = read_row(f"Each key of {name}", given) if by == "row" else read_order(given)
        weights[key] += weight(f"{name}[{quoted(given)}]", value)
    total = sum(weights.values())
    if not total:
        raise ValueError(f"{name} must give at least one {by} a weight above 0.")
    return {key: value / total for key, value in weights.items()}
