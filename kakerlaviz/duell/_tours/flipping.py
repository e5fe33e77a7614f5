"""What both tours begin with: three turns as the guesser. They share a few words, too."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from random import Random
from typing import Any

from kakerlaviz._core.formatting import listing, local
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz._core.lesson import Experiment, MultipleChoice, Notes, Option, Showing
from kakerlaviz.duell._odds import turn_odds
from kakerlaviz.duell._rules.model import Basic, Hide
from kakerlaviz.duell._tours import pictures

RULES, TURNS = Basic(), 3
ROWS = "".join(RULES.letters)
PLACES = N_("first"), N_("second"), N_("third"), N_("last")


class Flipping(Experiment):
    """A turn is noted as its flips and its red. Each tile is settled only as it is flipped, with
    the chance that the deceiver's `habit` gives it, so there is no secret to keep.
    """

    def __init__(self, habit: Mapping[str, Fraction] | None = None) -> None:
        self.habit = habit

    def act(self, notes: Notes, pick: str, luck: Random) -> float:
        turns = notes.setdefault("turns", [["", ""]])
        if pick == "again":
            turns.append(["", ""])
            return 0
        flips, row = turns[-1][0], pick[-1]
        found = luck.random() < turn_odds(RULES, self.habit).belief(flips)[row]
        left = [other for other in ROWS if other not in flips + row]
        turns[-1] = [flips + row, row if found else left[0] if len(left) == RULES.reds else ""]
        return 0.9

    def show(self, notes: Notes) -> Showing:
        turns = notes.get("turns", [["", ""]])
        flips, red = turns[-1]
        done = len(turns) > TURNS or (len(turns) == TURNS and bool(red))
        again = {"again": _("One more turn") if done else _("Play the next turn")}
        buttons = again if red else row_buttons("flip", _("Flip {row}"), flips)
        prompt = _("Turn {number} of {turns}").format(number=len(turns), turns=TURNS)
        text = self._told(flips, red)
        if done and red:
            found = (str(len(flips.replace(red, ""))) for flips, red in turns[-TURNS:])
            text = _(
                "Your last three turns found {counts} greens. Was that good luck or bad? To tell, "
                "we need to know what usually happens."
            ).format(counts=listing(found))
        if not flips and len(turns) > 1:
            text = _("The deceiver has hidden the red again. How many greens can you find?")
        return Showing(
            lambda progress: pictures.turn(RULES, flips, red, progress, offer=not red),
            self._told(flips, red) or _("Four tiles lie in a row, each behind a cockroach."),
            text,
            "" if done else prompt,
            buttons,
            done=done,
        )

    def _told(self, flips: str, red: str) -> str:
        if not flips:
            return ""
        if not red:
            told = _("Green! Cockroach {row} takes a step toward you. Keep going.")
            return told.format(row=flips[-1])
        if red not in flips:
            return _("All three greens! That ends your turn, and the red stays face down.")
        fled = sum(steps < 0 for steps in pictures.steps_after(RULES, Hide(red), flips))
        return ngettext(
            "Red! Your turn is over. One tile is still face down, so its cockroach runs away.",
            "Red! Your turn is over. {count} tiles are still face down, so their cockroaches run "
            "away.",
            fled,
        ).format(count=fled)


def row_buttons(verb: str, caption: str, but: Iterable[str] = "") -> dict[str, str]:
    return {f"{verb} {row}": caption.format(row=row) for row in ROWS if row not in but}


def order_with(row: str, place: int) -> str:
    others = ROWS.replace(row, "")
    return others[:place] + row + others[place:]


def bet(text: str, answers: Mapping[Any, str], truth: object, why: str) -> MultipleChoice:
    """The answer whose key is `truth` is right."""
    assert truth in answers, text
    options = (Option(words, why, key == truth) for key, words in answers.items())
    return MultipleChoice(text, tuple(options))


def times_in(chance: Fraction) -> str:
    return _("{times} in {tries}").format(times=chance.numerator, tries=chance.denominator)


def on_average(steps: Fraction) -> str:
    """Say what a turn is worth to the learner."""
    size = local(f"{abs(float(steps)):.2f}".rstrip("0").rstrip("."))
    if not steps:
        return _("On average you come out even.")
    form = 1 if abs(steps) == 1 else 2
    if steps > 0:
        gain = ngettext(
            "On average you gain {steps} step a turn.",
            "On average you gain {steps} steps a turn.",
            form,
        )
        return gain.format(steps=size)
    loss = ngettext(
        "On average you lose {steps} step a turn.",
        "On average you lose {steps} steps a turn.",
        form,
    )
    return loss.format(steps=size)


def counted(counts: Mapping[str, object]) -> str:
    """Put a picture's labels and figures into words."""
    return " ".join(f"{label}: {count}." for label, count in counts.items())
