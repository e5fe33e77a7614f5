"""What Duell's coach says about a match, laid out for the review screen."""

from __future__ import annotations

from collections.abc import Sequence

from kakerlaviz._core.language import N_, _
from kakerlaviz._core.work import Work
from kakerlaviz._play.match import Match
from kakerlaviz._widgets.kit.controls import note, text
from kakerlaviz._widgets.screens.review import Notes
from kakerlaviz._widgets.screens.winning_chances import chance_notes
from kakerlaviz.duell._analysis.coach import habits, played_turns, review
from kakerlaviz.duell._solver.solution import solve
from kakerlaviz.duell._solver.solved_position import ENDLESS

_HOW_DUELL_IS_JUDGED = N_(
    "An error is the winning chance that a choice gives up against the solver's "
    "mix for the other side. Luck is the rest. Chances assume perfect play "
    "from then on, and are bounded to within a billionth."
)


def _all_players(match: Match) -> set[str]:
    return {match.credit([entry])[entry.seat] for entry in match.entries}


def notes_on(match: Match, earlier: Sequence[Match]) -> Work[Notes]:
    """`earlier` games by the same rules add to the evidence for the players' habits."""
    earlier = [game for game in earlier if _all_players(match) & _all_players(game)]
    all_turns = []
    for game in (*earlier, match):
        turns = yield from played_turns(game.start, game.moves, game.credit_for)
        all_turns += turns
    found = yield from review(match.start, turns, match.credit_for)
    summary = text(_("Predictable?"), "title")
    if earlier:
        games = _("This reads {games} games, and each player's turns in all of them.")
        summary += text(games.format(games=len(earlier) + 1), "faint")
    players = [turn.names[0 if seat == turn.deceiver else 1] for seat in (0, 1) for turn in turns]
    for name in dict.fromkeys(players or match.credited):
        summary += note(habits(name, all_turns))
        yield 1
    how = _(_HOW_DUELL_IS_JUDGED)
    if solve(match.rules).endless:
        how += f" {_(ENDLESS)}"
    return chance_notes(match.credited, found, how, summary)
