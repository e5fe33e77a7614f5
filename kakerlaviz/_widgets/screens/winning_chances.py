"""The winning bar, and the review's notes, for any solved game of two players."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from kakerlaviz._core.language import _
from kakerlaviz._core.review import rounded
from kakerlaviz._core.you import about
from kakerlaviz._draw import time_lines
from kakerlaviz._draw.art import SEATS
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._widgets.kit.controls import note, text
from kakerlaviz._widgets.screens.review import Notes


def balance(chance: float) -> str:
    """Seat 0's chance is on the left."""
    caption = escape(_("chance to win, with best play"))
    return (
        f'<div class="kv-balance" style="background:linear-gradient(90deg,{SEATS[0]} '
        f'{chance:.1%},{SEATS[1]} 0)"><b>{escape(rounded(chance))}</b>'
        f"{caption}<b>{escape(rounded(1 - chance))}</b></div>"
    )


def chance_notes(
    names: Sequence[str], found: Any, how: str, more: str = "", throws: Mapping[int, str] = {}
) -> Notes:
    """`found` is a coach's review, `how` says how it judges, and `more` is HTML for the summary.

    The review has seat 0's `chances`, a `sentence`, and `turns`. Each turn has its `moves`,
    `errors`, `luck` and a `sentence`. `throws` has a sentence for each move that was no choice.
    """
    turns = found.turns
    whose = about(names[0], _("{name}'s chance to win"))
    opening = _("{whose} is {chance} at the start.")
    remarks = [text(opening.format(whose=whose, chance=rounded(found.chances[0])))]
    places = [time_lines.across(0, len(turns))]
    for number, turn in enumerate(turns):
        heading = _("Turn {number} of {turns}").format(number=number + 1, turns=len(turns))
        for done, move in enumerate(turn.moves, 1):
            remark = "".join(note(e.sentence, "wrong") for e in turn.errors if e.move == move)
            remark = (
                remark or note(throws.get(move, "")) or note(_("This move was no error."), "right")
            )
            verdict = text(turn.sentence) if move == turn.moves[-1] else ""
            remarks.append(text(heading, "title") + remark + verdict)
            places.append(time_lines.across(number + done / len(turn.moves), len(turns)))

    def given_up(seat: int) -> list[float]:
        costs = (sum(e.cost for e in turn.errors if e.seat == seat) for turn in turns)
        return [cost if seat else -cost for cost in costs]

    shares = {_("errors: {name}").format(name=names[seat]): given_up(seat) for seat in (0, 1)}
    scene = time_lines.winning_chances(
        names[0], found.chances, shares | {_("luck"): [turn.luck for turn in turns]}
    )
    summary = text(found.sentence) + more + text(how, "faint")
    slips = sorted({error.move + 1 for turn in turns for error in turn.errors})
    chart = to_svg(scene, _("The winning chance by turn, with errors and luck"))
    return Notes(chart, summary, remarks, places, slips, _("Next error"))
