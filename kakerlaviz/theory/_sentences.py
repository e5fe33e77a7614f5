"""What the tests of randomness say."""

from __future__ import annotations

from kakerlaviz._core.phrases import count

_VERDICTS = {
    ("bias", "found"): "Signs of bias in {choices}: some options come up too often for chance",
    ("bias", "not found"): "No sign of bias in {choices}, which does not prove there is none",
    ("bias", "too few"): "Too few to tell whether there is a bias: {choices}",
    ("pattern", "found"): "Signs of a pattern in {choices}: each one helps to predict the next",
    ("pattern", "not found"): "No sign of a pattern in {choices}, which does not rule one out",
    ("pattern", "too few"): "Too few or too alike to tell whether there is a pattern: {choices}",
}


def evidence(of: str, verdict: str, choices: int, p_value: float, samples: int) -> str:
    size = "p < 0.001" if p_value < 0.001 else f"p = {round(p_value, 12):.3f}"
    method = f"simulated {samples:,} times" if samples else "exact"
    return f"{_VERDICTS[of, verdict].format(choices=count(choices, 'choice'))} ({size}, {method})."
