"""The perfect player, and the levels that lead up to it from Random."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from kakerlaviz._core.language import N_
from kakerlaviz._core.work import Work
from kakerlaviz.duell._bots.base import PolicyBot
from kakerlaviz.duell._rules import size
from kakerlaviz.duell._rules.model import DuellRules

if TYPE_CHECKING:
    from kakerlaviz.duell._solver.transitions import Policy
    from kakerlaviz.theory._payoffs import Ints


class _Level(PolicyBot):
    """Plays each turn either perfectly or at random.

    Past the solver's size, "perfectly" is as well as it can by looking one turn ahead.
    """

    _attention: ClassVar[float] = 1 / 3  # the chance of playing a turn perfectly
    _alarm: ClassVar[int] = 0  # it always does when a cockroach is this near a final square

    def ready(self, rules: DuellRules) -> bool:
        from kakerlaviz.duell._solver.solution import is_solved

        return not self.refusal(rules) if size.refusal(rules) else is_solved(rules)

    def prepare(self, rules: DuellRules) -> Work[None]:
        from kakerlaviz.duell._solver.solution import solving

        yield from super().prepare(rules)
        if not size.refusal(rules):
            yield from solving(rules)

    def policy(self, rules: DuellRules, seat: int, positions: Ints) -> Policy:
        import numpy as np

        from kakerlaviz.duell._solver.solution import solve
        from kakerlaviz.duell._solver.stage_games import look_ahead
        from kakerlaviz.duell._solver.transitions import Policy

        if size.refusal(rules) and not self.refusal(rules):
            hides, orders = look_ahead(rules, positions)
        else:
            hides, orders = solve(rules).policy(positions)
        alarmed = rules.reach - abs(positions).max(axis=1) <= self._alarm
        care = np.where(alarmed, 1.0, self._attention)[:, None, None]
        return Policy(
            care * hides + (1 - care) / hides[0].size, care * orders + (1 - care) / orders.shape[2]
        )


class Dizzy(_Level):
    """Plays a turn perfectly one time in three, and otherwise at random."""

    name = N_("Dizzy")
    about = N_("Knows just what to do, and forgets it two turns out of three.")


class Sleepy(_Level):
    """Plays like Dizzy, but perfectly when a cockroach is one step from a final square."""

    name = N_("Sleepy")
    about = N_("Dozes until a cockroach is one step from either end, and then wakes with a start.")
    _alarm = 1


class Watchful(_Level):
    """Plays like Dizzy, but perfectly when a cockroach is within two steps of a final square."""

    name = N_("Watchful")
    about = N_("Smells danger two steps from either end. Only its opening is careless.")
    _alarm = 2


class Perfect(_Level):
    """Draws every move from the optimal mix."""

    name = N_("Perfect")
    about = N_("Has solved the game. You could read its plans and still gain nothing.")
    _attention = 1.0

    def refusal(self, rules: DuellRules) -> str:
        return size.refusal(rules)
