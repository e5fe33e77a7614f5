"""What Duell's coach says about a match, laid out for the review screen."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from kakerlaviz._core.formatting import percent
from kakerlaviz._core.language import N_, _
from kakerlaviz._draw import screen_charts
from kakerlaviz._draw.chart import png
from kakerlaviz._play.match_log import MatchLog
from kakerlaviz._widgets.kit.controls import image, note, text
from kakerlaviz._widgets.screens.review import Notes
from kakerlaviz.duell._analysis.coach import review

_HOW_DUELL_IS_JUDGED = N_(
    "An error is the winning chance that a choice gives up against the solver's "
    "mix for the other side. Luck is the rest. Chances assume perfect play "
    "from then on, and are bounded to within a billionth."
)


def _credit(match: MatchLog, moves: range) -> tuple[str, ...]:
    return match.credit(match.entries[moves.start : moves.stop])


def _all_players(match: MatchLog) -> set[str]:
    return {match.credit([entry])[entry.seat] for entry in match.entries}


def notes_on(match: MatchLog, earlier: Sequence[MatchLog]) -> Notes:
    """`earlier` games by the same rules add to the evidence for the players' habits."""
    names = match.credited
    players = _all_players(match)
    earlier = [each for each in earlier if players & _all_players(each)]
    past = [(each.moves, partial(_credit, each)) for each in earlier]
    found = review(match.rules, match.moves, names, credit=partial(_credit, match), earlier=past)
    turns = found.turns
    opening = _("At the start {name}'s chance to win is {chance}.").format(
        name=names[0], chance=percent(found.chances[0])
    )
    remarks = [text(opening) + text(_(_HOW_DUELL_IS_JUDGED), "faint")]
    places = [screen_charts.across(0, len(turns))]
    for number, turn in enumerate(turns):
        for done, move in enumerate(turn.moves, 1):
            errors = "".join(note(e.sentence, "wrong") for e in turn.errors if e.move == move)
            verdict = text(turn.sentence) if move == turn.moves[-1] else ""
            heading = text(
                _("Turn {number} of {turns}").format(number=number + 1, turns=len(turns)), "title"
            )
            remarks.append(
                heading + (errors or note(_("This move was no error."), "right")) + verdict
            )
            places.append(screen_charts.across(number + done / len(turn.moves), len(turns)))

    def given_up(seat: int) -> list[float]:
        return [t.deceiver_error if t.deceiver == seat else t.guesser_error for t in turns]

    shares = {_("errors: {name}").format(name=names[seat]): given_up(seat) for seat in (0, 1)}
    figure = screen_charts.winning_chances(
        names[0], found.chances, shares | {_("luck"): [t.luck for t in turns]}
    )
    games = _("This reads {games} games, and each player's turns in all of them.").format(
        games=len(earlier) + 1
    )
    summary = (
        text(found.sentence)
        + text(_("Predictable?"), "title")
        + text(games if earlier else "", "faint")
        + "".join(note(each.sentence) for each in found.predictability)
        + text(_(_HOW_DUELL_IS_JUDGED), "faint")
    )
    slips = sorted({error.move + 1 for turn in turns for error in turn.errors})
    chart = image(png(figure), _("The winning chance by turn, with errors and luck"))
    return Notes(chart, summary, remarks, places, slips, _("Next error"))
