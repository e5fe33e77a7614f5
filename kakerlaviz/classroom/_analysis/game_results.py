"""A class's answers to a game: the nearest equilibria, what each choice earned, and luck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _
from kakerlaviz.classroom._analysis import results
from kakerlaviz.classroom._analysis.answers import Answer
from kakerlaviz.classroom._analysis.game import AskedGame, Mixes, rounded
from kakerlaviz.classroom._analysis.roles import Role
from kakerlaviz.theory._payoffs import Floats


class Reply(NamedTuple):
    """What the choices of one role earn against everyone else in the other."""

    role: Role
    earned: dict[str, float]
    """The mean of those who made each choice. One that nobody made meets all the answers."""
    best: list[str]
    played: bool
    """A show of hands may leave a role out."""
    usual: float
    """The class's mean. If it left this role out, the nearest equilibrium stands in."""
    gain: float
    """What the best choice earns over that."""
    luck: float
    """The mean gain in classes of this size that draw from the nearest equilibrium."""
    p_value: float

    def sentences(self) -> list[str]:
        """Name the best choice, and then say how much of its gain is luck."""
        role, usual = f"{self.role.title}: " if self.role.title else "", rounded(self.usual)
        if not self.gain:
            return [role + _("No choice earns more than the mean, {usual}.").format(usual=usual)]
        first = _("{choice} earns {best} against everyone else. The equilibrium earns {usual}.")
        if self.played:
            first = _("{choice} earns {best} against everyone else. The class's mean is {usual}.")
        best, gain, luck = map(rounded, (self.usual + self.gain, self.gain, self.luck))
        return [
            role + first.format(choice=listing(self.best, "or"), best=best, usual=usual),
            _("That is {gain} more. Luck alone would give about {luck}.").format(
                gain=gain, luck=luck
            ),
            results.luck_text(rounded(self.gain - self.luck), self.p_value),
        ]


def nearest_equilibria(game: AskedGame, answers: Sequence[Answer]) -> list[Mixes]:
    tallies = [np.array([*counts.values()]) for counts in game.counts(answers)]

    def distance(mixes: Mixes) -> float:
        both = zip(tallies, mixes, strict=True)
        return sum(abs(t / t.sum() - np.array(m, dtype=float)).sum() for t, m in both if t.any())

    return sorted(game.equilibria.playable, key=distance)


def replies(game: AskedGame, answers: Sequence[Answer]) -> list[Reply]:
    """There is one for each role that has somebody else to play against."""
    mixes = [np.array(mix, dtype=float) for mix in nearest_equilibria(game, answers)[0]]
    sides = (*game.game.rows, ""), (*game.game.columns, "")
    seen = Counter(game.pairs(answers))
    cells = np.array([[seen[row, column] for column in sides[1]] for row in sides[0]])
    drawn = _perfect_classes(cells, mixes)
    found = []
    for own, role in enumerate(game.roles):
        if own:
            cells, drawn = cells.T, drawn.swapaxes(1, 2)
        if cells[:, :-1].sum() <= min(1, cells[:-1, :-1].sum()):
            continue
        payoffs = game.own_payoffs[own]
        tie = 1e-11 * abs(payoffs).max()
        earned, usual, gain = _earnings(payoffs, cells, mixes[own], tie)
        lucky = _earnings(payoffs, drawn, mixes[own], tie)[2]
        by_option = dict(zip(role.options, map(float, earned), strict=True))
        best = [option for option in role.options if by_option[option] >= earned.max() - tie]
        figures = usual, gain, lucky.mean(), results.share_as_large(lucky, float(gain) - tie)
        found.append(Reply(role, by_option, best, bool(cells[:-1].any()), *map(float, figures)))
    return found


def _perfect_classes(cells: Floats, mixes: Sequence[Floats]) -> Floats:
    """Simulate classes like `cells`, which counts students by row and column, with none last."""
    rows, columns, rng = mixes[0], mixes[-1], results.fixed_rng()
    both = np.diag(rows) if len(mixes) == 1 else np.outer(rows, columns)
    drawn = np.zeros((results.CLASSES, *cells.shape))
    for part, mix in ((np.s_[:-1, :-1], both), (np.s_[:-1, -1:], rows), (np.s_[-1:, :-1], columns)):
        draws = rng.multinomial(cells[part].sum(), mix.ravel(), results.CLASSES)
        drawn[:, *part] = draws.reshape(-1, *cells[part].shape)
    return drawn


def _earnings(payoffs: Floats, cells: Floats, stand_in: Floats, tie: float) -> tuple[Floats, ...]:
    """Return each choice's earnings, the class's mean and the gain. Nobody meets themselves."""
    others, own = cells[..., :-1].sum(-2), cells[..., :-1, :].sum(-1)
    size = others.sum(-1, keepdims=True)
    against_all = others @ payoffs.T / size
    without_self = (cells[..., :-1, :-1] * (against_all[..., None] - payoffs)).sum(-1)
    earned = against_all + without_self / (size - 1).clip(1) / own.clip(1)
    mix = own / own.sum(-1, keepdims=True) if own.any() else stand_in
    usual = (mix * earned).sum(-1)
    gain = earned.max(-1) - usual
    return earned, usual, np.where(gain > tie, gain, 0)
