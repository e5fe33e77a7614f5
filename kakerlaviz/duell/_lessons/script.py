"""Staging Duell's lessons for any number of rows and reds, and asking the engine what happens."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _, ngettext
from kakerlaviz._core.lesson import Script
from kakerlaviz.duell._rules import engine, rulebook
from kakerlaviz.duell._rules.model import DuellRules, Hide, State, Stepped

LEARNER, TUTOR = 1, 0


class DuellScript(Script):
    """It teaches `rules`, and stages them as `self.rules`, which may be longer or have no crown."""

    def __init__(self, rules: DuellRules, staged: DuellRules) -> None:
        names = _("Tutor"), _("You")
        super().__init__(engine, names, LEARNER, partial(rulebook.in_force, rules=rules))
        self.rules, self.rows, self.greens = staged, "".join(rules.letters), rules.green_tiles
        self.last, self.near = self.rows[-1], staged.reach - 1

    def set_up(self, deceiver: int, **steps: int) -> None:
        """Steps toward the learner, by row. Rows that the board lacks are left out."""
        self.state = State(self.rules, tuple(steps.get(row, 0) for row in self.rows), deceiver)

    def guess(self, hide: str, flipped: Iterable[str] = "", **steps: int) -> None:
        """Stage a turn in which the tutor has hidden the tiles, and some may be up."""
        self.set_up(TUTOR, **steps)
        self.skip(hide, *flips(flipped))

    def reds(self, red: str, green: str = "") -> str:
        """One red in `red`, none in `green`, and any others as low on the board as can be."""
        others = self.but(red + green)[::-1]
        return "".join(sorted(red + others[: self.rules.reds - 1]))

    def hide(self, red: str, green: str = "", crown: str | None = None) -> str:
        return str(Hide(self.reds(red, green), crown))

    def hide_there(self, red: str) -> str:
        reds = self.reds(red)
        text = ngettext("Hide the red in row {rows}.", "Hide the reds in rows {rows}.", len(reds))
        return text.format(rows=listing(reds))

    def but(self, rows: str) -> str:
        return "".join(row for row in self.rows if row not in rows)

    def gains(self) -> dict[str, int]:
        """How far each cockroach that moved in this step went toward the learner."""
        return {e.row: e.end - e.start for e in self.events if isinstance(e, Stepped)}

    def wins(self, *moves: str) -> bool:
        return bool(self.preview(*moves)[0].winners == (LEARNER,))

    def ask_who_moved(self, question: str) -> Callable[[str, str], None]:
        """An answer is some rows, and a reason."""
        answer = self.ask(question, "".join(sorted(self.gains())))
        return lambda rows, why: answer(rows, self._named(rows), why)

    def _named(self, rows: str) -> str:
        if rows == self.rows:
            return _("All of them")
        if len(rows) == 1:
            return _("Only {row}").format(row=rows)
        return listing(rows) if rows else _("None")


def flips(rows: Iterable[str]) -> list[str]:
    return [f"flip {row}" for row in rows]


def then_flip(rows: str) -> str:
    return _("Predict, then flip {rows}.").format(rows=listing(rows))
