"""The runner for a game that has none of its own. It needs only the engine."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from kakerlaviz._core.protocol import Bot, Event, Move, Rules
from kakerlaviz._core.runners import Seed, Tally, choose, seeded
from kakerlaviz._play import catalog


@dataclass(frozen=True)
class EngineRunner:
    """For games played in turns. Every move counts as a turn, a die's too."""

    rules: Rules
    bots: Sequence[Bot]
    max_turns: int
    tuned = False
    batch = 50

    def play(self, games: int, seed: Seed, samples: int = 0) -> Tally:
        engine, tally = catalog.game_of(self.rules).engine, Tally()
        with seeded(seed) as rng:
            for game in range(games):
                state, past, moves = engine.start(self.rules), list[Event](), list[Move]()
                while not state.winners and len(moves) < self.max_turns:
                    ((seat, legal, chances),) = engine.turns(state)
                    if chances:
                        move = rng.choices(legal, chances)[0]
                    else:
                        move = choose(self.bots[seat], seat, engine.view(state, seat), past, rng)
                    state, events = engine.apply(state, move)
                    past += events
                    moves.append(move)
                tally.winners[state.winners] += 1
                tally.lengths.update([len(moves)] if state.winners else [])
                tally.samples += [moves] * (game < samples)
        return tally
