"""What Kakerlaloop's coach says about a match, laid out for the review screen."""

from __future__ import annotations

from collections.abc import Sequence

from kakerlaviz._core.formatting import clipped, signed
from kakerlaviz._core.language import _
from kakerlaviz._core.work import Work
from kakerlaviz._draw import time_lines
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._play.match import Match
from kakerlaviz._widgets.kit.controls import note, table, text
from kakerlaviz._widgets.screens.review import Notes
from kakerlaviz._widgets.screens.winning_chances import chance_notes
from kakerlaviz.loop._analysis.coach import GUIDE_NOTE, guide_notes, review
from kakerlaviz.loop._solver.solution import solved
from kakerlaviz.loop._view.text import board_note


def notes_on(match: Match, _earlier: Sequence[Match]) -> Work[Notes]:
    if not (solution := solved(match.rules)):
        return (yield from _guide_notes(match))
    found, throws = yield from review(solution, match.moves, match.credit_for)
    how = _(
        "An error is the winning chance that a move gives up against the best move for that roll. "
        "Luck is what the dice and the coin did. Chances assume perfect play from then on, and "
        "are bounded to within 0.001 percentage points. {board}."
    ).format(board=board_note(match.rules.board))
    return chance_notes(match.credited, found, how, throws=throws)


def _guide_notes(match: Match) -> Work[Notes]:
    names, notes = match.credited, (yield from guide_notes(match.rules, match.moves))
    remarks = []
    for seats, sentence, disagrees in notes:
        rows = ([clipped(name, 14), s.won, s.lost] for name, s in zip(names, seats, strict=True))
        so_far = table([_("Steps so far"), _("won"), _("lost")], *rows)
        remarks.append(so_far + note(sentence, "wrong" if disagrees else "plain"))
    totals = []
    for name, seat in zip(names, notes[-1].seats, strict=True):
        agreed = _("{agreed} of {choices}").format(agreed=seat.agreed, choices=seat.choices)
        totals.append([clipped(name, 10), seat.won, signed(seat.luck, 1), seat.lost, agreed])
    small_print = _(
        "Dice win steps, and the coin loses them. Luck is steps above average. {board}."
    )
    summary = table(["", _("won"), _("luck"), _("lost"), _("as the coach")], *totals)
    summary += text(_(GUIDE_NOTE))
    summary += text(small_print.format(board=board_note(match.rules.board)), "faint")
    won = [[after.seats[seat].won for after in notes] for seat in range(len(names))]
    lost = [[after.seats[seat].lost for after in notes] for seat in range(len(names))]
    chart = to_svg(time_lines.steps(names, won, lost), _("Steps won and lost, move by move"))
    places = [time_lines.across(move, len(notes) - 1) for move in range(len(notes))]
    slips = [move for move, after in enumerate(notes) if after.disagrees]
    return Notes(chart, summary, remarks, places, slips, _("Next disagreement"))
