"""Judging a number, a flip order, a space or an option. Mixes are judged in mixes.py."""

from __future__ import annotations

import re
from collections.abc import Callable, ItemsView, Iterable, Sequence, Set
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from kakerlaviz._core.checks import as_list, quoted
from kakerlaviz._core.formatting import listing
from kakerlaviz._exercises.arithmetic import DUST, Number, Unreadable, evaluate
from kakerlaviz.duell._rules.arguments import read_order
from kakerlaviz.duell._rules.model import DuellRules

NOT_YET = "Not yet"
_LONGEST_ANSWER, _MOST_ITEMS = 300, 24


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
    choices: Sequence[str] = ()
    """The rows that an order arranges, or that a mix gives chances to."""


class Quantity(NamedTuple):
    wanted: str
    unit: str
    """A pattern for the word that may follow the number."""


QUANTITIES = {
    "number": Quantity("a number, such as 7, 2/7 or 0.29", "steps?|points?|turns?|rolls?|games?"),
    "chance": Quantity("a chance, such as 2/7, 0.29 or 29%", "of the time"),
    "guesser's steps": Quantity("a number of steps, such as 2 or -5", "steps?"),
    "deceiver's steps": Quantity("a number of steps, such as 2", "steps?"),
    "points": Quantity("a number of points, such as 3/7 or 1.6", "points?"),
    "games": Quantity("a number of games, such as 50,000", "games?"),
}


def as_typed(answer: object, wanted: str) -> str:
    """A Python value as one would type it, so that both kinds of answer are read alike."""
    typed = "" if answer is None else _as_text(answer).strip()
    if not typed.strip("; "):
        raise ValueError(f"Give an answer: {wanted}.")
    if len(typed) > _LONGEST_ANSWER:
        raise ValueError(f"Give an answer of at most {_LONGEST_ANSWER} characters.")
    return typed


def _as_text(answer: Any, depth: int = 0) -> str:
    single = isinstance(answer, str) or getattr(answer, "ndim", None) == 0
    if single or not isinstance(answer, Iterable):
        return str(answer)
    if isinstance(answer, Set) and not isinstance(answer, ItemsView):
        raise ValueError("A set has lost its order and its repeats. Give a list.")
    labelled = getattr(answer, "items", None)  # a dict, or a pandas Series
    items = list(islice(labelled() if labelled else answer, _MOST_ITEMS + 1))
    if len(items) > _MOST_ITEMS or depth > 2:
        raise ValueError("That is too many items to be an answer.")
    if labelled and [key for key, _ in items] == list(range(len(items))):
        items = [value for _, value in items]
    return (": " if depth else "; ").join(_as_text(item, depth + 1) for item in items)


def written(answer: Fraction | float) -> str:
    """A fraction if it is one that people would write, and otherwise four figures."""
    if answer == int(answer):
        text = f"{int(answer):,}"
    elif isinstance(answer, float) or answer.denominator > 1000:
        text = f"{float(answer):,.4g}" if abs(float(answer)) < 1000 else f"{float(answer):,.1f}"
    else:
        text = str(answer)
    return text.replace("-", "−")


def number(answer: Fraction | float, kind: str) -> Judge:
    """A whole number must be exact. Any other may be rounded, or cut off, to two figures."""
    exact, (wanted, unit) = Fraction(answer), QUANTITIES[kind]

    def decide(typed: str) -> Verdict:
        text = re.sub(rf"(?i) ?(?:{unit})$", "", typed)
        if kind == "games":  # games are whole, so a dot before three digits marks thousands
            text = re.sub(r"\.(?=\d{3}\b)", ",", text)
        given = evaluate(text)
        if kind == "chance" and not -DUST <= given.value <= 1 + DUST:
            bare = 1 < given.value <= 100 and not given.percent and "/" not in typed
            advice = " If that is a percentage, add the % sign." if bare else ""
            raise ValueError(f"A chance lies between 0 and 1.{advice}")
        if abs(given.value - exact) < DUST * min(1, abs(exact) or 1):
            return Verdict(True, "Right.")
        if exact.denominator != 1 and _is_rounding(given, exact):
            if abs(given.value) >= 10 * given.last_digit:
                return Verdict(True, "Right.")
            if given.last_digit < 1:
                raise ValueError("Close. Give another digit or two, or a fraction.")
        side = "high" if given.value > exact else "low"
        return Verdict(False, f"{NOT_YET}: {_as_read(typed, given.value)} is too {side}.")

    return Judge(decide, wanted, answer)


def _is_rounding(given: Number, exact: Fraction) -> bool:
    value, digit, _ = given
    miss = abs(value - exact)
    cut_off = abs(value) < abs(exact) and miss < digit
    # The zeros of 1,200 may only fill its places, since two figures are left without them.
    while digit >= 1 and value % (10 * digit) == 0 and abs(value) >= 100 * digit:
        digit *= 10
    return value != 0 and (cut_off or miss <= digit / 2)


def _as_read(typed: str, value: Fraction) -> str:
    """Say what a sum came to, in case it was meant another way."""
    if re.fullmatch(r"[+−-]?\d*\.?\d+ ?%?", typed) or not 1e-9 < abs(value) < 1e12:
        return typed
    return typed if written(value) in typed.split() else f"{typed} (that is, {written(value)})"


def order(answer: object, rules: DuellRules) -> Judge:
    """`answer` is an order, or all those that are right."""
    best = [read_order(flips, rules) for flips in as_list(answer, sets=True) or [answer]]

    def decide(typed: str) -> Verdict:
        letters, flips = re.sub(r"(?i)\b(?:and|then)\b|[\s,;>→-]", "", typed), ""
        with suppress(ValueError):
            flips = read_order(letters, rules)
        if not flips or not letters.isalpha():
            raise Unreadable
        if flips in best:
            return Verdict(True, "Right.")
        return Verdict(False, f"{NOT_YET}: another order gains more than {flips}.")

    example = rules.full_order(rules.letters[:3][-1])
    return Judge(decide, f"an order of different rows, such as {example}", best[0], rules.letters)


def space(answer: object) -> Judge:
    """A numbered space of Kakerlaloop."""
    if not isinstance(answer, str) or not re.fullmatch(r"[PY][1-9]\d?", answer):
        raise ValueError(f"answer must be a numbered space, such as 'P5', not {quoted(answer)}.")

    def decide(typed: str) -> Verdict:
        if typed.lower() in ("start", "loop", "goal"):
            return Verdict(False, f"{NOT_YET}: you do not come to rest on the {typed.lower()}.")
        if not (found := re.fullmatch(r"(P|PINK|Y|YELLOW) ?([1-9]\d?)", typed.upper())):
            raise Unreadable
        named = found[1][0] + found[2]
        if named == answer:
            return Verdict(True, "Right.")
        if named[0] != answer[0]:
            return Verdict(False, f"{NOT_YET}: {named} is on the other path.")
        side = "too far" if int(found[2]) > int(answer[1:]) else "not far enough"
        return Verdict(False, f"{NOT_YET}: {named} is {side}.")

    return Judge(decide, "a space, such as P2", answer)


def choice(answer: str, options: Sequence[str]) -> Judge:
    """An option must be given in its own words, but for case and spacing."""

    def decide(typed: str) -> Verdict:
        words = typed.casefold().split()
        alike = [option for option in options if option.casefold().split() == words]
        meant = [typed] if typed in options else alike
        if len(meant) != 1:  # a slip must not give the answer away
            raise Unreadable
        return Verdict(True, "Right.") if meant == [answer] else Verdict(False, f"{NOT_YET}.")

    return Judge(decide, listing([f"“{option}”" for option in options], "or"), answer)
