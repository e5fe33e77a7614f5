"""Judging an answer that names something: a flip order, a space, or one of some options."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from kakerlaviz._core.checks import as_list, quoted
from kakerlaviz._core.formatting import listing
from kakerlaviz._exercises.arithmetic import Unreadable, evaluate
from kakerlaviz._exercises.checking import NOT_YET, Judge, Verdict
from kakerlaviz._exercises.numerals import in_digits
from kakerlaviz._exercises.quantities import CHANCE, read_number
from kakerlaviz.duell._rules.arguments import read_order
from kakerlaviz.duell._rules.model import DuellRules

_ORDER_PADDING = (
    r"\b(?:the|best|order|is|i|would|flips?|flipping|turn|rows?|tiles?|start|begin|with|"
    r"leave|leaving|for|to)\b"
)
_NEXT = r"[,;]|\b(?:and|then|next|followed by|after that|before|finally|lastly)\b"
_SPACE_PADDING = (
    r"\b(?:move start|i|you|it|is|come to rest|rests?|lands?|stops?|on|at|in|the|"
    r"beetle|no(?=\.)|space|square|field|path|number)\b|[#.!\"']+(?!\d)|#"
)


def order(answer: object, rules: DuellRules) -> Judge:
    """`answer` is an order, or all those that are right."""
    best = [read_order(each, rules) for each in as_list(answer, sets=True) or [answer]]

    def decide(typed: str) -> Verdict:
        flips = _read_flips(typed, rules)
        if flips in best:
            return Verdict(True, "Right.")
        return Verdict(False, f"{NOT_YET}: another order gains more than {flips}.")

    example = rules.full_order(rules.letters[:3][-1])
    return Judge(decide, f"an order of different rows, such as {example}", best[0])


def _read_flips(typed: str, rules: DuellRules) -> str:
    """Rows in the order typed, but for those given a place, as in "C last" or "1. B"."""
    text = re.sub(_ORDER_PADDING, " ", in_digits(typed))
    placed: dict[int, str] = {}
    others: list[str] = []
    for clause in re.split(_NEXT, text):
        words = re.findall(r"\d+(?:th)?|[^\W\d_]+|<-|←", clause)
        marks = [word for word in words if word == "last" or word[0].isdigit()]
        rows = "".join(word for word in words if word not in marks)
        places = [rules.rows if mark == "last" else int(mark.removesuffix("th")) for mark in marks]
        if len(places) == len(rows):
            named, rows = rows, ""
        elif places == [1] and marks[0] in words[:2]:
            named, rows = rows[:1], rows[1:]
        elif places == [rules.rows] and marks[0] == words[-1]:
            named, rows = rows[-1:], rows[:-1]
        else:
            named = ""
        if len(named) != len(places) or len({*placed, *places}) < len(placed) + len(places):
            raise Unreadable
        placed.update(zip(places, named, strict=True))
        others += rows
    count = len(placed) + len(others)
    if not all(1 <= place <= count for place in placed):
        raise Unreadable
    flips = "".join(placed.get(place) or others.pop(0) for place in range(1, count + 1))
    if flips.isalpha():
        with suppress(ValueError):
            return read_order(flips, rules)
    raise Unreadable


def space(answer: object) -> Judge:
    """A numbered space of Kakerlaloop. Its number alone will do."""
    if not isinstance(answer, str) or not re.fullmatch(r"[PY][1-9]\d?", answer):
        raise ValueError(f"answer must be a numbered space, such as 'P5', not {quoted(answer)}.")

    def decide(typed: str) -> Verdict:
        text = re.sub(_SPACE_PADDING, " ", in_digits(typed)).strip()
        if text in ("start", "loop", "goal"):
            return Verdict(False, f"{NOT_YET}: you do not come to rest on the {text}.")
        colour = r"(?<![a-z])(pink|yellow|p|y)(?![a-z])-?"
        paths = {word[0].upper() for word in re.findall(colour, text)}
        steps = evaluate(re.sub(rf"{colour}|(?<=\d)th", "", text).strip(" ,()")).value
        if len(paths) > 1 or steps.denominator != 1 or not 0 < steps < 100:
            raise Unreadable
        named = f"{paths.pop() if paths else answer[0]}{steps}"
        if named == answer:
            return Verdict(True, "Right.")
        if named[0] != answer[0]:
            return Verdict(False, f"{NOT_YET}: {named} is on the other path.")
        side = "too far" if steps > int(answer[1:]) else "not far enough"
        return Verdict(False, f"{NOT_YET}: {named} is {side}.")

    return Judge(decide, "a space, such as P2", answer)


def choice(answer: str, options: Sequence[str]) -> Judge:
    def decide(typed: str) -> Verdict:
        meant = [each for each in options if each == typed] or [
            each for each in options if _meaning(typed) in _names(each)
        ]
        if len(meant) != 1:  # a slip must not give the answer away
            raise Unreadable
        return Verdict(True, "Right.") if meant == [answer] else Verdict(False, f"{NOT_YET}.")

    return Judge(decide, listing([f"“{option}”" for option in options], "or"), answer)


def _names(option: str) -> set[object]:
    """The whole option, or what comes before its comma or colon."""
    return {_meaning(option), _meaning(re.split("[,:]", option)[0])}


def _meaning(words: str) -> object:
    try:
        return read_number(words, CHANCE).value
    except Unreadable:
        return tuple(re.findall(r"\w+|-", in_digits(words)))
