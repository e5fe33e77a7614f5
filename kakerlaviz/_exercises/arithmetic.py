"""The exact value of a typed number or sum. Python parses it, and nothing is ever run."""

from __future__ import annotations

import ast
import operator
import re
from fractions import Fraction
from math import factorial
from typing import NamedTuple

DUST = Fraction(1, 10**7)
"""What a float, even one of 32 bits, may be out by."""
PERCENT = Fraction(1, 100)

_MOST_BITS = 2000  # enough for any float
_DECIMAL = r"(?:\d+(?:[.,]\d+)?|[.,]\d+)"
_PLAIN = re.compile(rf"([+-]?) ?({_DECIMAL})(?:(?:e| ?\* ?10 ?\^ ?)([+-]?\d+))? ?(%?)")
_TOKEN = re.compile(rf"({_DECIMAL}(?:e[+-]?\d+)?)|([a-z]+|\S)")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([,._' ])\d{3}(?:\1\d{3})*(?!\d)")
_SCALES = {"hundred": 100, "thousand": 10**3, "k": 10**3, "million": 10**6, "m": 10**6}
# What follows a number is written as an attribute, which binds as tightly as it should.
_PYTHON = {
    **{sign: sign for sign in "+-*/()"},
    **{word: f".{word}" for word in _SCALES},
    **{"^": "**", ":": "/", "%": ".percent", "!": ".factorial", "mio": ".m", "millions": ".m"},
}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class Unreadable(ValueError):
    """Its text, if it has any, says why. The caller knows what kind of answer to ask for."""


class Number(NamedTuple):
    value: Fraction
    last_digit: Fraction = Fraction(0)
    """What the last digit is worth, if the number may have been rounded."""
    percent: bool = False

    def is_rounding_of(self, other: Number) -> bool:
        return abs(self.value - other.value) < self.last_digit + DUST


def evaluate(text: str, *, large: bool = False) -> Number:
    """`text` comes from `in_symbols`. With `large`, 10,000 and 10.000 are ten thousand."""
    text = _GROUPED.sub(lambda found: _ungrouped(found, large), text.strip())
    if large and re.search(r"\d[.,]000\b", text):
        raise Unreadable("mark every group of three digits, or none")
    if found := _PLAIN.fullmatch(text):
        sign, digits, exponent, percent = found.groups()
        unit = _power(Fraction(10), Fraction(exponent or 0)) / (100 if percent else 1)
        whole, _, decimals = digits.replace(",", ".").partition(".")
        digit = unit / 10 ** len(decimals)
        return Number(int(sign + whole + decimals) * digit, digit * (digit < 1), bool(percent))
    if re.search(r"\d ?!$", text) and text.count("!") == 1:
        raise Unreadable("if the ! is a factorial, put brackets round it, or else leave it out")

    numbers: dict[str, Fraction] = {}
    source = []
    for digits, sign in _TOKEN.findall(_bracketed(text)):
        if digits:
            source.append(name := f"n{len(numbers)}")
            numbers[name] = evaluate(digits.lstrip("0") or "0").value
        else:
            source.append(_PYTHON.get(sign, "?"))
    try:
        value = _value(ast.parse(" ".join(source), mode="eval").body, numbers)
    except ZeroDivisionError:
        raise Unreadable("it divides by 0") from None
    except (SyntaxError, RecursionError, MemoryError):  # the parser's ways to say "too deep"
        raise Unreadable from None
    # A sum of three-figure decimals, such as 1 - 0.667, is about as good as they are.
    figures = (re.sub(r"\D", "", each).strip("0") for each in re.findall(r"\d*[.,]\d+", text))
    rounded = any(len(each) >= 3 for each in figures)
    return Number(value, abs(value) / 500 * rounded, "%" in text)


def _ungrouped(found: re.Match[str], large: bool) -> str:
    digits, mark = found[0], found[1]
    before, after = found.string[: found.start()].rstrip(), found.string[found.end() :]
    if mark in ",." and digits.count(mark) == 1 and not large:
        if mark == "." or after.startswith("%"):
            return digits
        if not before.endswith("/"):
            raise Unreadable(f"write {digits.replace(',', '.')} or {digits.replace(',', '')}")
    return digits.replace(mark, "")


def _bracketed(text: str) -> str:
    """Spell out what people leave unsaid: in 4(1/2), in 2 1/2, and in 2/5 / 4/5."""

    def mixed(found: re.Match[str]) -> str:
        proper = int(found[2]) < int(found[3])
        return f"({found[1]} + {found[2]} / {found[3]})" if proper else found[0]

    text = re.sub(r"(?<=[\d)])\(|(?<=\)) \(", "*(", text)
    text = re.sub(r"(?<![\d.,/^])(\d+) +(?:and +)?(\d+) ?/ ?(\d+)(?![\d.,/^])", mixed, text)
    return re.sub(r"(?<![\d.,/^e])(?<![\^e][-+ ])\d+/\d+(?![\d.,/e]| ?[\^!])", r"(\g<0>)", text)


def _value(node: ast.expr, numbers: dict[str, Fraction]) -> Fraction:
    match node:
        case ast.Name(name):
            value = numbers[name]
        case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, operand):
            value = _value(operand, numbers) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, ast.Pow(), right):
            value = _power(_value(left, numbers), _value(right, numbers))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            value = _OPERATORS[type(sign)](_value(left, numbers), _value(right, numbers))
        case ast.Attribute(operand, "factorial"):
            value = _factorial(_value(operand, numbers))
        case ast.Attribute(operand, scale):
            value = _value(operand, numbers) * _SCALES.get(scale, Fraction(1, 100))
        case _:
            raise Unreadable
    _check_size(_bits(value))
    return value


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise Unreadable("a power must be a whole number")
    _check_size(_bits(base) * abs(exponent))
    return base ** int(exponent)


def _factorial(number: Fraction) -> Fraction:
    if number.denominator != 1 or number < 0:
        raise Unreadable
    _check_size(_bits(number) * number)
    return Fraction(factorial(int(number)))


def _bits(number: Fraction) -> int:
    return max(abs(number.numerator), number.denominator).bit_length()


def _check_size(bits: Fraction | int) -> None:
    if bits > _MOST_BITS:
        raise Unreadable("that number has far too many digits")
