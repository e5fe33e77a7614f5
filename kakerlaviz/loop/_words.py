"""The sentences of a Kakerlaloop game."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from kakerlaviz._core.game import Event, Turn
from kakerlaviz._core.phrases import count, exactly, listing
from kakerlaviz.loop import _race
from kakerlaviz.loop._board import OUR_BOARD, Board
from kakerlaviz.loop._model import (
    TO_CLAIM,
    Advance,
    Arrived,
    Bumped,
    Caught,
    Duel,
    Forked,
    Hunted,
    Intro,
    Moved,
    Roll,
    Rolled,
    RoundBegan,
    RoundEnded,
    Scored,
    Spared,
    State,
    Stopped,
    Tossed,
    Turned,
    Voided,
    Won,
)
from kakerlaviz.loop._odds import DANGER_ROLLS, danger_levels
from kakerlaviz.loop._rulebook import TILES
from kakerlaviz.loop._track import GOAL, LOOP, START

STOP, LOOK_OUT = ("Stop!",), ("Look", "out!")
POINTS_DIE, COCKROACH_DIE, COIN, MISS = "points", "cockroach", "coin", "miss"
OVERLAY = "Danger"
LEGEND = f"Caught within {DANGER_ROLLS} rolls (exact)"
LEGEND_KEYS = ("safe", "path", "loop")

GUIDE_NOTE = (
    "Solo play is solved for one player alone: against opponents it is a guide, not a proof."
)
LUCK = "Steps against an average roll: {luck}."
LOSS = "The coin takes {steps} in all."
LEDGER = (
    "{name} won {won} with the dice (luck: {luck}), lost {lost} to the coin, "
    "and agreed with the guide in {agreed} of {choices}."
)


def board_note(board: Board) -> str:
    return "Board and dice are assumed" if board == OUR_BOARD else "Your board and dice"


def prompt(view: State, turn: Turn, names: Sequence[str], chosen: frozenset[str]) -> str:
    name = names[turn.seat]
    if view.stopped:
        cry = "The cockroach comes!" if isinstance(view.rules, Intro) else "Stop!"
        return f"{cry} {name}: toss the coin."
    if turn.seat == view.cockroach:
        return f"{name}: keep rolling the cockroach die."
    if view.roll:
        return f"{name}: move {count(view.roll.total, 'step')}. Click a numbered badge."
    return f"{name}: roll {'both dice' if isinstance(view.rules, Intro) else 'the points die'}."


def waiting(view: State, turn: Turn, names: Sequence[str]) -> str:
    doing = "choosing a beetle" if view.roll else "rolling"
    if view.stopped:
        doing = "tossing the coin"
    elif turn.seat == view.cockroach:
        doing = "hunting"
    return f"{names[turn.seat]} is {doing}…"


def label(view: State, pick: str) -> str:
    if pick in ("roll", "hunt", "coin"):
        return "Toss the coin" if pick == "coin" else pick.capitalize()
    _, start, end = pick.split()
    return f"{_race.advances(view).index(Advance(start, end)) + 1}: {start} → {end}"


def caption(events: Sequence[Event], names: Sequence[str]) -> str:
    sentences = [_sentence(event, events, names) for event in events]
    return " ".join(filter(None, dict.fromkeys(sentences)))


def place(space: str) -> str:
    return f"the {space}" if space in (START, LOOP, GOAL) else space


def places(spaces: Iterable[str], last: str = "and") -> str:
    return listing(map(place, spaces), last)


def dice(roll: Roll) -> str:
    if roll.face is None:
        return str(roll.points)
    return f"{roll.points} and {'a cockroach' if roll.roach else roll.face}"


def _sentence(event: Event, events: Sequence[Event], names: Sequence[str]) -> str:
    match event:
        case Rolled():
            total = "" if event.roll.face is None else f": {count(event.roll.total, 'step')}"
            return f"{names[event.seat]} rolls {dice(event.roll)}{total}."
        case Hunted():
            return f"{names[event.seat]} {'rolls a cockroach!' if event.roach else 'misses.'}"
        case Moved():
            start, end = place(event.route[0]), place(event.route[-1])
            return f"{names[event.seat]} moves from {start} to {end}."
        case Forked():
            return f"It leaves the loop on {event.colour}."
        case Bumped():
            taken = f"{places(event.spaces)} {'is' if len(event.spaces) == 1 else 'are'} taken"
            return f"As {taken}, it goes {len(event.spaces)} further."
        case Arrived():
            return "Home, and no exact roll is needed!" if event.spare else "Home!"
        case Turned():
            piece = "Tile" if event.rule == TILES else "Chip"
            return f"{piece} {event.face_up} of {event.out_of} is turned."
        case Stopped():
            return "The cockroach comes!" if event.rule == TILES else "Stop!"
        case Voided():
            return f"{names[event.seat]}'s {event.points} was not moved in time, and is void."
        case Tossed():
            missed = not any(isinstance(each, Caught) for each in events)
            return f"The coin shows {event.colour}.{' Nobody is caught.' * missed}"
        case Caught():
            spaces = [e.space for e in events if isinstance(e, Caught) and e.seat == event.seat]
            noun, verb = ("beetle", "is") if len(spaces) == 1 else ("beetles", "are")
            fate = "claimed" if event.claimed else "sent back"
            return f"{names[event.seat]}'s {noun} on {places(spaces)} {verb} caught and {fate}."
        case Spared():
            spaces = [each.space for each in events if isinstance(each, Spared)]
            return f"Safe on blue: {listing(spaces)}."
        case Scored():
            return f"{names[event.seat]} scores {event.points}."
        case RoundEnded():
            return f"That ends round {event.round}."
        case RoundBegan():
            return f"In round {event.round}, {names[event.cockroach]} is the cockroach."
        case Won():
            return _victory(event.seats, names)
    raise TypeError(f"No sentence for {event}")


def position(view: State, names: Sequence[str]) -> str:
    sentences = [f"{round_of(view)}."] if view.scores else []
    for name, beetles in zip(names, view.beetles, strict=True):
        where = (f"{n} at the {at}" if n > 1 else at for at, n in Counter(beetles).items())
        sentences.append(f"{name}: {', '.join(where)}." if beetles else f"{name} is the cockroach.")
    if view.claimed:
        sentences.append(f"Claimed: {view.claimed} of {TO_CLAIM}.")
    sentences.append(f"{tiles(view).capitalize()} face up: {view.face_up} of {view.rules._tiles}.")
    if view.scores:
        scores = (f"{name} {score}" for name, score in zip(names, view.scores, strict=True))
        sentences.append(f"Scores: {', '.join(scores)}.")
    return " ".join([*sentences, f"{board_note(view.rules.board)}."])


def overlay(view: State) -> str:
    safe, path, loop = map(exactly, danger_levels(view))
    return (
        f"Exact chances that a beetle standing still is caught within {DANGER_ROLLS} rolls of the "
        f"cockroach die: {path} on a path, {loop} on the loop, and {safe} on blue."
    )


def tiles(view: State) -> str:
    return "tiles" if isinstance(view.rules, Intro) else "chips"


def round_of(view: State) -> str:
    return "" if isinstance(view.rules, Intro) else f"Round {view.round} of {view.rules.rounds}"


def standing(view: State, seat: int, tally: int) -> str:
    """The second line of a name plate."""
    if seat != view.cockroach:
        return f"{tally} of {view.rules._needed} home"
    if isinstance(view.rules, Duel):
        return f"cockroach: {min(tally, TO_CLAIM)} of {TO_CLAIM} claimed"
    return "cockroach"


def round_banner(event: RoundEnded, names: Sequence[str]) -> tuple[str, str]:
    feat = f"has {event.beetles[event.seat].count(GOAL)} beetles home"
    if event.seat == event.cockroach:
        feat = f"has claimed {Duel._beetles - sum(map(len, event.beetles))} beetles"
    return f"End of round {event.round}", f"{names[event.seat]} {feat}"


def banner(view: State, names: Sequence[str]) -> tuple[str, str]:
    if not view.scores:
        return _victory(view.winners, names), "All three beetles are home."
    points = count(max(view.scores), "point")
    if len(view.winners) > 1:
        return "A shared win!", f"{listing(names[seat] for seat in view.winners)}: {points} each."
    others = sorted(view.scores, reverse=True)[1:]
    return _victory(view.winners, names), f"With {points}, against {listing(map(str, others))}."


def ending(view: State, names: Sequence[str]) -> str:
    return " ".join(banner(view, names))


def _victory(seats: Sequence[int], names: Sequence[str]) -> str:
    who = listing(names[seat] for seat in seats)
    return f"{who} wins!" if len(seats) == 1 else f"{who} share the win!"


def hint(move: Advance, can_finish: bool) -> str:
    advice = _advice(move)
    if not can_finish:
        advice += ", only because that is nearest the goal: alone, no move is sure to finish"
    return f"{advice}. {GUIDE_NOTE}"


def verdict(move: Advance, guide: Advance, turns: float) -> str:
    if move == guide:
        return "The solo guide agrees."
    gain = f"it rates about {turns:.2f} turns better" if turns >= 0.01 else "it rates a hair better"
    if math.isinf(turns):
        gain = "alone is still sure to finish"
    return f"{_advice(guide)}, which {gain}."


def _advice(move: Advance) -> str:
    return f"The solo guide would move from {place(move.start)} to {place(move.end)}"
