"""Staging Duell's lessons for any number of rows and reds, and asking the engine what happens."""

from __future__ import annotations

from collections.abc import Iterable

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _
from kakerlaviz._core.lesson import Script
from kakerlaviz._core.protocol import IllegalMove, Rule
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules import rulebook as book
from kakerlaviz.duell._rules.model import DuellRules, Hide, State, Stepped

LEARNER, TUTOR = 1, 0


class DuellScript(Script):
    def __init__(self, rules: DuellRules) -> None:
        super().__init__(engine, State(rules), (_("Tutor"), _("Learner")), LEARNER)
        self.rows, self.greens = "".join(rules.letters), rules.green_tiles
        self.last, self.near = self.rows[-1], rules.reach - 1

    @property
    def rules(self) -> DuellRules:
        rules: DuellRules = self.state.rules
        return rules

    def set_up(self, deceiver: int, **steps: int) -> None:
        """Steps toward the learner, by row. Rows that the board lacks are left out."""
        self.state = State(self.rules, tuple(steps.get(row, 0) for row in self.rows), deceiver)

    def reds(self, red: str, green: str = "") -> str:
        """One red in `red`, none in `green`, and any others as low on the board as can be."""
        others = self.but(red + green)[::-1]
        return "".join(sorted(red + others[: self.rules.reds - 1]))

    def hide(self, red: str, green: str = "", crown: str | None = None) -> str:
        return str(Hide(self.reds(red, green), crown))

    def but(self, rows: str) -> str:
        return "".join(row for row in self.rows if row not in rows)

    def in_force(self, *rules: Rule) -> list[Rule]:
        return [book.in_force(rule, self.rules) for rule in rules]

    def movers(self, *moves: str) -> str:
        events = self.preview(*moves)[1]
        return "".join(sorted(event.row for event in events if isinstance(event, Stepped)))

    def gain(self, row: str, *moves: str) -> int:
        """How far the cockroach in `row` would move toward the learner."""
        index = self.rows.index(row)
        return int(self.preview(*moves)[0].roaches[index] - self.state.roaches[index])

    def winners(self, *moves: str) -> tuple[int, ...]:
        return tuple(self.preview(*moves)[0].winners)

    def allowed(self, move: str) -> bool:
        try:
            self.preview(move)
        except IllegalMove:
            return False
        return True

    def these(self, rows: str, why: str) -> tuple[str, str, str]:
        """An answer that names some cockroaches."""
        if rows == self.rows:
            return rows, _("All of them"), why
        if len(rows) == 1:
            return rows, _("Only {row}").format(row=rows), why
        return rows, listing(rows) if rows else _("None"), why


def flips(rows: Iterable[str]) -> list[str]:
    return [f"flip {row}" for row in rows]
