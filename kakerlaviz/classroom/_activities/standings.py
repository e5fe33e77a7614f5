"""Who gave which answer over several rounds, and each student's mean score."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from kakerlaviz._core.language import _
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._store.roster import Roster, folded

# A phone's student, or a sheet's name and how many rows above it have that name too.
_Person = int | tuple[str, int]
_Rows = list[tuple[tuple[str, int] | None, str]]


class Standings(NamedTuple):
    """Both lists have the best first."""

    latest: list[tuple[str, float]]
    """The last round's names and scores."""
    so_far: list[tuple[str, int, float]]
    """Names, rounds played and mean scores."""
    rounds: int
    """Those that count so far: a round with no names says nothing about anyone."""


def standings(roster: Roster, rounds: Sequence[Round]) -> Standings:
    rows = [_sheet_rows(asked) for asked in rounds]
    phones = _phones_by_name(roster, rounds, rows)
    names: dict[_Person, str] = {number: roster.shown(number) for number in roster.everyone}
    scores: dict[_Person, list[float]] = defaultdict(list)  # These are over what a miss counts for.
    evens: list[float] = []
    for asked, sheet in zip(rounds, rows, strict=True):
        people: list[_Person | None] = [*asked.answers]
        for key, name in sheet:
            people.append(person := phones.get(key, key) if key else None)
            if person and person not in names:
                hidden = _("Name {number}").format(number=len(names) - len(roster.everyone) + 1)
                names[person] = hidden if roster.hide_names else name
        if any(people):
            means = (score.mean for score in asked.scores if score)
            evens.append(asked.question.missed_score or fmean(means))
        for person, score in zip(people, asked.scores, strict=True):
            if person and score:
                scores[person].append(score.mean - evens[-1])

    shown = _told_apart({person: names[person] for person in names if person in scores})
    latest = [
        (shown[person] if person else _("Answer {number}").format(number=number), score.mean)
        for number, (person, score) in enumerate(zip(people, rounds[-1].scores, strict=True), 1)
        if score
    ]
    so_far = [
        (shown[person], len(own), round((sum(own) + sum(evens)) / len(evens), 9))
        for person, own in scores.items()
    ]
    return Standings(
        sorted(latest, key=lambda row: -row[1]), sorted(so_far, key=lambda row: -row[2]), len(evens)
    )


def _sheet_rows(asked: Round) -> _Rows:
    """Return the person and the name of each entered answer. A nameless one has no person."""
    seen: Counter[str] = Counter()
    rows: _Rows = []
    for answers in asked.entered.values():
        for answer in answers:
            name = folded(answer.name)
            rows.append(((name, seen[name]) if name else None, answer.name))
            seen[name] += 1
    return rows


def _phones_by_name(
    roster: Roster, rounds: Sequence[Round], rows: Sequence[_Rows]
) -> dict[tuple[str, int], _Person]:
    """A sheet's Anna is the phones' Anna, unless both answered in one round."""
    phones = {(folded(s.name), 0): s.number for s in reversed(roster.everyone.values())}
    for asked, sheet in zip(rounds, rows, strict=True):
        for key, _name in sheet:
            if key in phones and phones[key] in asked.answers:
                del phones[key]
    return {**phones}


def _told_apart(names: dict[_Person, str]) -> dict[_Person, str]:
    """The second Anna is "Anna (2)"."""
    seen: Counter[str] = Counter()
    shown = {}
    for person, name in names.items():
        seen[folded(name)] += 1
        place = seen[folded(name)]
        shown[person] = f"{name} ({place})" if place > 1 else name
    return shown
