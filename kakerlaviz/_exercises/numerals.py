"""Number words and typographic signs, rewritten as plain digits and operators."""

from __future__ import annotations

import re
import unicodedata
from functools import partial


def _counted(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + step * index for index, word in enumerate(words.split())}


_UNITS = _counted("one two three four five six seven eight nine", 1)
_TENS = _counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_TEENS = _counted(
    "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10
)
_CARDINALS = {"zero": 0, "nought": 0, **_UNITS, **_TEENS, **_TENS}
_FIRST_NINE = _counted("first second third fourth fifth sixth seventh eighth ninth", 1)
_ORDINALS = {
    **{f"{word}th": value for word, value in _TEENS.items()},
    **{f"{word[:-1]}ieth": value for word, value in _TENS.items()},
    **_FIRST_NINE,
    "twelfth": 12,
    "hundredth": 100,
    "thousandth": 1000,
}
_SIGNS = {
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212",
    "/": "\u2044\u2215",
    " / ": "÷",
    "*": "×·\u2217\u2219\u22c5\u2715",
    "'": "\u2018\u2019",
    '"': "“”„",
}
_PLAIN = {ord(sign): plain for plain, signs in _SIGNS.items() for sign in signs}
_RAISED = "[⁰¹²³⁴-⁹⁻]"
_compatible = partial(unicodedata.normalize, "NFKC")


def in_digits(typed: str) -> str:
    """In lower case, with single spaces. Every ordinal ends in "th": "third" becomes "3th"."""
    text = "".join(char for char in typed if unicodedata.category(char) != "Cf")
    # NFKC alone would turn 2½ into 21/2, and 2⁵ into 25.
    text = re.sub(rf"([¼-¾⅐-⅞])(?=\s*\^|{_RAISED})", r"(\1)", text)
    text = re.sub(f"[¼-¾⅐-⅞]|{_RAISED}+[/\u2044][₀-₉]+", lambda m: f" {_compatible(m[0])}", text)
    text = re.sub(f"{_RAISED}+", r"^\g<0>", text)
    text = " ".join(_compatible(text).translate(_PLAIN).casefold().split())
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)s?\b", "th", text)
    text = _spelled(text, _FIRST_NINE, _ORDINALS, "s?", "th")
    return _spelled(text, _UNITS, _CARDINALS, "", "")


def _spelled(
    text: str, after_tens: dict[str, int], words: dict[str, int], ending: str, suffix: str
) -> str:
    def digits(found: re.Match[str]) -> str:
        return f"{_TENS.get(found[1], 0) + words[found[2] or found[3]]}{suffix}"

    compound = f"({'|'.join(_TENS)})[- ]({'|'.join(after_tens)})"
    return re.sub(rf"\b(?:{compound}|({'|'.join(words)})){ending}\b", digits, text)


_REWRITES = (
    # As Python and LaTeX write numbers
    (r"\$?\\frac\{([^{}]*)\}\{([^{}]*)\}\$?", r"((\1)/(\2))"),
    (r"(?<=\d)\.(?=/)", ""),
    (r"fraction\((-?\d+), ?(\d+)\)", r"(\1/\2)"),
    (r"\b(?:np\.)?(?:float\d*|int\d*|array)(?=\()", ""),
    (r"\*\*", "^"),
    # Fractions and decimals
    (r"\bhal(?:f|ves)\b", "2th"),
    (r"\bquarters?\b", "4th"),
    (r"(/ ?\d+)th\b", r"\1"),
    (r"\b(\d+)[ -](\d+)th\b", r"\1/\2"),
    (r"\b(?:an? )?(\d+)th\b", r"1/\1"),
    (r"(\d+/\d+) (squared|cubed)\b", r"(\1) \2"),
    (r"(\d*[.,]\d*)\((\d+)\)", r"\1" + r"\2" * 9),
    (r"(?<=[.,\d])(\d)(?:[\u0305\u0307]| ?recurring| ?repeating)", r"\1" * 9),
    (r"(?<=\d)\.\.+", ""),
    (r" ?(?:%|(?<![a-z])(?:per ?cent|pct)\b)", "%"),
    (r"(?<=\d) (?:of )?a (?=hundred|thousand|million)", " "),
    (r"(?:^|\ba )(?=hundred|thousand|million)", "1 "),
    # Operators
    (r"(?<=\d) ?(?:times? |chances? )?(?:in|out of)(?: every| the)? ?(?=\d)", " / "),
    (r"(?<![/.,\d])(\d+) of (?:the )?(?=\d)", r"\1 / "),
    (r"(?<=[\d%)]) of (?=[\d(])", " * "),
    (r"\b(?:over|divided by)\b", "/"),
    (r"\b(?:times|multiplied by)(?= [-\d(.])|(?<=[\d%)]) ?x ?(?=[\d(.])", "*"),
    (r"\b(?:minus|negative)\b", "-"),
    (r"\bplus\b", "+"),
    (r" ?\bto the power(?: of)? ", "^"),
    (r" ?\bsquared\b", "^2"),
    (r" ?\bcubed\b", "^3"),
)


def in_symbols(typed: str) -> str:
    """As `in_digits`, with fractions and operators too: "one in three" becomes "1 / 3"."""
    text = re.sub(
        r"(?:(\d+) )?\bpoint((?: \d+)+)\b(?!th)",
        lambda found: f"{found[1] or 0}.{found[2].replace(' ', '')}",
        in_digits(typed),
    )
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    return text
