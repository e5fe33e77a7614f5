"""Bots whose whole play can be written down as arrays of chances by position."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from kakerlaviz._core.game import Event, Move
from kakerlaviz.duell._bot import DuellBot, check_choice
from kakerlaviz.duell._model import ROWS, Flip, Hide, Rules, State

if TYPE_CHECKING:
    from kakerlaviz.duell._turns import Plan
    from kakerlaviz.theory._payoffs import Ints


class Planned(DuellBot):
    def _plan(self, rules: Rules, seat: int, positions: Ints) -> Plan:
        raise NotImplementedError

    def chances(self, view: State, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        from kakerlaviz.duell import _turns  # NumPy is slow to import

        check_choice(view)
        rules, crowns, greens = view.rules, _turns.crowns(view.rules), "".join(view.greens)
        start = _turns.turn_start(view)
        if not view.laid:
            hides = _plan_at(self, rules, view.deceiver, start).hides[0].tolist()
            return {
                Hide(red, crown): chance
                for crown, mix in zip(crowns, hides, strict=True)
                for red, chance in zip(ROWS, mix, strict=True)
                if chance
            }
        orders = _plan_at(self, rules, view.guesser, start).orders[0, crowns.index(view.queen)]
        # The plan has nothing to say after flips that somebody else made against it.
        weights = _turns.next_flips(orders.tolist(), greens) or dict.fromkeys(view.face_down, 1.0)
        return {Flip(row): weight / sum(weights.values()) for row, weight in weights.items()}


@lru_cache(maxsize=8192)
def _plan_at(bot: Planned, rules: Rules, seat: int, position: tuple[int, ...]) -> Plan:
    import numpy as np

    return bot._plan(rules, seat, np.array([position]))
