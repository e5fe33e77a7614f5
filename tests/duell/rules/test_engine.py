"""Each line of Duell's rules."""

import pytest

import kakerlaviz as kv
from kakerlaviz import duell
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules import rulebook as book
from kakerlaviz.duell._rules.model import State

BASIC, QUEEN = duell.Basic(), duell.Queen()


def played(rules, moves="", roaches=(0, 0, 0, 0), deceiver=0):
    match = kv.Match(rules)
    match.start = State(rules, roaches, deceiver)
    match.play(*filter(None, moves.split(",")))
    return match


def legal(match):
    return [str(move) for move in match.legal()]


@pytest.mark.parametrize(
    ("rules", "moves", "position", "rule"),
    [
        (BASIC, "hide C, flip A", (1, 0, 0, 0), book.GREEN),
        (BASIC, "hide C, flip C", (-1, -1, 0, -1), book.RED),
        (BASIC, "hide C, flip A, flip C", (1, -1, 0, -1), book.STILL_FACE_DOWN),
        (BASIC, "hide D, flip A, flip B, flip C", (1, 1, 1, 0), book.THREE_GREENS),
        (QUEEN, "hide C crown A, flip A", (2, 0, 0, 0), book.QUEEN_GREEN),
        (QUEEN, "hide C crown A, flip A, flip C", (2, -1, 0, -1), book.TWO_IN_ALL),
        (QUEEN, "hide C crown A, flip C", (-2, -1, 0, -1), book.QUEEN_FACE_DOWN),
        (QUEEN, "hide A crown A, flip A", (-1, -1, -1, -1), book.QUEEN_RED),
        (QUEEN, "hide A crown A, flip B, flip A", (-1, 1, -1, -1), book.AFTER_QUEEN_RED),
        (QUEEN, "hide A crown A, flip B, flip C, flip D", (0, 1, 1, 1), book.QUEEN_STAYS),
    ],
)
def test_steps_and_the_rule_behind_them(rules, moves, position, rule):
    match = played(rules, moves)
    assert match.state.roaches == position
    assert rule in [event.rule for event in match.events]
    mirrored = played(rules, moves, deceiver=1)
    assert mirrored.state.roaches == tuple(-steps for steps in position)


def test_seat_0_deceives_first_from_the_middle():
    match = kv.Match(BASIC)
    assert (match.state.roaches, match.state.deceiver, match.rules.reach) == ((0, 0, 0, 0), 0, 4)
    assert legal(match) == ["hide A", "hide B", "hide C", "hide D"]


def test_the_guesser_chooses_any_tile_and_nothing_else():
    assert legal(played(BASIC, "hide A, flip C")) == ["flip A", "flip B", "flip D"]


@pytest.mark.parametrize("turn", ["hide A, flip A", "hide A, flip B, flip C, flip D"])
def test_roles_swap_after_each_turn(turn):
    match = played(BASIC, turn)
    assert (match.state.deceiver, legal(match)[0]) == (1, "hide A")


@pytest.mark.parametrize("reach", range(1, 9))
def test_the_guesser_wins_at_once_on_the_final_square(reach):
    assert played(duell.Basic(reach), "hide B, flip A", (reach - 2, 0, 0, 0)).winners == ()
    match = played(duell.Basic(reach), "hide B, flip A", (reach - 1, 0, 0, 0))
    assert (match.winners, match.legal()) == ((1,), [])


def test_the_deceiver_wins_at_their_own_end_and_the_steps_happen_together():
    match = played(BASIC, "hide B, flip B", (-3, 0, -3, 2))
    assert (match.winners, match.state.roaches) == ((0,), (-4, 0, -4, 1))
    assert match.events[-1].rule == book.OWN_END


@pytest.mark.parametrize(("flip", "start", "end"), [("A", 3, 4), ("B", -3, -4)])
def test_a_step_past_the_final_square_stops_on_it(flip, start, end):
    match = played(QUEEN, f"hide B crown A, flip {flip}", (start, 0, 0, 0))
    assert match.state.roaches[0] == end
    assert book.AT_ONCE in [event.rule for event in match.events]


def test_the_crown_is_public_and_may_stay_where_it_was():
    match = played(QUEEN, "hide B crown A, flip B, crown A hide C")
    assert (match.view(0).queen, match.view(0).red, match.view(1).red) == ("A", None, "C")
    assert len(legal(kv.Match(QUEEN))) == 16


@pytest.mark.parametrize(
    ("rules", "before", "move", "rule"),
    [
        (BASIC, "", "flip A", book.HIDE),
        (BASIC, "", "hide E", book.FOUR_ROWS),
        (BASIC, "", "hide AB", book.HIDE),
        (BASIC, "", "hide A crown B", book.HIDE),
        (QUEEN, "", "hide A", book.CROWN_IN_SIGHT),
        (BASIC, "hide A, flip B", "flip B", book.ONE_AT_A_TIME),
        (BASIC, "hide A", "flip B C", book.ONE_AT_A_TIME),
        (BASIC, "hide A, flip B", "hide C", book.NO_STOPPING),
        (BASIC, "hide A, flip B", "stop", book.NO_STOPPING),
        (duell.Basic(1), "hide A, flip B", "flip C", book.WIN),
    ],
)
def test_an_illegal_move_names_its_rule(rules, before, move, rule):
    match = played(rules, before)
    with pytest.raises(kv.IllegalMove) as refusal:
        match.play(move)
    assert refusal.value.rule == rule
    assert rule.text in str(refusal.value)


def test_case_and_spaces_do_not_matter():
    assert played(QUEEN, "  HIDE   c\tCrown a ").log(0) == ["hide C crown A"]


@pytest.mark.parametrize("reach", [0, 9, -1, 2.5, "4", True, None])
def test_reach_is_1_to_8(reach):
    with pytest.raises(ValueError, match="reach must be a whole number from 1 to 8"):
        duell.Queen(reach)


def test_rules_and_states_compare_by_value():
    assert duell.Basic(4) == BASIC != QUEEN
    assert len({BASIC, duell.Basic(), QUEEN, duell.Basic(3)}) == 3
    one, other = (played(BASIC, f"hide C, flip {a}, flip {b}") for a, b in ("AB", "BA"))
    assert one.state == other.state


def test_sources_of_the_rules():
    def marked(source):
        return {rule for rule in engine.rulebook(QUEEN) if rule.source == source}

    assert marked("assumed") == {
        book.NO_STOPPING,
        book.AT_ONCE,
        book.CROWN_IN_SIGHT,
        book.QUEEN_STAYS,
    }
    assert marked("reported") == {
        *(book.REACH, book.ANY_ORDER, book.OWN_END),
        *(book.AFTER_QUEEN_RED, book.TWO_IN_ALL),
    }
