"""Duell and Kakerlaloop Intro as OpenSpiel games. Importing this registers them."""

from __future__ import annotations

import json
from base64 import b32decode, b32encode
from dataclasses import asdict
from typing import Any

import numpy as np
import pyspiel

from kakerlaviz import duell, loop
from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.protocol import IllegalMove, Move, Rules
from kakerlaviz._play import catalog
from kakerlaviz.interop._numbering import MAX_MOVES, Numbering, numbering

_TYPE = pyspiel.GameType
_USUAL_DUELL = asdict(duell.Queen())


def _game_type(name: str, title: str, most: int, *, dice: bool, **parameters: object) -> Any:
    return _TYPE(
        short_name=name,
        long_name=title,
        dynamics=_TYPE.Dynamics.SEQUENTIAL,
        chance_mode=_TYPE.ChanceMode.EXPLICIT_STOCHASTIC
        if dice
        else _TYPE.ChanceMode.DETERMINISTIC,
        information=_TYPE.Information.PERFECT_INFORMATION
        if dice
        else _TYPE.Information.IMPERFECT_INFORMATION,
        utility=_TYPE.Utility.ZERO_SUM,
        reward_model=_TYPE.RewardModel.TERMINAL,
        max_num_players=most,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={**parameters, "max_moves": MAX_MOVES},
    )


_DUELL = _game_type(
    "kakerlaviz_duell",
    "Kakerlaken Duell",
    2,
    dice=False,
    queen=False,
    **_USUAL_DUELL,
)
_INTRO = _game_type(
    "kakerlaviz_loop_intro",
    "Kakerlaloop Intro",
    4,
    dice=True,
    players=2,
    board="ours",
    beetles=loop.Intro().beetles,
)


def load(rules: Any, max_moves: int) -> Any:
    if isinstance(rules, loop.Intro):
        kind, own = _INTRO, asdict(rules) | {"board": _board_word(rules.board)}
    else:
        kind, own = _DUELL, asdict(rules) | {"queen": isinstance(rules, duell.Queen)}
    return pyspiel.load_game(kind.short_name, own | {"max_moves": max_moves})


def _board_word(board: loop.Board) -> str:
    """OpenSpiel saves a game as its parameters, which can hold no commas or brackets."""
    if board == loop.Board():
        return "ours"
    return b32encode(json.dumps(board.to_dict()).encode()).decode().replace("=", "_")


def _read_board(word: str) -> loop.Board:
    if word == "ours":
        return loop.Board()
    return loop.Board.from_dict(json.loads(b32decode(word.replace("_", "="))))


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, game_type: Any, rules: Rules, parameters: dict[str, Any]) -> None:
        numbers = numbering(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(numbers.moves),
            max_chance_outcomes=len(numbers.chances),
            num_players=rules.players,
            min_utility=-1 / (rules.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=whole_number("max_moves", parameters["max_moves"], 1, 10**6),
        )
        super().__init__(game_type, info, parameters)
        self.rules = rules

    def __reduce__(self) -> tuple[type[_Game], tuple[dict[str, Any]]]:
        return type(self), (self.get_parameters(),)  # OpenSpiel's own would skip __init__

    def new_initial_state(self) -> State:
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return int(self.max_game_length()) if self.max_chance_outcomes() else 0

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> _Observer:
        if parameters:
            raise ValueError(f"Observers take no parameters, not {parameters}.")
        return _Observer(self.rules, kind or pyspiel.IIGObservationType(perfect_recall=False))


class DuellGame(_Game):
    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        given = _DUELL.parameter_specification | (parameters or {})
        rules = duell.Queen(**{name: given[name] for name in _USUAL_DUELL})
        if not given["queen"] and "queen_steps" in rules.house_rules:
            raise ValueError("The basic game has no queen. Leave queen_steps out, or set queen.")
        super().__init__(_DUELL, rules if given["queen"] else rules.without_crown(), given)


class IntroGame(_Game):
    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        given = _INTRO.parameter_specification | (parameters or {})
        rules = loop.Intro(given["players"], _read_board(given["board"]), beetles=given["beetles"])
        super().__init__(_INTRO, rules, given)


class _SharedState:
    """Never changed, so OpenSpiel's clones, which are deep copies, can share it."""

    def __init__(self, state: Any, log: tuple[tuple[int, Move], ...] = ()) -> None:
        self.state, self.log = state, log
        self.turn = None if state.winners else numbering(state.rules).turn(state)

    def __deepcopy__(self, memo: object) -> _SharedState:
        return self


class State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._max_moves = game.max_game_length()
        self.now = _SharedState(numbering(game.rules).engine.start(game.rules))

    @property
    def _numbers(self) -> Numbering:
        return numbering(self.now.state.rules)

    def is_terminal(self) -> bool:
        return self.now.turn is None or len(self.now.log) >= self._max_moves

    def current_player(self) -> Any:
        turn = self.now.turn
        if turn is None or self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if turn.chances else turn.seat

    def _legal_actions(self, player: int) -> list[int]:
        assert self.now.turn
        return sorted(map(self._numbers.number.__getitem__, self.now.turn.moves))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        turn, number = self.now.turn, self._numbers.number
        assert turn
        return sorted((number[m], float(p)) for m, p in zip(turn.moves, turn.chances, strict=True))

    def _apply_action(self, action: int) -> None:
        now, numbers = self.now, self._numbers
        if now.turn is None or self.is_terminal():
            raise IllegalMove("The game is over.")
        move = numbers.move(action, chance=bool(now.turn.chances))
        state, _ = numbers.engine.apply(now.state, move)
        self.now = _SharedState(state, (*now.log, (now.turn.seat, move)))

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self._numbers.move(action, chance=player == pyspiel.PlayerId.CHANCE))

    def returns(self) -> list[float]:
        return self._numbers.returns(self.now.state)

    def __str__(self) -> str:
        """The referee's record, as in every OpenSpiel game: it holds the hidden tile."""
        return ", ".join(str(move) for _, move in self.now.log)


class _Observer:
    def __init__(self, rules: Rules, kind: Any) -> None:
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("An observer sees what one seat sees, or what a spectator does.")
        self._numbers = numbering(rules)
        self._recalls = kind.perfect_recall
        self._private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self.tensor = None if self._recalls else np.zeros(self._numbers.size, np.float32)
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._numbers.observe(state.now.state, self._seat(player))

    def string_from(self, state: State, player: int) -> str:
        now, seat = state.now, self._seat(player)
        who = "A spectator" if seat is None else f"Seat {seat}"
        if self._recalls:
            seen = (str(move) if mover == seat else move.public_notation for mover, move in now.log)
            return f"{who} saw: {', '.join(seen)}"
        view = self._numbers.engine.view(now.state, seat)
        names = [f"seat {number}" for number in range(view.rules.players)]
        roll = getattr(view, "roll", None)
        to_move = (
            f" Seat {now.turn.seat} is next{f', after {roll}' if roll else ''}." if now.turn else ""
        )
        position = catalog.game_of(view.rules).words.position(view, names)
        return f"{who} sees: {position}{to_move}"

    def _seat(self, player: int) -> int | None:
        return player if self._private else None


pyspiel.register_game(_DUELL, DuellGame)
pyspiel.register_game(_INTRO, IntroGame)
