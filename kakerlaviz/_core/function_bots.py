"""A plain function as a bot: what it is given, what it may answer, and what to say if it fails."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import inf
from numbers import Real
from typing import Any, ClassVar

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import listing
from kakerlaviz._core.protocol import Bot, Engine, Event, IllegalMove, Move, Turn, Words, evenly

Strategy = Callable[..., object]

_OPTIONAL = ("moves", "past")
_LONGEST_CAUSE = 200


class GameBot(Bot):
    """A bot that knows which game it plays."""

    _game: ClassVar[tuple[Engine, Words]]


class FunctionBot(GameBot):
    """Calls `function(view)`, adding `moves` and `past` if it has parameters of those names."""

    about = "A function of your own."

    def __init__(self, function: Strategy, name: str, like: GameBot) -> None:
        self.name = name  # type: ignore[misc]
        self._function, self._like = function, like
        self._wants = _wanted(function, name)

    @property
    def _game(self) -> tuple[Engine, Words]:  # type: ignore[override]
        return self._like._game

    def chances(self, view: Any, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        engine, _ = self._game
        turn = next(each for each in engine.turns(view) if not each.chances)
        extras = {name: list(turn.moves if name == "moves" else past) for name in self._wants}
        try:
            answer = self._function(view, **extras)
        except (Exception, SystemExit) as error:
            raise self._failure(view, turn, _raised(error)) from error
        try:
            return _read_answer(engine, view, turn.moves, answer)
        except ValueError as error:
            raise self._failure(view, turn, str(error)) from None

    def _failure(self, view: Any, turn: Turn, cause: str) -> ValueError:
        engine, words = self._game
        names = [self.name if s == turn.seat else f"seat {s}" for s in range(view.rules.players)]
        # Anyone at the screen may read this, so it holds what a spectator sees.
        position = words.position(engine.view(view, None), names)
        return ValueError(
            f"{self.name} {cause}\nPosition, with {self.name} in seat {turn.seat}: {position}\n"
            f"Legal moves: {listing(map(str, turn.moves))}."
        )

    def __repr__(self) -> str:
        return self.name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FunctionBot) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.name)


def _wanted(function: Strategy, name: str) -> tuple[str, ...]:
    from inspect import signature

    try:
        found = signature(function)
        wanted = tuple(each for each in list(found.parameters)[1:] if each in _OPTIONAL)
        found.bind(None, **dict.fromkeys(wanted))
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} cannot be a bot. A bot's first parameter is the view, and any others are "
            "called moves or past, as in 'def my_bot(view, moves):'."
        ) from None
    return wanted


def _raised(error: BaseException) -> str:
    inside = error.__traceback__ and error.__traceback__.tb_next
    line = f" on line {inside.tb_lineno}" if inside else ""
    return f"raised {type(error).__name__}{line}: {str(error)[:_LONGEST_CAUSE]}".rstrip(":. ") + "."


def _read_answer(
    engine: Engine, view: Any, legal: Sequence[Move], answer: object
) -> dict[Move, float]:
    """The chances, in the order of the legal moves, so that a set's order cannot change a game."""
    if isinstance(answer, str | Move):
        return {_read_move(engine, view, legal, answer): 1.0}
    if isinstance(answer, list) and [*map(id, answer)] == [*map(id, legal)]:  # "return moves"
        return evenly(legal)
    if isinstance(answer, Mapping):
        pairs = list(answer.items())
    elif isinstance(answer, list | tuple | set | frozenset):
        pairs = [(move, 1) for move in answer]
    else:
        advice = " Is a return missing?" if answer is None else ""
        raise ValueError(
            f"returned {quoted(answer)}, which is not a move, a list of moves, or a dict of "
            f"weights by move.{advice}"
        )
    weights = dict.fromkeys(legal, 0.0)
    for move, weight in pairs:
        if not isinstance(weight, int | float | Real) or not 0 <= _size(weight) < 1e300:
            raise ValueError(
                f"gave {quoted(move)} the weight {quoted(weight)}. Weights are numbers, 0 or more."
            )
        if weight:
            weights[_read_move(engine, view, legal, move)] += float(weight)
    if not (total := sum(weights.values())):
        raise ValueError(f"returned {quoted(answer)}, which gives no move a chance.")
    return {move: weight / total for move, weight in weights.items() if weight}


def _size(weight: float | Real) -> float:
    try:
        return float(weight)
    except OverflowError:
        return inf


def _read_move(engine: Engine, view: Any, legal: Sequence[Move], given: object) -> Move:
    if not isinstance(given, str | Move):
        raise ValueError(f"returned {quoted(given)} as a move. Give text, or one of moves.")
    try:
        move = engine.parse(given) if isinstance(given, str) else given
        if move in legal:
            return move
        engine.apply(view, engine.parse(str(move)))
        reason = "That move is not its to make."
    except IllegalMove as error:
        reason = error.reason
    raise ValueError(f"chose {quoted(str(given))}, which is illegal. {reason}")
