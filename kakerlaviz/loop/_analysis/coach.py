"""Hints, and the solo guide's review of a game that is not solved."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import signed
from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Event, Move, mover
from kakerlaviz._core.review_text import rounded
from kakerlaviz._core.work import Work
from kakerlaviz._game import Advice
from kakerlaviz.loop._rules import dice as loop_dice
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._rules.model import Advance, Caught, Intro, Moved, Roll, Rules, State
from kakerlaviz.loop._solver import move_costs, solution
from kakerlaviz.loop._view import text as words


class Hint(NamedTuple):
    chances: Mapping[Move, float]  # for every legal move: 1 for the guide's, and 0 for the rest
    sentence: str

    @property
    def move(self) -> Move:
        return max(self.chances, key=self.chances.__getitem__)


class Note(NamedTuple):
    """One move of a game. `won` and `lost` are steps, by seat."""

    move: Move
    seat: int
    won: tuple[int, ...]
    """Spaces walked, the extra ones past other beetles included."""
    lost: tuple[int, ...]
    luck: Fraction
    """For a roll, its points less the mean of the dice."""
    guide: Advance | None
    """The guide's choice, where there was more than one move. It is `move` if that is as good."""
    sentence: str


class Ledger(NamedTuple):
    """One seat's totals."""

    won: int
    lost: int
    luck: Fraction
    choices: int
    agreed: int


@dataclass(frozen=True, repr=False)
class LoopReview:
    notes: tuple[Note, ...]
    seats: tuple[Ledger, ...]
    sentences: tuple[str, ...]
    """One for each seat, and then what the guide is worth."""

    def __repr__(self) -> str:
        return "\n".join(self.sentences)


def hint(view: State, seat: int) -> Hint:
    """The solo guide's move for `seat`, which must have a roll to move."""
    if view.winners or not view.roll or seat != view.seat:
        raise ValueError(f"Seat {quoted(seat)} has no roll to move, so there is no hint.")
    costs = move_costs.costs(view)
    move = move_costs.best(costs, view)
    return Hint(
        {each: float(each == move) for each in costs},
        words.hint(move, can_finish=costs[move] < float("inf")),
    )


def advise(view: State, seat: int, _chosen: Collection[str]) -> Advice:
    """By the winning chances where they are at hand, and otherwise by the solo guide."""
    if view.roll and seat == view.seat and (solved := solution.covering(view)):
        chances = solved._options(view)
        marks = {str(move): rounded(chance) for move, chance in chances.items()}
        return Advice(marks, words.ranking(chances))
    found = hint(view, seat)
    return Advice({str(found.move): _("guide")}, found.sentence)


def review(
    rules: Rules, moves: Sequence[Move | str], names: Sequence[str] = ()
) -> Work[LoopReview]:
    names = names or [f"Seat {seat}" for seat in range(rules.players)]
    state, notes = engine.start(rules), []
    for each in moves:
        move = engine.parse(str(each))
        after, events = engine.apply(state, move)
        notes.append(_note(state, move, events))
        state = after
        yield len(notes) / len(moves)
    seats = tuple(_ledger(notes, seat) for seat in range(rules.players))
    sentences = (_summary(name, seat) for name, seat in zip(names, seats, strict=True))
    return LoopReview(tuple(notes), seats, (*sentences, _(words.GUIDE_NOTE)))


def _note(state: State, move: Move, events: Sequence[Event]) -> Note:
    won, lost = [0] * state.rules.players, [0] * state.rules.players
    for event in events:
        if isinstance(event, Moved):
            won[event.seat] += len(event.route) - 1
        elif isinstance(event, Caught):
            lost[event.seat] += state.rules.board.track.steps[event.space]
    luck, guide, text = Fraction(0), None, ""
    if isinstance(move, Roll):
        luck = move.total - _mean_roll(state.rules)
        text = _(words.LUCK).format(luck=signed(luck, 1))
    elif isinstance(move, Advance) and len(costs := move_costs.costs(state)) > 1:
        guide = move_costs.best(costs, state)
        guide = move if costs[move] <= costs[guide] + 1e-9 else guide
        text = words.verdict(move, guide, costs[move] - costs[guide])
    elif any(lost):
        text = _(words.LOSS).format(steps=words.steps(sum(lost)))
    return Note(move, mover(engine, state, move), tuple(won), tuple(lost), luck, guide, text)


def _mean_roll(rules: Rules) -> Fraction:
    dice = loop_dice.both_dice if isinstance(rules, Intro) else loop_dice.points_die
    return sum((roll.total * p for roll, p in dice(rules.board).chance.items()), Fraction(0))


def _ledger(notes: Sequence[Note], seat: int) -> Ledger:
    own = [note for note in notes if note.seat == seat]
    return Ledger(
        won=sum(note.won[seat] for note in notes),
        lost=sum(note.lost[seat] for note in notes),
        luck=sum((note.luck for note in own), Fraction(0)),
        choices=sum(note.guide is not None for note in own),
        agreed=sum(note.guide == note.move for note in own),
    )


def _summary(name: str, seat: Ledger) -> str:
    return _(words.LEDGER).format(
        name=name,
        won=words.steps(seat.won),
        luck=signed(seat.luck, 1),
        lost=seat.lost,
        agreed=seat.agreed,
        choices=words.choices(seat.choices),
    )
