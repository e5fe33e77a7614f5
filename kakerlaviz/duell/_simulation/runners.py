"""Two bots, ready to play many games: a turn at a time in NumPy, or else a move at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.protocol import Engine, Move
from kakerlaviz._core.runners import MoveByMoveRunner, Seed, Tally
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import DuellRules, Flip, Hide, State
from kakerlaviz.duell._simulation.alias_sampling import alias_tables
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.positions import Positions, aligned
from kakerlaviz.duell._solver.transitions import GUESSER_WON, Policy


def worth_a_table(positions: Positions, games: int) -> bool:
    """Filling ten rows of the table takes about as long as playing one game move by move."""
    return 10 * games >= len(positions) * len(positions.rules.crowns) and positions.fit_a_table


class _AliasTable(NamedTuple):
    """One seat's turns as deceiver. A position is held as the flat index of its first column."""

    limits: NDArray[np.uint32]  # (positions, columns)
    following: NDArray[np.int32]  # (positions, 2 * columns): the next position, or who won
    outcomes: NDArray[np.uint16]  # (positions, columns, 2): the crown and the ending, as one number


def _alias_table(positions: Positions, deceiver: Policy, guesser: Policy) -> _AliasTable:
    table, parts = transitions.endings(positions.rules), []
    for some in positions.slices():
        chances = table.chances(deceiver.hides[some], guesser.orders[some])
        count = len(chances)
        limits, outcomes = alias_tables(chances.reshape(count, -1))
        following = positions.following[some].reshape(count, -1)
        ahead = np.take_along_axis(following, outcomes.reshape(count, -1), 1)
        ahead = np.where(ahead < 0, ahead, ahead * limits.shape[1])
        parts.append((limits, ahead.astype(np.int32), outcomes.astype(np.uint16)))
    return _AliasTable(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass(frozen=True, eq=False)
class VectorisedRunner:
    """Draws a whole turn of every game at once, by the alias method."""

    rules: DuellRules
    policies: Sequence[Policy]
    max_turns: int
    tuned = True
    batch = 2**16

    @property
    def for_few_games(self) -> TableRunner:
        return TableRunner(self.rules, self.policies, self.max_turns)

    @cached_property
    def _aligned(self) -> tuple[Positions, list[Policy]]:
        return aligned(self.rules, self.policies)

    @cached_property
    def _alias_tables(self) -> list[_AliasTable]:
        positions, policies = self._aligned
        return [_alias_table(positions, *seated) for seated in (policies, policies[::-1])]

    def play(self, games: int, seed: Seed, samples: int = 0) -> Tally:
        bits, tally = np.random.SFC64(seed), Tally()
        width = self._alias_tables[0].limits.shape[1]
        to_column = np.uint32(33 - width.bit_length())
        positions = np.full(games, self._aligned[0].middle * width, np.int32)
        traces: list[list[tuple[int, int]]] = [[] for _ in range(min(samples, games))]
        traced = traces  # those still running, which stay at the front
        for turn in range(self.max_turns):
            deceiver, running = turn % 2, len(positions)
            table = self._alias_tables[deceiver]
            draws = bits.random_raw((running + 1) // 2).view(np.uint32)[:running]
            cells = (positions + (draws >> to_column).view(np.int32)).astype(np.intp)
            beyond = draws >= table.limits.take(cells)
            cells += cells
            cells += beyond
            after = table.following.take(cells)
            if traced:
                for trace, position, cell in zip(traced, positions, cells, strict=False):
                    trace.append((int(position) // width, int(table.outcomes.flat[cell])))
                traced = [trace for trace, at in zip(traced, after, strict=False) if at >= 0]
            positions = after.compress(after >= 0)
            _count_wins(tally, turn, after, running - len(positions))
            if not len(positions):
                break
        tally.winners[()] = len(positions)
        rng = Random(repr(seed))
        tally.samples = [list(self._moves(trace, rng)) for trace in traces]
        return tally

    def _moves(self, trace: Sequence[tuple[int, int]], rng: Random) -> Iterator[Move]:
        """An ending leaves open its greens' order and any other reds: the policies draw those."""
        (positions, policies), rules = self._aligned, self.rules
        state, table = engine.start(rules), transitions.endings(rules)
        for position, outcome in trace:
            crown, ending = divmod(outcome, len(table.names))
            weights = policies[state.guesser].orders[position, crown] * table.leads_to[:, ending]
            (order,) = rng.choices(rules.orders, weights.tolist())
            weights = policies[state.deceiver].hides[position, crown] * table.fits[:, ending]
            red = rules.hides[weights.argmax()]
            if np.count_nonzero(weights) > 1:
                (red,) = rng.choices(rules.hides, weights.tolist())
            # The table's rows may be the game's, sorted.
            steps = np.multiply(state.toward(state.guesser), positions.sorted)
            row = dict(
                zip(
                    rules.letters,
                    (rules.letters[at] for at in steps.argsort(kind="stable")),
                    strict=True,
                )
            )
            hide = Hide(
                "".join(sorted(map(row.__getitem__, red))), row.get(rules.crowns[crown] or "")
            )
            moves: list[Hide | Flip] = [hide, *(Flip(row[each]) for each in order)]
            for move in moves:
                state, _ = engine.apply(state, move)
                yield move
                if not state.laid:
                    break


class TableRunner(VectorisedRunner):
    """Draws from the bots' own tables, so a pair needs no alias tables. It keeps no samples."""

    def play(self, games: int, seed: Seed, samples: int = 0) -> Tally:
        (among, policies), table = self._aligned, transitions.endings(self.rules)
        rng, tally = np.random.default_rng(seed), Tally()
        ending = (table.leads_to[:, None] * table.fits[None]).argmax(axis=2)  # by order and hide
        crowns = len(self.rules.crowns)
        hides = [each.hides.reshape(len(among), -1) for each in policies]
        orders = [each.orders.reshape(len(among) * crowns, -1) for each in policies]

        def draw(chances: NDArray[np.float64], rows: NDArray[np.intp]) -> NDArray[np.intp]:
            totals = chances.take(rows, axis=0).cumsum(axis=1)
            passed = totals > rng.random((len(totals), 1)) * totals[:, -1:]
            return np.asarray(passed.argmax(axis=1))

        positions = np.full(games, among.middle)
        for turn in range(self.max_turns):
            crown, hide = np.divmod(draw(hides[turn % 2], positions), len(table.fits))
            crowned = positions * crowns + crown
            order = draw(orders[1 - turn % 2], crowned)
            after = among.following.take(crowned * len(table.names) + ending[order, hide])
            positions = after[after >= 0]
            _count_wins(tally, turn, after, len(after) - len(positions))
            if not len(positions):
                break
        tally.winners[()] = len(positions)
        return tally


def _count_wins(tally: Tally, turn: int, after: NDArray[np.integer], ended: int) -> None:
    if ended:
        by_guesser = int(np.count_nonzero(after == GUESSER_WON))
        tally.winners[1 - turn % 2,] += by_guesser
        tally.winners[turn % 2,] += ended - by_guesser
        tally.lengths[turn + 1] = ended


class DuellRunner(MoveByMoveRunner):
    def engine(self) -> Engine:
        return engine

    def turn_is_over(self, state: State) -> bool:
        return not state.laid
