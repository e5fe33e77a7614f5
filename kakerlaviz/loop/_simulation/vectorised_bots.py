"""The built-in bots' choices for many games at once, from tables of their own scores."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.protocol import Bot
from kakerlaviz._core.work import finish
from kakerlaviz.loop._bots import Cautious, Hasty, Perfect, Planner, Random, Scoring
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._rules.board import ROACH
from kakerlaviz.loop._rules.model import Advance, Duel, Intro, Roll, Rules
from kakerlaviz.loop._simulation.vectorised_moves import (
    Mask,
    MoveTables,
    Options,
    Small,
    move_tables,
)
from kakerlaviz.loop._solver import move_costs
from kakerlaviz.loop._solver.solution import at_hand
from kakerlaviz.loop._solver.transitions import Numbers

Chooser = Callable[[Options, Small, Small, Small, Mask], Mask]
"""From the options, the mover's beetles, those of the seat before, the tiles face up and whether
the roll shows a symbol, to the options that the bot likes best."""


def can_score(bot: Bot) -> bool:
    """A subclass may play differently, and so may a bot that was given `chances` of its own."""
    return type(bot) in (Random, Hasty, Cautious, Planner, Perfect) and "chances" not in vars(bot)


@lru_cache(maxsize=32)
def chooser(bot: Bot, rules: Rules) -> Chooser:
    tables = move_tables(rules)
    if isinstance(bot, Planner):
        return _Planning(rules, tables).choose
    if isinstance(bot, Perfect):
        return partial(_likeliest, rules, tables)
    if isinstance(bot, Scoring):
        ranks = _ranks(tables, lambda move: bot.move_score(tables.track, move))
        return lambda options, *_: _least(_look_up(ranks, options), options.legal)
    return lambda options, *_: options.legal


def _outcomes(tables: MoveTables, options: Options, mine: Small) -> tuple[Numbers, Numbers, Small]:
    """For each legal move: its option, its game, and (beetles, moves) the beetles after it."""
    option, game = np.nonzero(options.legal)
    after = mine.take(game, axis=1)
    after[tables.beetle[option], np.arange(len(game))] = options.ends[option, game]
    return option, game, after


def _likeliest(
    rules: Rules,
    tables: MoveTables,
    options: Options,
    mine: Small,
    other: Small,
    face_up: Small,
    roach: Mask,
) -> Mask:
    table = at_hand(rules).table  # looked up each time, so that no chooser keeps it in memory
    option, game, after = _outcomes(tables, options, mine)
    numbers = table.placements.numbers
    bounds = table.bounds(
        numbers[tuple(after)], numbers[tuple(other)][game], (face_up + roach)[game]
    )
    values = np.full(options.legal.shape, -1.0)
    values[option, game] = bounds[:, 0] + bounds[:, 1]
    return np.asarray(options.legal & (values == values.max(axis=0)))


def _ranks(
    tables: MoveTables, score: Callable[[Advance], tuple[object, ...]]
) -> NDArray[np.uint16]:
    """(starts, ends): each move's rank among all scores. Claimed beetles have a spare row."""
    scores = [score(Advance(*move)) for move in product(tables.track.spaces, repeat=2)]
    places = {value: place for place, value in enumerate(sorted(set(scores)))}
    ranks = np.array([places[value] for value in scores], np.uint16)
    return np.pad(ranks.reshape(tables.claimed, tables.claimed), (0, 1))


def _look_up(ranks: NDArray[np.uint16], options: Options) -> NDArray[np.uint16]:
    return ranks.take(options.starts * np.uint16(len(ranks)) + options.ends)


def _least(ranks: NDArray[np.uint16], among: Mask) -> Mask:
    ranks = ranks + ~among * np.uint16(2**15)
    return np.asarray(among & (ranks == ranks.min(axis=0)))


class _Planning:
    """Does the work of `move_costs` on arrays. `_turns` is (outlooks, placements)."""

    def __init__(self, rules: Rules, tables: MoveTables) -> None:
        self._rules, self._tables, track = rules, tables, tables.track
        placements, alone, _ = finish(move_costs.guide(rules).work()).table
        after_the_coin = placements.after_the_coin()

        def turns(tiles: int) -> NDArray[np.float64]:
            if tiles <= Intro.tiles:
                return alone[:, tiles]
            return np.asarray(alone[after_the_coin, tiles - Intro.tiles].mean(axis=0))

        views = (
            engine.start(rules).changed(face_up=face_up, roll=Roll(1, face))
            for face_up in range(rules.tiles)
            for face in (None, ROACH if isinstance(rules, Intro) else None)
        )
        self._turns = np.array(
            [sum(p * turns(tiles) for tiles, p in move_costs.tiles_ahead(view)) for view in views]
        )
        self._numbers = placements.numbers
        self._risk = tables.caught.sum(axis=0, dtype=np.uint8)
        self._ties = _ranks(
            tables, lambda move: (track.to_go[move.end], track.index[move.start], move.end)
        )
        nearest = sorted(range(tables.claimed), key=lambda at: track.to_go[track.spaces[at]])
        self._by_nearness = np.array([*nearest, tables.claimed], np.uint8)
        self._nearness = self._by_nearness.argsort().astype(np.uint8)

    def choose(self, options: Options, mine: Small, _: Small, face_up: Small, roach: Mask) -> Mask:
        tables, rules = self._tables, self._rules
        row = (2 * face_up.astype(np.intp) + roach) * self._turns.shape[1]
        option, game, after = _outcomes(tables, options, mine)

        def turns(*team: Small | int) -> NDArray[np.float64]:
            # A game that is waiting for its coin has no row, and makes no move.
            return np.asarray(self._turns.take(row[game] + self._numbers[team], mode="clip"))

        if isinstance(rules, Duel):
            *leaders, fourth = self._leaders(after)
            cost = turns(*leaders) + turns(fourth, tables.goal, tables.goal)
        else:
            cost = turns(*after)
        if not isinstance(rules, Intro):
            cost += self._risk.take(after).sum(axis=0)
        cost[(after == tables.goal).sum(axis=0) == rules.beetles_to_win] = 0
        costs = np.full(options.legal.shape, np.inf)
        costs[option, game] = cost.round(9)
        return _least(_look_up(self._ties, options), options.legal & (costs == costs.min(axis=0)))

    def _leaders(self, beetles: Small) -> Small:
        """Give as many beetles as are needed to win, nearest home first."""
        places, needed = list(self._nearness.take(beetles)), self._rules.beetles_to_win
        for first, second in combinations(range(len(places)), 2):
            if first < needed:
                pair = places[first], places[second]
                places[first], places[second] = np.minimum(*pair), np.maximum(*pair)
        # A finished game may have fewer left than that.
        return self._by_nearness.take(places[:needed]).clip(max=self._tables.goal)
