"""What Kakerlaloop's coach says about a match, laid out for the review screen."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from kakerlaviz._core.formatting import clipped, signed
from kakerlaviz._core.language import _
from kakerlaviz._core.work import Work
from kakerlaviz._draw import time_lines
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._play.match_log import MatchLog
from kakerlaviz._widgets.kit.controls import note, table, text
from kakerlaviz._widgets.screens.review import Notes
from kakerlaviz._widgets.screens.winning_chances import chance_notes
from kakerlaviz.loop._analysis import solved_review
from kakerlaviz.loop._analysis.coach import review
from kakerlaviz.loop._solver.solution import solved
from kakerlaviz.loop._view.text import board_note


def notes_on(match: MatchLog, _earlier: Sequence[MatchLog]) -> Work[Notes]:
    if not (solution := solved(match.rules)):
        return (yield from _guide_notes(match))
    found = yield from solved_review.review(solution, match.moves, match.credit_for)
    how = _(
        "An error is the winning chance that a move gives up against the best move for that roll. "
        "Luck is what the dice and the coin did. Chances assume perfect play from then on, and "
        "are bounded to within 0.001 points. {board}."
    ).format(board=board_note(match.rules.board))
    return chance_notes(match.credited, found, how, throws=found.throws)


def _guide_notes(match: MatchLog) -> Work[Notes]:
    names = match.credited
    found = yield from review(match.rules, match.moves, names)
    notes, seats = found.notes, range(len(names))
    won = [[0, *accumulate(each.won[seat] for each in notes)] for seat in seats]
    lost = [[0, *accumulate(each.lost[seat] for each in notes)] for seat in seats]
    slips = [move for move, each in enumerate(notes, 1) if each.guide not in (None, each.move)]
    remarks = [
        table(
            [_("Steps so far"), _("won"), _("lost")],
            *([clipped(names[seat], 14), won[seat][move], lost[seat][move]] for seat in seats),
        )
        + note(notes[move - 1].sentence if move else "", "wrong" if move in slips else "plain")
        for move in range(len(notes) + 1)
    ]
    ledger = table(
        ["", _("won"), _("luck"), _("lost"), _("as guide")],
        *(
            [
                clipped(name, 10),
                s.won,
                signed(s.luck, 1),
                s.lost,
                _("{agreed} of {choices}").format(agreed=s.agreed, choices=s.choices),
            ]
            for name, s in zip(names, found.seats, strict=True)
        ),
    )
    small_print = _(
        "Counts are exact. Luck is the points rolled above the dice's mean. {board}."
    ).format(board=board_note(match.rules.board))
    summary = ledger + "".join(map(text, found.sentences)) + text(small_print, "faint")
    chart = to_svg(time_lines.steps(names, won, lost), _("Steps won and lost, move by move"))
    places = [time_lines.across(move, len(notes)) for move in range(len(notes) + 1)]
    return Notes(chart, summary, remarks, places, slips, _("Next disagreement"))
