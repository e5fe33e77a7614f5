"""Questions that check their own answers, and those of the notebooks, computed from the rules."""

from __future__ import annotations

from collections.abc import Sequence

from kakerlaviz._core.checks import as_list, quoted
from kakerlaviz._core.formatting import listing
from kakerlaviz._exercises.course import (
    both_can_win,
    bots,
    duell_turns,
    first_games,
    game_theory,
    house_rules,
    live_class,
    loop_odds,
    loop_race,
    randomness,
    reading_habits,
)
from kakerlaviz._exercises.question import Question
from kakerlaviz._exercises.versions import Versions, draw

__all__ = ["ALL", "VERSIONS", "Question", "find"]

_TOPICS = (
    first_games,
    duell_turns,
    house_rules,
    loop_odds,
    loop_race,
    game_theory,
    randomness,
    reading_habits,
    both_can_win,
    live_class,
    bots,
)
_NAMED = {name: entry for topic in _TOPICS for name, entry in topic.EXERCISES.items()}
VERSIONS = {name: entry for name, entry in _NAMED.items() if isinstance(entry, Versions)}
ALL = {name: q.write() if isinstance(q, Versions) else q for name, q in _NAMED.items()}


def find(wanted: object, seed: object) -> tuple[Question, Sequence[Question]]:
    """The question for this seed, and all its versions, if it has any."""
    versions: Sequence[Question]
    if isinstance(wanted, str) and wanted in ALL:
        name, usual, versions = wanted, ALL[wanted], VERSIONS.get(wanted, ())
    elif isinstance(wanted, Question):
        name, usual, versions = "", wanted, ()
    elif (listed := as_list(wanted)) and all(isinstance(item, Question) for item in listed):
        name, usual, versions = "", listed[0], listed
    else:
        raise ValueError(
            f"There is no exercise {quoted(wanted)}. Give a kv.Question, a list of them, "
            f"or one of these names: {', '.join(ALL)}."
        )
    if seed is None:
        return usual, versions
    if not versions:
        raise ValueError(
            "This question is the same for everyone, so it takes no seed. A list of questions "
            f"does, and so do {listing(VERSIONS)}."
        )
    return versions[draw(seed, name, len(versions))], versions
