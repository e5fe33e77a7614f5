"""The rules of Duell as pure functions. Everything else about the game is derived from these."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Event, IllegalMove, Rule, Turn
from kakerlaviz.duell._rules import model
from kakerlaviz.duell._rules import rulebook as book
from kakerlaviz.duell._rules.model import ROWS, DuellRules, Flip, Hide, Queen, State, Tiles

FLIPS = {row: Flip(row) for row in ROWS}
_PLAIN_HIDES = tuple(Hide(red) for red in ROWS)
_ROYAL_HIDES = tuple(Hide(red, crown) for red in ROWS for crown in ROWS)


def start(rules: DuellRules) -> State:
    return State(rules)


def rulebook(rules: DuellRules) -> tuple[Rule, ...]:
    return book.rulebook(rules)


def parse(text: str) -> Hide | Flip:
    match text.lower().split():
        case ["hide", red]:
            return Hide(_row(red))
        case ["hide", red, "crown", crown] | ["crown", crown, "hide", red]:
            return Hide(_row(red), _row(crown))
        case ["flip", row]:
            return Flip(_row(row))
        case ["flip", _first, *_more]:
            raise IllegalMove(_("Flip one row in each move, as in 'flip A'."), book.ONE_AT_A_TIME)
        case ["stop" | "pass"]:
            raise IllegalMove(_("A turn cannot be cut short."), book.NO_STOPPING)
    raise IllegalMove(
        _(
            "Cannot read {text}. Duell's moves look like 'hide C', 'hide C crown A' and 'flip A'."
        ).format(text=quoted(text))
    )


def _row(word: str) -> str:
    if word.upper() not in ROWS:
        raise IllegalMove(
            _("There is no row {row}.").format(row=quoted(word.upper())), book.FOUR_ROWS
        )
    return word.upper()


def turns(state: State) -> tuple[Turn, ...]:
    if state.winners:
        return ()
    if state.laid:
        flips = [FLIPS[row] for row in ROWS if row not in state.greens]
        return (Turn(state.guesser, tuple(flips)),)
    return (Turn(state.deceiver, _ROYAL_HIDES if isinstance(state.rules, Queen) else _PLAIN_HIDES),)


def view(state: State, seat: int | None) -> State:
    return state if seat == state.deceiver or state.red is None else replace(state, red=None)


def apply(state: State, move: Hide | Flip) -> tuple[State, tuple[Event, ...]]:
    if state.winners:
        raise IllegalMove(_("The game is over."), book.WIN)
    return _hide(state, move) if isinstance(move, Hide) else _flip(state, move.row)


def _hide(state: State, move: Hide) -> tuple[State, tuple[Event, ...]]:
    if state.laid:
        raise IllegalMove(_("The tiles are laid, and the guesser must flip."), book.NO_STOPPING)
    if isinstance(state.rules, Queen) and not move.crown:
        raise IllegalMove(_("Crown a queen too, as in 'hide C crown A'."), book.CROWN_IN_SIGHT)
    if move.crown and not isinstance(state.rules, Queen):
        raise IllegalMove(_("There is no crown in the basic game."), book.HIDE)
    crowning = [model.Crowned(book.CROWN, move.crown)] if move.crown else []
    laid = replace(state, laid=True, red=move.red, queen=move.crown)
    return laid, (model.Laid(book.HIDE, state.deceiver), *crowning)


def _flip(state: State, row: str) -> tuple[State, tuple[Event, ...]]:
    if not state.laid:
        raise IllegalMove(_("The deceiver has not laid the tiles yet."), book.HIDE)
    if row in state.greens:
        raise IllegalMove(
            _("The tile in row {row} is already face up.").format(row=row), book.ONE_AT_A_TIME
        )

    is_red = row == state.red
    events: list[Event] = [model.Flipped(book.ONE_AT_A_TIME, state.guesser, row, is_red)]
    events += _red(state, row) if is_red else _green(state, row)
    ends = {event.row: event.end for event in events if isinstance(event, model.Stepped)}
    roaches = tuple(ends.get(each, at) for each, at in zip(ROWS, state.roaches, strict=True))
    greens = state.greens if is_red else tuple(sorted((*state.greens, row)))
    tiles = Tiles(state.guesser, greens, row if is_red else None, state.queen)

    if state.rules.reach in map(abs, roaches):
        winner = int(state.rules.reach in roaches)
        events.append(model.Won(book.WIN if winner == state.guesser else book.OWN_END, winner))
        end = State(state.rules, roaches, state.deceiver, winners=(winner,), _last_tiles=tiles)
        return end, tuple(events)
    if not is_red and len(greens) < 3:
        return replace(state, roaches=roaches, greens=greens), tuple(events)
    if not is_red:
        (unturned,) = set(ROWS) - set(greens)
        events.append(model.Stayed(book.THREE_GREENS, unturned))
        if unturned == state.queen:
            events.append(model.Stayed(book.QUEEN_STAYS, unturned))
    events.append(model.Swapped(book.SWAP, state.guesser))
    return State(state.rules, roaches, state.guesser, _last_tiles=tiles), tuple(events)


def _green(state: State, row: str) -> Iterator[Event]:
    if row == state.queen:
        yield from _pull(state, row, 2, state.guesser, book.QUEEN_GREEN)
    else:
        yield from _pull(
            state, row, state.rules._green_steps, state.guesser, book.green(state.rules)
        )


def _red(state: State, row: str) -> Iterator[Event]:
    if row == state.queen:
        yield from _pull(state, row, 1, state.deceiver, book.QUEEN_RED)
    else:
        yield model.Stayed(book.RED, row)
    as_usual = book.AFTER_QUEEN_RED if row == state.queen else book.STILL_FACE_DOWN
    for other in state.face_down:
        if other not in (row, state.queen):
            yield from _pull(state, other, 1, state.deceiver, as_usual)
    if state.queen in state.greens:
        yield model.Stayed(book.TWO_IN_ALL, state.queen)
    elif state.queen and state.queen != row:
        yield from _pull(state, state.queen, 2, state.deceiver, book.QUEEN_FACE_DOWN)


def _pull(state: State, row: str, steps: int, toward: int, because: Rule) -> Iterator[Event]:
    start = state.roaches[ROWS.index(row)]
    aim = start + (steps if toward else -steps)
    end = max(-state.rules.reach, min(state.rules.reach, aim))
    yield model.Stepped(because, row, toward, start, end)
    if end != aim:
        yield model.Stayed(book.AT_ONCE, row)
