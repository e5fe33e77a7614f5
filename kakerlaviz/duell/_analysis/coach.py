"""The coach: a hint during a game, and a review of it afterwards."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import percent
from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Move
from kakerlaviz._core.review_text import Error, game_summary, turn_summary
from kakerlaviz._core.work import Work, part
from kakerlaviz._game import Advice
from kakerlaviz.duell._bots.levels import Perfect
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import DuellRules, Flip, Hide, State
from kakerlaviz.duell._solver import text
from kakerlaviz.duell._solver.solution import Solution, solve, solving
from kakerlaviz.duell._solver.solved_position import Position, loss
from kakerlaviz.duell._solver.transitions import turn_start
from kakerlaviz.theory import check_bias, check_pattern
from kakerlaviz.theory._randomness import LEVEL, Evidence

Credit = Callable[[range], Sequence[str]]
"""By seat, the names of those who made these moves of a game."""


class Hint(NamedTuple):
    chances: Mapping[Move, float]  # for every legal move, 0 included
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
class DuellReview:
    chances: tuple[float, ...]
    """Seat 0's winning chance at the start, and after each finished turn."""
    turns: tuple[ReviewedTurn, ...]
    given_up: tuple[float, ...]
    """By seat: the cost of all its errors."""
    luck: float
    """All the luck, for seat 0."""
    predictability: tuple[Predictability, ...]
    """For each player, in the order of the seats."""
    sentence: str


def hint(view: State, seat: int, crown: str | None = None) -> Hint:
    """The optimal mix for `seat`, which must be the one to move. `view.red` is never read.

    `crown` is the row that the deceiver has crowned, if the red is still to be hidden.
    """
    turn = next((turn for turn in engine.turns(view) if turn.seat == seat), None)
    if turn is None:
        raise ValueError(f"Seat {quoted(seat)} has no move to make, so there is no hint.")
    here = solve(view.rules).at(turn_start(view), view.queen or crown)
    chances: Mapping[Move, float]
    if view.laid:
        advice = here.advice(view.greens)
        chances = {Flip(row): chance for row, chance in advice.items()}
        sentence = text.flip_hint(advice, here.belief(view.greens), view.rules.reds)
    elif crown:
        chances = {Hide(red, crown): chance for red, chance in here.hide.items()}
        sentence = f"{_crown_verdict(here)} {text.hide_hint(here.hide, (), 1 - here.value)}"
    else:
        chances = Perfect().chances(view)
        crowns = [
            row for row in view.rules.letters if any(Hide(red, row) in chances for red in here.hide)
        ]
        sentence = text.hide_hint(here.hide, crowns, 1 - here.value)
    if here.endless and not view.laid:
        sentence += f" {text.endless()}"
    return Hint({move: chances.get(move, 0.0) for move in turn.moves}, sentence)


def advise(view: State, seat: int, chosen: Collection[str]) -> Advice:
    """The hint, as marks on the board."""
    rows = dict(pick.split() for pick in chosen)
    chances, sentence = hint(view, seat, rows.get("crown"))
    if view.laid:
        return Advice({str(move): percent(p, 0) for move, p in chances.items()}, sentence)
    here = solve(view.rules).at(view.toward(view.guesser), rows.get("crown"))
    marks = {f"hide {row}": percent(chance, 0) for row, chance in here.belief().items()}
    if here.crown and "crown" not in rows:
        marks[f"crown {here.crown}"] = _("crown")
    if "hide" in rows and view.rules.reds > 1:
        sentence += " " + _("You have begun to place your reds, and Undo takes that back.")
    elif "hide" in rows:
        sentence += " " + _("Your red is placed already, and Undo takes it back.")
    return Advice(marks, sentence)


def _crown_verdict(here: Position) -> str:
    best = min(here.crowns, key=here.crowns.__getitem__)
    if not loss(here.value - here.crowns[best]):
        return _("No queen is better than {row}.").format(row=here.crown)
    return _("{best} would be a better queen. If you keep {row}:").format(best=best, row=here.crown)


def review(
    rules: DuellRules,
    moves: Iterable[Move | str],
    names: Sequence[str] = ("Seat 0", "Seat 1"),
    *,
    credit: Credit | None = None,
    earlier: Iterable[tuple[Iterable[Move | str], Credit]] = (),
) -> Work[DuellReview]:
    """Review the finished turns. A turn still in play is left out, since it holds a secret.

    `credit` is for seats that changed hands. `earlier` games count toward predictability only.
    """
    solution = yield from part(solving(rules), 0, 0.5)
    if isinstance(names, str) or len(names) != rules.players:
        raise ValueError(f"names must be two names, not {quoted(names)}.")
    credit = credit or (lambda _moves: names)
    game, turns = list(_played_turns(rules, moves)), []
    for played in game:
        turns.append(_reviewed(played, solution, credit))
        yield 0.5 + 0.25 * len(turns) / len(game)
    games = [*((list(_played_turns(rules, old)), who) for old, who in earlier), (game, credit)]
    players = [
        (_hider if seat == played.start.deceiver else _first_flipper)(played, credit)
        for seat in (0, 1)
        for played in game
    ]

    habits = []
    for name in dict.fromkeys(players or names):
        habits.append((yield from part(_habits(name, games, solution), 0.9, 0.9)))

    errors = [error for turn in turns for error in turn.errors]
    given_up = tuple(sum((e.cost for e in errors if e.seat == seat), 0.0) for seat in (0, 1))
    luck = sum((turn.luck for turn in turns), 0.0)
    return DuellReview(
        chances=(_chance(solution, engine.start(rules)), *(turn.after for turn in turns)),
        turns=tuple(turns),
        given_up=given_up,
        luck=luck,
        predictability=tuple(habits),
        sentence=game_summary(names, len(turns), given_up, luck)
        + f" {text.endless()}" * solution.endless,
    )


class _Played(NamedTuple):
    moves: range
    start: State
    hide: Hide
    flips: str
    end: State


def _played_turns(rules: DuellRules, moves: Iterable[Move | str]) -> Iterator[_Played]:
    state = engine.start(rules)
    for index, written in enumerate(moves):
        move = engine.parse(str(written))
        before, (state, _events) = state, engine.apply(state, move)
        if isinstance(move, Hide):
            first, start, hide, flips = index, before, move, ""
        else:
            flips += move.row
            if not state.laid:
                yield _Played(range(first, index + 1), start, hide, flips, state)


def _before(played: _Played, solution: Solution) -> Position:
    return solution.at(turn_start(played.start), played.hide.crown)


def _hider(played: _Played, credit: Credit) -> str:
    return credit(played.moves[:1])[played.start.deceiver]


def _first_flipper(played: _Played, credit: Credit) -> str:
    return credit(played.moves[1:2])[played.start.guesser]


def _habits(
    name: str, games: Sequence[tuple[Sequence[_Played], Credit]], solution: Solution
) -> Work[Predictability]:
    """Of one player, in whichever seat."""
    hides, first_flips = [], []
    for game, credit in games:
        for played in game:
            if _hider(played, credit) == name:
                hides.append(Choice(played.hide.red, _before(played, solution).hide))
            if _first_flipper(played, credit) == name:
                first_flips.append(Choice(played.flips[0], _before(played, solution).first_flip))
            yield 0
    return judge(name, hides, first_flips)


def _chance(solution: Solution, state: State) -> float:
    """Seat 0's, between turns."""
    if state.winners:
        return float(state.winners == (0,))
    value = solution.at(turn_start(state)).value
    return 1 - value if state.guesser else value


def _reviewed(played: _Played, solution: Solution, credit: Credit) -> ReviewedTurn:
    deceiver, names = played.start.deceiver, credit(played.moves)
    here = _before(played, solution)
    errors = (*_hide_errors(played, here, credit), *_flip_errors(played, here, credit))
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
        sentence=turn_summary(names, before, after, by_seat, luck),
    )


def _hide_errors(played: _Played, here: Position, credit: Credit) -> Iterator[Error]:
    """What the crown gives up, and then what the red's row does against the optimal orders."""
    seat, move, name = played.start.deceiver, played.moves[0], _hider(played, credit)
    red, crown = played.hide.red, played.hide.crown
    if crown and (cost := loss(here.value - min(here.crowns.values()))):
        better = min(here.crowns, key=here.crowns.__getitem__)
        yield Error(seat, move, cost, text.crown_error(name, crown, better, cost))
    results = zip(here.orders.values(), here.matrix, strict=True)
    if cost := loss(
        sum(p * cells[here.matrix.columns.index(red)] for p, cells in results) - here.value
    ):
        yield Error(seat, move, cost, text.hide_error(name, red, here.hide, cost))


def _flip_errors(played: _Played, here: Position, credit: Credit) -> Iterator[Error]:
    """What each flip gives up against the optimal hides, given the greens before it."""
    seat = played.start.guesser
    for done, row in enumerate(played.flips):
        greens = played.flips[:done]
        values = here.flip_values(greens)
        better = max(values, key=values.__getitem__)
        if cost := loss(values[better] - values[row]):
            name = credit(played.moves[1 + done :][:1])[seat]
            sentence = text.flip_error(name, row, better, here.belief(greens), cost)
            yield Error(seat, played.moves[1 + done], cost, sentence)


class Choice(NamedTuple):
    row: str
    mix: Mapping[str, float]


class Predictability(NamedTuple):
    verdict: Literal["too few", "no sign", "predictable"]
    sentence: str
    tests: Mapping[tuple[str, str], Evidence]  # by "hide" or "flip", and "bias" or "pattern"


def judge(name: str, hides: Sequence[Choice], first_flips: Sequence[Choice]) -> Predictability:
    tests = {}
    for role, choices in ("hide", hides), ("flip", first_flips):
        # A move outside the mix is judged as an error instead, and a forced one shows nothing.
        free = [choice for choice in choices if 0 < choice.mix[choice.row] < 1]
        rows, mixes = [choice.row for choice in free], [choice.mix for choice in free]
        tests[role, "bias"] = check_bias(rows, mixes)
        tests[role, "pattern"] = check_pattern(rows, mixes)

    usable = {key: test for key, test in tests.items() if not test.too_few}
    for (role, kind), test in sorted(usable.items(), key=lambda item: item[1].p_value):
        if test.p_value * len(usable) <= LEVEL:  # several tests give luck several tries
            sentence = text.predictable(name, role, kind, test)
            return Predictability("predictable", sentence, tests)
    # Enough flips say nothing about too few hides, which may all have been in one row.
    hiding, flipping = tests["hide", "bias"], tests["flip", "bias"]
    if hiding.too_few or flipping.too_few:
        sentence = text.too_few_turns(name, hiding.choices, flipping.choices)
        return Predictability("too few", sentence, tests)
    return Predictability("no sign", text.unpredictable(name), tests)
