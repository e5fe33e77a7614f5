"""A class's results in sentences."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot
from statistics import fmean
from typing import TYPE_CHECKING

from kakerlaviz._core.phrases import percent

if TYPE_CHECKING:
    from kakerlaviz.classroom._results import Results, Side

UNNAMED = "Answer {number}"
SIMULATED = "Simulated students, not real ones."
SIMULATED_KEY = "(simulated students)"
TITLES = {"hiding": "Where the class hid the red", "flipping": "What the class flipped first"}
CLASS_BAR, OPTIMAL_BAR = "the class, with exact 95% intervals", "an optimal mix"
GAIN_LINE, LUCK_LINE = "this class (exact)", "a perfect class of this size (simulated)"
GAIN_AXIS, ROUND_AXIS = "points the best reply gains", "round"
SMALL_PRINT = (
    "Chances are for the whole game, with perfect play after this turn. Luck is what the best "
    "reply gains against a perfect class of this size. Other mixes may be optimal too."
)
HANDS = "After a first flip given by a raised hand, optimal flips are assumed."

_SUMMARY = "Answers: {students:,}. Steps to the guesser: {steps}."
_QUEEN = "The queen is {queen}."
_BAR = "{title}, {row}: {students:,} (optimal: {optimal})."
_REPLY = {
    "hiding": "Flip {reply}, and you win {wins}.",
    "flipping": "Hide in {reply}, and you win {wins}.",
}
_UNBEATEN = "No reply gains anything: these answers are optimal."
_GAIN = "That is {gain} points over the usual {value} (exact). Luck alone would give about {luck}."
_BEYOND_LUCK = "So about {rest} are more than luck ({p}, simulated)."
_WITHIN_LUCK = "So this could all be luck ({p}, simulated)."
_MIX = {
    "found": "The class's mix differs from the one shown ({p}, {method}).",
    "not found": "The class's mix may be the one shown ({p}, {method}).",
    "too few": "There are too few answers to test the mix ({p}, {method}).",
}
_EXACT, _SAMPLED = "exact multinomial test", "simulated multinomial test"
_ONE_ROUND = "Ask about this position again to see whether the class nears equilibrium."
_CHANGE = "The best reply gained {first} points at first, and gains {last} now."
_NEARER = "The class is nearing equilibrium."
_FURTHER = "The class is moving away from equilibrium."
_UNCLEAR = "That change is too small to tell from luck."
_ARRIVED = "The latest round cannot be told from perfect play."


def points(chance: float) -> str:
    return f"{100 * chance:.1f}"


def _p(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"


def summary(results: Results) -> str:
    choices = results.choices
    _, roaches, queen = results._question
    steps = ", ".join(map(str, roaches)).replace("-", "−")
    sentences = [
        SIMULATED if choices.simulated else "",
        _SUMMARY.format(students=choices.students, steps=steps),
        _QUEEN.format(queen=queen) if queen else "",
    ]
    return " ".join(filter(None, sentences))


def side(found: Side) -> list[str]:
    """The reply first, and the test of the mix last."""
    test = found.test
    verdict = "too few" if test.too_few else "found" if test.found else "not found"
    mix = _MIX[verdict].format(p=_p(test.p_value), method=_EXACT if test.exact else _SAMPLED)
    if not found.gain:
        return [_UNBEATEN, mix]
    wins, value = percent(found._value + found.gain), percent(found._value)
    luck = _BEYOND_LUCK if found._beyond_luck else _WITHIN_LUCK
    return [
        _REPLY[found._role].format(reply=found.reply, wins=wins),
        _GAIN.format(value=value, gain=points(found.gain), luck=points(found.luck)),
        luck.format(rest=points(found.gain - found.luck), p=_p(found.p_value)),
        mix,
    ]


def chart_in_words(results: Results) -> str:
    return " ".join(
        _BAR.format(
            title=TITLES[each._role], row=row, students=seen, optimal=percent(each.optimal[row])
        )
        for each in results._sides
        for row, seen in each.counts.items()
    )


def gain(results: Results) -> float:
    return fmean(each.gain for each in results._sides)


def luck(results: Results) -> float:
    return fmean(each.luck for each in results._sides)


def trend(rounds: Sequence[Results]) -> str:
    """The first and the last of several rounds in one position, averaged over the roles."""
    if len(rounds) < 2:
        return _ONE_ROUND
    first, last = rounds[0], rounds[-1]
    change = (gain(last) - luck(last)) - (gain(first) - luck(first))
    error = hypot(*(s._spread / len(each._sides) for each in (first, last) for s in each._sides))
    verdict = _UNCLEAR if abs(change) <= 2 * error else _NEARER if change < 0 else _FURTHER
    sentences = [_CHANGE.format(first=points(gain(first)), last=points(gain(last))), verdict]
    if not any(each._beyond_luck for each in last._sides):
        sentences.append(_ARRIVED)
    return " ".join(sentences)
