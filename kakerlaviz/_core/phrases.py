"""Numbers and lists as learners read them."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction


def percent(chance: Fraction | float, digits: int = 1) -> str:
    """A percentage that never rounds a possible event to 0%, or an unsure one to 100%."""
    text = f"{float(chance) * 100:.{digits}f}"
    smallest = 10.0**-digits
    if chance > 0 and float(text) == 0:
        return f"<{smallest:.{digits}f}%"
    if chance < 1 and float(text) == 100:
        return f">{100 - smallest:.{digits}f}%"
    return f"{float(text):g}%"


def exactly(chance: Fraction) -> str:
    """A fraction and its percentage, with ≈ where that is rounded."""
    if chance == 0:
        return "0"
    return f"{chance} {'=' if (chance * 1000).denominator == 1 else '≈'} {percent(chance)}"


def signed(number: Fraction | float, digits: int | None = None) -> str:
    """`number` with its sign: as it is, or rounded to `digits` decimals."""
    size = str(abs(number)) if digits is None else f"{abs(float(number)):.{digits}f}"
    if not size.strip("0."):
        return size
    return ("+" if number > 0 else "−") + size


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def listing(items: Iterable[str], last: str = "and") -> str:
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final
