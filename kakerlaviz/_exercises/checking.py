"""Reading a typed answer, and judging it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from kakerlaviz._core.checks import quoted
from kakerlaviz.duell._setup import read_order

LONGEST_ANSWER = 120
WHOLE = "a whole number, such as 2 or -1"
_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)"


class Verdict(NamedTuple):
    right: bool
    message: str

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.message


class Exercise(NamedTuple):
    """`judge` raises ValueError for text that it cannot read."""

    question: str
    hints: tuple[str, ...]
    judge: Callable[[str], Verdict]
    example: str = "such as 1/3, 0.333 or 33.3%"
    options: tuple[str, ...] = ()
    """If there are any, the answer is a click on one of them."""

    def check(self, answer: object) -> Verdict:
        typed = str(answer).strip()
        try:
            if not typed or len(typed) > LONGEST_ANSWER:
                raise ValueError(f"Type an answer of at most {LONGEST_ANSWER} characters.")
            return self.judge(typed)
        except ValueError as error:
            return Verdict(False, str(error))


class Number(NamedTuple):
    """A typed number, and the worth of its last digit: 0 for a fraction or a whole number."""

    value: Fraction
    last_digit: Fraction


def read_number(typed: str) -> Number:
    text = re.sub("[−–]", "-", typed).replace(",", ".").replace("\u2044", "/").strip().lower()
    text = re.sub(r"\s*(%|per ?cent)$", "%", text)
    text = re.sub(r"^([+-])\s+", r"\1", text)
    if found := re.fullmatch(r"([+-]?\d+)\s*(?:/|in|out of)\s*(0*[1-9]\d*)", text):
        return Number(Fraction(int(found[1]), int(found[2])), Fraction(0))
    if found := re.fullmatch(f"({_DECIMAL})(%?)", text):
        unit, decimals = Fraction(1, 100 if found[2] else 1), len(found[1].partition(".")[2])
        rounded = bool(decimals or found[2])
        return Number(Fraction(found[1]) * unit, unit / 10**decimals * rounded)
    raise ValueError(f"Cannot read {quoted(typed)}. Write a number like 1/3, 0.333 or 33.3%.")


def number(truth: Callable[[], Fraction | float], why: str) -> Callable[[str], Verdict]:
    """Accepts the value itself, or it rounded or cut off after two or more significant digits.

    `why` may name the value as {answer}.
    """

    def judge(typed: str) -> Verdict:
        answer, (value, last_digit) = truth(), read_number(typed)
        miss = abs(value - Fraction(answer))
        cut_off = abs(value) < abs(Fraction(answer)) and miss < last_digit
        fits = miss <= last_digit / 2 or cut_off
        if miss < 1e-12 or (fits and abs(value) >= 10 * last_digit):
            return Verdict(True, f"Right. {why.format(answer=written(answer))}")
        if fits:
            return Verdict(False, "Close. Give another digit or two, or a fraction.")
        if 0 < answer <= 1 < value and abs(value - 100 * Fraction(answer)) < 1:
            return Verdict(False, "If that is a percentage, add the % sign.")
        return Verdict(False, f"Not yet: {typed} is too {'high' if value > answer else 'low'}.")

    return judge


def written(answer: Fraction | float) -> str:
    return (f"{answer:.4g}" if isinstance(answer, float) else str(answer)).replace("-", "−")


def order(best: Callable[[], Collection[str]], why: str) -> Callable[[str], Verdict]:
    def judge(typed: str) -> Verdict:
        try:
            flips = read_order(typed)
        except ValueError:
            raise ValueError("Give three or four different rows, such as CABD.") from None
        if flips in best():
            return Verdict(True, f"Right. {why}")
        return Verdict(False, "Not yet: another order gains more.")

    return judge


def bet(question: str, options: Sequence[str], reveal: Callable[[], tuple[int, str]]) -> Exercise:
    """A guess to make before reading on. `reveal` gives the right option's index, and the facts."""

    def judge(typed: str) -> Verdict:
        right, facts = reveal()
        won = typed.casefold() == options[right].casefold()
        return Verdict(won, f"{'You win the bet!' if won else 'Surprise!'} {facts}")

    return Exercise(f"Place your bet. {question}", (), judge, options=tuple(options))
