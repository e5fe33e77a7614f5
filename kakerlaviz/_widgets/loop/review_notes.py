"""What Kakerlaloop's coach says about a match, laid out for the review screen."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from kakerlaviz._core.formatting import clipped, signed
from kakerlaviz._core.language import _
from kakerlaviz._draw import screen_charts
from kakerlaviz._draw.chart import png
from kakerlaviz._play.match_log import MatchLog
from kakerlaviz._widgets.kit.controls import image, note, table, text
from kakerlaviz._widgets.screens.review import Notes
from kakerlaviz.loop._analysis.coach import review
from kakerlaviz.loop._view.text import board_note


def notes_on(match: MatchLog, _earlier: Sequence[MatchLog]) -> Notes:
    names = match.credited
    found = review(match.rules, match.moves, names)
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
    chart = image(png(screen_charts.steps(names, won, lost)), _("Steps won and lost, move by move"))
    places = [screen_charts.across(move, len(notes)) for move in range(len(notes) + 1)]
    return Notes(chart, summary, remarks, places, slips, _("Next disagreement"))
