"""The Intro rules: one player at a time."""

from __future__ import annotations

from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import IllegalMove, Turn
from kakerlaviz.loop._rules import dice, model, movement
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.model import Advance, Coin, Hunt, Outcome, Roll, State
from kakerlaviz.loop._rules.track import GOAL


def turns(state: State) -> tuple[Turn, ...]:
    if state.stopped:
        return (dice.COIN.turn(state.seat),)
    if state.roll:
        return (Turn(state.seat, movement.advances(state)),)
    return (dice.both_dice(state.rules.board).turn(state.seat),)


def apply(state: State, move: model.LoopMove) -> Outcome:
    if isinstance(move, Hunt):
        raise IllegalMove(
            _("Nobody plays the cockroach in Intro."), book.in_force(book.INTRO_TURN, state.rules)
        )
    if isinstance(move, Coin):
        return _toss(state, move)
    if state.stopped:
        raise IllegalMove(_("The cockroach is here: toss the coin first."), book.TILES)
    return _roll(state, move) if isinstance(move, Roll) else _advance(state, move)


def _roll(state: State, roll: Roll) -> Outcome:
    if state.roll:
        raise IllegalMove(_("Move a beetle before the next roll."), book.USE_THE_ROLL)
    if roll.face is None:
        raise IllegalMove(_("Give both dice, as in 'roll 3 2' or 'roll 3 roach'."), book.TWO_DICE)
    if roll not in dice.both_dice(state.rules.board).chance:
        raise IllegalMove(
            _("This board's dice cannot {roll}.").format(roll=roll), book.dice(state.rules.board)
        )
    rule = book.TWO_DICE if roll.roach else book.in_force(book.INTRO_TURN, state.rules)
    rolled = model.Rolled(rule, state.seat, roll)
    return state.changed(roll=roll, faces=model.Faces(roll.points, roll.face)), (rolled,)


def _advance(state: State, move: Advance) -> Outcome:
    if not state.roll:
        raise IllegalMove(_("Roll the dice first."), book.TURN_ORDER)
    yard, events = movement.advance(state, move)
    after = state.changed(beetles=yard, roll=None)
    if yard[state.seat].count(GOAL) == state.rules.beetles_to_win:
        won = model.Won(book.in_force(book.INTRO_WIN, state.rules), (state.seat,))
        return after.changed(winners=won.seats), (*events, won)
    if state.roll.roach:
        after = after.changed(face_up=state.face_up + 1)
        events.append(model.Turned(book.TILES, after.face_up, state.rules.tiles))
    if after.stopped:
        return after, (*events, model.Stopped(book.TILES, state.seat))
    return after.changed(seat=_next_seat(state)), tuple(events)


def _toss(state: State, coin: Coin) -> Outcome:
    if not state.stopped:
        raise IllegalMove(
            _("The coin waits until the fourth tile is face up."),
            book.TURN_ORDER if state.roll else book.TILES,
        )
    yard, events = movement.attack(state, state.seat, coin.colour, book.TILES)
    faces = state.faces._replace(coin=coin.colour)
    after = state.changed(beetles=yard, face_up=0, seat=_next_seat(state), faces=faces)
    return after, tuple(events)


def _next_seat(state: State) -> int:
    return (state.seat + 1) % state.rules.players
