"""What all kinds of question share: the verdict, and an answer given in code as text."""

from __future__ import annotations

from collections.abc import Callable, ItemsView, Iterable, Set
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

NOT_YET = "Not yet"
LONGEST_ANSWER = 300
_MOST_ITEMS = 24
_TOO_LONG = f"Type an answer of at most {LONGEST_ANSWER} characters."


class Verdict(NamedTuple):
    right: bool
    message: str

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.message


class Judge(NamedTuple):
    """`decide` raises ValueError to ask what was meant."""

    decide: Callable[[str], Verdict]
    wanted: str
    """The kind of answer, with an example."""
    answer: str | Fraction | float
    """What a solution quotes. For a mix it is the game's value."""


def as_typed(answer: object, wanted: str) -> str:
    if answer is None or not (typed := _as_typed(answer).strip()):
        raise ValueError(f"Type an answer: {wanted}.")
    if len(typed) > LONGEST_ANSWER:
        raise ValueError(_TOO_LONG)
    return typed


def _as_typed(answer: Any, depth: int = 0) -> str:
    """A Python value as one would type it, so that both kinds of answer are read alike."""
    if isinstance(answer, int | Fraction) and abs(answer.numerator * answer.denominator) > 10**600:
        raise ValueError(_TOO_LONG)  # str() would be slow, or refuse
    if isinstance(answer, bytes):
        return answer.decode(errors="replace")
    single = isinstance(answer, str) or getattr(answer, "ndim", None) == 0
    if single or not isinstance(answer, Iterable):
        return str(answer)
    labelled = getattr(answer, "items", None)  # a dict, or a pandas Series
    if isinstance(answer, Set) and not isinstance(answer, ItemsView):
        raise ValueError("A set has lost its order and its repeats. Give a list.")
    items = list(islice(labelled() if labelled else answer, _MOST_ITEMS + 1))
    if len(items) > _MOST_ITEMS or depth > 2:
        raise ValueError("That is too many items to be an answer.")
    if labelled and [key for key, _ in items] == list(range(len(items))):
        items = [value for _, value in items]
    return (": " if depth else "; ").join(_as_typed(item, depth + 1) for item in items)


def written(answer: Fraction | float) -> str:
    """A fraction if it is one that people would write, and otherwise four figures."""
    if answer != int(answer) and (isinstance(answer, float) or answer.denominator > 1000):
        text = f"{float(answer):.4g}"
    else:
        text = f"{int(answer):,}" if answer == int(answer) else str(answer)
    return text.replace("-", "−")
