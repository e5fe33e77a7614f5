"""The sentences of a Kakerlaloop game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from kakerlaviz._core.formatting import exactly, listing, whole
from kakerlaviz._core.language import N_, _, ngettext, pgettext
from kakerlaviz._core.protocol import Event, Turn
from kakerlaviz._core.you import about, is_you
from kakerlaviz.loop._odds import DANGER_ROLLS, danger_levels
from kakerlaviz.loop._rules import model, movement
from kakerlaviz.loop._rules.board import OUR_BOARD, ROACH, Board
from kakerlaviz.loop._rules.model import TO_CLAIM, Advance, Duel, Intro, State
from kakerlaviz.loop._rules.rulebook import TILES
from kakerlaviz.loop._rules.track import GOAL, LOOP, PINK, START

OVERLAY = N_("Danger")
_BUTTONS = {"roll": N_("Roll"), "hunt": N_("Hunt"), "coin": N_("Toss the coin")}

# A language may merge a preposition with its article, so each has its own forms.
_NAMED = {START: N_("start"), LOOP: N_("loop"), GOAL: N_("goal")}
_ON = {START: N_("the start"), LOOP: N_("the loop"), GOAL: N_("the goal")}
_FROM = {START: N_("from the start"), LOOP: N_("from the loop")}
_TO = {LOOP: N_("to the loop"), GOAL: N_("to the goal")}
_CROWDS = {START: N_("{count} at the start"), GOAL: N_("{count} at the goal")}
_ALL_HOME = {
    1: N_("The beetle is home."),
    2: N_("Both beetles are home."),
    3: N_("All three beetles are home."),
}


def space_name(space: str) -> str:
    return _(_NAMED[space]) if space in _NAMED else space


def place(space: str) -> str:
    """A space as it reads after "on"."""
    return _(_ON[space]) if space in _ON else space


def places(spaces: Iterable[str]) -> str:
    return listing(map(place, spaces))


def to_place(space: str) -> str:
    return _(_TO[space]) if space in _TO else _("to {space}").format(space=space)


def colour_name(colour: str) -> str:
    return pgettext("path", "pink") if colour == PINK else pgettext("path", "yellow")


def steps(number: int) -> str:
    return ngettext("{count} step", "{count} steps", number).format(count=whole(number))


def board_note(board: Board) -> str:
    return _("Board and dice are assumed") if board == OUR_BOARD else _("Edited board and dice")


def prompt(view: State, turn: Turn, names: Sequence[str], chosen: frozenset[str]) -> str:
    name, in_turns = names[turn.seat], isinstance(view.rules, Intro)
    if view.stopped:
        return _cry(in_turns) + " " + about(name, _("{name}: toss the coin."))
    if turn.seat == view.cockroach:
        return about(name, _("{name}: keep rolling the cockroach die."))
    if view.roll:
        move = _("{name}: move {steps}. Click a numbered badge.")
        return about(name, move, steps=steps(view.roll.total))
    roll = _("{name}: roll both dice.") if in_turns else _("{name}: roll the points die.")
    return about(name, roll)


def _cry(in_turns: bool) -> str:
    return _("The cockroach comes!") if in_turns else _("Stop!")


def waiting(view: State, turn: Turn, names: Sequence[str]) -> str:
    doing = _("{name} is choosing a beetle…") if view.roll else _("{name} is rolling…")
    if view.stopped:
        doing = _("{name} is tossing the coin…")
    elif turn.seat == view.cockroach:
        doing = _("{name} is hunting…")
    return doing.format(name=names[turn.seat])


def label(view: State, pick: str) -> str:
    if pick in _BUTTONS:
        return _(_BUTTONS[pick])
    verb, *_faces, face = pick.split()
    if verb != "move":  # what a real die or coin shows
        shown = colour_name(face) if verb == "coin" else _("cockroach") if face == ROACH else face
        return shown.capitalize()
    start, end = pick.split()[1:]
    number = movement.advances(view).index(Advance(start, end)) + 1
    return f"{number}: {space_name(start)} → {space_name(end)}"


def listed(notation: str) -> str:
    match notation.split():
        case ["roll", points]:
            return pgettext("move", "roll {points}").format(points=points)
        case ["roll", points, "roach"]:
            return pgettext("move", "roll {points} roach").format(points=points)
        case ["roll", points, face]:
            return pgettext("move", "roll {points} {face}").format(points=points, face=face)
        case ["move", start, end]:
            route = pgettext("move", "move {start} {end}")
            return route.format(start=space_name(start), end=space_name(end))
        case ["coin", colour]:
            return pgettext("move", "coin {colour}").format(colour=colour_name(colour))
        case ["hunt", "roach"]:
            return pgettext("move", "hunt roach")
    return pgettext("move", "hunt miss")


def caption(events: Sequence[Event], names: Sequence[str]) -> str:
    sentences = [_sentence(event, events, names) for event in events]
    return " ".join(filter(None, dict.fromkeys(sentences)))


def _sentence(event: Event, events: Sequence[Event], names: Sequence[str]) -> str:
    match event:
        case model.Rolled(seat=seat, roll=roll) if roll.face is None:
            return about(names[seat], _("{name} rolls {points}."), points=roll.points)
        case model.Rolled(seat=seat, roll=roll):
            dice = listing([str(roll.points), _("a cockroach") if roll.roach else str(roll.face)])
            rolled = _("{name} rolls {dice}: {steps}.")
            return about(names[seat], rolled, dice=dice, steps=steps(roll.total))
        case model.Hunted():
            hunt = _("{name} rolls a cockroach!") if event.roach else _("{name} misses.")
            return about(names[event.seat], hunt)
        case model.Moved():
            way = route(Advance(event.route[0], event.route[-1]))
            return about(names[event.seat], _("{name} moves {route}."), route=way)
        case model.Forked():
            return _("It leaves the loop on {colour}.").format(colour=colour_name(event.colour))
        case model.Bumped():
            taken = len(event.spaces)
            return ngettext(
                "As {places} is taken, it goes {count} further.",
                "As {places} are taken, it goes {count} further.",
                taken,
            ).format(places=places(event.spaces), count=taken)
        case model.Arrived():
            return _("Home, and no exact roll is needed!") if event.spare else _("Home!")
        case model.Turned():
            turned = _("Chip {number} of {total} is turned.")
            if event.rule == TILES:
                turned = _("Tile {number} of {total} is turned.")
            return turned.format(number=event.face_up, total=event.out_of)
        case model.Stopped():
            return _cry(event.rule == TILES)
        case model.Voided():
            void = _("{name}'s {points} was not moved in time, and is void.")
            return about(names[event.seat], void, points=event.points)
        case model.Tossed():
            toss = _("The coin shows {colour}.").format(colour=colour_name(event.colour))
            missed = not any(isinstance(other, model.Caught) for other in events)
            return toss + " " + _("Nobody is caught.") if missed else toss
        case model.Caught():
            caught = (other for other in events if isinstance(other, model.Caught))
            spaces = [beetle.space for beetle in caught if beetle.seat == event.seat]
            return _fate(event, names[event.seat], spaces)
        case model.Spared():
            spaces = [other.space for other in events if isinstance(other, model.Spared)]
            return _("Safe on blue: {spaces}.").format(spaces=listing(spaces))
        case model.Scored():
            score = ngettext("{name} scores {count}.", "{name} scores {count}.", event.points)
            if is_you(names[event.seat]):
                score = ngettext("You score {count}.", "You score {count}.", event.points)
            return score.format(name=names[event.seat], count=event.points)
        case model.RoundEnded():
            return _("That ends round {round}.").format(round=event.round)
        case model.RoundBegan():
            began = _("In round {round}, {name} is the cockroach.")
            return about(names[event.cockroach], began, round=event.round)
        case model.Won():
            return _victory(event.seats, names)
    raise TypeError(f"No sentence for {event}")


def _fate(event: model.Caught, name: str, spaces: Sequence[str]) -> str:
    count = len(spaces)
    beetles = ngettext("{name}'s beetle", "{name}'s beetles", count).format(name=name)
    if is_you(name):
        beetles = ngettext("Your beetle", "Your beetles", count)
    fate = ngettext("is caught and sent back", "are caught and sent back", count)
    if event.claimed:
        fate = ngettext("is caught and claimed", "are caught and claimed", count)
    return _("{beetles} on {places} {fate}.").format(
        beetles=beetles, places=places(spaces), fate=fate
    )


def position(view: State, names: Sequence[str]) -> str:
    sentences = [f"{round_of(view)}."] if view.scores else []
    sentences += (_whereabouts(name, own) for name, own in zip(names, view.beetles, strict=True))
    if view.claimed:
        claimed = min(view.claimed, TO_CLAIM)  # the last toss may catch more than are needed
        sentences.append(_("Claimed: {count} of {total}.").format(count=claimed, total=TO_CLAIM))
    face_up = _("Chips face up: {count} of {total}.")
    if isinstance(view.rules, Intro):
        face_up = _("Tiles face up: {count} of {total}.")
    sentences.append(face_up.format(count=view.face_up, total=view.rules.tiles))
    if view.scores:
        scores = (
            about(name, _("{score} for {name}"), score=score)
            for name, score in zip(names, view.scores, strict=True)
        )
        sentences.append(_("Scores: {scores}.").format(scores=", ".join(scores)))
    return " ".join([*sentences, f"{board_note(view.rules.board)}."])


def _whereabouts(name: str, beetles: Sequence[str]) -> str:
    if not beetles:
        return about(name, _("{name} is the cockroach."))
    where = (
        _(_CROWDS[at]).format(count=n) if n > 1 else space_name(at)
        for at, n in Counter(beetles).items()
    )
    return f"{name}: {', '.join(where)}."


def overlay(view: State) -> str:
    paths, loop = danger_levels(view)
    return _(
        "Within {rolls} rolls of the cockroach die, a beetle that stands still is caught with "
        "chance {path} on a path, and {loop} on the loop. On blue it is safe."
    ).format(rolls=DANGER_ROLLS, path=listing(map(exactly, paths), "or"), loop=exactly(loop))


def round_of(view: State) -> str:
    if isinstance(view.rules, Intro):
        return ""
    return _("Round {round} of {rounds}").format(round=view.round, rounds=view.rules.rounds)


def standing(view: State, seat: int, tally: int) -> str:
    """The second line of a name plate."""
    if seat != view.cockroach:
        return _("{count} of {total} home").format(count=tally, total=view.rules.beetles_to_win)
    if isinstance(view.rules, Duel):
        return _("cockroach: {count} of {total} claimed").format(
            count=min(tally, TO_CLAIM), total=TO_CLAIM
        )
    return _("cockroach")


def round_banner(event: model.RoundEnded, names: Sequence[str]) -> tuple[str, str]:
    feat, beetles = _("{name} has {count} beetles home"), event.beetles[event.seat].count(GOAL)
    if event.seat == event.cockroach:
        feat = _("{name} has claimed {count} beetles")
        beetles = Duel.beetles_each - sum(map(len, event.beetles))
    headline = _("End of round {round}").format(round=event.round)
    return headline, about(names[event.seat], feat, count=beetles)


def banner(view: State, names: Sequence[str]) -> tuple[str, str]:
    if not view.scores:
        return _victory(view.winners, names), _(_ALL_HOME[view.rules.beetles_to_win])
    best, *others = sorted(view.scores, reverse=True)
    if len(view.winners) > 1:
        who = listing(names[seat] for seat in view.winners)
        tie = ngettext("{names}: {count} point each.", "{names}: {count} points each.", best)
        return _("A shared win!"), tie.format(names=who, count=best)
    margin = ngettext(
        "With {count} point, against {others}.", "With {count} points, against {others}.", best
    ).format(count=best, others=listing(map(str, others)))
    return _victory(view.winners, names), margin


def ending(view: State, names: Sequence[str]) -> str:
    return " ".join(banner(view, names))


def _victory(seats: Sequence[int], names: Sequence[str]) -> str:
    who = listing(sorted((names[seat] for seat in seats), key=is_you, reverse=True))
    if len(seats) == 1:
        return about(who, _("{name} wins!"))
    return _("{names} share the win!").format(names=who)


def route(move: Advance) -> str:
    start = move.start
    from_there = _(_FROM[start]) if start in _FROM else _("from {space}").format(space=start)
    return f"{from_there} {to_place(move.end)}"
