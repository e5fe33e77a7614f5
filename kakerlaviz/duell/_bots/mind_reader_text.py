"""What the mind reader says."""

from __future__ import annotations

from kakerlaviz._core.formatting import listing, percent
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz.duell._bots.opponent_model import Habit
from kakerlaviz.duell._rules.standard import ROWS
from kakerlaviz.duell._solver.text import _whole

_FEW_GUESSES = 12  # in one role
# These and the distances always say where something lay, so one grammatical case serves.
_ORIGINS = {
    "shift": N_("the row chosen the time before"),
    "queen": N_("the queen's row"),
    "own leader": N_("the row of the cockroach nearest to winning"),
    "other leader": N_("the row of the cockroach nearest to my end"),
    "echo": N_("the row where I had last done the same"),
}
_DISTANCES = {
    1: N_("the row after {origin}"),
    2: N_("the row two on from {origin}"),
    3: N_("the row before {origin}"),
}


def hit_rate(hits: int, guesses: int) -> str:
    if not guesses:
        return _("I have made no guesses yet.")
    foreseen = ngettext(
        "I foresaw {hits} of {count} choice ({share}, counted).",
        "I foresaw {hits} of {count} choices ({share}, counted).",
        guesses,
    ).format(hits=_whole(hits), count=_whole(guesses), share=percent(hits / guesses, 0))
    return f"{foreseen} {_luck(guesses)}" if guesses >= len(ROWS) else foreseen


def _luck(tries: int) -> str:
    return _("Luck would give about {expected} of {count}.").format(
        expected=_whole(int(tries / len(ROWS) + 0.5)), count=_whole(tries)
    )


def habit(name: str, role: str, seen: Habit) -> str:
    if role == "hide":
        sentence = ngettext(
            "{name} hid the red in {place} {count} time out of {total}{when}.",
            "{name} hid the red in {place} {count} times out of {total}{when}.",
            seen.times,
        )
    else:
        sentence = ngettext(
            "{name} began by flipping {place} {count} time out of {total}{when}.",
            "{name} began by flipping {place} {count} times out of {total}{when}.",
            seen.times,
        )
    noticed = sentence.format(
        name=name,
        place=_place(seen),
        count=_whole(seen.times),
        total=_whole(seen.out_of),
        when=_when(seen),
    )
    return f"{noticed} {_luck(seen.out_of)}"


def _place(seen: Habit) -> str:
    if seen.predictor not in _ORIGINS:
        return _("row {row}").format(row=ROWS[seen.distance])
    origin = _(_ORIGINS[seen.predictor])
    return _(_DISTANCES[seen.distance]).format(origin=origin) if seen.distance else origin


def _when(seen: Habit) -> str:
    """A closing clause, with whatever joins it to its sentence."""
    if len(seen.after) == 2:
        return _(" when the last two choices were {rows}").format(rows=listing(seen.after))
    return _(" when the last choice was {row}").format(row=seen.after) if seen.after else ""


def no_habit(fewest_guesses: int, *, suspected: bool) -> str:
    if suspected:
        return _("I suspect a habit, but I have seen too few turns to tell.")
    if fewest_guesses < _FEW_GUESSES:
        return _("I have seen too few turns to tell whether there is a habit.")
    return _("I have noticed no habit that luck could not explain.")
