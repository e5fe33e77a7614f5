"""`kv.Question`: a question that checks its own answer."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial
from numbers import Real
from typing import Any

from kakerlaviz._core.checks import as_list, quoted
from kakerlaviz._core.formatting import listing, percent
from kakerlaviz._exercises import checking, mixes
from kakerlaviz._exercises.arithmetic import Unreadable, evaluate
from kakerlaviz._exercises.checking import NOT_YET, QUANTITIES, Judge, Verdict, as_typed, written
from kakerlaviz.duell._rules.arguments import read_row, read_rules
from kakerlaviz.duell._rules.model import DuellRules
from kakerlaviz.duell._rules.standard import STANDARD

_LONGEST_TEXT, _MOST_HINTS, _MOST_OPTIONS = 2000, 10, 8
_KINDS = (*QUANTITIES, "choice", "bet", "order", "space", "row mix", "column mix")


class Question:
    """A question that checks its own answer. `kv.exercise(question)` puts it on screen.

    `text` is what is asked. `answer` is a number, one of `options`, the best flip orders or a table
    of payoffs. Leave it out of a notebook that students get, and the question is only shown.
    `hints` are shown one by one. `solution` is shown after a right answer or on request, and may
    name the answer as {answer} or {percent}. A slow `answer` or `solution` can be a function
    without arguments, which is called when first needed.

    `options` are the choices to pick from. If they are a dict of values, the one nearest to
    `answer` is right. `kind` says what is asked for, where that is not plain: "chance", "points",
    "games", "guesser's steps", "deceiver's steps", "bet", "space", "row mix" or "column mix".
    `rules` are the house rules of a flip order, and `queen` is the crowned row of a mix.

    >>> coins = kv.Question("What is the chance of two heads?", 1 / 4, ["List the outcomes."])
    >>> coins.check("25%")
    Right.
    >>> coins.check("1/3")
    Not yet: 1/3 is too high.
    """

    def __init__(
        self,
        text: str,
        answer: object = ...,
        hints: Iterable[str] | str = (),
        solution: str | Callable[[], str] = "",
        *,
        options: Iterable[str] | Mapping[str, float | Fraction] = (),
        kind: str | None = None,
        rules: DuellRules = STANDARD,
        queen: str | None = None,
    ) -> None:
        self.text = _read_text("text", text)
        self.hints = _read_texts("hints", [hints] if isinstance(hints, str) else hints, _MOST_HINTS)
        self._values = dict(options) if isinstance(options, Mapping) else {}
        self.options = _read_texts("options", list(self._values) or options, _MOST_OPTIONS)
        self._given = answer
        self._worked = solution if callable(solution) else _read_text("solution", solution, 0)
        self._rules = read_rules(rules)
        self._queen = None if queen is None else read_row("queen", queen, rules)
        self.kind = self._read_kind(kind)
        self.has_answer, self.has_solution = answer is not ..., bool(self._worked)
        if not self.has_answer and (self.has_solution or self.kind == "bet"):
            raise ValueError("A question with no answer cannot be a bet, or have a solution.")
        if self.has_answer and not callable(answer):
            self.judge  # noqa: B018  A teacher's slip is reported now, and not to a student.

    def check(self, answer: object, *, homework: bool = False) -> Verdict:
        """Judge `answer`, which is text, a number, or a list, array or dict of numbers.

        The result is true if it is right, and prints why. With `homework` it gives no reason.
        """
        if not self.has_answer:
            return Verdict(False, "This question is marked after you hand it in.")
        judge = self.judge
        try:
            verdict = judge.decide(typed := as_typed(answer, judge.wanted))
        except Unreadable as error:
            advice = f": {error}" if str(error) else f". Give {judge.wanted}"
            return Verdict(False, f"Cannot read {quoted(typed)}{advice}.")
        except ValueError as error:
            return Verdict(False, str(error))
        if homework:
            return Verdict(verdict.right, "Right." if verdict else f"{NOT_YET}.")
        if self.kind == "bet":
            verdict = Verdict(verdict.right, "You win the bet!" if verdict else "Surprise!")
        elif not verdict:
            return verdict
        return Verdict(verdict.right, f"{verdict.message} {self.solution}".strip())

    def __repr__(self) -> str:
        return "\n  ○ ".join([self.asked, *self.options])

    @property
    def asked(self) -> str:
        return f"Place your bet. {self.text}" if self.kind == "bet" else self.text

    @property
    def wanted(self) -> str:
        """What to give. For a number, this does not wait for a slow answer."""
        return QUANTITIES[self.kind].wanted if self.kind in QUANTITIES else self.judge.wanted

    @cached_property
    def _answer(self) -> Any:
        return self._given() if callable(self._given) else self._given

    @cached_property
    def solution(self) -> str:
        text = self._worked() if callable(self._worked) else self._worked
        if not text:
            return ""
        answer = self._answer if self._values and _is_number(self._answer) else self.judge.answer
        if isinstance(answer, str):
            return text.replace("{answer}", answer)
        return text.replace("{answer}", written(answer)).replace("{percent}", percent(answer))

    @cached_property
    def judge(self) -> Judge:
        answer, kind = self._answer, self.kind
        if self.options:
            return checking.choice(self._right_option(), self.options)
        if kind == "order":
            return checking.order(answer, self._rules)
        if kind == "space":
            return checking.space(answer)
        if kind.endswith("mix"):
            return mixes.mix(answer, kind == "column mix", self._queen)
        return checking.number(_read_number(answer, kind), kind)

    def _right_option(self) -> str:
        answer, values = self._answer, self._values
        if values and _is_number(answer):
            near = sorted(
                (abs(_read_number(v) - _read_number(answer)), o) for o, v in values.items()
            )
            if near[0][0] == near[1][0]:
                raise ValueError(f"The answer {answer} lies just as near to two of the options.")
            return near[0][1]
        if " ".join(str(answer).split()) not in self.options:
            among = listing(map(repr, self.options), "or")
            raise ValueError(f"answer must be {among}, not {quoted(answer)}.")
        return " ".join(str(answer).split())

    def _read_kind(self, kind: object) -> str:
        if kind is None:
            first = (as_list(self._given, sets=True) or [self._given])[0]
            if self.options:
                kind = "choice"
            elif isinstance(first, str) and first.isupper() and first.isalpha():
                kind = "order"
            elif hasattr(first, "columns") or as_list(first):
                raise ValueError(
                    "For a table, say whose mix it is: kind='row mix' or 'column mix'."
                )
            else:
                kind = "number"
        if not isinstance(kind, str) or kind not in _KINDS:
            raise ValueError(
                f"kind must be {listing(map(repr, _KINDS), 'or')}, not {quoted(kind)}."
            )
        if kind in ("choice", "bet") and len(set(self.options)) < max(2, len(self.options)):
            raise ValueError(f"A {kind} needs 2 to {_MOST_OPTIONS} different options.")
        if self.options and kind not in ("choice", "bet"):
            raise ValueError(f"A question of the kind {kind!r} takes no options.")
        return kind


bet = partial(Question, kind="bet")
chance_question = partial(Question, kind="chance")


def _is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def _read_number(value: Any, kind: str = "number") -> Fraction | float:
    number: Fraction | float = math.nan
    if isinstance(value, str) and len(value) <= _LONGEST_TEXT:
        try:
            number = evaluate(value).value
        except Unreadable:
            raise ValueError(
                f"answer must be a number, a flip order in capitals or one of options=[...], "
                f"not {quoted(value)}."
            ) from None
    elif _is_number(value):
        whole = hasattr(value, "denominator")
        number = Fraction(int(value.numerator), int(value.denominator)) if whole else float(value)
    if not -1e300 < number < 1e300:
        raise ValueError(f"answer must be a finite number, not {quoted(value)}.")
    # 0.1 + 0.2 - 0.3 is 5.551115123125783e-17 in floats. A tiny number that is meant is short.
    noisy = isinstance(number, float) and number != float(f"{number:.12g}")
    if noisy and math.isclose(number, round(number), rel_tol=1e-14, abs_tol=1e-12):
        number = Fraction(round(number))
    if kind == "chance" and not 0 <= number <= 1:
        raise ValueError(f"A chance lies between 0 and 1, so answer cannot be {quoted(value)}.")
    return number


def _read_text(name: str, text: object, least: int = 1) -> str:
    if not isinstance(text, str) or not least <= len(text.strip()) <= _LONGEST_TEXT:
        raise ValueError(
            f"{name} must be text of {least} to {_LONGEST_TEXT:,} characters, not {quoted(text)}."
        )
    return " ".join(text.split())


def _read_texts(name: str, given: object, most: int) -> tuple[str, ...]:
    texts = as_list(given)
    if texts is None or len(texts) > most:
        raise ValueError(f"{name} must be a list of at most {most} texts, not {quoted(given)}.")
    texts = [str(text) if _is_number(text) else text for text in texts]
    return tuple(_read_text(f"Each of {name}", text) for text in texts)
