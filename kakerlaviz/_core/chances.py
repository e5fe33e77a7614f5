"""The dict in which both games' calculators give their chances."""

from __future__ import annotations

from fractions import Fraction
from typing import TypeVar

from kakerlaviz._core.phrases import shown

K = TypeVar("K")
N = TypeVar("N", bound=Fraction | float)


class Chances(dict[K, N]):
    """A dict that prints fractions as they are written by hand, and floats rounded."""

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{key!r}: {shown(chance)}" for key, chance in self.items()) + "}"
