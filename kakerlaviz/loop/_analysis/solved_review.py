"""The review of a solved race: each turn's change in the winning chance, as errors and luck."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from kakerlaviz._core import review_text
from kakerlaviz._core.protocol import Move
from kakerlaviz._core.review_text import Error
from kakerlaviz._core.work import Work
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._rules.model import Advance, Roll
from kakerlaviz.loop._solver.solution import GAP, Solution
from kakerlaviz.loop._view import text as words


class ReviewedTurn(NamedTuple):
    """A roll, its move and any toss of the coin. `luck` is in seat 0's winning chance."""

    moves: range
    errors: tuple[Error, ...]
    luck: float
    sentence: str


class RaceReview(NamedTuple):
    chances: tuple[float, ...]
    """Seat 0's winning chance at the start, and after each turn."""
    turns: tuple[ReviewedTurn, ...]
    throws: dict[int, str]
    """For each roll and toss, by its index among the moves: what it did to the thrower's chance."""
    sentence: str


def review(
    solution: Solution, played: Iterable[Move | str], credit: Callable[[range], Sequence[str]]
) -> Work[RaceReview]:
    """`credit` gives, by seat, the names of those who made some of the moves."""
    moves, state = [engine.parse(str(each)) for each in played], engine.start(solution.rules)
    chances, errors, throws = [solution._chance(state)], list[Error](), {}
    for index, move in enumerate(moves):
        seat, after = state.seat, engine.apply(state, move)[0]
        chances.append(solution._chance(after))
        name = credit(range(index, index + 1))[seat]
        old, new = (1 - each if seat else each for each in chances[-2:])
        if not isinstance(move, Advance):
            throws[index] = words.throw(name, isinstance(move, Roll), old, new)
        elif old - new > GAP:  # or the bounds do not prove it worse
            best = next(iter(solution._options(state)))
            errors.append(Error(seat, index, old - new, words.error(name, move, best, old - new)))
        state = after
        yield index / len(moves)

    def causes(span: range) -> tuple[tuple[Error, ...], list[float], float]:
        made = tuple(error for error in errors if error.move in span)
        costs = [sum(error.cost for error in made if error.seat == seat) for seat in (0, 1)]
        return made, costs, chances[span.stop] - chances[span.start] + costs[0] - costs[1]

    edges = [*(index for index, move in enumerate(moves) if isinstance(move, Roll)), len(moves)]
    turns = []
    for span in map(range, edges, edges[1:]):
        made, costs, luck = causes(span)
        old, new = chances[span.start], chances[span.stop]
        sentence = review_text.turn_summary(credit(span), old, new, costs, luck)
        turns.append(ReviewedTurn(span, made, luck, sentence))
    _made, costs, luck = causes(whole := range(len(moves)))
    summary = review_text.game_summary(credit(whole), len(turns), costs, luck)
    return RaceReview(tuple(chances[edge] for edge in edges), tuple(turns), throws, summary)
