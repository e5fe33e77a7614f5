"""Two bots, ready to play many games: a turn at a time in NumPy, or else a move at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.protocol import Engine, Move
from kakerlaviz._core.runners import MoveByMoveRunner, Seed, Tally
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.arguments import ORDERS
from kakerlaviz.duell._rules.model import ROWS, DuellRules, Flip, Hide, State
from kakerlaviz.duell._simulation.alias_sampling import alias_tables
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.transitions import ENDING, GUESSER_WON, RED, Policy
from kakerlaviz.theory._payoffs import Ints


def worth_a_table(rules: DuellRules, games: int) -> bool:
    """Filling ten rows of the table takes about as long as playing one game move by move."""
    rows: int = (2 * rules.reach - 1) ** len(ROWS) * len(transitions.crowns(rules))
    with suppress(transitions.UnevenRules):
        return 10 * games >= rows and bool(transitions.turn_steps(rules))
    return False


class _AliasTable(NamedTuple):
    """One seat's turns as deceiver. A position is held as the flat index of its first column."""

    limits: NDArray[np.uint32]  # (positions, columns)
    following: NDArray[np.int32]  # (positions, 2 * columns): the next position, or who won
    outcomes: NDArray[np.uint16]  # (positions, columns, 2): the crown and the ending, as one number


@dataclass(frozen=True, eq=False)
class VectorisedRunner:
    """Draws a whole turn of every game at once, by the alias method."""

    rules: DuellRules
    policies: Sequence[Policy]
    max_turns: int
    tuned = True
    batch = 2**16

    @cached_property
    def _alias_tables(self) -> list[_AliasTable]:
        following, tables = transitions.all_successors(self.rules), []
        count = len(following)
        for deceiver, guesser in (self.policies, self.policies[::-1]):
            chances = transitions.ending_chances(deceiver.hides, guesser.orders)
            limits, outcomes = alias_tables(chances.reshape(count, -1))
            ahead = np.take_along_axis(following.reshape(count, -1), outcomes.reshape(count, -1), 1)
            ahead = np.where(ahead < 0, ahead, ahead * limits.shape[1])
            tables.append(_AliasTable(limits, ahead.astype(np.int32), outcomes.astype(np.uint16)))
        return tables

    def play(self, games: int, seed: Seed, samples: int = 0) -> Tally:
        bits, tally = np.random.SFC64(seed), Tally()
        width = self._alias_tables[0].limits.shape[1]
        to_column = np.uint32(33 - width.bit_length())
        positions = np.full(games, transitions.middle(self.rules) * width, np.int32)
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
            if ended := running - len(positions):
                by_guesser = int(np.count_nonzero(after == GUESSER_WON))
                tally.winners[1 - deceiver,] += by_guesser
                tally.winners[deceiver,] += ended - by_guesser
                tally.lengths[turn + 1] = ended
            if not len(positions):
                break
        tally.winners[()] = len(positions)
        rng = Random(repr(seed))
        tally.samples = [list(self._moves(trace, rng)) for trace in traces]
        return tally

    def _moves(self, trace: Sequence[tuple[int, int]], rng: Random) -> Iterator[Move]:
        """An ending leaves the order of its greens open, so that is drawn from the policy."""
        state, crowns = engine.start(self.rules), transitions.crowns(self.rules)
        for position, outcome in trace:
            crown, ending = divmod(outcome, len(RED))
            fitting: Ints = ENDING[:, RED[ending]] == ending
            weights = self.policies[state.guesser].orders[position, crown] * fitting
            (order,) = rng.choices(ORDERS, weights.tolist())
            moves: list[Hide | Flip] = [Hide(ROWS[RED[ending]], crowns[crown]), *map(Flip, order)]
            for move in moves:
                state, _ = engine.apply(state, move)
                yield move
                if not state.laid:
                    break


class DuellRunner(MoveByMoveRunner):
    def engine(self) -> Engine:
        return engine

    def turn_is_over(self, state: State) -> bool:
        return not state.laid
