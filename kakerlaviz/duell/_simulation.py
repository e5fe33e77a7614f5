"""Two bots, ready to play many games: a turn at a time in NumPy, or else a move at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.protocol import Bot, Event, Move
from kakerlaviz._core.purity import MayKeepNotes
from kakerlaviz._core.runners import GameRunner, Seed, Tally, play_bot, seeded
from kakerlaviz._core.work import Progress
from kakerlaviz.duell._analysis.policy_tables import policy_of, positions_for
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import DuellRules, Flip, Hide
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.positions import Positions, aligned
from kakerlaviz.duell._solver.transitions import GUESSER_WON, Policy
from kakerlaviz.theory._payoffs import Floats, Ints

_ROWS_A_GAME = 10  # filling so many rows of a table takes as long as one game move by move
_FEW_GAMES = 10_000  # so many are over before a pair's alias tables would be made

Numbers = NDArray[Any]


def tabulate(
    bot: Bot, rules: DuellRules, seat: int, games: int, report: Progress
) -> tuple[Policy | None, str]:
    """Give the bot's table if that pays for so many games, and otherwise what forbids one."""
    among = positions_for(rules, bot)
    if _ROWS_A_GAME * games < len(among) * len(rules.crowns) or not among.fit_a_table:
        return None, ""
    try:
        return policy_of(bot, rules, seat, report), ""
    except MayKeepNotes as habit:
        return None, str(habit)
    except ValueError:  # it is no fault of the bot's unless one of its games gets there
        return None, "goes wrong in some position"


def runner(
    rules: DuellRules, bots: Sequence[Bot], max_turns: int, _pace: float, tables: Sequence[Policy]
) -> GameRunner:
    if len(tables) == len(bots):
        return _FromTables(rules, tables, max_turns)
    return _MoveByMove(rules, bots, max_turns)


@dataclass(frozen=True)
class _MoveByMove:
    """Asks the bots for every move, so they may remember the game."""

    rules: DuellRules
    bots: Sequence[Bot]
    max_turns: int
    tuned = False
    batch = 50

    def play(self, games: int, seed: Seed, samples: int = 0) -> Tally:
        tally = Tally()
        with seeded(seed) as rng:
            for game in range(games):
                state, past, moves, turns = engine.start(self.rules), list[Event](), [], 0
                while not state.winners and turns < self.max_turns:
                    seat = state.guesser if state.laid else state.deceiver
                    move, state, events = play_bot(engine, self.bots[seat], seat, state, past, rng)
                    past += events
                    moves.append(move)
                    if not state.laid:
                        turns += 1
                tally.winners[state.winners] += 1
                if state.winners:
                    tally.lengths[turns] += 1
                if game < samples:
                    tally.samples.append(moves)
        return tally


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
class _FromTables:
    """Draws a whole turn of every game at once."""

    rules: DuellRules
    policies: Sequence[Policy]
    max_turns: int
    tuned = True
    batch = 2**16

    @cached_property
    def _aligned(self) -> tuple[Positions, list[Policy]]:
        return aligned(self.rules, self.policies)

    @cached_property
    def _alias_tables(self) -> list[_AliasTable]:
        positions, policies = self._aligned
        return [_alias_table(positions, *seated) for seated in (policies, policies[::-1])]

    def play(self, games: int, seed: Seed, samples: int = 0) -> Tally:
        rng, tally = np.random.Generator(np.random.SFC64(seed)), Tally()
        draw, width = self._draw_from_policies, 1
        if games > _FEW_GAMES:
            draw, width = self._draw_by_alias, self._alias_tables[0].limits.shape[1]
        positions = np.full(games, self._aligned[0].middle * width, np.int32)
        traces: list[list[tuple[int, int]]] = [[] for _ in range(min(samples, games))]
        traced = traces  # those still running, which stay at the front
        for turn in range(self.max_turns):
            after, outcomes = draw(turn % 2, positions, rng, len(traced))
            for trace, position, outcome in zip(traced, positions, outcomes, strict=False):
                trace.append((int(position) // width, int(outcome)))
            traced = [trace for trace, at in zip(traced, after, strict=False) if at >= 0]
            positions = after.compress(after >= 0)
            if ended := len(after) - len(positions):
                by_guesser = int(np.count_nonzero(after == GUESSER_WON))
                tally.winners[1 - turn % 2,] += by_guesser
                tally.winners[turn % 2,] += ended - by_guesser
                tally.lengths[turn + 1] = ended
            if not len(positions):
                break
        tally.winners[()] = len(positions)
        dice = Random(repr(seed))
        tally.samples = [list(self._moves(trace, dice)) for trace in traces]
        return tally

    def _draw_by_alias(
        self, deceiver: int, positions: Numbers, rng: np.random.Generator, traced: int
    ) -> tuple[Numbers, Numbers]:
        """Give each game's next position or winner, and the outcomes of the first `traced`."""
        table, running = self._alias_tables[deceiver], len(positions)
        draws = rng.bit_generator.random_raw((running + 1) // 2).view(np.uint32)[:running]
        columns = draws >> np.uint32(33 - table.limits.shape[1].bit_length())
        cells = (positions + columns.view(np.int32)).astype(np.intp)
        beyond = draws >= table.limits.take(cells)
        cells += cells
        cells += beyond
        return table.following.take(cells), table.outcomes.take(cells[:traced])

    def _draw_from_policies(
        self, deceiver: int, positions: Numbers, rng: np.random.Generator, traced: int
    ) -> tuple[Numbers, Numbers]:
        """Draw as `_draw_by_alias` does, but unprepared, which is quicker for few games."""
        (among, policies), table = self._aligned, transitions.endings(self.rules)

        def draw(chances: Floats) -> Ints:
            totals = chances.reshape(len(positions), -1).cumsum(axis=1)
            passed = totals > rng.random((len(totals), 1)) * totals[:, -1:]
            return np.asarray(passed.argmax(axis=1))

        crown, hide = np.divmod(draw(policies[deceiver].hides[positions]), len(table.fits))
        ending = table.of[draw(policies[1 - deceiver].orders[positions, crown]), hide]
        outcomes = crown * len(table.names) + ending
        return among.following[positions, crown, ending], outcomes[:traced]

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
            steps = np.array(state.toward(state.guesser) if positions.sorted else rules.middle)
            in_game = [rules.letters[at] for at in steps.argsort(kind="stable")]
            row = dict(zip(rules.letters, in_game, strict=True))
            hide = Hide("".join(sorted(row[r] for r in red)), row.get(rules.crowns[crown] or ""))
            moves: list[Hide | Flip] = [hide, *(Flip(row[flipped]) for flipped in order)]
            for move in moves:
                state, _ = engine.apply(state, move)
                yield move
                if not state.laid:
                    break


def alias_tables(chances: Floats) -> tuple[NDArray[np.uint32], Ints]:
    """Prepare Walker's alias method, which draws from a row of chances with one random number.

    Chances (rows, choices) give limits (rows, columns) and outcomes (rows, columns, 2).
    The columns are the choices, padded to a power of two so that the top bits of a 32-bit number
    pick one. The draw is that column's first outcome if the number is below its limit, and
    otherwise its second. So each chance is right to within 1e-7, and one of 0 is never drawn.
    """
    count, choices = chances.shape
    width = 1 << (choices - 1).bit_length()
    rows, full = np.arange(count), 2**32 // width
    # Whole numbers, so that the last bits of a chance, which vary by machine, change no draw.
    mass = np.zeros((count, width), np.int64)
    mass[:, :choices] = (chances * 2**32).round()
    mass[rows, mass.argmax(axis=1)] += 2**32 - mass.sum(axis=1)
    order = mass.argsort(axis=1, kind="stable")
    mass = np.take_along_axis(mass, order, axis=1)
    order[order >= choices] = 0  # padding is never drawn, but must be a valid index
    lightest, heaviest = np.zeros(count, int), np.full(count, width - 1)
    keeps, outcomes = np.zeros_like(mass), np.empty((count, width, 2), int)
    for column in range(width - 1):
        # A column holds one choice of less than a column's mass, and the heaviest as its alias.
        # Once the heaviest has less than that left, it takes the next column itself.
        used_up = mass[rows, heaviest] < full
        light = np.where(used_up, heaviest, lightest)
        lightest, heaviest = lightest + ~used_up, heaviest - used_up
        keeps[:, column] = mass[rows, light]
        mass[rows, heaviest] -= full - keeps[:, column]
        outcomes[:, column, 0], outcomes[:, column, 1] = order[rows, light], order[rows, heaviest]
    outcomes[:, -1] = order[rows, heaviest, None]
    return (np.arange(width) * full + keeps).astype(np.uint32), outcomes
