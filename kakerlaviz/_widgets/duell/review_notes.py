"""What Duell's coach says about a match, laid out for the review screen."""

from __future__ import annotations

from collections.abc import Sequence

from kakerlaviz._core.language import N_, _
from kakerlaviz._core.work import Work
from kakerlaviz._play.match_log import MatchLog
from kakerlaviz._widgets.kit.controls import note, text
from kakerlaviz._widgets.screens.review import Notes
from kakerlaviz._widgets.screens.winning_chances import chance_notes
from kakerlaviz.duell._analysis.coach import review
from kakerlaviz.duell._solver.solution import solve
from kakerlaviz.duell._solver.text import endless

_HOW_DUELL_IS_JUDGED = N_(
    "An error is the winning chance that a choice gives up against the solver's "
    "mix for the other side. Luck is the rest. Chances assume perfect play "
    "from then on, and are bounded to within a billionth."
)


def _all_players(match: MatchLog) -> set[str]:
    return {match.credit([entry])[entry.seat] for entry in match.entries}


def notes_on(match: MatchLog, earlier: Sequence[MatchLog]) -> Work[Notes]:
    """`earlier` games by the same rules add to the evidence for the players' habits."""
    names = match.credited
    players = _all_players(match)
    earlier = [each for each in earlier if players & _all_players(each)]
    past = [(each.moves, each.credit_for) for each in earlier]
    found = yield from review(
        match.rules, match.moves, names, credit=match.credit_for, earlier=past
    )
    games = _("This reads {games} games, and each player's turns in all of them.").format(
        games=len(earlier) + 1
    )
    habits = (
        text(_("Predictable?"), "title")
        + text(games if earlier else "", "faint")
        + "".join(note(each.sentence) for each in found.predictability)
    )
    how = _(_HOW_DUELL_IS_JUDGED) + f" {endless()}" * solve(match.rules).endless
    return chance_notes(names, found, how, habits)
