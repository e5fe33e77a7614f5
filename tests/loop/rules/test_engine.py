"""One test for each rule, and properties that hold on any board."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakerlaviz import loop
from kakerlaviz._core.protocol import IllegalMove, Rule
from kakerlaviz.loop import Action, Duel, Intro, position
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.model import Advance, Caught, Moved, RoundEnded, Voided
from tests.loop.boards import LOPSIDED, boards
from tests.loop.playing import happenings, legal, play, random_game, rule_sets

HOME = ("start",) * 3


def rests(mine, roll, others="", rules=None):
    """Where the first of `mine` can come to rest."""
    state = play(position(rules or Intro(), mine, others), f"roll {roll}")
    return [move.split()[2] for move in legal(state) if move.split()[1] == mine.split()[0]]


@pytest.mark.parametrize(
    ("start", "roll", "occupied", "expected"),
    [
        ("start", "2 1", "", ["P3", "Y3"]),
        ("P6", "2 1", "", ["P9", "Y9"]),
        ("P2", "2 1", "P3 P4", ["P5"]),
        ("P5", "1 1", "P7", ["loop"]),
        ("P5", "1 1", "P7 loop P9", ["P10", "Y9"]),
        ("Y13", "1 1", "Y15", ["goal"]),
        ("Y14", "3 2", "", ["goal"]),
        ("loop", "1 1", "", ["P10", "Y10"]),
        ("P2", "3 roach", "P5", ["P6"]),
    ],
)
def test_where_a_beetle_comes_to_rest(start, roll, occupied, expected):
    assert rests(start, roll, occupied) == expected


def test_own_beetles_fill_spaces_too():
    assert rests("P1 P3 P4", "1 1") == ["P5"]


def test_paths_of_different_lengths_give_four_ways_from_the_start():
    board = loop.Board(pink=loop.Path(1, 9), yellow=loop.Path(3, 9))
    assert rests("start", "3 2", rules=Intro(2, board)) == ["P3", "P5", "Y5", "Y7"]
    assert rests("loop", "1 roach", rules=Intro(2, LOPSIDED)) == ["P3", "Y22"]


def test_a_move_tells_its_route_and_its_rules():
    _, events = happenings(position(Intro(), "P5", "P7 loop P9"), "roll 1 1", "move P5 P10")
    assert events[1] == Moved(book.WHOLE_ROLL, 0, ("P5", "P6", "P7", "loop", "P9", "P10"), 2)
    assert [event.rule for event in events[2:]] == [book.FORK, book.KEEP_GOING]


def test_a_beetle_bound_for_the_goal_keeps_its_colour():
    rules = Intro(2, loop.Board(pink=loop.Path(1, 1), yellow=loop.Path(1, 1)))
    _, events = happenings(position(rules, "Y1"), "roll 2 1", "move Y1 goal")
    assert events[1].route == ("Y1", "loop", "Y3", "goal")


@pytest.mark.parametrize(
    ("colour", "after"),
    [
        ("pink", (("start", "start", "P4"), ("start", "Y5", "goal"), ("start", "P12", "Y12"))),
        ("yellow", (("start", "P3", "P4"), ("start", "start", "goal"), ("P12", "Y12", "P15"))),
    ],
)
def test_the_coin(colour, after):
    state = position(Intro(3), "P3 P4", "Y5 loop goal", "P12 Y12 P15").changed(face_up=4)
    assert engine.turns(state)[0].chances == (Fraction(1, 2), Fraction(1, 2))
    assert play(state, f"coin {colour}").beetles == after


class TestIntro:
    def test_players_take_turns_from_seat_0(self):
        state = engine.start(Intro(3))
        assert state.beetles == (HOME,) * 3
        for seat, end in ((0, "P3"), (1, "Y3"), (2, "P4"), (0, "Y4")):
            assert [turn.seat for turn in engine.turns(state)] == [seat]
            state = play(state, "roll 2 1", f"move start {end}")

    def test_the_symbol_adds_nothing_and_turns_a_tile_after_the_move(self):
        rolled = play(engine.start(Intro()), "roll 2 roach")
        assert (legal(rolled), rolled.face_up) == (["move start P2", "move start Y2"], 0)
        assert play(rolled, "move start P2").face_up == 1

    def test_the_active_player_tosses_on_the_fourth_tile(self):
        state = play(position(Intro(), "Y1", face_up=3, seat=1), "roll 2 roach", "move start P2")
        assert (engine.turns(state)[0].seat, legal(state)) == (1, ["coin pink", "coin yellow"])
        state = play(state, "coin pink")
        assert (state.beetles, state.face_up, state.seat) == (
            (("start", "start", "Y1"), HOME),
            0,
            0,
        )

    def test_a_win_comes_before_the_tile(self):
        state = position(Intro(), "P15 goal goal", face_up=3)
        state = play(state, "roll 4 roach", "move P15 goal")
        assert (state.winners, state.face_up, legal(state)) == ((0,), 3, [])


class TestAction:
    def test_the_cockroach_sits_out_and_both_sides_may_act(self):
        state = engine.start(Action())
        assert state.beetles == ((), HOME, HOME)
        assert [turn.seat for turn in engine.turns(state)] == [1, 0]
        assert legal(play(state, "roll 3")) == [
            *("move start P3", "move start Y3", "hunt roach", "hunt miss")
        ]

    def test_turns_skip_the_cockroach(self):
        state, seats = engine.start(Action(4)), []
        for end in ("P1", "Y1", "P2", "Y2"):
            seats.append(state.seat)
            state = play(state, "roll 1", "hunt miss", f"move start {end}")
        assert seats == [1, 2, 3, 1]

    def test_the_fifth_chip_stops_play_and_voids_a_roll(self):
        state = play(position(Action(), "P3 loop", "P5 Y5", seat=2), *["hunt roach"] * 4, "roll 2")
        assert not state.stopped
        state, events = happenings(state, "hunt roach")
        assert Voided(book.VOID, 2, 2) in events
        assert (engine.turns(state)[0].seat, legal(state)) == (0, ["coin pink", "coin yellow"])
        state = play(state, "coin pink")
        assert (state.seat, state.roll, state.face_up, state.scores) == (2, None, 0, (3, 0, 0))
        assert state.beetles == ((), HOME, ("start", "start", "Y5"))

    def test_a_round_scores_beetles_home_and_sets_up_the_next(self):
        state = position(Action(), "P15 goal goal", "P3 goal", face_up=2)
        state, events = happenings(state, "roll 1", "move P15 goal")
        assert (state.scores, state.round, state.cockroach, state.seat) == ((0, 3, 1), 2, 1, 2)
        assert (state.beetles, state.face_up) == ((HOME, (), HOME), 0)
        (ended,) = (event for event in events if isinstance(event, RoundEnded))
        assert ended.beetles == ((), ("goal",) * 3, ("start", "P3", "goal"))

    @pytest.mark.parametrize(("scores", "winners"), [((1, 5, 0), (1,)), ((2, 5, 5), (0, 1, 2))])
    def test_most_points_win_once_all_have_been_the_cockroach(self, scores, winners):
        state = engine.start(Action()).changed(
            beetles=(("P15", "goal", "goal"), HOME, ()), cockroach=2, seat=0, round=3, scores=scores
        )
        assert play(state, "roll 1", "move P15 goal").winners == winners


class TestDuel:
    def test_seven_beetles_against_seat_0(self):
        state = engine.start(Duel())
        assert (state.beetles, Duel().rounds, Duel().players) == (((), ("start",) * 7), 2, 2)
        assert [turn.seat for turn in engine.turns(state)] == [1, 0]

    def test_the_fourth_chip_stops_play_and_caught_beetles_leave(self):
        state = play(position(Duel(), "P3 Y3 loop"), "roll 1", *["hunt roach"] * 4, "coin pink")
        assert state.beetles[1] == ("start",) * 4 + ("Y3",)
        assert (state.claimed, state.roll, state.scores, state.round) == (2, None, (0, 0), 1)

    def test_four_home_win_the_round_and_roles_swap(self):
        state = play(position(Duel(), "P15 goal goal goal"), "roll 1", "move P15 goal")
        assert (state.scores, state.cockroach) == ((0, 1), 1)
        assert state.beetles == (("start",) * 7, ())

    @pytest.mark.parametrize("beetles", ["P1 P2", "P1 P2 P3"])
    def test_four_or_more_claimed_win_the_round(self, beetles):
        state = play(position(Duel(1), beetles, claimed=2, face_up=3), "hunt roach", "coin pink")
        assert (state.scores, state.winners) == ((1, 0), (0,))

    def test_a_tie_is_shared(self):
        state = play(position(Duel(), "P15 goal goal goal"), "roll 1", "move P15 goal")
        state = state.changed(beetles=(("P15", "goal", "goal", "goal"), ()))
        assert play(state, "roll 1", "move P15 goal").winners == (0, 1)


STOPPED = ("hunt roach",) * 4


@pytest.mark.parametrize(
    ("rules", "moves", "rule"),
    [
        (Intro(), ["move start P3"], book.TURN_ORDER),
        (Intro(), ["roll 3"], book.TWO_DICE),
        (Intro(), ["roll 6 1"], book.DICE),
        (Intro(), ["roll x"], book.DICE),
        (Intro(), ["hunt miss"], book.INTRO_TURN),
        (Intro(), ["coin pink"], book.TILES),
        (Intro(), ["coin blue"], book.COIN),
        (Intro(), ["roll 1 1", "roll 1 1"], book.USE_THE_ROLL),
        (Intro(), ["roll 1 1", "pass"], book.USE_THE_ROLL),
        (Intro(), ["roll 1 1", "move P1 P2"], book.WHOLE_ROLL),
        (Intro(), ["roll 1 1", "move P2 P4"], book.WHOLE_ROLL),
        (Intro(), ["roll 1 1", "move P1 P3"], book.ONE_FURTHER),
        (Intro(), ["roll 1 1", "move P1 P4"], book.KEEP_GOING),
        (Intro(), ["roll 1 1", "move P1 Y3"], book.FORK),
        (Intro(), ["roll 1 1", "move P4 P2"], book.FORWARD),
        (Intro(), ["roll 1 1", "move P4 P8"], book.YARD),
        (Action(), ["roll 1 1"], book.ACTION_BEETLES),
        (Action(), [*STOPPED, "coin pink"], book.ACTION_STOP),
        (Action(), ["roll 1", *STOPPED, "hunt roach", "move P1 P2"], book.ACTION_STOP),
        (Duel(), [*STOPPED, "hunt miss"], book.DUEL_STOP),
        (Duel(), ["move P1 P2"], book.SIDES),
        (Duel(board=(sure := loop.Board(cockroach_die=["roach"]))), ["hunt miss"], book.dice(sure)),
    ],
)
def test_an_illegal_move_names_its_rule(rules, moves, rule):
    state = play(position(rules, "P1 P3 P4"), *moves[:-1])
    with pytest.raises(IllegalMove) as refusal:
        play(state, moves[-1])
    assert refusal.value.rule == rule


def test_notation_ignores_case_and_spaces():
    typed = ["  MOVE Start  p3", "Roll 3 ROACH", "HUNT miss", "Coin Pink", "roll 3"]
    printed = ["move start P3", "roll 3 roach", "hunt miss", "coin pink", "roll 3"]
    assert [str(engine.parse(text)) for text in typed] == printed
    with pytest.raises(IllegalMove, match="Cannot read 'flip A'"):
        engine.parse("flip A")


def test_every_rule_is_in_a_rulebook():
    written = {rule for rule in vars(book).values() if isinstance(rule, Rule)}
    assert written == {*book.INTRO, *book.ACTION, *book.DUEL}


@settings(max_examples=25)
@given(boards(), st.integers(0, 999))
def test_random_games_keep_the_invariants(board, seed):
    for rules in rule_sets(board, seed):
        scores, claimed = Counter(), 0
        for before, move, state, events in random_game(rules, seed):
            assert engine.parse(str(move)) == move
            assert {event.rule for event in events} <= set(engine.rulebook(rules))
            for event in events:
                claimed += isinstance(event, Caught) and event.claimed
                if isinstance(event, Caught) and isinstance(rules, Action):
                    scores[before.cockroach] += 1
                elif isinstance(event, RoundEnded) and isinstance(rules, Action):
                    scores.update(dict(enumerate(each.count("goal") for each in event.beetles)))
                elif isinstance(event, RoundEnded):
                    scores[before.cockroach if claimed >= 4 else before.seat] += 1
            claimed *= state.round == before.round
            assert all(score == scores[seat] for seat, score in enumerate(state.scores))
            for seat, beetles in enumerate(state.beetles):
                assert len(beetles) == (seat != state.cockroach) * (rules.beetles_each - claimed)
                assert beetles == board.track.in_order(beetles)
            on_paths = [at for each in state.beetles for at in each if at not in ("start", "goal")]
            assert len(on_paths) == len(set(on_paths))
            assert bool(engine.turns(state)) != bool(state.winners)
            for turn in engine.turns(state):
                assert len(set(turn.moves)) == len(turn.moves) > 0
                if turn.chances:
                    assert sum(turn.chances) == 1
                    assert len({move.picks for move in turn.moves}) == 1


@settings(max_examples=15)
@given(boards(longest=4), st.integers(0, 999))
def test_exactly_the_offered_moves_are_accepted(board, seed):
    for state, *_ in random_game(rule_sets(board, seed)[seed % 3], seed, most=30):
        accepted = set()
        for move in (Advance(a, b) for a in state.beetles[state.seat] for b in board.track.spaces):
            try:
                engine.apply(state, move)
            except IllegalMove:
                continue
            accepted.add(str(move))
        assert accepted == {move for move in legal(state) if move.startswith("move")}
