"""A game between two fixed plans is a Markov chain, which may never end."""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import spsolve

from kakerlaviz.duell import _turns
from kakerlaviz.duell._model import Rules
from kakerlaviz.duell._turns import DECEIVER_WON, GUESSER_WON, Plan
from kakerlaviz.theory._payoffs import Floats, Ints

_NEGLIGIBLE = 1e-16
_MAX_TERMS = 10_000


def all_successors(rules: Rules) -> Ints:
    """By position, crown and ending."""
    positions = _turns.all_positions(rules)
    return np.stack([_turns.successors(rules, positions, c) for c in _turns.crowns(rules)], axis=1)


class Chain:
    """The states are all positions with seat 0 deceiving, and then all with seat 1 deceiving."""

    def __init__(self, following: Ints, first: Plan, second: Plan) -> None:
        count = len(following)
        self.wins = np.zeros((2, 2 * count))
        """By seat and state: the chance of winning in this turn."""
        chances, starts, ends = [], [], []
        for seat, (deceiver, guesser) in enumerate([(first, second), (second, first)]):
            endings = _turns.ending_chances(deceiver.hides, guesser.orders)
            states = slice(seat * count, (seat + 1) * count)
            self.wins[seat, states] = endings.sum(axis=(1, 2), where=following == DECEIVER_WON)
            self.wins[1 - seat, states] = endings.sum(axis=(1, 2), where=following == GUESSER_WON)
            goes_on = (following >= 0) & (endings > 0)
            chances.append(endings[goes_on])
            starts.append(goes_on.nonzero()[0] + seat * count)
            ends.append(following[goes_on] + (1 - seat) * count)
        entries = np.concatenate(chances), (np.concatenate(starts), np.concatenate(ends))
        self._moves = csr_array(entries, shape=(2 * count, 2 * count))

    def visits(self, start: int, turns: int) -> Floats:
        """By state: how often on average it comes up in the first `turns` turns."""
        now = np.zeros(self.wins.shape[1])
        now[start] = 1
        seen, onward = now.copy(), self._moves.T.tocsr()
        for _ in range(turns - 1):
            now = np.asarray(onward @ now)
            seen += now
        return seen

    def total(self, gains: Floats) -> Floats:
        """By state: the mean sum of `gains`, which are 0 wherever the game cannot end."""
        total, term = gains.copy(), gains
        for _ in range(_MAX_TERMS):
            term = np.asarray(self._moves @ term)
            total += term
            if term.max() <= _NEGLIGIBLE * total.max():
                return total
        # Games this long are rare, and worth the slower equations. Leaving out the states from
        # which nothing can be gained leaves out the endless cycles, which would be singular.
        live = np.flatnonzero(total)
        equations = eye_array(len(live)) - self._moves[live][:, live]
        total[live] = spsolve(equations.tocsc(), gains[live])
        return total
