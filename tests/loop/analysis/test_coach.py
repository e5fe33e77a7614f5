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


def test_a_hint_is_a_guide():
    state = play(position(Intro(), "P2 Y9", face_up=3), "roll 2 roach")
    marks, sentence = coach.advise(state, 0, ())
    assert marks == {"move P2 P4": "hint"}
    assert sentence == "The coach would move from P2 to P4."
    hopeless = play(position(Intro(2, ENDLESS, beetles=1)), "roll 1 roach")
    assert "no move is sure to finish" in coach.advise(hopeless, 0, ()).sentence


def test_a_review_counts_steps_won_and_lost():
    moves = ["roll 3 roach", "move start P3", "roll 3 roach", "move start P4"]
    moves += ["roll 2 roach", "move start Y2", "roll 4 roach", "move P4 loop", "coin pink"]
    *_, blunder, toss = finish(coach.guide_notes(Intro(), moves))
    mean = Fraction(19, 6)
    assert [seat[:3] for seat in toss.seats] == [(5, 3, 5 - 2 * mean), (8, 8, 7 - 2 * mean)]
    assert blunder.disagrees
    assert "would move from the start" in blunder.sentence
    assert (toss.sentence, toss.disagrees) == ("The coin takes 11 steps in all.", False)


@pytest.mark.parametrize("rules", rule_sets(loop.Board()))
def test_the_guide_agrees_with_the_planner(rules):
    game = play_out(rules, [bots.Planner()] * rules.players, Random(3))
    seats = finish(coach.guide_notes(rules, [move for move, _ in game]))[-1].seats
    assert sum(seat.agreed for seat in seats) == sum(seat.choices for seat in seats) > 0
