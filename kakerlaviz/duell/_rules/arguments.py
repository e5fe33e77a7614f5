"""Checking what someone asks about: the rules, the position, the crown, a mix and an order."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from math import comb
from typing import Literal

from kakerlaviz._core.checks import as_list, quoted, weight, whole_number
from kakerlaviz._core.language import _
from kakerlaviz.duell._rules.model import DuellRules, Queen
from kakerlaviz.duell._rules.standard import STANDARD

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
_MOST_CELLS = 40_000_000  # in all the stage games together
_MOST_SHAPES = 3_100  # with several reds, where the solver needs one equation for each


def read_rules(rules: object) -> DuellRules:
    if not isinstance(rules, DuellRules):
        raise ValueError(f"rules must be duell.Basic() or duell.Queen(), not {quoted(rules)}.")
    return rules


def read_row(name: str, row: object, rules: DuellRules = STANDARD) -> str:
    if not isinstance(row, str) or row.strip().upper() not in rules.letters:
        rows = f"{', '.join(rules.letters[:-1])} and {rules.letters[-1]}"
        raise ValueError(f"{name} must be one of the rows {rows}, not {quoted(row)}.")
    return row.strip().upper()


def read_queen(rules: DuellRules, queen: object) -> str | None:
    if not isinstance(rules, Queen):
        if queen is not None:
            raise ValueError("The basic game has no queen. Leave queen out, or use duell.Queen().")
        return None
    if queen is None:
        raise ValueError("Under duell.Queen a queen must be crowned: give one, as in queen='A'.")
    return read_row("queen", queen, rules)


def read_roaches(rules: DuellRules, roaches: object) -> tuple[int, ...]:
    """Read a position in which nobody has won yet. None means all in the middle."""
    steps = rules.middle if roaches is None else as_list(roaches) or []
    if len(steps) != rules.rows:
        raise ValueError(
            f"roaches must be {_NUMBERS[rules.rows]} numbers, for rows A to {rules.letters[-1]}, "
            f"not {quoted(roaches)}."
        )
    last = rules.reach - 1
    return tuple(
        whole_number(f"roaches: short of a final square, row {row}", step, -last, last)
        for row, step in zip(rules.letters, steps, strict=True)
    )


def _different_rows(rules: DuellRules, given: object, *, sets: bool = False) -> str | None:
    """The letters of some text or a list, unless one is repeated or is no row."""
    parts = [given] if isinstance(given, str) else as_list(given, sets=sets)
    if parts is None or not all(isinstance(part, str) for part in parts):
        return None
    letters = re.sub(r"[\W_]", "", "".join(parts).upper())
    return letters if len(set(letters).intersection(rules.letters)) == len(letters) else None


def read_order(order: object, rules: DuellRules = STANDARD) -> str:
    """Read one of `rules.orders`. Rows past the last possible flip may be left out."""
    letters = _different_rows(rules, order) or ""
    if len(letters) < rules.green_tiles:
        link = "or" if rules.reds == 1 else "to"
        many = f"{_NUMBERS[rules.green_tiles]} {link} {_NUMBERS[rules.rows]}"
        example = rules.full_order(rules.letters[:3][-1])
        raise ValueError(
            f"order must be {many} different rows, as in {example!r}, not {quoted(order)}."
        )
    return rules.full_order(letters)


def read_greens(greens: object, rules: DuellRules, most: int) -> str:
    given = re.sub(r"[\W_]", "", greens) if isinstance(greens, str) else as_list(greens, sets=True)
    if given is not None:
        rows = "".join(read_row("Each of greens", row, rules) for row in given)
        if len(set(rows)) == len(rows) <= most:
            return rows
    if not most:
        raise ValueError(f"greens must be empty, not {quoted(greens)}: one green ends this turn.")
    raise ValueError(
        f"greens must be at most {most} different rows, as in {'CA'[2 - min(most, 2) :]!r}, "
        f"not {quoted(greens)}."
    )


def read_hide(name: str, red: object, rules: DuellRules) -> str:
    """Read one of `rules.hides`."""
    if rules.reds == 1:
        return read_row(name, red, rules)
    letters = "".join(sorted(_different_rows(rules, red, sets=True) or ""))
    if letters not in rules.hides:
        raise ValueError(
            f"{name} must be {_NUMBERS[rules.reds]} different rows from A to {rules.letters[-1]}, "
            f"one for each red, as in {rules.hides[0]!r}, not {quoted(red)}."
        )
    return letters


def read_red(red: object, rules: DuellRules) -> dict[str, Fraction]:
    """Read where the reds are hidden. None means all places alike."""
    return read_weights("red", dict.fromkeys(rules.hides, 1) if red is None else red, "hide", rules)


def read_weights(
    name: str, mix: object, by: Literal["row", "hide", "order"], rules: DuellRules
) -> dict[str, Fraction]:
    """Weights by row, by the reds' rows or by flip order, as chances. What is left out has none."""
    keys = {"row": rules.letters, "hide": rules.hides, "order": rules.orders}[by]
    noun = by if by != "hide" else "row" if rules.reds == 1 else "set of rows"
    if not isinstance(mix, Mapping):
        example = {keys[0]: 2, keys[1]: 1}
        raise ValueError(f"{name} must give weights by {noun}, as in {example}, not {quoted(mix)}.")
    weights, read = dict.fromkeys(keys, Fraction(0)), read_row if by == "row" else read_hide
    for given, value in mix.items():
        key = (
            read_order(given, rules) if by == "order" else read(f"Each key of {name}", given, rules)
        )
        weights[key] += weight(f"{name}[{quoted(given)}]", value)
    total = sum(weights.values())
    if not total:
        raise ValueError(f"{name} must give at least one {noun} a weight above 0.")
    return {key: value / total for key, value in weights.items()}


def _fits_the_solver(rules: DuellRules) -> bool:
    squares, rows = 2 * rules.reach - 1, rules.rows
    shapes = comb(squares + rows - 1, rows)
    stages = squares * comb(squares + rows - 2, rows - 1) if rules.crowns[0] else shapes
    cells = stages * len(rules.orders) * len(rules.hides)
    return cells <= _MOST_CELLS and (rules.reds == 1 or shapes <= _MOST_SHAPES)


def too_large(rules: DuellRules) -> str:
    """Say why the solver will not try, and what to reduce, or give "". This needs no NumPy."""
    if _fits_the_solver(rules):
        return ""
    reach = max(n for n in range(1, rules.reach) if _fits_the_solver(replace(rules, reach=n)))
    return _(
        "This game is too large to solve. Reduce the reach (the steps to the final square) from "
        "{reach} to {most}, or use fewer than {rows} rows. Play and the odds of one turn still "
        "work."
    ).format(reach=rules.reach, most=reach, rows=rules.rows)
