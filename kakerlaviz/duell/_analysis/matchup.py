"""Two bots without memory, compared exactly, as an absorbing Markov chain."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.protocol import Bot
from kakerlaviz._core.review import rounded
from kakerlaviz._core.work import Progress, reporting
from kakerlaviz.duell._analysis.policy_tables import read_bot, require_tables, study
from kakerlaviz.duell._rules.arguments import read_roaches, read_rules
from kakerlaviz.duell._rules.model import DuellRules
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.positions import Positions, aligned
from kakerlaviz.duell._solver.solved_position import DIGITS, loss
from kakerlaviz.duell._solver.transitions import DECEIVER_WON, GUESSER_WON, Policy
from kakerlaviz.theory._payoffs import Floats, Ints

_ROUNDING = 2e-15  # what rounding alone may leave of an equation
_MOST_NUMBERS = 20_000_000  # in the directions that one search keeps
_SEARCHES = 30


@dataclass(frozen=True, repr=False)
class Matchup:
    """How the games of two bots end. The chances are calculated, and not simulated."""

    bots: tuple[Bot, Bot]
    wins: tuple[float, float]
    """By seat. Seat 0 is the first deceiver."""
    unfinished: float
    """The chance that the game goes on for ever."""
    turns: float | None
    """The mean length of the games that finish, or None if none does."""

    def __repr__(self) -> str:
        first, second = (bot.name for bot in self.bots)
        if self.turns is None:
            return f"{first} and {second} play for ever, and nobody wins (exact)."
        never = f", and {rounded(self.unfinished, 2)} of games never end" if self.unfinished else ""
        return (
            f"{first} (first deceiver) wins {rounded(self.wins[0], 2)}, "
            f"{second} (first guesser) wins {rounded(self.wins[1], 2)}{never}. "
            f"A finished game lasts {self.turns:.2f} turns on average (exact, then rounded)."
        )


def matchup(
    rules: DuellRules,
    first: Bot | Strategy,
    second: Bot | Strategy,
    roaches: Sequence[int] | None = None,
    progress: Progress | None = None,
) -> Matchup:
    """Calculate how games of `rules` end when `first` hides first and `second` guesses first.

    Each is a bot or a function. One that may keep notes is refused: `kv.simulate` plays those.
    `roaches` are the steps toward `second` at the start. `progress` is given the share done.

    >>> duell.matchup(duell.Basic(), duell.bots.Random(), duell.bots.Random()).wins
    (0.500119..., 0.499880...)
    """
    rules, first, second = read_rules(rules), read_bot(first), read_bot(second)
    roaches = read_roaches(rules, roaches)
    require_tables(rules, first, second)
    with reporting("Comparing the bots", progress) as report:
        one = study(first, rules, [0], lambda share: report(0.45 * share))
        two = study(second, rules, [1], lambda share: report(0.45 + 0.45 * share))
        positions, policies = aligned(rules, one + two)
        chain, start = Chain(positions, *policies), positions.number(np.array(roaches))
        wins = [chain.total(at_once) for at_once in chain.wins]
        finishes = wins[0] + wins[1]
        # Each turn of a game that goes on to finish counts once.
        ends = round(float(finishes[start]), DIGITS)
        turns = chain.total(finishes)[start] / finishes[start] if ends else None
    return Matchup(
        bots=(first, second),
        wins=(round(float(wins[0][start]), DIGITS), round(float(wins[1][start]), DIGITS)),
        unfinished=loss(float(1 - finishes[start])),
        turns=None if turns is None else round(float(turns), 9),
    )


class Chain:
    """A Markov chain of turns. Its states: all positions with seat 0 deceiving, then seat 1."""

    def __init__(self, positions: Positions, first: Policy, second: Policy) -> None:
        table, count = transitions.endings(positions.rules), len(positions)
        wins = np.zeros((2, 2, count))
        self.wins = wins.reshape(2, -1)
        """(seats, states): the chance of winning in this turn."""
        # By the deceiver's seat, for some positions at a time: where each one's entries start,
        # and each entry's chance and next position.
        self._moves: tuple[list[tuple[Ints, Floats, Ints]], ...] = [], []
        for seat, (deceiver, guesser) in enumerate([(first, second), (second, first)]):
            for some in positions.slices():
                endings = table.chances(deceiver.hides[some], guesser.orders[some])
                following = positions.following[some]
                for winner, won in (seat, DECEIVER_WON), (1 - seat, GUESSER_WON):
                    wins[winner, seat, some] = endings.sum(axis=(1, 2), where=following == won)
                endings[following < 0] = 0
                kept = endings > 0
                kept[:, 0, 0] = True  # `reduceat` needs an entry for every position
                starts = np.append(0, kept.sum(axis=(1, 2)).cumsum()[:-1])
                self._moves[seat].append((starts, endings[kept], following[kept].clip(0)))

    def visits(self, start: int, turns: int) -> Floats:
        """(seats, positions): how often on average it comes up in the first `turns` turns."""
        seen: Floats = np.zeros_like(self.wins[0]).reshape(2, -1)
        now = np.zeros_like(seen[0])
        now[start] = 1
        for turn in range(turns):
            seen[turn % 2] += now
            before, now = now, np.zeros_like(now)
            for starts, chances, following in self._moves[turn % 2]:
                here, before = np.split(before, [len(starts)])
                flow = chances * here.repeat(np.diff(starts, append=len(chances)))
                now += np.bincount(following, flow, len(now))
        return seen

    def total(self, gains: Floats) -> Floats:
        """(states,): the mean sum of `gains` over the rest of a game. Endless games must gain 0."""
        first, second = gains.reshape(2, -1)
        two_turns = first + self._ahead(0, second)
        total = _solve(lambda values: self._ahead(0, self._ahead(1, values)), two_turns)
        return np.append(total, second + self._ahead(1, total))

    def _ahead(self, seat: int, values: Floats) -> Floats:
        """For each position that `seat` deceives in, give the mean of `values` one turn later."""
        parts = (np.add.reduceat(values.take(to) * p, at) for at, p, to in self._moves[seat])
        return np.concatenate([*parts])


def _solve(ahead: Callable[[Floats], Floats], gains: Floats) -> Floats:
    """Solve total = gains + ahead(total) by restarted GMRES, until only rounding is left.

    States from which nothing can be gained stay at exactly 0 in every direction that is tried. So
    the endless cycles, which would make the equations singular, never take part.
    """
    total, size = np.zeros_like(gains), 40
    for _search in range(_SEARCHES):
        left = gains + ahead(total) - total
        left[abs(left) <= _ROUNDING * total.clip(1)] = 0
        if not left.any():
            return total.clip(0)
        directions, images = np.zeros((size + 1, len(left))), np.zeros((size + 1, size))
        directions[0], rotation = left / np.linalg.norm(left), np.ones(1)
        enough = _ROUNDING / min(float(np.linalg.norm(left)), 1) / 4
        for number in range(size):
            known, image = directions[: number + 1], directions[number] - ahead(directions[number])
            for _twice in range(2):  # the second pass removes what rounding left
                images[: number + 1, number] += (shares := known @ image)
                image -= shares @ known
            images[number + 1, number] = length = np.linalg.norm(image)
            # This is how much of `left` the directions so far leave, by Givens rotations.
            diagonal = rotation @ images[: number + 1, number]
            if length * abs(rotation[0]) <= enough * np.hypot(diagonal, length):
                break
            rotation = np.append(-length * rotation, diagonal) / np.hypot(diagonal, length)
            directions[number + 1] = image / length
        total += np.linalg.lstsq(images, directions @ left, rcond=1e-16)[0] @ directions[:size]
        size = min(2 * size, len(left), 1000, _MOST_NUMBERS // len(left))
    raise ValueError("These bots' games last too long to calculate. kv.simulate can play them.")
