"""Judging an answer that names something: a flip order, a space, or one option of a bet."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from kakerlaviz._core.formatting import listing
from kakerlaviz._exercises.arithmetic import Unreadable, evaluate
from kakerlaviz._exercises.checking import Exercise, Judge, Verdict
from kakerlaviz._exercises.numerals import in_digits
from kakerlaviz._exercises.quantities import CHANCE, read_number
from kakerlaviz.duell._rules.arguments import read_order
from kakerlaviz.duell._rules.model import ROWS

_ORDER_PADDING = (
    r"\b(?:the|best|order|is|i|would|flips?|flipping|turn|rows?|tiles?|start|begin|with|"
    r"leave|leaving|for|to)\b"
)
_NEXT = r"[,;]|\b(?:and|then|next|followed by|after that|before|finally|lastly)\b"
_SPACE_PADDING = (
    r"\b(?:move start|i|you|it|is|come to rest|rests?|lands?|stops?|on|at|in|the|"
    r"beetle|no(?=\.)|space|square|field|path|number)\b|[#.!\"']+(?!\d)|#"
)


def order(best: Callable[[], Collection[str]], why: str) -> Judge:
    def decide(typed: str) -> Verdict:
        flips = _read_flips(typed)
        if flips in best():
            return Verdict(True, f"Right. {why}")
        return Verdict(False, f"Not yet: another order gains more than {flips}.")

    return Judge(decide, "three or four different rows, such as CABD")


def _read_flips(typed: str) -> str:
    """Rows in the order typed, but for those given a place, as in "C last" or "1. B"."""
    text = re.sub(_ORDER_PADDING, " ", in_digits(typed))
    placed: dict[int, str] = {}
    others: list[str] = []
    for clause in re.split(_NEXT, text):
        words = re.findall(r"\d+(?:th)?|[^\W\d_]+|<-|←", clause)
        marks = [word for word in words if word == "last" or word[0].isdigit()]
        rows = "".join(word for word in words if word not in marks)
        places = [len(ROWS) if mark == "last" else int(mark.removesuffix("th")) for mark in marks]
        if len(places) == len(rows):
            named, rows = rows, ""
        elif places == [1] and marks[0] in words[:2]:
            named, rows = rows[:1], rows[1:]
        elif places == [len(ROWS)] and marks[0] == words[-1]:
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
            return read_order(flips)
    raise Unreadable


def space(truth: Callable[[], str], why: str) -> Judge:
    """A numbered space of Kakerlaloop. Its number alone will do. `why` may name it as {answer}."""

    def decide(typed: str) -> Verdict:
        text = re.sub(_SPACE_PADDING, " ", in_digits(typed)).strip()
        if text in ("start", "loop", "goal"):
            return Verdict(False, f"Not yet: you do not come to rest on the {text}.")
        colour = r"(?<![a-z])(pink|yellow|p|y)(?![a-z])-?"
        paths = {word[0].upper() for word in re.findall(colour, text)}
        steps = evaluate(re.sub(rf"{colour}|(?<=\d)th", "", text).strip(" ,()")).value
        if len(paths) > 1 or steps.denominator != 1 or not 0 < steps < 100:
            raise Unreadable
        answer = truth()
        named = f"{paths.pop() if paths else answer[0]}{steps}"
        if named == answer:
            return Verdict(True, f"Right. {why.format(answer=answer)}")
        if named[0] != answer[0]:
            return Verdict(False, f"Not yet: {named} is on the other path.")
        side = "too far" if steps > int(answer[1:]) else "not far enough"
        return Verdict(False, f"Not yet: {named} is {side}.")

    return Judge(decide, "a space, such as P2")


def bet(question: str, options: Sequence[str], reveal: Callable[[], tuple[int, str]]) -> Exercise:
    """A guess to make before reading on. `reveal` gives the right option's index, and the facts."""

    def decide(typed: str) -> Verdict:
        meant = [index for index, option in enumerate(options) if _meaning(typed) in _names(option)]
        if len(meant) != 1:  # a slip must not give the answer away
            raise Unreadable
        right, facts = reveal()
        won = meant == [right]
        return Verdict(won, f"{'You win the bet!' if won else 'Surprise!'} {facts}")

    judge = Judge(decide, listing([f"“{option}”" for option in options], "or"))
    return Exercise(f"Place your bet. {question}", (), judge, tuple(options))


def _names(option: str) -> set[object]:
    """The whole option, or what comes before its comma or colon."""
    return {_meaning(option), _meaning(re.split("[,:]", option)[0])}


def _meaning(words: str) -> object:
    try:
        return read_number(words, CHANCE).value
    except Unreadable:
        return tuple(re.findall(r"\w+|-", in_digits(words)))
