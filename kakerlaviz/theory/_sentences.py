"""What the tests of randomness say."""

from __future__ import annotations

from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz._core.phrases import local

_VERDICTS = {
    ("bias", "found"): N_("Signs of bias in {choices}: some options come up too often for chance"),
    ("bias", "not found"): N_("No sign of bias in {choices}, which does not prove there is none"),
    ("bias", "too few"): N_("Too few to tell whether there is a bias: {choices}"),
    ("pattern", "found"): N_("Signs of a pattern in {choices}: each one helps to predict the next"),
    ("pattern", "not found"): N_("No sign of a pattern in {choices}, which does not rule one out"),
    ("pattern", "too few"): N_(
        "Too few or too alike to tell whether there is a pattern: {choices}"
    ),
}


def evidence(of: str, verdict: str, choices: int, p_value: float, samples: int) -> str:
    size = local("p < 0.001" if p_value < 0.001 else f"p = {round(p_value, 12):.3f}")
    method = _("exact")
    if samples:
        method = _("simulated {count} times").format(count=local(f"{samples:,}"))
    made = ngettext("{count} choice", "{count} choices", choices).format(
        count=local(f"{choices:,}")
    )
    return f"{_(_VERDICTS[of, verdict]).format(choices=made)} ({size}, {method})."
