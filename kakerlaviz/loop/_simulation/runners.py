"""Bots ready to play many games: all at once in NumPy if they allow it, or else move by move."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.protocol import Bot, Move
from kakerlaviz._core.runners import Seed, Tally, seeded
from kakerlaviz._core.work import Work, finish
from kakerlaviz.loop._rules.model import Advance, Coin, Intro, Rules
from kakerlaviz.loop._simulation.move_by_move import play_out
from kakerlaviz.loop._simulation.vectorised import ManyGames
from kakerlaviz.loop._simulation.vectorised_bots import can_score


class Games(NamedTuple):
    won: NDArray[np.bool_]  # (seats, games). Nobody won a game that was cut off.
    turns: NDArray[np.int32]  # (games,)
    samples: list[list[Move]]


@dataclass(frozen=True)
class LoopRunner:
    """A turn is a beetle's move. In real time a "Stop!" is one too: it may be all there is."""

    rules: Rules
    bots: Sequence[Bot]
    max_turns: int
    pace: float = 1

    @property
    def tuned(self) -> bool:
        return all(map(can_score, self.bots))

    @property
    def batch(self) -> int:
        return 2**15 if self.tuned else 20

    def play(self, games: int, seed: Seed, samples: int = 0) -> Tally:
        won, turns, sampled = finish(self.play_each(np.full(games, self.pace), seed, samples))
        seats = range(self.rules.players)
        by_winners = np.bincount((1 << np.array(seats)) @ won).tolist()
        by_length = np.bincount(turns[won.any(axis=0)]).tolist()
        winners = {tuple(s for s in seats if bits >> s & 1): n for bits, n in enumerate(by_winners)}
        return Tally(+Counter(winners), +Counter(dict(enumerate(by_length))), sampled)

    def play_each(self, paces: NDArray[np.float64], seed: Seed, samples: int = 0) -> Work[Games]:
        """Play one game at each of these paces."""
        if self.tuned:
            games = ManyGames(self.rules, self.bots, paces, self.max_turns, seed, samples)
            return Games((yield from games.play()), games.turns, games.samples)
        won = np.zeros((self.rules.players, len(paces)), bool)
        turns, sampled = [0] * len(paces), []
        counted = Advance if isinstance(self.rules, Intro) else (Advance, Coin)
        with seeded(seed) as rng:
            for game, pace in enumerate(paces.tolist()):
                moves = []
                for move, state in play_out(self.rules, self.bots, rng, pace):
                    moves.append(move)
                    if isinstance(move, counted):
                        turns[game] += 1
                    if turns[game] >= self.max_turns and not state.stopped:
                        break
                won[list(state.winners), game] = True
                if game < samples:
                    sampled.append(moves)
        return Games(won, np.array(turns, np.int32), sampled)
