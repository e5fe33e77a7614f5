"""What all of Duell's bots have in common, and those whose whole play is a table of chances."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.function_bots import GameBot
from kakerlaviz._core.protocol import Event, Move
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import DuellRules, Flip, Hide, State
from kakerlaviz.duell._view import text

if TYPE_CHECKING:
    from kakerlaviz.duell._solver.transitions import Policy
    from kakerlaviz.theory._payoffs import Ints


class DuellBot(GameBot):
    engine_and_words = engine, text


def check_choice(view: object) -> None:
    if not isinstance(view, State):
        raise ValueError(f"view must be a Duell match's view, not {quoted(view)}.")
    if view.winners:
        raise ValueError("The game is over, so a bot has nothing to choose.")


class PolicyBot(DuellBot):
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
