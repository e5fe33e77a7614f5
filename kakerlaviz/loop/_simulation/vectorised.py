"""Many games at once in NumPy, under the pace model of `move_by_move`.

All games play a round together, and within it the racers take their turns together. A game in
which "Stop!" took a turn away sits out until that racer comes round again.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.protocol import Bot, Move
from kakerlaviz._core.runners import Seed
from kakerlaviz._core.work import Work
from kakerlaviz.loop._rules import action_and_duel, dice, engine
from kakerlaviz.loop._rules.model import (
    TO_CLAIM,
    Action,
    Advance,
    Coin,
    Duel,
    Hunt,
    Intro,
    Rules,
    State,
)
from kakerlaviz.loop._rules.track import COLOURS
from kakerlaviz.loop._simulation.move_by_move import JITTER
from kakerlaviz.loop._simulation.vectorised_bots import chooser
from kakerlaviz.loop._simulation.vectorised_moves import Mask, move_tables

Numbers = NDArray[np.intp]
Times = NDArray[np.floating]

_OVER = 255  # in place of the racer whose turn it is
_COMPACT_BELOW = 0.8  # finished games stay in the arrays until only this share is running


class ManyGames:
    """Plays one game for each of `paces`, and writes down the moves of the first `samples`."""

    def __init__(
        self,
        rules: Rules,
        bots: Sequence[Bot],
        paces: Sequence[float] | NDArray[np.float64],
        max_turns: int,
        seed: Seed,
        samples: int,
    ) -> None:
        self.rules, self.max_turns = rules, max_turns
        self.choosers = [chooser(bot, rules) for bot in bots]
        self.paces = np.asarray(paces, np.float32)
        self.rng = np.random.Generator(np.random.SFC64(seed))
        self.scores = np.zeros((rules.players, len(paces)), np.int32)
        self.turns = np.zeros(len(paces), np.int32)
        self.cut_off = np.zeros(len(paces), bool)
        self.samples: list[list[Move]] = [[] for _ in range(min(samples, len(paces)))]

    def play(self) -> Work[Mask]:
        """(seats, games): whether it won."""
        rules = self.rules
        if isinstance(rules, Intro):
            yield from _RoundBatch(self, engine.start(rules)).play()
        else:
            for number in range(1, rules.rounds + 1):
                self.cut_off |= self.turns >= self.max_turns
                yield from _RoundBatch(self, action_and_duel.new_round(rules, number, ())).play()
        return np.asarray((self.scores == self.scores.max(axis=0)) & ~self.cut_off)


class _RoundBatch:
    """`_yard` is (racers, beetles, games), each racer's sorted. The other arrays are (games,)."""

    def __init__(self, games: ManyGames, opening: State) -> None:
        self._games, self._rules, self._rng = games, games.rules, games.rng
        self._tables, self._cockroach = move_tables(games.rules), opening.cockroach
        seats = np.roll(np.arange(games.rules.players), -opening.seat).tolist()
        self._seats = [seat for seat in seats if seat != opening.cockroach]

        self._ids = np.flatnonzero(~games.cut_off)
        count = len(self._ids)
        shape = len(self._seats), games.rules.beetles_each, count
        self._yard = np.full(shape, self._tables.start, np.uint8)
        self._face_up, self._next = np.zeros((2, count), np.uint8)
        self._turns, self._paces = games.turns[self._ids], games.paces[self._ids]
        self._hunt_due = self._wait(1 / self._paces, count)
        self._running = count

    def play(self) -> Work[None]:
        while self._running:
            yield 0
            for racer in range(len(self._seats)):
                self._turn(racer)
                if self._running < _COMPACT_BELOW * len(self._ids):
                    self._compact()
                if not self._running:
                    break

    def _turn(self, racer: int) -> None:
        tables, rules, playing = self._tables, self._rules, self._next == racer
        faces = self._rng.integers(len(tables.faces), size=len(playing), dtype=np.intp)
        roach = tables.roach.take(faces)
        if self._cockroach is None:
            moving = playing
            for game in self._sampled(playing):
                self._note(game, tables.faces[faces[game]])
        else:
            moving = self._race_the_cockroach(playing, faces)

        self._move(racer, moving, faces, roach)
        home = (self._yard[racer] == tables.goal).sum(axis=0, dtype=np.uint8)
        finished = moving & (home == rules.beetles_to_win)
        self._face_up += moving & roach & ~finished
        self._next += moving * np.uint8((1 if racer + 1 < len(self._seats) else -racer) % 256)
        self._turns += playing

        self._end(np.flatnonzero(finished), self._seats[racer])
        self._toss(np.flatnonzero(self._face_up == rules.tiles))
        out_of_time = np.flatnonzero((self._turns >= self._games.max_turns) & (self._next != _OVER))
        self._games.cut_off[self._leave(out_of_time)] = True

    def _race_the_cockroach(self, playing: Mask, faces: Numbers) -> Mask:
        """Let the cockroach roll for the length of a turn. Returns where the beetle still moves."""
        count, chance = len(playing), float(dice.symbol_chance(self._rules.board))
        rolled = self._wait(1 / 2, count)
        moved = rolled + self._wait(1 / 2, count)
        unnoted = set(self._sampled(playing))  # sample games whose roll is still to come
        moving = playing.copy()
        while (hunting := moving & (self._hunt_due < moved)).any():
            symbol = self._rng.random(count, np.float32) < chance
            for game in self._sampled(hunting):
                if game in unnoted and rolled[game] <= self._hunt_due[game]:
                    unnoted.remove(game)
                    self._note(game, self._tables.faces[faces[game]])
                self._note(game, Hunt(bool(symbol[game])))
            self._face_up += hunting & symbol
            self._hunt_due += hunting * self._wait(1 / self._paces, count)
            moving &= self._face_up < self._rules.tiles
        for game in unnoted.intersection(self._sampled(moving)):
            self._note(game, self._tables.faces[faces[game]])
        self._hunt_due -= moving * moved
        return moving

    def _move(self, racer: int, moving: Mask, faces: Numbers, roach: Mask) -> None:
        tables, mine = self._tables, self._yard[racer]
        options = tables.options(self._yard, racer, faces)
        choose = self._games.choosers[self._seats[racer]]
        best = choose(options, mine, self._yard[racer - 1], self._face_up, roach) & moving
        equals = best.sum(axis=0, dtype=np.uint8)
        to_skip = (self._rng.random(len(moving), np.float32) * equals).astype(np.uint8)
        for beetle, start, end, liked in zip(tables.beetle, *options[:2], best, strict=True):
            chosen = liked & (to_skip == 0)
            to_skip -= liked  # past 0 it wraps round, and so never chooses twice
            mine[beetle] += chosen * (end - start)
            for game in self._sampled(chosen):
                self._note(game, Advance(*(tables.track.spaces[at[game]] for at in (start, end))))
        for behind in range(len(mine) - 1):  # one beetle went forward, so one pass sorts them
            pair = mine[behind], mine[behind + 1]
            mine[behind], mine[behind + 1] = np.minimum(*pair), np.maximum(*pair)

    def _toss(self, stopped: Numbers) -> None:
        if not len(stopped):
            return
        tables, colours = self._tables, self._rng.integers(len(COLOURS), size=len(stopped))
        for game, colour in zip(stopped[: self._watched], colours, strict=False):
            if game < self._watched:
                self._note(game, Coin(COLOURS[colour]))
        cells = colours * tables.after_coin.shape[1] + self._yard.take(stopped, axis=2)
        self._yard[..., stopped] = yard = np.sort(tables.after_coin.take(cells), axis=1)
        self._face_up[stopped] = 0
        if self._cockroach is None:
            return
        self._hunt_due[stopped] = self._wait(1 / self._paces[stopped], len(stopped))
        if isinstance(self._rules, Duel):
            claimed = (yard == tables.claimed).sum(axis=(0, 1))
            self._end(stopped[claimed >= TO_CLAIM], self._cockroach)
        else:
            caught = tables.caught.take(cells).sum(axis=(0, 1), dtype=np.int32)
            self._games.scores[self._cockroach, self._ids[stopped]] += caught

    def _end(self, games: Numbers, by_seat: int) -> None:
        ids, scores = self._leave(games), self._games.scores
        if isinstance(self._rules, Action):
            homes = (self._yard.take(games, axis=2) == self._tables.goal).sum(axis=1)
            scores[np.ix_(np.array(self._seats), ids)] += homes
        else:
            scores[by_seat, ids] += 1

    def _leave(self, games: Numbers) -> Numbers:
        ids = self._ids.take(games)
        self._next[games], self._games.turns[ids] = _OVER, self._turns[games]
        self._running -= len(games)
        return ids

    def _compact(self) -> None:
        kept = np.flatnonzero(self._next != _OVER)
        for name in "_ids", "_yard", "_face_up", "_next", "_turns", "_paces", "_hunt_due":
            setattr(self, name, getattr(self, name).take(kept, axis=-1))

    def _wait(self, time: float | Times, count: int) -> Times:
        return np.asarray(time * (1 - JITTER + 2 * JITTER * self._rng.random(count, np.float32)))

    @property
    def _watched(self) -> int:
        """How many of the games here are samples. They are the first ones."""
        return int(self._ids.searchsorted(len(self._games.samples)))

    def _sampled(self, among: Mask) -> list[int]:
        return np.flatnonzero(among[: self._watched]).tolist() if self._games.samples else []

    def _note(self, game: int, move: Move) -> None:
        self._games.samples[self._ids[game]].append(move)
