"""A plain function as a bot: what it is given, what it may answer, and what to say if it fails."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from math import inf
from numbers import Real
from typing import Any, ClassVar

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import listing
from kakerlaviz._core.protocol import Bot, Engine, Event, IllegalMove, Move, Turn, Words

Strategy = Callable[..., object]

_OPTIONAL = ("moves", "past")
_LONGEST_CAUSE = 200
_PLAIN_NUMBERS = {int, float}


class GameBot(Bot):
    """A bot that knows which game it plays."""

    _game: ClassVar[tuple[Engine, Words]]


class WrongSignature(ValueError):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name

    def __str__(self) -> str:
        return (
            f"{self.name} cannot be a bot. A bot's first parameter is the view, and any others "
            "are called moves or past, as in 'def my_bot(view, moves):'."
        )


class _NotOffered(Exception):
    """Its argument is what a bot chose, which is none of the legal moves."""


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
        turns = self._game[0].turns(view)
        turn = turns[0] if len(turns) == 1 else next(each for each in turns if not each.chances)
        pairs = zip(turn.moves, self._chances_in(turn, view, past), strict=True)
        return {move: chance for move, chance in pairs if chance}

    def _chances_in(self, turn: Turn, view: Any, past: Sequence[Event]) -> Sequence[float]:
        """In the order of the turn's moves, so that a set's order cannot change a game."""
        engine, extras = self._like._game[0], {}
        for name in self._wants:
            extras[name] = list(turn.moves if name == "moves" else past)
        try:
            answer = self._function(view, **extras)
        except (Exception, SystemExit) as error:
            raise self._failure(view, turn, _raised(error)) from error
        try:
            return _read_answer(engine, turn.moves, answer)
        except _NotOffered as error:
            raise self._failure(view, turn, _why_illegal(engine, view, *error.args)) from None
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
        raise WrongSignature(name) from None
    return wanted


def _raised(error: BaseException) -> str:
    inside = error.__traceback__ and error.__traceback__.tb_next
    line = f" on line {inside.tb_lineno}" if inside else ""
    return f"raised {type(error).__name__}{line}: {str(error)[:_LONGEST_CAUSE]}".rstrip(":. ") + "."


def _read_answer(engine: Engine, legal: tuple[Move, ...], answer: object) -> Sequence[float]:
    if type(answer) is dict and {*map(type, answer.values())} <= _PLAIN_NUMBERS:
        chances = _read_once(engine, legal, tuple(answer.items()))
    elif isinstance(answer, str | Move):
        chances = _read_once(engine, legal, ((answer, 1),))
    elif isinstance(answer, list) and [*map(id, answer)] == [*map(id, legal)]:  # "return moves"
        chances = (1 / len(legal),) * len(legal)
    elif isinstance(answer, Mapping):
        chances = _read_weights(engine, legal, answer.items())
    elif isinstance(answer, list | tuple | set | frozenset):
        chances = _read_weights(engine, legal, [(move, 1) for move in answer])
    else:
        advice = " Is a return missing?" if answer is None else ""
        raise ValueError(
            f"returned {quoted(answer)}, which is not a move, a list of moves, or a dict of "
            f"weights by move.{advice}"
        )
    if not chances:
        raise ValueError(f"returned {quoted(answer)}, which gives no move a chance.")
    return chances


def _read_weights(
    engine: Engine, legal: tuple[Move, ...], pairs: Iterable[tuple[object, object]]
) -> tuple[float, ...]:
    weights = [0.0] * len(legal)
    for move, weight in pairs:
        if not (isinstance(weight, Real) and 0 <= _size(weight) < 1e300):
            raise ValueError(
                f"gave {quoted(move)} the weight {quoted(weight)}. Weights are numbers, 0 or more."
            )
        if weight:
            weights[_place(engine, legal, move)] += float(weight)
    total = sum(weights)
    return tuple([weight / total for weight in weights]) if total else ()


# A table reads 50,000 answers, and most of them are the same few.
_read_once: Callable[..., tuple[float, ...]] = lru_cache(maxsize=4096)(_read_weights)


def _size(weight: Real) -> float:
    try:
        return float(weight)
    except OverflowError:
        return inf


def _place(engine: Engine, legal: Sequence[Move], given: object) -> int:
    if not isinstance(given, str | Move):
        raise ValueError(f"returned {quoted(given)} as a move. Give text, or one of moves.")
    try:
        move = engine.parse(given) if isinstance(given, str) else given
        for place, each in enumerate(legal):
            if each is move:  # far quicker than comparing them
                return place
        return legal.index(move)
    except ValueError:
        raise _NotOffered(given) from None


def _why_illegal(engine: Engine, view: Any, given: str | Move) -> str:
    reason = "That move is not its to make."
    try:
        engine.apply(view, engine.parse(str(given)))
    except IllegalMove as error:
        reason = error.reason
    return f"chose {quoted(str(given))}, which is illegal. {reason}"
