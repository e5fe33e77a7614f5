"""Duell and Kakerlaloop Intro as PettingZoo environments."""

from __future__ import annotations

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.protocol import Rules
from kakerlaviz._play import catalog
from kakerlaviz._play.match import Match
from kakerlaviz.interop._numbering import numbering


def make(rules: Rules, max_moves: int, render_mode: str | None) -> Any:
    return OrderEnforcingWrapper(Environment(rules, max_moves, render_mode))


class Environment(AECEnv):  # type: ignore[misc]
    """`action_names[n]` is the notation of action n. An illegal action raises IllegalMove."""

    def __init__(self, rules: Rules, max_moves: int, render_mode: str | None) -> None:
        super().__init__()
        self._numbers, self._max_moves = numbering(rules), max_moves
        name = f"kakerlaviz_{catalog.name_of(rules).lower().replace('.', '_')}_v0"
        self.metadata = {"name": name, "render_modes": ["ansi"], "is_parallelizable": False}
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode must be None or 'ansi', not {quoted(render_mode)}.")
        self.render_mode, self._rng = render_mode, Random()
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self.action_names = tuple(map(str, self._numbers.moves))
        actions = len(self.action_names)
        self.action_spaces = {a: spaces.Discrete(actions) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (self._numbers.size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        self._match = Match(self._numbers.rules, self.possible_agents)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._roll_on()

    def observe(self, agent: str) -> dict[str, Any]:
        state, seat = self._match.state, self.possible_agents.index(agent)
        mask = np.zeros(len(self.action_names), np.int8)
        for turn in self._numbers.engine.turns(state):
            if turn.seat == seat:
                mask[[self._numbers.number[move] for move in turn.moves]] = 1
        return {"observation": self._numbers.observe(state, seat), "action_mask": mask}

    def step(self, action: object) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._match.play(self._numbers.move(action))
        self._roll_on()
        over = bool(self._match.winners)
        returns = self._numbers.returns(self._match.state)
        self.rewards = dict(zip(self.agents, returns, strict=True))
        self.terminations = dict.fromkeys(self.agents, over)
        too_long = not over and len(self._match.entries) >= self._max_moves
        self.truncations = dict.fromkeys(self.agents, too_long)
        self._accumulate_rewards()

    def render(self) -> str | None:
        """What a spectator sees."""
        return self._match.describe() if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def _roll_on(self) -> None:
        """Play the dice and the coin until somebody has a choice."""
        while not self._match.winners:
            turn = self._numbers.turn(self._match.state)
            self.agent_selection: str = self.possible_agents[turn.seat]
            if not turn.chances:
                return
            self._match.play(self._rng.choices(turn.moves, turn.chances)[0])
