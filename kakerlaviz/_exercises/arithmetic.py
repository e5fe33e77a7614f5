"""The exact value of a typed number or sum. Python parses it, and nothing is ever run."""

from __future__ import annotations

import ast
import operator
import re
import unicodedata
from fractions import Fraction
from math import comb, factorial
from typing import NamedTuple

DUST = Fraction(1, 10**7)
"""What a float, even one of 32 bits, may be out by."""

_MOST_BITS = 2000  # enough for any float
_WORDS = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)"
_PLAIN = re.compile(rf"([+-]?) ?({_DECIMAL})(?:e([+-]?\d+))? ?(%?)")
_TOKEN = re.compile(rf"({_DECIMAL}(?:e[+-]?\d+)?)|(\S)")
_REWRITES = (
    (r"(?:math\.)?comb ?\(([^,()]+),([^,()]+)\)", r"((\1) @ (\2))"),  # before any comma is read
    (r"[–−]", "-"),
    (r"\*\*", "^"),
    (r"[×·]|(?<=[\d%)]) ?x ?(?=[\d(.])|(?<=[\d)])(?=\()", "*"),
    ("\u2044", "/"),  # the slash of ½
    (r" ?÷ ?|(?<=\d) (?:in|out of) (?=\d)", " / "),
    (r"(?<![\d.,/^])(\d+) (\d+/\d+)(?![\d.,/^])", r"(\1 + \2)"),  # 2 1/2
    (r"(?<![\d.,])[1-9]\d{0,2}(?:[, _]\d{3})+(?![\d,]| ?%)", lambda m: re.sub(r"\D", "", m[0])),
    (r",(?=\d)", "."),  # a comma that does not mark thousands is a decimal comma
    # A fraction with no spaces in it is one number, as in 2/5 / 4/5 and in 100/3%.
    (r"(?<![\d./^e])(?<![\^e][-+ ])\d+/\d+(?![\d./e]| ?[\^!])", r"(\g<0>)"),
)
# What follows a number is written as an attribute, which binds as tightly as it should.
_PYTHON = {sign: sign for sign in "+-*/()@"} | {"^": "**", "%": ".percent", "!": ".factorial"}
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
    """What the last digit is worth, or 0 for a fraction or a sum, which is meant exactly."""
    percent: bool = False


def evaluate(typed: str) -> Number:
    """The number that `typed` stands for, such as "0,33", "33%", "one in three" or "1 - 2/3"."""
    text = _in_symbols(typed)
    if found := _PLAIN.fullmatch(text):
        sign, digits, exponent, percent = found.groups()
        whole, _, decimals = digits.partition(".")
        digit = _power(Fraction(10), Fraction(exponent or 0) - len(decimals))
        if percent:
            digit /= 100
        return Number(int(sign + whole + decimals) * digit, digit, bool(percent))
    if re.search(r"\d ?!$", text) and text.count("!") == 1:
        raise Unreadable("if the ! is a factorial, put brackets round it, or else leave it out")

    numbers: dict[str, Fraction] = {}
    source = []
    for digits, sign in _TOKEN.findall(text):
        if digits:
            source.append(name := f"n{len(numbers)}")
            numbers[name] = evaluate(digits).value
        else:
            source.append(_PYTHON.get(sign, "?"))
    try:
        value = _value(ast.parse(" ".join(source), mode="eval").body, numbers)
    except ZeroDivisionError:
        raise Unreadable("it divides by 0") from None
    except (SyntaxError, RecursionError, MemoryError):  # the parser's ways to say "too deep"
        raise Unreadable from None
    # A sum of three-figure decimals, such as 1 - 0.667, is about as good as they are.
    decimals = re.findall(r"\d*\.\d+", text)
    if any(len(decimal.replace(".", "").strip("0")) >= 3 for decimal in decimals):
        return Number(value, abs(value) / 500, "%" in text)
    return Number(value, percent="%" in text)


def _in_symbols(typed: str) -> str:
    # NFKC alone would turn 2½ into 21/2, and 2⁵ into 25.
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", r"^\g<0>", typed)
    text = re.sub(r"(?<=\d) ?([¼-¾⅐-⅞])", r" \1", text)
    text = re.sub(r"([¼-¾⅐-⅞])(?= ?\^)", r"(\1)", text)
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    text = re.sub(rf"\b(?:{_WORDS})\b", lambda m: str(_WORDS.split("|").index(m[0])), text)
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    return text


def _value(node: ast.expr, numbers: dict[str, Fraction]) -> Fraction:
    match node:
        case ast.Name(name):
            value = numbers[name]
        case ast.UnaryOp(ast.UAdd(), operand):
            value = _value(operand, numbers)
        case ast.UnaryOp(ast.USub(), operand):
            value = -_value(operand, numbers)
        case ast.BinOp(left, ast.Pow(), right):
            value = _power(_value(left, numbers), _value(right, numbers))
        case ast.BinOp(left, ast.MatMult(), right):
            value = _comb(_value(left, numbers), _value(right, numbers))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            value = _OPERATORS[type(sign)](_value(left, numbers), _value(right, numbers))
        case ast.Attribute(operand, "factorial"):
            value = _factorial(_value(operand, numbers))
        case ast.Attribute(operand, "percent"):
            value = _value(operand, numbers) / 100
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


def _comb(places: Fraction, chosen: Fraction) -> Fraction:
    if places.denominator * chosen.denominator != 1 or min(places, chosen) < 0:
        raise Unreadable("comb takes two whole numbers")
    _check_size(_bits(places) * min(chosen, places - chosen))
    return Fraction(comb(int(places), int(chosen)))


def _bits(number: Fraction) -> int:
    return max(abs(number.numerator), number.denominator).bit_length()


def _check_size(bits: Fraction | int) -> None:
    if bits > _MOST_BITS:
        raise Unreadable("that number has far too many digits")
