"""Hints and reviews: by the winning chances of a solved race, or else by the solo guide."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from kakerlaviz._core.formatting import local, signed
from kakerlaviz._core.language import N_, _
from kakerlaviz._core.protocol import Move, mover
from kakerlaviz._core.review import Credit, Error, Review, points, review_of, rounded, went
from kakerlaviz._core.work import Work
from kakerlaviz._game import Advice
from kakerlaviz.loop._rules import dice, engine
from kakerlaviz.loop._rules.model import Advance, Caught, Intro, Moved, Roll, Rules, State
from kakerlaviz.loop._solver import move_costs
from kakerlaviz.loop._solver.solution import GAP, Solution, covering
from kakerlaviz.loop._view.text import route, steps

GUIDE_NOTE = N_(
    "The coach knows the best moves for one player alone. Against opponents they are only a guide."
)


def advise(view: State, seat: int, _chosen: Collection[str]) -> Advice:
    """Advise the seat that has a roll to move."""
    if solution := covering(view):
        chances = solution.options(view)
        ranking = "; ".join(f"{rounded(chance)} {route(move)}" for move, chance in chances.items())
        marks = {str(move): rounded(chance) for move, chance in chances.items()}
        advice = _("Your chance to win after each move: {moves}.")
        return Advice(marks, advice.format(moves=ranking))
    costs = move_costs.costs(view)
    move, advice = move_costs.best(costs, view), _("The coach would move {route}.")
    if math.isinf(costs[move]):
        advice = _(
            "The coach would move {route}, only because that is nearest the goal: alone, no "
            "move is sure to finish."
        )
    return Advice({str(move): _("hint")}, advice.format(route=route(move)))


def review(
    solution: Solution, played: Sequence[Move | str], credit: Credit
) -> Work[tuple[Review, dict[int, str]]]:
    """Review a solved race. Also say, by its index, what each roll and toss did to the thrower."""
    state = engine.start(solution.rules)
    chances, errors, throws, starts = [solution.chance(state)], [], {}, []
    for index, move in enumerate(map(engine.parse, map(str, played))):
        seat, after = state.seat, engine.apply(state, move)[0]
        chances.append(solution.chance(after))
        name = credit(range(index, index + 1))[seat]
        old, new = (1 - chance if seat else chance for chance in chances[-2:])
        if not isinstance(move, Advance):
            throws[index] = went(name, old, new)
            if isinstance(move, Roll):
                starts.append(index)
        elif (cost := old - new) > GAP:  # or the bounds do not prove it worse
            best = solution.at(state).best_move()
            error = _(
                "{name} moved {route}, which gave up {points} of winning chance. Moving {better} "
                "was best."
            ).format(name=name, route=route(move), points=points(cost), better=route(best))
            errors.append(Error(seat, index, cost, error))
        state = after
        yield index / len(played)
    edges = [*starts, len(played)]
    turns = list(map(range, edges, edges[1:]))
    return review_of(turns, [chances[edge] for edge in edges], errors, credit), throws


class Ledger(NamedTuple):
    """One seat's totals so far, in a game that is not solved."""

    won: int = 0  # steps, with the extra ones past other beetles
    lost: int = 0
    luck: Fraction = Fraction(0)  # the points rolled, less the mean of the dice
    choices: int = 0
    agreed: int = 0


class Note(NamedTuple):
    seats: tuple[Ledger, ...]
    sentence: str = ""
    disagrees: bool = False


def guide_notes(rules: Rules, played: Sequence[Move | str]) -> Work[list[Note]]:
    """Give the solo guide's note on the start, and then on each move."""
    rolls = (dice.both_dice if isinstance(rules, Intro) else dice.points_die)(rules.board).chance
    mean_roll = sum(roll.total * chance for roll, chance in rolls.items())
    state, notes = engine.start(rules), [Note((Ledger(),) * rules.players)]
    for move in map(engine.parse, map(str, played)):
        after, events = engine.apply(state, move)
        seats, seat, lost = list(notes[-1].seats), mover(engine, state, move), 0
        for event in events:
            if isinstance(event, Moved):
                seats[seat] = seats[seat]._replace(won=seats[seat].won + len(event.route) - 1)
            elif isinstance(event, Caught):
                lost += (back := rules.board.track.steps[event.space])
                seats[event.seat] = seats[event.seat]._replace(lost=seats[event.seat].lost + back)
        own, sentence, agrees = seats[seat], "", True
        if isinstance(move, Roll):
            luck = move.total - mean_roll
            seats[seat] = own._replace(luck=own.luck + luck)
            sentence = _("Steps against an average roll: {luck}.").format(luck=signed(luck, 1))
        elif isinstance(move, Advance) and len(costs := move_costs.costs(state)) > 1:
            best = move_costs.best(costs, state)
            agrees = costs[move] <= costs[best] + 1e-9
            seats[seat] = own._replace(choices=own.choices + 1, agreed=own.agreed + int(agrees))
            sentence = _("The coach agrees.")
            if not agrees:
                sentence = _instead(best, costs[move] - costs[best])
        elif lost:
            sentence = _("The coin takes {steps} in all.").format(steps=steps(lost))
        notes.append(Note(tuple(seats), sentence, not agrees))
        state = after
        yield (len(notes) - 1) / len(played)
    return notes


def _instead(best: Advance, turns: float) -> str:
    if math.isinf(turns):
        advice = _("The coach would move {route}, which alone is still sure to finish.")
    elif turns >= 0.01:
        advice = _("The coach would move {route}, which it rates about {turns} turns better.")
    else:
        advice = _("The coach would move {route}, which it rates a hair better.")
    return advice.format(route=route(best), turns=local(f"{turns:.2f}"))
