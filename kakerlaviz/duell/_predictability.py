"""Whether a player's choices among the good moves look like draws from the optimal mix."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from kakerlaviz.duell import _remarks
from kakerlaviz.theory import check_bias, check_pattern
from kakerlaviz.theory._choices import LEVEL, Evidence


class Choice(NamedTuple):
    row: str
    mix: Mapping[str, float]


class Predictability(NamedTuple):
    verdict: Literal["too few", "no sign", "predictable"]
    sentence: str
    tests: Mapping[tuple[str, str], Evidence]  # by "hide" or "flip", and "bias" or "pattern"


def judge(name: str, hides: Sequence[Choice], first_flips: Sequence[Choice]) -> Predictability:
    tests = {}
    for role, choices in ("hide", hides), ("flip", first_flips):
        # A move outside the mix is judged as an error instead, and a forced one shows nothing.
        free = [choice for choice in choices if 0 < choice.mix[choice.row] < 1]
        rows, mixes = [choice.row for choice in free], [choice.mix for choice in free]
        tests[role, "bias"] = check_bias(rows, mixes)
        tests[role, "pattern"] = check_pattern(rows, mixes)

    usable = {key: test for key, test in tests.items() if not test.too_few}
    for (role, kind), test in sorted(usable.items(), key=lambda item: item[1].p_value):
        if test.p_value * len(usable) <= LEVEL:  # several tests give luck several tries
            sentence = _remarks.predictable(name, role, kind, test)
            return Predictability("predictable", sentence, tests)
    # Enough flips say nothing about too few hides, which may all have been in one row.
    hiding, flipping = tests["hide", "bias"], tests["flip", "bias"]
    if hiding.too_few or flipping.too_few:
        sentence = _remarks.too_few_turns(name, hiding.choices, flipping.choices)
        return Predictability("too few", sentence, tests)
    return Predictability("no sign", _remarks.unpredictable(name), tests)
