"""Numbers and lists as learners read them, in the language in use."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

from kakerlaviz._core.language import _, pgettext


def local(digits: str) -> str:
    """A number written in English, such as `f"{x:,.2f}"`, with the language's own separators."""
    marks = {".": pgettext("decimal mark", "."), ",": pgettext("thousands mark", ",")}
    return digits.translate(str.maketrans(marks))


def whole(number: int) -> str:
    return local(f"{number:,}")


def percent(chance: Fraction | float, digits: int = 1) -> str:
    """A percentage that never rounds a possible event to 0%, or an unsure one to 100%."""
    rounded, smallest = float(f"{float(chance) * 100:.{digits}f}"), 10.0**-digits
    text = f"{rounded:g}"
    if chance > 0 and rounded == 0:
        text = f"<{smallest:.{digits}f}"
    elif chance < 1 and rounded == 100:
        text = f">{100 - smallest:.{digits}f}"
    return f"{local(text)}%"


def shown(number: Fraction | float, digits: int = 4) -> str:
    """A fraction in full, or a float without the last digits, which differ between machines."""
    if isinstance(number, Fraction | int):
        return str(number)
    if abs(number) >= 1e16:
        return f"{number:.{digits + 1}g}"
    return f"{round(number, digits) + 0.0:.{digits}f}".rstrip("0").rstrip(".")


def exactly(chance: Fraction) -> str:
    """A fraction and its percentage, with ≈ where that is rounded."""
    if chance == 0:
        return "0"
    return f"{chance} {'=' if (chance * 1000).denominator == 1 else '≈'} {percent(chance)}"


def signed(number: Fraction | float, digits: int | None = None) -> str:
    """`number` with its sign: as it is, or rounded to `digits` decimals."""
    size = str(abs(number)) if digits is None else f"{abs(float(number)):.{digits}f}"
    sign = "" if not size.strip("0.") else "+" if number > 0 else "−"
    return sign + local(size)


def count(number: int, noun: str) -> str:
    """Count a noun in English only. A sentence that gets translated uses `ngettext` instead."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def clipped(words: str, most: int) -> str:
    """Keep at most so many characters, with a sign that the rest is missing."""
    return words if len(words) <= most else f"{words[: most - 1].rstrip()}…"


def listing(items: Iterable[str], last: str = "and") -> str:
    """Join the items with commas, and the final one with `last`, which is "and" or "or"."""
    *most, final = items
    pattern = _("{most} or {last}") if last == "or" else _("{most} and {last}")
    return pattern.format(most=", ".join(most), last=final) if most else final


K = TypeVar("K")
N = TypeVar("N", bound=Fraction | float)


class Chances(dict[K, N]):
    """A dict that prints fractions as they are written by hand, and floats rounded."""

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{key!r}: {shown(chance)}" for key, chance in self.items()) + "}"
