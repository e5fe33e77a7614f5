"""The sentences of a Duell game."""

from __future__ import annotations

from collections.abc import Sequence

from kakerlaviz._core.game import Event, Turn
from kakerlaviz._core.phrases import count, exactly, listing
from kakerlaviz.duell import _rulebook as book
from kakerlaviz.duell._model import (
    ROWS,
    Crowned,
    Flipped,
    Laid,
    Queen,
    State,
    Stayed,
    Stepped,
    Swapped,
    Won,
)
from kakerlaviz.duell._odds import next_green

GUESSER, DECEIVER = "guesser", "deceiver"
OVERLAY = "Chances"
LAST_TURN, NEXT_GREEN = "last turn", "next is green"

_LABELS = {"hide": "Hide red in {row}", "crown": "Crown {row}", "flip": "Flip {row}"}
_WHY_IT_MOVES = {
    book.GREEN: "{rows} takes {steps} toward {name}.",
    book.QUEEN_GREEN: "The queen takes {steps} toward {name}.",
    book.QUEEN_RED: "The queen sits on it, so she takes {steps} toward {name}.",
    book.QUEEN_FACE_DOWN: "The queen, {rows}, is still face down and takes {steps} toward {name}.",
}
_FACE_DOWN = (
    "{rows} is still face down and takes {steps} toward {name}.",
    "{rows} are still face down and take {steps} toward {name}.",
)
_WHY_IT_STAYS = {
    book.RED: "{row} stays.",
    book.THREE_GREENS: "Three greens end the turn, and {row} stays.",
    book.QUEEN_STAYS: "Her tile is never turned, so being queen changes nothing.",
    book.TWO_IN_ALL: "The queen's green is already up, so she is not pulled back.",
    book.AT_ONCE: "She stops on the final square.",
}


def prompt(view: State, turn: Turn, names: Sequence[str], chosen: frozenset[str]) -> str:
    name, done = names[turn.seat], {pick.split()[0] for pick in chosen}
    if view.laid:
        return f"{name}: flip {'another' if view.greens else 'a'} tile. Green pulls toward you."
    if "hide" in done:
        return f"{name}: the red is placed. Now crown a cockroach."
    if isinstance(view.rules, Queen) and "crown" not in done:
        return f"{name}: crown a cockroach, and pick a slot for the red."
    return f"{name}: click a glowing slot to hide the red."


def waiting(view: State, turn: Turn, names: Sequence[str]) -> str:
    return f"{names[turn.seat]} is {'choosing a tile' if view.laid else 'hiding the red tile'}…"


def label(view: State, pick: str) -> str:
    verb, row = pick.split()
    if verb == "hide" and isinstance(view.rules, Queen):
        return f"Red in {row}"  # eight buttons share the line
    return _LABELS[verb].format(row=row)


def caption(events: Sequence[Event], names: Sequence[str]) -> str:
    sentences = [_sentence(event, events, names) for event in events]
    return " ".join(dict.fromkeys(sentences))


def _sentence(event: Event, events: Sequence[Event], names: Sequence[str]) -> str:
    match event:
        case Laid():
            return f"{names[event.deceiver]} lays four tiles face down."
        case Crowned():
            return f"{event.row} is the queen."
        case Flipped():
            return f"{names[event.guesser]} flips {event.row}: {'red' if event.red else 'green'}!"
        case Stepped():
            rows = [e.row for e in events if isinstance(e, Stepped) and e.rule == event.rule]
            sentence = _WHY_IT_MOVES.get(event.rule, _FACE_DOWN[len(rows) > 1])
            steps = count(abs(event.end - event.start), "step")
            return sentence.format(rows=listing(rows), steps=steps, name=names[event.toward])
        case Stayed():
            return _WHY_IT_STAYS[event.rule].format(row=event.row)
        case Swapped():
            return "The roles swap."
        case Won():
            return f"That is the final square: {names[event.seat]} wins!"
    raise TypeError(f"No sentence for {event}")


def position(view: State, names: Sequence[str]) -> str:
    places = [
        f"{row}{' (queen)' * (row == view.queen)} "
        + (f"{abs(steps)} toward {names[steps > 0]}" if steps else "in the middle")
        for row, steps in zip(ROWS, view.roaches, strict=True)
    ]
    untouched = not view.queen and not any(view.roaches)
    sentences = [
        "All four cockroaches are in the middle." if untouched else f"{', '.join(places)}."
    ]
    if view.laid:
        sentences.append(f"Face down: {', '.join(view.face_down)}.")
    if view.red:
        sentences.append(f"The red is in {view.red}.")
    return " ".join(sentences)


def banner(view: State, names: Sequence[str]) -> tuple[str, str]:
    (winner,) = view.winners
    steps = view.toward(winner)
    home = [row for row, at in zip(ROWS, steps, strict=True) if at == view.rules.reach]
    return f"{names[winner]} wins!", f"{listing(home)} reached the final square."


def ending(view: State, names: Sequence[str]) -> str:
    return " ".join(banner(view, names))


def overlay(view: State) -> str:
    if not view.laid:
        return "The chances appear once the tiles are laid."
    green = exactly(next_green(view))
    return f"Next flip green: {green}. That is exact if the red was hidden at random."
