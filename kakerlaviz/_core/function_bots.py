"""A plain function as a bot: what it is given, what it may answer, and what to say if it fails."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from math import fsum, inf
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import clipped, listing
from kakerlaviz._core.protocol import Bot, Engine, Event, IllegalMove, Move, Turn, Words

Strategy = Callable[..., object]

_OPTIONAL = ("moves", "past")
_PLAIN_NUMBERS = {int, float}
_PACKAGE = Path(__file__).parents[1]


class GameBot(Bot):
    """A bot that knows which game it plays."""

    engine_and_words: ClassVar[tuple[Engine, Words]]


class WrongSignature(ValueError):
    """A function cannot be called as a bot."""

    name = ""


class _NotOffered(Exception):
    """Its argument is what a bot chose, which is none of the legal moves."""


class FunctionBot(GameBot):
    """Calls `function(view)`, adding `moves` and `past` if it has parameters of those names."""

    about = "A function of your own."

    def __init__(self, function: Strategy, name: str, like: GameBot) -> None:
        self.name = name  # type: ignore[misc]
        self.function, self._like = function, like
        self._wants = _wanted(function, name)

    @property
    def engine_and_words(self) -> tuple[Engine, Words]:  # type: ignore[override]
        return self._like.engine_and_words  # these are modules, which cannot be pickled

    def chances(self, view: Any, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        turn = next(turn for turn in self.engine_and_words[0].turns(view) if not turn.chances)
        pairs = zip(turn.moves, self.chances_in(turn, view, past), strict=True)
        return {move: chance for move, chance in pairs if chance}

    def chances_in(self, turn: Turn, view: Any, past: Sequence[Event]) -> Sequence[float]:
        """The chances are in the order of the turn's moves, so a set's order changes no game."""
        engine, extras = self._like.engine_and_words[0], {}
        for name in self._wants:
            extras[name] = list(turn.moves if name == "moves" else past)
        try:
            answer = self.function(view, **extras)
        except (Exception, SystemExit) as error:
            raise self._failure(view, turn, raised(error)) from error
        try:
            return _read_answer(engine, turn.moves, answer)
        except _NotOffered as error:
            raise self._failure(view, turn, _why_illegal(engine, view, *error.args)) from None
        except ValueError as error:
            raise self._failure(view, turn, str(error)) from None

    def _failure(self, view: Any, turn: Turn, cause: str) -> ValueError:
        engine, words = self.engine_and_words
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

    options: dict[str, Any] = {}
    if sys.version_info >= (3, 14):  # where an annotation may name what was never imported
        from annotationlib import Format

        options["annotation_format"] = Format.STRING
    try:
        found = signature(function, **options)
        wanted = tuple(word for word in list(found.parameters)[1:] if word in _OPTIONAL)
        found.bind(None, **dict.fromkeys(wanted))
    except (TypeError, ValueError):
        error = WrongSignature(
            f"{name} cannot be a bot. A bot's first parameter is the view, and any others "
            "are called moves or past, as in 'def my_bot(view, moves):'."
        )
        error.name = name
        raise error from None
    return wanted


def raised(error: BaseException) -> str:
    """Say what the user's code raised, and on which line of its own file or cell."""
    from traceback import extract_tb

    frames = extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    lines, cause = [frame.lineno for frame in own if frame.filename == own[0].filename], str(error)
    if isinstance(error, SyntaxError) and not own:
        lines, cause = [error.lineno], error.msg
    where = f" on line {lines[-1]}" if lines and lines[-1] else ""
    return f"raised {type(error).__name__}{where}: {clipped(cause, 200)}".rstrip(":. ") + "."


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
        if not (isinstance(weight, Real) and 0 <= float(weight) < inf):
            raise ValueError(
                f"gave {quoted(move)} the weight {quoted(weight)}. Weights are numbers, 0 or more."
            )
        if weight:
            weights[_place(engine, legal, move)] += float(weight)
    total = fsum(weights)
    return tuple([weight / total for weight in weights]) if total else ()


# A table reads 50,000 answers, and most of them are the same few.
_read_once: Callable[..., tuple[float, ...]] = lru_cache(maxsize=4096)(_read_weights)


def _place(engine: Engine, legal: Sequence[Move], given: object) -> int:
    if not isinstance(given, str | Move):
        raise ValueError(f"returned {quoted(given)} as a move. Give text, or one of moves.")
    try:
        move = engine.parse(given) if isinstance(given, str) else given
        for place, offered in enumerate(legal):
            if offered is move:  # this is far quicker than comparing them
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
