"""Judging a mixed strategy. A game may have many optimal mixes, and any of them is right."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations
from typing import Any

from kakerlaviz import theory
from kakerlaviz._core.formatting import listing, percent
from kakerlaviz._exercises.arithmetic import DUST, Number, Unreadable, evaluate
from kakerlaviz._exercises.checking import NOT_YET, Judge, Verdict, written

_MOST_CHOICES = 8
_PERCENT = Fraction(1, 100)
_OTHERS = "the others"


def mix(payoffs: Any, of_columns: bool, queen: str | None) -> Judge:
    """Accepts any optimal mix of one player, and answers another with the reply that beats it."""
    game = theory.Game(getattr(payoffs, "matrix", payoffs))
    inexact = isinstance(theory.solve_matrix(game).value, float)  # refuses if both can win
    other = 0 if of_columns else 1
    own, replies, matrix = game.labels(1 - other), game.labels(other), game.own_payoffs(other)
    if len(own) > _MOST_CHOICES:
        raise ValueError(f"A typed mix can have {_MOST_CHOICES} choices, and this has {len(own)}.")
    value = Fraction(theory.solve_matrix(matrix).value)
    limit = value + DUST * min(Fraction(1), max(abs(cell) for line in matrix for cell in line))
    excess = [[cell - limit for cell in line] for line in matrix]

    def decide(typed: str) -> Verdict:
        numbers = _read_mix(typed, own, queen)
        chances = [number.value / _total(numbers) for number in numbers]
        reply = theory.best_reply(matrix, columns=chances)
        if reply.payoff <= limit:
            return Verdict(True, "Right: no reply beats that.")
        # Each row is a demand on a mix: that it earns at most 0 there. Some mix meets them all
        # just when the game of these rows is worth at most 0.
        if theory.solve_matrix(excess + _rounds_to(numbers, inexact)).value <= 0:
            return Verdict(True, "Right: that is an optimal mix, rounded.")
        if written(reply.payoff) == written(value):
            raise ValueError("Close. Check your last digits, or give fewer.")
        read = listing(f"{label} {percent(p)}" for label, p in zip(own, chances, strict=True))
        return Verdict(
            False,
            f"{NOT_YET}. Your mix is {read}. The reply {replies[reply.best[0]]} then gets "
            f"{written(reply.payoff)}, and you can hold the other player to {written(value)}.",
        )

    return Judge(decide, f"a chance or a weight for each of {listing(own)}", value, own)


def _rounds_to(numbers: Sequence[Number], inexact: bool) -> list[list[Fraction]]:
    """Rows that earn at most 0 against any mix that `numbers` could be a rounding of."""
    chances, total, places = _add_up(numbers), _total(numbers), range(len(numbers))
    # A chance may be cut off, or rounded up to make the sum come out, but never by a whole digit.
    below, above = (99 if total == 1 else 50, 99) if chances else (49, 49)
    scale = 1 if chances else total
    low, high = [], []
    for value, last_digit, _ in numbers:
        digit = min(last_digit / scale, _PERCENT)
        if inexact and not digit:  # no fraction is exactly right where the payoffs are rounded
            digit = _PERCENT / 2
        low.append(max(value / scale - below * _PERCENT * digit, Fraction(0)))
        high.append(value / scale + above * _PERCENT * digit)
    if chances:
        at_least = [[low[i] - 1 if k == i else low[i] for k in places] for i in places]
        return at_least + [[1 - high[i] if k == i else -high[i] for k in places] for i in places]
    # Weights fix only the ratios: choice j may be at most high[j] / low[i] times as likely as i.
    return [
        [{j: low[i], i: -high[j]}.get(k, Fraction(0)) for k in places]
        for i, j in permutations(places, 2)
    ]


def _read_mix(typed: str, labels: Sequence[str], queen: str | None) -> list[Number]:
    """In the order of `labels`. Percentages, with or without their signs, come back as chances."""
    texts = _by_label(_pieces(typed), labels, queen)
    numbers = [evaluate(text) if text else Number(Fraction(0)) for text in texts]
    largest = max(number.value for number in numbers)
    if largest <= 0 or min(number.value for number in numbers) < -DUST * largest:
        raise ValueError("Chances cannot be negative, and at least one must be above 0.")
    numbers = _as_chances([n._replace(value=max(n.value, Fraction(0))) for n in numbers])
    if not _add_up(numbers):
        if missing := [label for label, text in zip(labels, texts, strict=True) if not text]:
            raise ValueError(f"Give a number for {listing(missing)} too.")
        if any(number.percent for number in numbers):
            total = percent(min(_total(numbers), Fraction(10**6)))
            raise ValueError(f"Those add up to {total}, and should add up to 100%.")
    return numbers


def _pieces(typed: str) -> list[str]:
    """Split at the first of these separators that the text holds."""
    for separator in (";", r",? and |, ", r"[\s:]+", ","):
        if len(pieces := re.split(separator, typed)) > 1:
            break
    return [piece.strip() for piece in pieces]


def _by_label(pieces: list[str], labels: Sequence[str], queen: str | None) -> list[str]:
    """The number's text for each label. Either every piece starts with its label, or none does."""
    names = {name.casefold(): name for name in (_OTHERS, *labels)}
    if queen:
        names["queen"] = queen
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = rf"({any_name})(?: ?[:=]|(?<!\d) )(.*)"  # "1 2/3" is a number, even with a label "1"
    named = [found for piece in pieces if (found := re.fullmatch(pattern, piece.casefold()))]
    if not named and len(pieces) == len(labels):
        return pieces
    given = {names[found[1]]: found[2] for found in named}
    if len(given) != len(pieces):
        raise Unreadable(f"give one number for each of {listing(labels)}")
    return [given.get(label, given.get(_OTHERS, "")) for label in labels]


def _as_chances(numbers: list[Number]) -> list[Number]:
    """Numbers that come to 100 or 1,000 are shares of that. Other whole numbers are exact."""
    signed = any(number.percent for number in numbers)
    for whole in (100, 1000):
        shares = [
            number
            if number.percent or (signed and number.value < 1)
            else Number(number.value / whole, number.last_digit / whole)
            for number in numbers
        ]
        if signed or _add_up(shares):
            return shares
    return [Number(number.value) if number.last_digit >= 1 else number for number in numbers]


def _total(numbers: Sequence[Number]) -> Fraction:
    return sum((number.value for number in numbers), Fraction(0))


def _add_up(numbers: Sequence[Number]) -> bool:
    """Whether they come to 1, but for rounding."""
    slack = sum(min(number.last_digit, _PERCENT) for number in numbers)
    return abs(_total(numbers) - 1) < slack + 10 * DUST
