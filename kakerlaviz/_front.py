"""The functions that open a screen. Each imports its widgets only when called."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kakerlaviz import _catalog
from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.game import Rules
from kakerlaviz._core.players import Player, read_players
from kakerlaviz._match import Match

if TYPE_CHECKING:
    from kakerlaviz._widgets.exercise import ExerciseScreen
    from kakerlaviz._widgets.game_screen import GameScreen
    from kakerlaviz._widgets.screen import Screen


def learn(rules: Rules) -> Screen:
    """The step-by-step lesson of a rule set."""
    from kakerlaviz._widgets.learn import Learn

    return Learn(rules)


def play(
    rules: Rules | Match, players: Sequence[Player] | None = None, *, seed: int | None = None
) -> GameScreen:
    """A game on the screen. Give a `Match` in place of `rules` to go on with a copy of it.

    In `players` a name is a person. Without it, one person plays against Random.
    """
    from kakerlaviz._widgets.play import Play

    if isinstance(rules, Match):
        match = rules._settled()
        if players is not None:
            match._players = read_players(players, match.rules.players, match._game.bots)
    elif players is None:
        opponent = _catalog.game_of(rules).bots[0]
        match = Match(rules, ["Player", *[opponent] * (rules.players - 1)])
    else:
        match = Match(rules, players)
    return Play(match, _read_seed(seed))


def explore(rules: Rules, *, seed: int | None = None) -> Screen:
    """Set up any position and see its odds. `seed` makes its simulations repeatable."""
    from kakerlaviz._widgets.explore_duell import ExploreDuell
    from kakerlaviz.duell._setup import read_rules

    _catalog.game_of(rules)
    return ExploreDuell(read_rules(rules), _read_seed(seed))


def exercise(name: str) -> ExerciseScreen:
    """One of the notebooks' exercises, which checks its answer and gives hints."""
    from kakerlaviz._exercises import find
    from kakerlaviz._widgets.exercise import ExerciseScreen

    return ExerciseScreen(find(name))


def _read_seed(seed: int | None) -> int | None:
    return None if seed is None else whole_number("seed", seed, 0, 2**64)
