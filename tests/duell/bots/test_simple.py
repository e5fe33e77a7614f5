import pytest

import kakerlaviz as kv
from kakerlaviz import duell
from kakerlaviz.duell.bots import Greedy, Random, Stubborn


def chances(bot, match, seat):
    return {str(move): chance for move, chance in bot.chances(match.view(seat)).items()}


def test_random_has_no_habit():
    assert set(chances(Random(), kv.Match(duell.Queen()), 0).values()) == {1 / 16}


def test_stubborn_loses_steps_to_whoever_leaves_c_for_last():
    match = kv.Match(duell.Basic())
    red = {move[-1]: chance for move, chance in chances(Stubborn(), match, 0).items()}
    assert duell.turn_odds(duell.Basic(), red, "ABDC").net_steps == pytest.approx(1.8)
    match.play("hide D")
    assert chances(Stubborn(), match, 1) == {"flip A": 1}


def test_greedy_watches_the_leading_cockroach():
    match = kv.Match(duell.Queen())
    match.play("hide C crown A", "flip B", "flip C")  # A runs to seat 0, and B to seat 1
    assert chances(Greedy(), match, 1) == {"hide A crown B": 1}
    match.play("hide A crown B")
    assert chances(Greedy(), match, 0) == {"flip A": 1}
