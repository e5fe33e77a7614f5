"""Moving and being caught: the rules that all three rule sets share."""

from __future__ import annotations

from collections.abc import Container, Iterator
from itertools import chain

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _, ngettext
from kakerlaviz._core.protocol import Event, IllegalMove, Rule
from kakerlaviz.loop._rules import model
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.model import Advance, Duel, State, Yard
from kakerlaviz.loop._rules.track import GOAL, LOOP, START, Route, Track


def occupied(yard: Yard) -> set[str]:
    return set(chain(*yard)) - {START, GOAL}


def settle(track: Track, route: Route, taken: Container[str]) -> Iterator[Route]:
    """`route`, carried on to each free space where it can come to rest."""
    if route[-1] not in taken:
        yield route
        return
    for there in track.ahead[route[-1]]:
        yield from settle(track, (*route, there), taken)


def routes(track: Track, space: str, steps: int, taken: Container[str]) -> dict[str, Route]:
    """Where a beetle can come to rest, and the plainest way to each of those places."""
    found: dict[str, Route] = {}
    for walk in track.walks(space, steps):
        for route in settle(track, walk, taken) if walk[-1] in taken else (walk,):
            if route[-1] not in found or len(route) < len(found[route[-1]]):
                found[route[-1]] = route
    return found


def advances(state: State) -> tuple[Advance, ...]:
    """The legal ways to use the pending roll: beetles from the start onward, pink first."""
    assert state.roll
    track, steps, taken = state.rules.board.track, state.roll.total, occupied(state.beetles)
    return tuple(
        Advance(space, end)
        for space in dict.fromkeys(state.beetles[state.seat])
        if space != GOAL
        for end in sorted(routes(track, space, steps, taken))
    )


def moved(track: Track, beetles: tuple[str, ...], move: Advance) -> tuple[str, ...]:
    after = list(beetles)
    after[after.index(move.start)] = move.end
    return track.in_order(after)


def advance(state: State, move: Advance) -> tuple[Yard, list[Event]]:
    assert state.roll
    track, seat, steps = state.rules.board.track, state.seat, state.roll.total
    mine, taken = state.beetles[seat], occupied(state.beetles)
    movable = move.start in mine and move.start != GOAL
    route = routes(track, move.start, steps, taken).get(move.end) if movable else None
    if route is None:
        raise _refusal(state, move, steps)

    counted = min(steps, len(route) - 1)
    events: list[Event] = [
        model.Moved(book.PATHS if move.start == START else book.WHOLE_ROLL, seat, route, counted)
    ]
    if LOOP in route[:-1]:
        events.append(model.Forked(book.FORK, track.colour[route[route.index(LOOP) + 1]]))
    if blocked := route[counted:-1]:
        rule = book.ONE_FURTHER if len(blocked) == 1 else book.KEEP_GOING
        events.append(model.Bumped(rule, blocked))
    if move.end == GOAL:
        events.append(model.Arrived(book.USE_THE_ROLL, seat, steps - counted))
    return (*state.beetles[:seat], moved(track, mine, move), *state.beetles[seat + 1 :]), events


def _refusal(state: State, move: Advance, steps: int) -> IllegalMove:
    track, taken = state.rules.board.track, occupied(state.beetles)
    for space in (move.start, move.end):
        if space not in track.index:
            return IllegalMove(
                _("This board has no space {space}.").format(space=space),
                book.yard(state.rules.board),
            )

    def ends(blocked: Container[str]) -> list[str]:
        return sorted(routes(track, move.start, steps, blocked))

    def refusal(reason: str, rule: Rule) -> IllegalMove:
        return IllegalMove(reason.format(start=move.start, end=move.end), rule)

    if move.start not in state.beetles[state.seat]:
        return refusal(_("The player to move has no beetle on {start}."), book.WHOLE_ROLL)
    if move.start == move.end:
        return refusal(_("A beetle has to move."), book.USE_THE_ROLL)
    if track.depth[move.end] < track.depth[move.start]:
        return refusal(_("{end} is not ahead of {start}."), book.FORWARD)
    legal = " " + ngettext(
        "With {count} step it comes to rest on {ends}.",
        "With {count} steps it comes to rest on {ends}.",
        steps,
    ).format(count=steps, ends=listing(ends(taken), "or"))
    if move.end in taken:
        rule = book.ONE_FURTHER if move.end in ends(()) else book.KEEP_GOING
        return refusal(_("{end} is occupied.") + legal, rule)
    if not any(move.end in walk for walk in track.walks(move.start, track.depth[GOAL])):
        return refusal(_("A beetle can change path only at the loop.") + legal, book.FORK)
    return refusal(_("That beetle cannot stop on {end}.") + legal, book.WHOLE_ROLL)


def is_caught(track: Track, space: str, colour: str) -> bool:
    return space == LOOP or (track.colour.get(space) == colour and space not in track.blue)


def sent_back(track: Track, beetles: tuple[str, ...], colour: str) -> tuple[str, ...]:
    return track.in_order(START if is_caught(track, at, colour) else at for at in beetles)


def attack(state: State, tosser: int, colour: str, because: Rule) -> tuple[Yard, list[Event]]:
    """The yard after the coin shows `colour`. `because` says what becomes of caught beetles."""
    track, claims = state.rules.board.track, isinstance(state.rules, Duel)
    events: list[Event] = [model.Tossed(book.COIN, tosser, colour)]
    for seat, beetles in enumerate(state.beetles):
        for space in beetles:
            if is_caught(track, space, colour):
                rule = book.FAIR_COIN if seat == tosser else because
                events.append(model.Caught(rule, seat, space, claims))
            elif track.colour.get(space) == colour:
                events.append(model.Spared(book.SAFE, seat, space))
    if claims:
        return tuple(
            tuple(space for space in beetles if not is_caught(track, space, colour))
            for beetles in state.beetles
        ), events
    return tuple(sent_back(track, beetles, colour) for beetles in state.beetles), events
