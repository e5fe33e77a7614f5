"""The solo solution as a guide to games that it does not solve: with opponents, or in real time."""

from __future__ import annotations

from functools import lru_cache
from math import comb

from kakerlaviz._core.work import finish
from kakerlaviz.loop._odds import tiles_due
from kakerlaviz.loop._rules import dice, movement
from kakerlaviz.loop._rules.model import BEETLES, Advance, Duel, Intro, Rules, State
from kakerlaviz.loop._rules.track import COLOURS, GOAL
from kakerlaviz.loop._solver import solo
from kakerlaviz.loop._solver.cache import Shared
from kakerlaviz.loop._solver.solo import Solo


def guide(rules: Rules) -> Shared[Solo]:
    return solo.shared(rules.board, min(rules.beetles_each, BEETLES))


def costs(view: State) -> dict[Advance, float]:
    """For each legal move, about how many turns the mover would then still need, alone.

    In real time a catch also scores for the cockroach, which `solo` knows nothing of. So each side
    of the coin that would catch a beetle is counted as one more turn.
    """
    solution, track = finish(guide(view.rules).work()), view.rules.board.track
    mine, outlook = view.beetles[view.seat], tiles_ahead(view)

    def cost(beetles: tuple[str, ...]) -> float:
        if beetles.count(GOAL) == view.rules.beetles_to_win:
            return 0.0
        teams = _duel_teams(view, beetles) if isinstance(view.rules, Duel) else [beetles]
        turns = sum(p * _turns(solution, team, tiles) for team in teams for tiles, p in outlook)
        if isinstance(view.rules, Intro):
            return turns
        return turns + sum(
            movement.is_caught(track, at, side) for at in beetles for side in COLOURS
        )

    return {move: cost(movement.moved(track, mine, move)) for move in movement.advances(view)}


def best(costs: dict[Advance, float], view: State) -> Advance:
    """The cheapest move. Among equals, and where no move can finish, the one nearest the goal."""
    to_go = view.rules.board.track.to_go
    return min(costs, key=lambda move: (round(costs[move], 9), to_go[move.end]))


def tiles_ahead(view: State) -> tuple[tuple[int, float], ...]:
    """Pairs of tiles up at the mover's next turn, out of Intro's four, and their chance."""
    rules = view.rules
    # In real time, suppose one roll by the cockroach for each move by a beetle.
    rolls = rules.players - 1
    tiles = max(0, tiles_due(view) - (rules.tiles - Intro.tiles))
    return _symbols(tiles, rolls, float(dice.symbol_chance(rules.board)))


@lru_cache(maxsize=256)
def _symbols(tiles: int, rolls: int, chance: float) -> tuple[tuple[int, float], ...]:
    """The binomial distribution, shifted by `tiles`."""
    odds = (comb(rolls, n) * chance**n * (1 - chance) ** (rolls - n) for n in range(rolls + 1))
    return tuple((tiles + n, p) for n, p in enumerate(odds) if p)


def _turns(solution: Solo, beetles: tuple[str, ...], tiles: int) -> float:
    if tiles <= Intro.tiles:
        return solution.turns_left(beetles, tiles)
    track = solution.board.track
    after = (movement.sent_back(track, beetles, colour) for colour in COLOURS)
    return sum(solution.turns_left(left, tiles - Intro.tiles) for left in after) / len(COLOURS)


def _duel_teams(view: State, beetles: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The four beetles nearest home, as the leading three and one that runs alone."""
    fourth, *leaders = sorted(beetles, key=view.rules.board.track.to_go.__getitem__)[3::-1]
    return [tuple(leaders), (fourth, GOAL, GOAL)]
