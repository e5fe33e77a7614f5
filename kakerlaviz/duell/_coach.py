"""The coach: a hint during a game, and a review of it afterwards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.game import Move
from kakerlaviz.duell import _remarks, _rules
from kakerlaviz.duell._ladder import Perfect
from kakerlaviz.duell._model import ROWS, Flip, Hide, Rules, State
from kakerlaviz.duell._position import Position, loss
from kakerlaviz.duell._predictability import Choice, Predictability, judge
from kakerlaviz.duell._setup import read_rules
from kakerlaviz.duell._solution import Solution, solve
from kakerlaviz.duell._turns import turn_start


class Hint(NamedTuple):
    chances: Mapping[Move, float]  # for every legal move, 0 included
    sentence: str


class Error(NamedTuple):
    seat: int
    move: int  # its index among the game's moves
    cost: float  # in that seat's winning chance
    sentence: str


@dataclass(frozen=True)
class ReviewedTurn:
    """One finished turn. All five numbers are in seat 0's winning chance, so that

    after - before == deceiver_error + guesser_error + luck

    and an error by seat 0 is negative, while one by seat 1 is positive.
    """

    moves: range
    deceiver: int
    before: float
    after: float
    deceiver_error: float
    guesser_error: float
    luck: float
    errors: tuple[Error, ...]
    sentence: str


@dataclass(frozen=True)
class Review:
    chances: tuple[float, ...]
    """Seat 0's winning chance at the start, and after each finished turn."""
    turns: tuple[ReviewedTurn, ...]
    given_up: tuple[float, ...]
    """By seat: the cost of all its errors."""
    luck: float
    """All the luck, for seat 0."""
    predictability: tuple[Predictability, ...]
    """By seat."""
    sentence: str


def hint(view: State, seat: int) -> Hint:
    """The optimal mix for `seat`, which must be the one to move. `view.red` is never read."""
    turn = next((turn for turn in _rules.turns(view) if turn.seat == seat), None)
    if turn is None:
        raise ValueError(f"Seat {quoted(seat)} has no move to make, so there is no hint.")
    here = solve(view.rules).at(turn_start(view), view.queen)
    chances: Mapping[Move, float]
    if view.laid:
        advice = here.advice(view.greens)
        chances = {Flip(row): chance for row, chance in advice.items()}
        sentence = _remarks.flip_hint(advice, here.belief(view.greens))
    else:
        chances = Perfect().chances(view)
        crowns = [row for row in ROWS if any(Hide(red, row) in chances for red in ROWS)]
        sentence = _remarks.hide_hint(here.hide, crowns, 1 - here.value)
    return Hint({move: chances.get(move, 0.0) for move in turn.moves}, sentence)


def review(
    rules: Rules, moves: Iterable[Move | str], names: Sequence[str] = ("Seat 0", "Seat 1")
) -> Review:
    """Review the finished turns. A turn still in play is left out, since it holds a secret."""
    solution = solve(read_rules(rules))
    if isinstance(names, str) or len(names) != rules.players:
        raise ValueError(f"names must be two names, not {quoted(names)}.")
    turns = []
    hides: tuple[list[Choice], ...] = ([], [])
    first_flips: tuple[list[Choice], ...] = ([], [])
    for played in _played_turns(rules, moves):
        deceiver = played.start.deceiver
        here = solution.at(turn_start(played.start), played.hide.crown)
        turns.append(_reviewed(played, here, solution, names))
        hides[deceiver].append(Choice(played.hide.red, here.hide))
        first_flips[1 - deceiver].append(Choice(played.flips[0], here.first_flip))

    errors = [error for turn in turns for error in turn.errors]
    given_up = tuple(sum((e.cost for e in errors if e.seat == seat), 0.0) for seat in (0, 1))
    luck = sum((turn.luck for turn in turns), 0.0)
    return Review(
        chances=(_chance(solution, _rules.start(rules)), *(turn.after for turn in turns)),
        turns=tuple(turns),
        given_up=given_up,
        luck=luck,
        predictability=tuple(map(judge, names, hides, first_flips)),
        sentence=_remarks.game_summary(names, len(turns), given_up, luck),
    )


class _Played(NamedTuple):
    moves: range
    start: State
    hide: Hide
    flips: str
    end: State


def _played_turns(rules: Rules, moves: Iterable[Move | str]) -> Iterator[_Played]:
    state = _rules.start(rules)
    for index, written in enumerate(moves):
        move = _rules.parse(str(written))
        before, (state, _) = state, _rules.apply(state, move)
        if isinstance(move, Hide):
            first, start, hide, flips = index, before, move, ""
        else:
            flips += move.row
            if not state.laid:
                yield _Played(range(first, index + 1), start, hide, flips, state)


def _chance(solution: Solution, state: State) -> float:
    """Seat 0's, between turns."""
    if state.winners:
        return float(state.winners == (0,))
    value = solution.at(turn_start(state)).value
    return 1 - value if state.guesser else value


def _reviewed(
    played: _Played, here: Position, solution: Solution, names: Sequence[str]
) -> ReviewedTurn:
    deceiver = played.start.deceiver
    errors = (*_hide_errors(played, here, names), *_flip_errors(played, here, names))
    by_seat = [
        sum((error.cost if seat else -error.cost for error in errors if error.seat == seat), 0.0)
        for seat in (0, 1)
    ]
    before, after = _chance(solution, played.start), _chance(solution, played.end)
    luck = after - before - sum(by_seat)
    return ReviewedTurn(
        moves=played.moves,
        deceiver=deceiver,
        before=before,
        after=after,
        deceiver_error=by_seat[deceiver],
        guesser_error=by_seat[1 - deceiver],
        luck=luck,
        errors=errors,
        sentence=_remarks.turn_summary(names, before, after, by_seat, luck),
    )


def _hide_errors(played: _Played, here: Position, names: Sequence[str]) -> Iterator[Error]:
    """What the crown gives up, and then what the red's row does against the optimal orders."""
    seat, move = played.start.deceiver, played.moves[0]
    red, crown = played.hide.red, played.hide.crown
    if crown and (cost := loss(here.value - min(here.crowns.values()))):
        better = min(here.crowns, key=here.crowns.__getitem__)
        yield Error(seat, move, cost, _remarks.crown_error(names[seat], crown, better, cost))
    results = zip(here.orders.values(), here.matrix, strict=True)
    if cost := loss(sum(p * cells[ROWS.index(red)] for p, cells in results) - here.value):
        yield Error(seat, move, cost, _remarks.hide_error(names[seat], red, here.hide, cost))


def _flip_errors(played: _Played, here: Position, names: Sequence[str]) -> Iterator[Error]:
    """What each flip gives up against the optimal hides, given the greens before it."""
    seat = played.start.guesser
    for done, row in enumerate(played.flips):
        greens = played.flips[:done]
        values = here.flip_values(greens)
        better = max(values, key=values.__getitem__)
        if cost := loss(values[better] - values[row]):
            sentence = _remarks.flip_error(names[seat], row, better, here.belief(greens), cost)
            yield Error(seat, played.moves[1 + done], cost, sentence)
