"""Judging an answer that is one number: a chance, or so many steps, points or games."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from kakerlaviz._exercises.arithmetic import DUST, PERCENT, Number, Unreadable, evaluate
from kakerlaviz._exercises.checking import NOT_YET, Judge, Verdict, written
from kakerlaviz._exercises.numerals import in_symbols

# Only these are passed over. Any other word might be "not", or "less than".
_PADDING = (
    "about|around|approx(?:imately|\\.)?|roughly|exactly|ca\\.?|circa|just|i think|i guess|maybe|"
    "so|it'?s|it|that'?s|that|is|the|my|an?|answer|on average|in all|in total|altogether|overall|"
    "(?:chance|probability|total|mean|average)(?: of)?|net|wins?|gains?|scores?"
)


class Quantity(NamedTuple):
    """What a question asks for. The words are patterns."""

    wanted: str
    units: str
    opposite: str = ""
    """Words that stand for a minus sign."""
    large: bool = False


_STEPS = "steps?|spaces?|squares?"
_TO = "(?:to|towards?|for) (?:the )?"
_AWAY = f"away(?: from (?:me|you|the guesser))?|back(?:wards?)?|{_TO}(?:deceiver|opponent)"
_NEARER = f"closer|forwards?|{_TO}(?:me|you|guesser)"

CHANCE = Quantity(
    "a chance, such as 2/7, 0.29 or 29%", "(?:of )?(?:the |its |all )?(?:times?|games|tiles)|likely"
)
KINDS = {
    "number": Quantity(
        "a number, such as 7, 2/7 or 0.29", f"{CHANCE.units}|{_STEPS}|points?|turns?|rolls?"
    ),
    "chance": CHANCE,
    "guesser's steps": Quantity(
        "a number of steps, such as 2 or -5", f"{_STEPS}|{_NEARER}", f"loses?|{_AWAY}"
    ),
    "deceiver's steps": Quantity(
        "a number of steps, such as 2", f"{_STEPS}|deceiver|{_AWAY}", _NEARER
    ),
    "points": Quantity(
        "a number of points, such as 3/7 or 1.6",
        "points?|pts?|matcher|cockroach|beetles?|penn(?:y|ies)|(?:a |per |each |/ ?)round",
    ),
    "games": Quantity("a number of games, such as 50,000", "games?", large=True),
}


def number(answer: Fraction | float, kind: Quantity) -> Judge:
    """Accepts the value, or it rounded to a whole percent or to two figures, or cut off there."""

    def decide(typed: str) -> Verdict:
        value, last_digit, percent = read_number(typed, kind)
        if kind is CHANCE and not 0 <= value <= 1 + DUST:
            bare = 1 < value <= 100 and not percent and "/" not in typed
            advice = " If that is a percentage, add the % sign." * bare
            raise ValueError(f"A chance lies between 0 and 1.{advice}")
        exact = Fraction(answer)
        miss = abs(value - exact)
        rounded = miss <= last_digit / 2
        cut_off = abs(value) < abs(exact) and miss < last_digit
        close = (rounded or cut_off) and exact.denominator != 1 and value != 0
        two_figures = abs(value) >= 10 * last_digit
        same = miss < DUST * min(1, abs(exact) or 1)
        if same or (close and (two_figures or (rounded and last_digit <= PERCENT))):
            return Verdict(True, "Right.")
        if close:
            raise ValueError("Close. Give another digit or two, or a fraction.")
        side = "high" if value > exact else "low"
        return Verdict(False, f"{NOT_YET}: {_as_read(typed, value)} is too {side}.")

    return Judge(decide, kind.wanted, answer)


def _as_read(typed: str, value: Fraction) -> str:
    """Say what a sum came to, in case it was meant another way."""
    if re.fullmatch(r"[+−-]?\d*\.?\d+ ?%?", typed) or not 1e-9 < abs(value) < 1e12:
        return typed
    return typed if written(value) in typed.split() else f"{typed} (that is, {written(value)})"


def read_number(typed: str, kind: Quantity) -> Number:
    """One number, which may be given several ways, as in "p = 1/3 ≈ 33%"."""
    text = re.sub(r"^(?:[a-z]|pr|prob)(?:\([^()]*\)|\[[^\[\]]*\])? ?[=≈]", "", in_symbols(typed))
    text = re.sub(r"(?<=[\d%a-z]) \(([^()]*)\)\.?$|(?<=\d)\(([^()]*%)\)$", r"= \1\2", text)
    ways = [
        way
        for way in re.split(r"[=≈~→]|\bor\b|, (?=[a-z]|[\d.]+%)", text)
        if _bare(way, kind.units)
    ]
    if not ways:
        raise Unreadable
    numbers = [_read_one(way, kind) for way in ways]
    finest = min(numbers, key=lambda each: each.last_digit)
    if not all(each.is_rounding_of(finest) for each in numbers):
        raise Unreadable("those numbers differ, so give just one")
    return finest


def _read_one(text: str, kind: Quantity) -> Number:
    turned = bool(kind.opposite and re.search(rf"\b(?:{kind.opposite})\b", text))
    text = _bare(text, "|".join(filter(None, [kind.opposite, kind.units])))
    if kind in (CHANCE, KINDS["number"]):
        if re.fullmatch(r"50%? ?(?:[-/: ]|to) ?50%?|evens?(?: odds)?|1 ?(?::|to) ?1", text):
            return Number(Fraction(1, 2))
        if re.fullmatch(r"\d+ ?(?::|to) ?\d+(?: against| on)?", text):
            raise Unreadable("odds are meant in several ways, so give a fraction, such as 2/7")
    found = evaluate(text, large=kind.large)
    if turned and re.search("[-+]", text):
        raise Unreadable("give signs or a direction, but not both")
    if found.percent and abs(found.value) >= 1 and kind not in (CHANCE, KINDS["number"]):
        raise Unreadable
    return found._replace(value=-found.value) if turned else found


def _bare(text: str, units: str) -> str:
    """Without the words and the punctuation round a number."""
    text = re.sub(rf"(?<![a-z])(?:{units}|{_PADDING})(?![a-z])", " ", text)
    text = " ".join(text.translate(str.maketrans("[]{}", "()()")).split())
    return re.sub(r"^(?:[:\"' ]|, )+|(?:[.,;?\"' ]|(?<![\d)])!)+$", "", text).replace(" %", "%")
