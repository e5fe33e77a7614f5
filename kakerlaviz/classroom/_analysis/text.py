"""A class's results in sentences."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot
from statistics import fmean
from typing import TYPE_CHECKING

from kakerlaviz._core.formatting import listing, local, percent
from kakerlaviz._core.language import N_, _
from kakerlaviz.classroom._analysis.game import rounded
from kakerlaviz.theory._randomness import LEVEL

if TYPE_CHECKING:
    from kakerlaviz.classroom._analysis.answers import Choices
    from kakerlaviz.classroom._analysis.game_results import Reply
    from kakerlaviz.classroom._analysis.question import AskedTurn
    from kakerlaviz.classroom._analysis.results import Results, Side

UNNAMED = N_("Answer {number}")
SIMULATED = N_("Simulated students, not real ones.")
SIMULATED_KEY = N_("(simulated students)")
TITLES = {
    "hiding": N_("Where the class hid the red"),
    "flipping": N_("What the class flipped first"),
}
CLASS_BAR, OPTIMAL_BAR = N_("the class, with exact 95% intervals"), N_("an optimal mix")
GAIN_LINE, LUCK_LINE = N_("this class (solved)"), N_("a perfect class of this size (simulated)")
SMALL_PRINT = N_(
    "Chances are for the whole game, with perfect play after this turn, and are bounded to within "
    "a billionth. Luck is what the best reply gains against a perfect class of this size. Other "
    "mixes may be optimal too."
)
GAME_PRINT = N_(
    "Earnings are means against these very answers, rounded. Luck is what the best reply gains "
    "against a class of this size that draws from the nearest equilibrium."
)
HANDS = N_("After a first flip given by a raised hand, optimal flips are assumed.")

_SUMMARY = N_("Answers: {students}. Steps to the guesser: {steps}.")
_REPLY = {
    "hiding": N_("Flip {reply}, and you win {wins}."),
    "flipping": N_("Hide in {reply}, and you win {wins}."),
}
_HEADLINE = {
    "hiding": N_("Against this class, flip {reply} and you win {wins}, not the usual {value}."),
    "flipping": N_(
        "Against this class, hide in {reply} and you win {wins}, not the usual {value}."
    ),
}
_GAIN = N_(
    "That is {gain} points over the usual {value} (solved). Luck alone would give about {luck}."
)
_BEYOND_LUCK = N_("So about {rest} are more than luck ({p}, simulated).")
_WITHIN_LUCK = N_("So this could all be luck ({p}, simulated).")
_MIX = {
    "found": N_("The class's mix differs from the one shown ({p}, {method})."),
    "not found": N_("The class's mix may be the one shown ({p}, {method})."),
    "too few": N_("There are too few answers to test the mix ({p}, {method})."),
}
_EXACT, _SAMPLED = N_("exact multinomial test"), N_("simulated multinomial test")
_CHANGE = N_("The best reply gained {first} points at first, and gains {last} now.")
_NEARER = N_("The class is nearing equilibrium.")
_FURTHER = N_("The class is moving away from equilibrium.")
_UNCLEAR = N_("That change is too small to tell from luck.")


def points(chance: float) -> str:
    return local(f"{100 * chance:.1f}")


def _p(p_value: float) -> str:
    return local("p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}")


def summary(choices: Choices, question: AskedTurn) -> str:
    roaches, queen = question.roaches, question.queen
    steps = ", ".join(map(str, roaches)).replace("-", "−")
    sentences = [
        _(SIMULATED) if choices.simulated else "",
        _(_SUMMARY).format(students=local(f"{choices.students:,}"), steps=steps),
        _("The queen is {queen}.").format(queen=queen) if queen else "",
    ]
    return " ".join(filter(None, sentences))


def side(found: Side) -> list[str]:
    """The reply first, and the test of the mix last."""
    test = found.test
    verdict = "too few" if test.too_few else "found" if test.found else "not found"
    mix = _(_MIX[verdict]).format(
        p=_p(test.p_value), method=_(_EXACT) if test.exact else _(_SAMPLED)
    )
    if not found.gain:
        return [_("No reply gains anything: these answers are optimal."), mix]
    wins, value = percent(found._value + found.gain), percent(found._value)
    luck = _(_BEYOND_LUCK) if found._beyond_luck else _(_WITHIN_LUCK)
    return [
        _(_REPLY[found._role]).format(reply=found.reply, wins=wins),
        _(_GAIN).format(value=value, gain=points(found.gain), luck=points(found.luck)),
        luck.format(rest=points(found.gain - found.luck), p=_p(found.p_value)),
        mix,
    ]


def headline(results: Results) -> str:
    """The reply that gains most."""
    found = max(results._sides, key=lambda each: each.gain)
    if not found.gain:
        return _("No reply gains anything: these answers are optimal.")
    wins, value = percent(found._value + found.gain), percent(found._value)
    return _(_HEADLINE[found._role]).format(reply=found.reply, wins=wins, value=value)


def game_reply(found: Reply) -> list[str]:
    """The reply first, and then how much of its gain is luck."""
    role = f"{found.role.title}: " * bool(found.role.title)
    if not found.gain:
        sentence = _(
            "No choice earns more than {usual} against this class: no reply gains anything."
        )
        return [role + sentence.format(usual=rounded(found.usual))]
    figures = {
        "choice": listing(found.best, "or"),
        "best": rounded(found.usual + found.gain),
        "usual": rounded(found.usual),
        "gain": rounded(found.gain),
        "luck": rounded(found.luck),
        "rest": rounded(found.gain - found.luck),
        "p": _p(found.p_value),
    }
    sentences = (
        _("{choice} earns {best} against this class, which itself earns {usual}.")
        if found.played
        else _("{choice} earns {best} against this class, and the equilibrium earns {usual}."),
        _("That is {gain} more. Luck alone would give about {luck}."),
        _(_BEYOND_LUCK) if found.p_value <= LEVEL else _(_WITHIN_LUCK),
    )
    first, *rest = (each.format(**figures) for each in sentences)
    return [role + first, *rest]


def chart_in_words(results: Results) -> str:
    return " ".join(
        _("{title}, {row}: {students} (optimal: {optimal}).").format(
            title=_(TITLES[each._role]),
            row=row,
            students=local(f"{seen:,}"),
            optimal=percent(each.optimal[row]),
        )
        for each in results._sides
        for row, seen in each.counts.items()
    )


def gain(results: Results) -> float:
    return fmean(each.gain for each in results._sides)


def luck(results: Results) -> float:
    return fmean(each.luck for each in results._sides)


def trend(rounds: Sequence[Results]) -> list[str]:
    """The first and the last of several rounds in one position, averaged over the roles."""
    if len(rounds) < 2:
        return [_("Ask about this position again to see whether the class nears equilibrium.")]
    first, last = rounds[0], rounds[-1]
    change = (gain(last) - luck(last)) - (gain(first) - luck(first))
    error = hypot(*(s._spread / len(each._sides) for each in (first, last) for s in each._sides))
    verdict = _(_UNCLEAR) if abs(change) <= 2 * error else _(_NEARER) if change < 0 else _(_FURTHER)
    sentences = [_(_CHANGE).format(first=points(gain(first)), last=points(gain(last))), verdict]
    if not any(each._beyond_luck for each in last._sides):
        sentences.append(_("This round cannot be told from perfect play."))
    return sentences
