"""A question with different numbers for each student."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from numbers import Integral
from typing import Any

from kakerlaviz._core.checks import quoted
from kakerlaviz._exercises.question import Question

_LONGEST_SEED = 1000


class Versions(Sequence[Question]):
    """`write` makes a question from each of `arguments`, and the notebooks' one from none.

    A seed picks by position, so a released list of arguments must never change.
    """

    def __init__(
        self, write: Callable[..., Question], arguments: Iterable[tuple[Any, ...]]
    ) -> None:
        self.write, self._arguments = write, tuple(arguments)

    def __len__(self) -> int:
        return len(self._arguments)

    def __getitem__(self, index: Any) -> Any:
        return self.write(*self._arguments[index])


def draw(seed: object, name: str, versions: int) -> int:
    """The version that a seed gets. Case and spacing do not count, and 7 is the same as "7"."""
    if isinstance(seed, Integral) and not isinstance(seed, bool) and abs(int(seed)) < 10**100:
        seed = str(seed)
    if not isinstance(seed, str) or not 1 <= len(seed.strip()) <= _LONGEST_SEED:
        raise ValueError(
            f"seed must be a whole number or text of 1 to {_LONGEST_SEED:,} characters, "
            f"such as a student's number, not {quoted(seed)}."
        )
    visible = "".join(char for char in seed if unicodedata.category(char) != "Cf")
    text = " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
    # Not `hash` or `random`, which may differ between runs and between versions of Python.
    digest = sha256(f"{name}\n{text}".encode(errors="surrogatepass")).digest()
    return int.from_bytes(digest) % versions
