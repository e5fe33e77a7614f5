"""The best response to a bot: the policy that beats it most often, found by policy iteration."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.language import N_
from kakerlaviz._core.protocol import Bot
from kakerlaviz._core.review import points, rounded
from kakerlaviz._core.work import Progress, reporting
from kakerlaviz.duell._analysis.matchup import Chain
from kakerlaviz.duell._analysis.policy_tables import read_bot, study
from kakerlaviz.duell._bots.levels import PolicyBot
from kakerlaviz.duell._rules.arguments import read_rules
from kakerlaviz.duell._rules.model import DuellRules
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.positions import Positions, aligned, unsorted
from kakerlaviz.duell._solver.solved_position import DIGITS, loss
from kakerlaviz.duell._solver.transitions import Policy, times
from kakerlaviz.theory._payoffs import Floats, Ints

_WORTH_A_CHANGE = 1e-12
_positions = lru_cache(maxsize=4)(Positions)  # a reply needs them at every move


class _Response(NamedTuple):
    hides: Ints  # (positions,): the crown and the reds' rows, as one number
    orders: Ints  # (positions, the enemy's crowns): the flip order
    wins: Floats  # (2, positions): the chance to win, as deceiver and as guesser


class BestReply(PolicyBot):
    """A bot that knows another's chances in every position, but never where its red is."""

    name = N_("Nemesis")
    about = N_("Has studied one opponent in every position, and beats it as often as can be.")

    def __init__(self, rules: DuellRules, bot: Bot, studied: Sequence[Policy]) -> None:
        """`studied` is how `bot` plays from each seat."""
        positions, policies = aligned(rules, studied)
        self._rules, self._opponent, self.by_shape = rules, repr(bot), positions.sorted
        self._answers = _answer(positions, policies[1]), _answer(positions, policies[0])
        self.wins = tuple(
            round(float(answer.wins[seat, positions.middle]), DIGITS)
            for seat, answer in enumerate(self._answers)
        )
        """Its chance of beating that bot from seat 0, as first deceiver, and from seat 1."""

    @property
    def exploitability(self) -> float:
        """How much more than half of its games it wins, with the seats drawn by lot."""
        return loss(sum(self.wins) / 2 - 0.5)

    def refusal(self, rules: DuellRules) -> str:
        other = f"This reply was worked out for {self._rules}, not for {rules}."
        return "" if rules == self._rules else other

    def policy(self, rules: DuellRules, seat: int, positions: Ints) -> Policy:
        if refusal := self.refusal(rules):
            raise ValueError(refusal)
        hides, orders, _ = self._answers[seat]
        numbers = _positions(rules, self.by_shape).number(positions)
        policy = _pure(rules, hides[numbers], orders[numbers])
        entries = np.arange(len(numbers))
        return unsorted(rules, positions, policy, entries) if self.by_shape else policy

    def __repr__(self) -> str:
        edge = f"{points(self.exploitability)} over" if self.exploitability else "no more than"
        return (
            f"The best reply to {self._opponent} wins {rounded(self.wins[0], 2)} as first deceiver "
            f"and {rounded(self.wins[1], 2)} as first guesser: {edge} half on average "
            "(exact, then rounded)."
        )


def best_reply(
    rules: DuellRules, bot: Bot | Strategy, progress: Progress | None = None
) -> BestReply:
    """Work out the bot that beats `bot` most often under `rules`. It can take either seat.

    A bot or function that may keep notes is refused. `progress` is given the share done.

    >>> duell.best_reply(duell.Basic(), duell.bots.Random())
    The best reply to Random() wins ... as first deceiver and 79.32% as first guesser: ...
    """
    rules, bot = read_rules(rules), read_bot(bot)
    with reporting("Studying the bot", progress) as report:
        return BestReply(rules, bot, study(bot, rules, (0, 1), lambda share: report(0.7 * share)))


def exploitability(rules: DuellRules, bot: Bot | Strategy) -> float:
    """Calculate how much more than half of all games of `rules` the best reply to `bot` wins.

    The result is from 0 to 0.5. A bot or function that may keep notes is refused.

    >>> duell.exploitability(duell.Basic(reach=2), duell.bots.Perfect())
    0.0
    """
    return best_reply(rules, bot).exploitability


def _answer(positions: Positions, enemy: Policy) -> _Response:
    """Policy iteration: evaluate a pure policy, improve it greedily, and repeat."""
    rules, following = positions.rules, positions.following
    table, (count, crowns, _) = transitions.endings(rules), following.shape
    hides, orders = np.zeros(count, np.intp), np.zeros((count, crowns), np.intp)
    best: _Response | None = None
    while True:
        chain = Chain(positions, _pure(rules, hides, orders), enemy)
        deceiving, guessing = wins = chain.total(chain.wins[0]).reshape(2, count)
        del chain  # it is large, and the next is made before its name is reused
        if best and wins.sum() <= best.wins.sum():  # the last changes were only rounding
            return best
        best = _Response(hides, orders, wins)
        hides, orders = hides.copy(), orders.copy()
        for some in positions.slices():
            # An endless game is no win for anyone, so each role has its own table of chances.
            by_ending = 1 - transitions.payoffs(guessing, following[some])
            by_hide = times(times(enemy.orders[some], table.leads_to) * by_ending, table.fits.T)
            by_ending = transitions.payoffs(1 - deceiving, following[some])
            by_order = times(times(enemy.hides[some], table.fits) * by_ending, table.leads_to.T)
            hides[some] = _improved(hides[some], by_hide.reshape(len(by_hide), -1))
            orders[some] = _improved(orders[some], by_order)
        if (hides == best.hides).all() and (orders == best.orders).all():
            return best


def _improved(choices: Ints, values: Floats) -> Ints:
    """Change only for a real gain: among equals, some choices put off the win for ever."""
    good = values >= values.max(axis=-1, keepdims=True) - _WORTH_A_CHANGE
    keep = np.take_along_axis(good, choices[..., None], axis=-1)[..., 0]
    best = values >= values.max(axis=-1, keepdims=True) - _WORTH_A_CHANGE / 10
    return np.where(keep, choices, best.argmax(axis=-1))


def _pure(rules: DuellRules, hides: Ints, orders: Ints) -> Policy:
    count, crowns = orders.shape
    by_crown = (hides[:, None] == np.arange(crowns * len(rules.hides))).reshape(count, crowns, -1)
    by_order = orders[..., None] == np.arange(len(rules.orders))
    return Policy(by_crown.astype(float), by_order.astype(float))
