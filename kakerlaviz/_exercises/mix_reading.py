"""Reading a typed mix: a number for each row, in order or by the rows' letters."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from kakerlaviz._core.formatting import listing, percent
from kakerlaviz._exercises.arithmetic import DUST, PERCENT, Number, Unreadable, evaluate
from kakerlaviz._exercises.numerals import in_symbols

_OTHERS = "others?|rest|elsewhere|remaining"
_LABEL = rf"(?<![a-z])(?:[a-d]{{1,4}}|[e-h](?![-+]?\d)|queen|{_OTHERS})(?![a-z])"
_EACH = r"\b(?:each|both|every|apiece)\b|[a-d] ?= ?[a-d]\b"
_PADDING = (
    r"(?<![a-z])(?:of the time|(?:chance|probability|weight|ratio|mix)s?(?: of)?|columns|hide|red|"
    r"rows?|in|on|for|under|at|with|gets?|is|are|the|of|each|both|every|apiece|respectively|"
    r"about|roughly|exactly|parts?|p(?= ?[(=])|p_?(?=[a-d]\b))(?:(?<=[p_])|(?![a-z]))|[\"'~≈]"
)
_RESTATED = r"(\d+/\d+) ?(?:[=≈] ?([\d.]+%)|\(([\d.]+%)\))"
_BETWEEN = r"[;:|&=]|->|→|, |,$|(?<=%)(?:,|(?=\d))|\b(?:and|to)\b"
_SPACE = r"(?<=[\d%).]) +(?=[\d(.]|[-+]\S)"
# A comma, a dash or a slash parts two numbers only if nothing plainer gives enough of them.
_SEPARATORS = (
    _BETWEEN,
    f"{_BETWEEN}|{_SPACE}",
    f"{_BETWEEN}|{_SPACE}|,",
    r"(?<=[\d%]) ?- ?(?=[\d.])",
    " / ",
    "/",
)


def read_mix(typed: str, rows: Sequence[str], queen: str | None = None) -> list[Number]:
    """In the order of `rows`. Percentages, with or without their signs, come back as chances."""
    whole = in_symbols(typed).translate(str.maketrans("[]{}", "()()"))
    text = " ".join(re.sub(_PADDING, " ", re.sub(_RESTATED, _said_once, whole)).split())
    if re.search(_LABEL, text):
        numbers = _by_label(text, rows, queen, each=bool(re.search(_EACH, whole)))
    else:
        numbers = _numbers(text, len(rows))
        if len(numbers) != len(rows):
            raise ValueError(
                f"Give {len(rows)} chances or weights, for {listing(rows)}, "
                "with spaces between them."
            )
    largest = max(number.value for number in numbers)
    if largest <= 0 or min(number.value for number in numbers) < -DUST * largest:
        raise ValueError("Chances cannot be negative, and at least one must be above 0.")
    numbers = _as_chances([each._replace(value=max(each.value, Fraction(0))) for each in numbers])
    if any(number.percent for number in numbers) and not add_up(numbers):
        total = sum((number.value for number in numbers), Fraction(0))
        raise ValueError(
            f"Those add up to {percent(min(total, Fraction(10**6)))}, and should add up to 100%."
        )
    return numbers


def _said_once(found: re.Match[str]) -> str:
    """1/5 (20%) is one number."""
    if not evaluate(found[2] or found[3]).is_rounding_of(evaluate(found[1])):
        raise Unreadable(f"{found[1]} is not {found[2] or found[3]}")
    return found[1]


def add_up(numbers: Sequence[Number]) -> bool:
    """Whether they come to 1, but for rounding."""
    slack = sum(min(number.last_digit, PERCENT) for number in numbers)
    return abs(sum((number.value for number in numbers), Fraction(-1))) < slack + 10 * DUST


def _as_chances(numbers: list[Number]) -> list[Number]:
    """Numbers that come to 100 or 1,000 are shares of that, and even a whole one may be rounded."""
    signed = any(number.percent for number in numbers)
    for whole in (100,) if signed else (100, 1000, 10_000):
        shares = [
            each
            if each.percent or (signed and each.value < 1)
            else Number(each.value / whole, (each.last_digit or Fraction(1)) / whole)
            for each in numbers
        ]
        if signed or add_up(shares):
            return shares
    return numbers


def _numbers(text: str, wanted: int) -> list[Number]:
    """The `wanted` numbers in `text`, or however many it plainly holds."""
    splits = [
        [piece for part in re.split(separator, text) if (piece := _trimmed(part))]
        for separator in _SEPARATORS
    ]
    # 1/5 2/5 is two numbers, whatever could be made of its slashes.
    unparted = len(splits[1]) == 1 and text.count("/") != 1
    tried = splits if unparted else splits[:3]
    fitting = [pieces for pieces in tried if len(pieces) == wanted]
    return [evaluate(piece) for piece in (fitting[0] if fitting else splits[2])]


def _trimmed(piece: str) -> str:
    """Without the punctuation round it, and the brackets of the list that it stood in."""
    piece = re.sub(r"^(?:[ )]|[,.](?!\d))+|[ ,.(]+$", "", piece)
    while piece.startswith("(") and piece.count("(") > piece.count(")"):
        piece = piece[1:].lstrip()
    while piece.endswith(")") and piece.count(")") > piece.count("("):
        piece = piece[:-1].rstrip(" ,.")
    return piece[1:-1] if re.fullmatch(r"\([^()]*\)", piece) else piece


def _by_label(text: str, rows: Sequence[str], queen: str | None, *, each: bool) -> list[Number]:
    """Labels all stand before their numbers, or all after. Several may share one number."""
    text = re.sub(rf"({_LABEL})(?:-| - )(?!>)|(?<=[\d%]) ?- ?(?={_LABEL})", r"\1 ", text)
    text = re.sub(rf"({_LABEL}),", r"\1, ", text)
    runs = re.split(rf"({_LABEL}(?:(?:[ ,;:=&/()]|and\b)*{_LABEL})*)", text)
    first, *middle, last = runs[::2]
    if bool(re.search(r"\d", first)) == bool(re.search(r"\d", last)):
        raise Unreadable("put every row's letter before its number, or every one after it")
    values, spare = (
        ([first, *middle], last) if re.search(r"\d", first) else ([*middle, last], first)
    )
    if _numbers(spare, 0):
        raise Unreadable

    groups = [_labelled_rows(run, rows, queen) for run in runs[1::2]]
    named = [row for group in groups for row in group]
    if repeated := [row for row in rows if named.count(row) > 1]:
        raise ValueError(f"Row {repeated[0]} is named twice. Give each row one number.")
    given: dict[str, Number] = {}
    shared = False
    for labels, value in zip(groups, values, strict=True):
        group = labels or [row for row in rows if row not in named and row not in given]
        numbers = _numbers(value, len(group)) if _trimmed(value) else []
        if len(numbers) == 1 < len(group):
            numbers, shared = numbers * len(group), True
        if len(numbers) != len(group):
            raise Unreadable("give each row one number")
        given.update(zip(group, numbers, strict=True))

    if not add_up(_as_chances(list(given.values()))):
        if missing := [row for row in rows if row not in given]:
            raise ValueError(f"Give a number for {listing(missing)} too.")
        if shared and not each:
            raise Unreadable("say “each” if every one of those rows gets that number")
    return [given.get(row, Number(Fraction(0))) for row in rows]


def _labelled_rows(run: str, rows: Sequence[str], queen: str | None) -> list[str]:
    """Empty for "the others"."""
    labels = re.findall(_LABEL, run)
    if others := [label for label in labels if re.fullmatch(_OTHERS, label)]:
        if others != labels:
            raise Unreadable("give each row one number")
        return []
    if "queen" in labels and not queen:
        raise Unreadable("there is no queen here")
    letters = "".join(label for label in labels if label != "queen").upper()
    if queen and "queen" in labels and queen not in letters:
        if letters:
            raise Unreadable(f"the queen is in row {queen}, so give each row one number")
        letters = queen
    if unknown := [letter for letter in letters if letter not in rows]:
        raise ValueError(f"There is no row {unknown[0]} here: only {listing(rows)}.")
    return list(letters)
