from collections import Counter
from fractions import Fraction as F

import icepool
import pytest

from kakerlaviz import loop
from kakerlaviz.loop import Action, Duel, Intro, position
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._rules.model import Caught, RoundEnded
from tests.loop.boards import random_board
from tests.loop.playing import play

BOARDS = [loop.Board(), *map(random_board, range(6))]


def test_known_attack_chances():
    known = {4: F(1, 16), 6: F(11, 32), 8: F(163, 256), 12: F(3797, 4096), 0: 0, 3: 0}
    assert {rolls: loop.attack_within(Intro(), rolls) for rolls in known} == known
    assert loop.attack_within(Duel(), 6) == F(11, 32)
    assert loop.attack_within(Action(), 5) == F(1, 32)
    assert loop.attack_within(Action(), rolls=1, face_up=4) == F(1, 2)


@pytest.mark.parametrize("board", BOARDS)
def test_dice_agree_with_icepool(board):
    faces = board.cockroach_die
    total = icepool.Die(board.points_die) + icepool.Die([0 if f == "roach" else f for f in faces])
    assert loop.dice_totals(board) == {n: total.probability(n) for n in total.outcomes()}
    symbol = icepool.Die([int(face == "roach") for face in faces])
    for rules, tiles in ((Intro(2, board), 4), (Action(3, board), 5)):
        for face_up in range(tiles):
            times = loop.attack_times(rules, 9, face_up)
            for rolls in range(1, 10):
                expected = (rolls @ symbol).probability(">=", tiles - face_up)
                assert loop.attack_within(rules, rolls, face_up) == expected
                assert sum(times[roll] for roll in range(1, rolls + 1)) == expected


def caught_by_playing(state, rolls, caught=frozenset(), chance=F(1)):
    """Every way that the cockroach's rolls can go in the real engine, with the beetles idle."""
    if not rolls and not state.stopped:
        return Counter({caught: chance})
    turn, found = engine.turns(state)[-1], Counter()
    for move, p in zip(turn.moves, turn.chances, strict=True):
        after, events = engine.apply(state, move)
        now = caught | {event.space for event in events if isinstance(event, Caught)}
        if any(isinstance(event, RoundEnded) for event in events):
            found[now] += chance * p
        else:
            found += caught_by_playing(after, rolls - (not state.stopped), now, chance * p)
    return found


@pytest.mark.parametrize(
    "state",
    [
        position(Action(), "P3 P4 loop", "Y2 P9 goal", face_up=4),
        position(Duel(), "P1 Y5 Y6 P12", face_up=2),
        position(Duel(), "P1 P2 Y5", claimed=2, face_up=3),  # pink ends the round, and saves Y5
        play(position(Duel(), "P1 Y5", face_up=3), "hunt roach"),
    ],
)
def test_catch_odds_agree_with_playing_every_case(state):
    odds, played = loop.catch_odds(state, rolls=9), caught_by_playing(state, 9)
    beetles, steps = Counter(), Counter()
    for caught, chance in played.items():
        beetles[len(caught)] += chance
        steps[sum(8 if space == "loop" else int(space[1:]) for space in caught)] += chance
    assert (odds.beetles_lost, odds.steps_lost) == (dict(beetles), dict(steps))
    for space, chance in odds.caught.items():
        assert chance == sum(p for caught, p in played.items() if space in caught)
        assert chance == loop.danger(state, 9)[space]
    assert odds.before_next_move is None


def test_splitting_changes_the_spread_and_not_the_mean():
    together = loop.catch_odds(position(Intro(), "P3 P5"))
    split = loop.catch_odds(position(Intro(), "P3 Y5"))
    assert (together.beetles_lost, split.beetles_lost) == ({0: F(1, 2), 2: F(1, 2)}, {1: 1})
    assert together.mean_steps == split.mean_steps == 4
    assert together.mean_beetles == split.mean_beetles == 1
    assert "steps lost:   {3: 1/2, 5: 1/2}, mean 4" in repr(split)


def test_one_seat_alone():
    odds = loop.catch_odds(position(Intro(), "P3", "loop"), seat=1)
    assert (odds.caught, odds.steps_lost) == ({"start": 0, "loop": 1}, {8: 1})


def test_before_the_owners_next_move():
    state = position(Intro(3), "P1", "P2", "loop", face_up=3)

    def risks(*moves):
        found = loop.catch_odds(play(state, *moves)).before_next_move
        return [chance for space, chance in found.items() if space in ("P1", "P2", "loop")]

    assert risks() == [0, F(1, 4), F(3, 4)]
    assert risks("roll 2 1") == [0, 0, F(1, 2)]
    assert risks("roll 2 roach") == [0, F(1, 2), 1]
    assert risks("roll 2 roach", "move start Y2") == [F(1, 2), F(1, 2), 1]


def test_danger_covers_every_space():
    danger = loop.danger(position(Intro()))
    assert len(danger) == 31
    assert [danger[at] for at in ("start", "P4", "goal", "Y1", "loop")] == [
        *(0, 0, 0, F(11, 64), F(11, 32))
    ]


def test_a_position_is_read_as_people_type_it():
    state = position(Intro(), " LOOP, p3", ["y2"])
    assert state.beetles == (("start", "P3", "loop"), ("start", "start", "Y2"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: position(Intro(), "P8"), "no space 'P8'.*P1 to P7, P9 to P15"),
        (lambda: position(Intro(), "P3", "P3"), "cannot share P3"),
        (lambda: position(Intro(), "P1 P2 P3 P4"), "3 beetles here, not 4"),
        (lambda: position(Duel(), "P1", "P2"), "1 beetle player, not 2"),
        (lambda: position(Intro(), "goal goal goal"), "already finished"),
        (lambda: position(Intro(), 3), "names of spaces"),
        (lambda: position(Intro(), claimed=1), "only in Duel"),
        (lambda: position(Action(), seat=0), "seat.*1 to 2"),
        (lambda: loop.attack_within(Intro(), 3, face_up=4), "face_up.*0 to 3"),
        (lambda: loop.attack_within(Intro(), -1), "rolls"),
        (lambda: loop.attack_within(Intro, 1), "rules must be"),
        (lambda: loop.catch_odds(Intro()), "position must be"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()
