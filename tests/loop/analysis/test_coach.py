from fractions import Fraction
from random import Random

import pytest

from kakerlaviz import loop
from kakerlaviz._core.work import finish
from kakerlaviz.loop import Intro, bots, position
from kakerlaviz.loop._analysis import coach
from kakerlaviz.loop._simulation.move_by_move import play_out
from tests.loop.boards import ENDLESS
from tests.loop.playing import play, rule_sets


def test_a_hint_is_a_guide_and_only_for_the_mover():
    before = position(Intro(), "P2 Y9", face_up=3)
    state = play(before, "roll 2 roach")
    hint = coach.hint(state, 0)
    assert (str(hint.move), "a guide, not a proof" in hint.sentence) == ("move P2 P4", True)
    for view, seat in ((state, 1), (before, 0)):
        with pytest.raises(ValueError, match="no roll to move"):
            coach.hint(view, seat)
    hopeless = play(position(Intro(2, ENDLESS), "goal goal"), "roll 1 roach")
    assert "no move is sure to finish" in coach.hint(hopeless, 0).sentence


def test_a_review_counts_steps_won_and_lost():
    review = finish(
        coach.review(
            Intro(),
            [
                *("roll 3 roach", "move start P3", "roll 3 roach", "move start P4"),
                *("roll 2 roach", "move start Y2", "roll 4 roach", "move P4 loop", "coin pink"),
            ],
        )
    )
    mean = Fraction(19, 6)
    assert [seat[:3] for seat in review.seats] == [(5, 3, 5 - 2 * mean), (8, 8, 7 - 2 * mean)]
    blunder, toss = review.notes[-2:]
    assert blunder.guide.start == "start"
    assert "would move from the start" in blunder.sentence
    assert (toss.seat, toss.lost, toss.guide) == (1, (3, 8), None)
    assert review.sentences[1].startswith("Seat 1 won 8 steps with the dice (luck: +0.7)")


@pytest.mark.parametrize("rules", rule_sets(loop.Board()))
def test_the_guide_agrees_with_the_planner(rules):
    game = play_out(rules, [bots.Planner()] * rules.players, Random(3))
    seats = finish(coach.review(rules, [move for move, _ in game])).seats
    assert sum(seat.agreed for seat in seats) == sum(seat.choices for seat in seats) > 0
