"""Reading a position that someone describes by the names of spaces."""

from __future__ import annotations

from collections.abc import Sequence

from kakerlaviz._core.checks import as_list, quoted, whole_number
from kakerlaviz._core.formatting import count
from kakerlaviz._core.language import _
from kakerlaviz.loop._rules import dice, engine
from kakerlaviz.loop._rules.board import Board
from kakerlaviz.loop._rules.model import TO_CLAIM, Duel, Roll, Rules, State
from kakerlaviz.loop._rules.track import GOAL, LOOP, START, Track

Spaces = str | Sequence[str]


def position(
    rules: Rules, *beetles: Spaces, face_up: int = 0, seat: int | None = None, claimed: int = 0
) -> State:
    """Set up a position of `rules`, with `seat` about to roll and `face_up` tiles turned.

    `beetles` are each beetle player's spaces, in seat order. Those left out are at the start. In
    Action and Duel it is the first round, so seat 0 is the cockroach and the first list is seat
    1's. In Duel, `claimed` beetles have left the board.

    >>> loop.position(loop.Intro(), "P3 P5", "loop", face_up=2).beetles
    (('start', 'P3', 'P5'), ('start', 'start', 'loop'))
    """
    state = engine.start(read_rules(rules))
    seats = [owner for owner in range(rules.players) if owner != state.cockroach]
    if len(beetles) > len(seats):
        raise ValueError(
            f"These rules have {count(len(seats), 'beetle player')}, not {len(beetles)}. "
            "Give all of one player's beetles together, as in 'P3 P5 loop'."
        )
    if claimed and not isinstance(rules, Duel):
        raise ValueError("Beetles are claimed only in Duel. Leave claimed out.")
    each_has = rules.beetles_each - whole_number("claimed", claimed, 0, TO_CLAIM - 1)
    yard = [(START,) * each_has if owner in seats else () for owner in range(rules.players)]
    for owner, spaces in zip(seats, beetles, strict=False):
        yard[owner] = read_beetles(rules.board.track, spaces, each_has)
        if (home := yard[owner].count(GOAL)) >= rules.beetles_to_win:
            finished = _("With {number} beetles in the goal, Player {player} has already finished.")
            if home == 1:
                finished = _("With the beetle in the goal, Player {player} has already finished.")
            raise ValueError(finished.format(number=home, player=owner + 1))
    _refuse_sharing([space for spaces in yard for space in spaces])
    seat = state.seat if seat is None else whole_number("seat", seat, seats[0], seats[-1])
    return state.changed(beetles=tuple(yard), seat=seat, face_up=read_face_up(rules, face_up))


def read_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise ValueError(
            f"rules must be loop.Intro(), loop.Action() or loop.Duel(), not {quoted(rules)}."
        )
    return rules


def read_state(state: object) -> State:
    if not isinstance(state, State):
        raise ValueError(
            "position must be loop.position(...) or a Kakerlaloop match's state, "
            f"not {quoted(state)}."
        )
    return state


def read_face_up(rules: Rules | type[Rules], face_up: object) -> int:
    return whole_number("face_up", face_up, 0, rules.tiles - 1)


def read_roll(board: Board, roll: object) -> Roll:
    try:
        move = engine.parse("roll " + str(roll).lower().strip().removeprefix("roll"))
    except ValueError:
        move = None
    if not isinstance(move, Roll) or move not in dice.both_dice(board).chance:
        raise ValueError(
            "roll must be a face of this board's points die and then one of its cockroach "
            f"die, as in '3 2' or '3 roach', not {quoted(roll)}."
        )
    return move


def read_beetles(track: Track, spaces: object, how_many: int) -> tuple[str, ...]:
    """One player's beetles in order, with any that are not named at the start."""
    if isinstance(spaces, str):
        spaces = spaces.replace(",", " ").split()
    if (given := as_list(spaces, sets=True)) is None:
        raise ValueError(f"Give beetles as names of spaces, as in 'P3 loop', not {quoted(spaces)}.")
    names = [_read_space(track, space) for space in given]
    if len(names) > how_many:
        raise ValueError(f"A player has {count(how_many, 'beetle')} here, not {len(names)}.")
    _refuse_sharing(names)
    return track.in_order(names + [START] * (how_many - len(names)))


def _read_space(track: Track, space: object) -> str:
    name = engine.space_name(space) if isinstance(space, str) else None
    if name is not None and name in track.index:
        return name
    stretches = []
    for path in track.paths.values():
        cut = path.index(LOOP)
        stretches += [f"{path[1]} to {path[cut - 1]}", f"{path[cut + 1]} to {path[-2]}"]
    raise ValueError(
        f"This board has no space {quoted(space)}. "
        f"It has start, loop, goal, {', '.join(stretches)}."
    )


def _refuse_sharing(spaces: Sequence[str]) -> None:
    for space in spaces:
        if space not in (START, GOAL) and spaces.count(space) > 1:
            if space == LOOP:
                raise ValueError(_("Two beetles cannot share the loop."))
            raise ValueError(_("Two beetles cannot share {space}.").format(space=space))
