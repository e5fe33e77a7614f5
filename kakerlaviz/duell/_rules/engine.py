"""The rules of Duell as pure functions. Everything else about the game is derived from these."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _, ngettext
from kakerlaviz._core.protocol import Event, IllegalMove, Rule, Turn
from kakerlaviz.duell._rules import model
from kakerlaviz.duell._rules import rulebook as book
from kakerlaviz.duell._rules.model import LETTERS, DuellRules, Flip, Hide, Queen, State, Tiles

rulebook = book.rulebook
_FLIPS = {row: Flip(row) for row in LETTERS}


def start(rules: DuellRules) -> State:
    return State(rules)


@lru_cache(maxsize=1024)  # a bot that answers in text says the same few things
def parse(text: str) -> Hide | Flip:
    """Whether its rows exist, and are as many as the reds, is for `apply` to say."""
    match text.upper().replace(",", " ").split():
        case ["HIDE", red, *more, "CROWN", crown] | ["CROWN", crown, "HIDE", red, *more] if (
            _are_letters(more)
        ):
            return Hide(_reds(red, more), crown)
        case ["HIDE", red, *more] if _are_letters(more):
            return Hide(_reds(red, more))
        case ["FLIP", row]:
            return _FLIPS.get(row) or Flip(row)
        case ["FLIP", _first, *_more]:
            raise IllegalMove(_("Flip one row in each move, as in 'flip A'."), book.ONE_AT_A_TIME)
        case ["STOP" | "PASS"]:
            raise IllegalMove(_("A turn cannot be cut short."), book.NO_STOPPING)
    raise IllegalMove(
        _(
            "Cannot read {text}. Duell's moves look like 'hide C', 'hide C crown A' and 'flip A'."
        ).format(text=quoted(text))
    )


def _reds(first: str, more: list[str]) -> str:
    """Join the reds' rows in alphabetical order, unless an error will have to quote them."""
    reds = first + "".join(more)
    return "".join(sorted(reds)) if _are_letters(reds) else reds


def _are_letters(words: Iterable[str]) -> bool:
    return all(word in LETTERS for word in words)


def turns(state: State) -> tuple[Turn, ...]:
    if state.winners:
        return ()
    if state.laid:
        return _flip_turn(state.face_down, state.guesser)
    return (Turn(state.deceiver, _hides(state.rules.hides, state.rules.crowns)),)


@cache
def _flip_turn(face_down: Sequence[str], guesser: int) -> tuple[Turn, ...]:
    return (Turn(guesser, tuple(_FLIPS[row] for row in face_down)),)


@cache
def _hides(reds: tuple[str, ...], crowns: tuple[str | None, ...]) -> tuple[Hide, ...]:
    return tuple(Hide(red, crown) for red in reds for crown in crowns)


def view(state: State, seat: int | None) -> State:
    if seat == state.deceiver or state.red is None:
        return state
    return _laid(state, state.roaches, None, state.queen, state.greens)


def _laid(
    state: State,
    roaches: tuple[int, ...],
    red: str | None,
    queen: str | None,
    greens: tuple[str, ...],
) -> State:
    """A later state of the same turn. `dataclasses.replace` would take twice as long."""
    rules, deceiver, last_tiles = state.rules, state.deceiver, state.last_tiles
    return State(rules, roaches, deceiver, True, red, queen, greens, (), last_tiles)


def apply(state: State, move: Hide | Flip) -> tuple[State, tuple[Event, ...]]:
    if state.winners:
        raise IllegalMove(_("The game is over."), book.WIN)
    return _hide(state, move) if isinstance(move, Hide) else _flip(state, move.row)


def _check_row(state: State, row: str) -> None:
    if row not in state.rules.letters:
        message = _("There is no row {row}.").format(row=quoted(row))
        raise IllegalMove(message, book.in_force(book.FOUR_ROWS, state.rules))


def _check_reds(state: State, red: str) -> None:
    if red in state.rules.hides:
        return
    for row in red if _are_letters(red) else [red]:
        _check_row(state, row)
    if len(set(red)) < len(red):
        twice = next(row for row in red if red.count(row) > 1)
        message = _("Row {row} is named twice, but it holds only one tile.").format(row=twice)
    else:
        message = ngettext(
            "Hide {count} red, as in 'hide {example}'.",
            "Hide {count} reds, as in 'hide {example}'.",
            state.rules.reds,
        ).format(count=state.rules.reds, example=state.rules.hides[0])
    raise IllegalMove(message, book.in_force(book.HIDE, state.rules))


def _hide(state: State, move: Hide) -> tuple[State, tuple[Event, ...]]:
    _check_reds(state, move.red)
    if move.crown:
        _check_row(state, move.crown)
    if state.laid:
        raise IllegalMove(_("The tiles are laid, and the guesser must flip."), book.NO_STOPPING)
    if isinstance(state.rules, Queen) and not move.crown:
        message = _("Crown a queen too, as in 'hide {red} crown A'.")
        example = state.rules.hides[:3][-1]  # never the move's own: others may read this
        raise IllegalMove(message.format(red=example), book.CROWN_IN_SIGHT)
    if move.crown and not isinstance(state.rules, Queen):
        raise IllegalMove(
            _("There is no crown in the basic game."), book.in_force(book.HIDE, state.rules)
        )
    crowning = [model.Crowned(book.CROWN, move.crown)] if move.crown else []
    laid = _laid(state, state.roaches, move.red, move.crown, ())
    return laid, (model.Laid(book.in_force(book.HIDE, state.rules), state.deceiver), *crowning)


def _flip(state: State, row: str) -> tuple[State, tuple[Event, ...]]:
    _check_row(state, row)
    if not state.laid:
        raise IllegalMove(
            _("The deceiver has not laid the tiles yet."), book.in_force(book.HIDE, state.rules)
        )
    if row in state.greens:
        raise IllegalMove(
            _("The tile in row {row} is already face up.").format(row=row), book.ONE_AT_A_TIME
        )

    rules, reds = state.rules, state.red or ""
    is_red = row in reds
    events: list[Event] = [model.Flipped(book.ONE_AT_A_TIME, state.guesser, row, is_red)]
    events += _red(state, row) if is_red else _green(state, row)
    ends = {event.row: event.end for event in events if isinstance(event, model.Stepped)}
    roaches = tuple(map(ends.get, rules.letters, state.roaches))
    greens = state.greens if is_red else tuple(sorted((*state.greens, row)))
    won = rules.reach in map(abs, roaches)
    if not (won or is_red or len(greens) == rules.green_tiles):
        return _laid(state, roaches, state.red, state.queen, greens), tuple(events)

    if not (won or is_red):
        unturned = [other for other in rules.letters if other not in greens]
        events += [
            model.Stayed(book.in_force(book.THREE_GREENS, state.rules), other) for other in unturned
        ]
        if state.queen and state.queen in unturned:
            events.append(model.Stayed(book.in_force(book.QUEEN_STAYS, state.rules), state.queen))
    shown = reds if rules.reds > 1 else ""
    if shown:
        events.append(model.Revealed(book.REDS_SHOWN, reds))
    tiles = Tiles(state.guesser, greens, row if is_red else None, state.queen, shown)
    if won:
        winner = int(rules.reach in roaches)
        events.append(model.Won(book.WIN if winner == state.guesser else book.OWN_END, winner))
        end = State(rules, roaches, state.deceiver, winners=(winner,), last_tiles=tiles)
        return end, tuple(events)
    events.append(model.Swapped(book.SWAP, state.guesser))
    return State(rules, roaches, state.guesser, last_tiles=tiles), tuple(events)


def _green(state: State, row: str) -> Iterator[Event]:
    if row == state.queen:
        yield from _pull(state, row, _queen_steps(state), state.guesser, book.QUEEN_GREEN)
    else:
        yield from _pull(state, row, 1, state.guesser, book.GREEN)


def _red(state: State, row: str) -> Iterator[Event]:
    if row == state.queen:
        yield from _pull(state, row, 1, state.deceiver, book.QUEEN_RED)
    else:
        yield model.Stayed(book.in_force(book.RED, state.rules), row)
    as_usual = book.AFTER_QUEEN_RED if row == state.queen else book.STILL_FACE_DOWN
    for other in state.face_down:
        if other not in (row, state.queen):
            yield from _pull(state, other, 1, state.deceiver, as_usual)
    if state.queen in state.greens:
        yield model.Stayed(book.in_force(book.TWO_IN_ALL, state.rules), state.queen)
    elif state.queen and state.queen != row:
        steps = _queen_steps(state)
        yield from _pull(state, state.queen, steps, state.deceiver, book.QUEEN_FACE_DOWN)


def _queen_steps(state: State) -> int:
    assert isinstance(state.rules, Queen)
    return state.rules.queen_steps


def _pull(state: State, row: str, steps: int, toward: int, because: Rule) -> Iterator[Event]:
    start = state.roaches[LETTERS.index(row)]
    aim = start + (steps if toward else -steps)
    end = max(-state.rules.reach, min(state.rules.reach, aim))
    yield model.Stepped(book.in_force(because, state.rules), row, toward, start, end)
    if end != aim:
        yield model.Stayed(book.AT_ONCE, row)
