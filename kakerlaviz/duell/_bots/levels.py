"""The perfect player, and the levels that lead up to it from Random."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

from kakerlaviz._core.language import N_
from kakerlaviz._core.protocol import Event, Move
from kakerlaviz._core.work import Work
from kakerlaviz.duell._bots.base import DuellBot, check_choice
from kakerlaviz.duell._rules.arguments import too_large
from kakerlaviz.duell._rules.model import DuellRules, Flip, Hide, State

if TYPE_CHECKING:
    from kakerlaviz.duell._solver.transitions import Policy
    from kakerlaviz.theory._payoffs import Ints


class PolicyBot(DuellBot):
    """A bot whose whole play is a table of chances."""

    by_shape = True
    """Whether its play in a position follows from that with the rows sorted."""

    def policy(self, rules: DuellRules, seat: int, positions: Ints) -> Policy:
        raise NotImplementedError

    def chances(self, view: State, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        from kakerlaviz.duell._solver import transitions  # NumPy is slow to import

        check_choice(view)
        rules, crowns, greens = view.rules, view.rules.crowns, "".join(view.greens)
        start = transitions.turn_start(view)
        if not view.laid:
            hides = _policy_at(self, rules, view.deceiver, start).hides[0].tolist()
            return {
                Hide(red, crown): chance
                for crown, by_red in zip(crowns, hides, strict=True)
                for red, chance in zip(rules.hides, by_red, strict=True)
                if chance
            }
        orders = _policy_at(self, rules, view.guesser, start).orders[0, crowns.index(view.queen)]
        # The policy has nothing to say after flips that somebody else made against it.
        mix = zip(rules.orders, orders.tolist(), strict=True)
        weights = transitions.next_flips(mix, greens) or dict.fromkeys(view.face_down, 1.0)
        return {Flip(row): weight / sum(weights.values()) for row, weight in weights.items()}


@lru_cache(maxsize=4096)
def _policy_at(bot: PolicyBot, rules: DuellRules, seat: int, position: tuple[int, ...]) -> Policy:
    import numpy as np

    return bot.policy(rules, seat, np.array([position]))


class _Level(PolicyBot):
    """Plays each turn either perfectly or at random.

    Past the solver's size, "perfectly" is as well as it can by looking one turn ahead.
    """

    _attention: ClassVar[float] = 1 / 3  # the chance of playing a turn perfectly
    _alarm: ClassVar[int] = 0  # it always does when a cockroach is this near a final square

    def ready(self, rules: DuellRules) -> bool:
        from kakerlaviz.duell._solver.solution import is_solved

        return not self.refusal(rules) if too_large(rules) else is_solved(rules)

    def prepare(self, rules: DuellRules) -> Work[None]:
        from kakerlaviz.duell._solver.solution import solving

        yield from super().prepare(rules)
        if not too_large(rules):
            yield from solving(rules)

    def policy(self, rules: DuellRules, seat: int, positions: Ints) -> Policy:
        import numpy as np

        from kakerlaviz.duell._solver.solution import solve
        from kakerlaviz.duell._solver.stage_games import look_ahead
        from kakerlaviz.duell._solver.transitions import Policy

        if too_large(rules) and not self.refusal(rules):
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
        return too_large(rules)
