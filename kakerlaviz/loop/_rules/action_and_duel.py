"""The Action and Duel rules: the cockroach and a beetle player both have a turn at once."""

from __future__ import annotations

from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Event, IllegalMove, Rule, Turn
from kakerlaviz.loop._rules import dice, model, movement
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.board import ROACH
from kakerlaviz.loop._rules.model import Action, Advance, Coin, Duel, Hunt, Outcome, Roll, State
from kakerlaviz.loop._rules.track import GOAL, START


def new_round(rules: Action | Duel, number: int, scores: tuple[int, ...]) -> State:
    cockroach = (number - 1) % rules.players
    yard = tuple(
        () if seat == cockroach else (START,) * rules.beetles_each for seat in range(rules.players)
    )
    first = (cockroach + 1) % rules.players
    return State(rules, yard, first, cockroach=cockroach, round=number, scores=scores)


def turns(state: State) -> tuple[Turn, ...]:
    board, cockroach = state.rules.board, _cockroach(state)
    if state.stopped:
        return (dice.COIN.turn(cockroach),)
    hunt = dice.cockroach_die(board).turn(cockroach)
    if state.roll:
        return Turn(state.seat, movement.advances(state)), hunt
    return dice.points_die(board).turn(state.seat), hunt


def apply(state: State, move: model.LoopMove) -> Outcome:
    if isinstance(move, Coin):
        return _toss(state, move)
    if state.stopped:
        raise IllegalMove(_("Stop! Nothing moves until the coin is tossed."), _stop_rule(state))
    if isinstance(move, Hunt):
        return _hunt(state, move)
    return _roll(state, move) if isinstance(move, Roll) else _advance(state, move)


def _roll(state: State, roll: Roll) -> Outcome:
    rule = _either(state, book.ACTION_BEETLES, book.SIDES)
    if state.roll:
        raise IllegalMove(_("Move a beetle before the next roll."), book.USE_THE_ROLL)
    if roll.face is not None:
        raise IllegalMove(_("Beetles roll the points die only, as in 'roll 3'."), rule)
    if roll.points not in state.rules.board.points_die:
        raise IllegalMove(
            _("This board's points die cannot {roll}.").format(roll=roll),
            book.dice(state.rules.board),
        )
    faces = model.Faces(roll.points, state.faces.cockroach)
    return state.changed(roll=roll, faces=faces), (model.Rolled(rule, state.seat, roll),)


def _hunt(state: State, hunt: Hunt) -> Outcome:
    if hunt not in dice.cockroach_die(state.rules.board).chance:
        raise IllegalMove(
            _("This board's cockroach die cannot miss."), book.dice(state.rules.board)
        )
    rule, cockroach = _either(state, book.HUNT, book.SIDES), _cockroach(state)
    faces = model.Faces(state.faces.points, ROACH if hunt.roach else "miss", state.faces.coin)
    after = state.changed(face_up=state.face_up + 1 if hunt.roach else state.face_up, faces=faces)
    events: list[Event] = [model.Hunted(rule, cockroach, hunt.roach)]
    if hunt.roach:
        events.append(model.Turned(rule, after.face_up, state.rules.tiles))
    if after.stopped:
        events.append(model.Stopped(_stop_rule(state), cockroach))
        if state.roll:
            events.append(model.Voided(book.VOID, state.seat, state.roll.points))
            after = after.changed(roll=None)
    return after, tuple(events)


def _advance(state: State, move: Advance) -> Outcome:
    if not state.roll:
        rule = _either(state, book.ACTION_BEETLES, book.SIDES)
        raise IllegalMove(_("There is no roll to move: roll the points die first."), rule)
    yard, events = movement.advance(state, move)
    after = state.changed(beetles=yard, roll=None)
    if yard[state.seat].count(GOAL) == state.rules.beetles_to_win:
        return _end_round(after, state.seat, events)
    seat = (state.seat + 1) % len(yard)
    if seat == state.cockroach:
        seat = (seat + 1) % len(yard)
    return after.changed(seat=seat), tuple(events)


def _toss(state: State, coin: Coin) -> Outcome:
    if not state.stopped:
        raise IllegalMove(_("The coin waits until the last chip is turned."), _stop_rule(state))
    cockroach, because = _cockroach(state), _either(state, book.ACTION_STOP, book.CLAIMED)
    yard, events = movement.attack(state, cockroach, coin.colour, because)
    after = state.changed(beetles=yard, face_up=0, faces=state.faces._replace(coin=coin.colour))
    if after.claimed >= model.TO_CLAIM:
        return _end_round(after, cockroach, events)
    caught = sum(isinstance(event, model.Caught) for event in events)
    if caught and isinstance(state.rules, Action):
        return _score(after, events, [model.Scored(book.CATCH_SCORES, cockroach, caught)])
    return after, tuple(events)


def _score(state: State, events: list[Event], gains: list[model.Scored]) -> Outcome:
    scores = list(state.scores)
    for gain in gains:
        scores[gain.seat] += gain.points
    return state.changed(scores=tuple(scores)), (*events, *gains)


def _end_round(state: State, seat: int, so_far: list[Event]) -> Outcome:
    rules = state.rules
    assert not isinstance(rules, model.Intro)
    if isinstance(rules, Duel):
        gains = [model.Scored(book.DUEL_ROUND, seat, 1)]
    else:
        homes = [beetles.count(GOAL) for beetles in state.beetles]
        gains = [
            model.Scored(book.ONE_EACH, owner, home) for owner, home in enumerate(homes) if home
        ]
    rule = _either(state, book.ACTION_ROUND, book.DUEL_ROUND)
    ended = model.RoundEnded(rule, seat, state.round, _cockroach(state), state.beetles)
    state, events = _score(state, [*so_far, ended], gains)

    rule = _either(state, book.ROTATE, book.SWAP)
    if state.round < rules.rounds:
        fresh = new_round(rules, state.round + 1, state.scores).changed(faces=state.faces)
        return fresh, (*events, model.RoundBegan(rule, fresh.round, _cockroach(fresh)))
    winners = tuple(owner for owner, score in enumerate(state.scores) if score == max(state.scores))
    if len(winners) > 1:
        rule = _either(state, book.ACTION_FIRST, book.DUEL_FIRST)
    return state.changed(winners=winners), (*events, model.Won(rule, winners))


def _cockroach(state: State) -> int:
    assert state.cockroach is not None
    return state.cockroach


def _either(state: State, action: Rule, duel: Rule) -> Rule:
    return duel if isinstance(state.rules, Duel) else action


def _stop_rule(state: State) -> Rule:
    return _either(state, book.ACTION_STOP, book.DUEL_STOP)
