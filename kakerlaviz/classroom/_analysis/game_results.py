"""A class's answers to a game: the nearest equilibria, what each choice earned, and luck."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kakerlaviz.classroom._analysis import results
from kakerlaviz.classroom._analysis.answers import Answer
from kakerlaviz.classroom._analysis.game import AskedGame, Mixes
from kakerlaviz.classroom._analysis.roles import Role, counts
from kakerlaviz.theory._payoffs import Floats


class Reply(NamedTuple):
    """How one role can answer what the class did in the other."""

    role: Role
    earned: dict[str, float]
    """By each choice, on average."""
    best: list[str]
    played: bool
    """A show of hands may leave a role out."""
    usual: float
    """What the class's own mix earned. If it gave none, the nearest equilibrium's stands in."""
    gain: float
    """What the best reply adds to that. It is 0 for both roles just in an equilibrium."""
    luck: float
    """The mean gain against classes of this size that draw from the nearest equilibrium."""
    p_value: float


class GameResults(NamedTuple):
    equilibria: list[Mixes]
    """The nearest first."""
    replies: list[Reply]


def analyse_game(game: AskedGame, answers: Sequence[Answer]) -> GameResults:
    tallies = [np.array([*each.values()]) for each in counts(game, answers)]

    def distance(mixes: Mixes) -> float:
        both = zip(tallies, mixes, strict=True)
        return sum(abs(t / t.sum() - np.array(m, dtype=float)).sum() for t, m in both if t.any())

    equilibria = sorted(game.equilibria.playable, key=distance)
    rng, played, drawn = results.fixed_rng(), [], []
    for tally, exact in zip(tallies, equilibria[0], strict=True):
        mix, size = np.array(exact, dtype=float), tally.sum()
        played.append(tally / size if size else mix)
        drawn.append(rng.multinomial(size, mix, results.CLASSES) / size if size else mix)

    replies = []
    for own, role in enumerate(game.roles):
        other, payoffs = len(tallies) - 1 - own, game.own_payoffs[own]
        if not tallies[other].any():
            continue
        tie = 1e-11 * abs(payoffs).max()
        earned = payoffs @ played[other]
        gain = float(_gains(payoffs, played[own], played[other], tie))
        lucky = _gains(payoffs, drawn[own], drawn[other], tie)
        by_option = dict(zip(role.options, map(float, earned), strict=True))
        best = [option for option in role.options if by_option[option] >= earned.max() - tie]
        usual, chance = float(played[own] @ earned), results.p_value(lucky, gain - tie)
        replies.append(
            Reply(
                role,
                by_option,
                best,
                bool(tallies[own].any()),
                usual,
                gain,
                float(lucky.mean()),
                chance,
            )
        )
    return GameResults(equilibria, replies)


def _gains(payoffs: Floats, own: Floats, other: Floats, tie: float) -> Floats:
    earned = other @ payoffs.T
    gains = earned.max(axis=-1) - (own * earned).sum(axis=-1)
    return np.where(gains > tie, gains, 0)
