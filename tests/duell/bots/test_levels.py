from dataclasses import replace
from itertools import pairwise
from random import Random as Dice

import pytest

from kakerlaviz import duell
from kakerlaviz.duell import Basic, Queen, bots
from kakerlaviz.duell._rules import engine

LADDER = [bots.Random(), bots.Dizzy(), bots.Sleepy(), bots.Watchful(), bots.Perfect()]


@pytest.mark.parametrize("rules", [Basic(), Queen()], ids=repr)
@pytest.mark.slow
def test_the_ladder_is_in_order(rules):
    leaks = [duell.exploitability(rules, bot) for bot in LADDER]
    assert all(easier > harder + 0.01 for easier, harder in pairwise(leaks))
    for easier, harder in pairwise(LADDER):
        as_first = duell.matchup(rules, harder, easier).wins[0]
        assert as_first + duell.matchup(rules, easier, harder).wins[1] > 1.001


@pytest.mark.parametrize("rules", [Basic(1), Basic(), Queen(2), Queen()], ids=repr)
@pytest.mark.parametrize("bot", [*LADDER[1:], bots.MindReader()], ids=repr)
def test_bots_answer_legally_and_blindly_whatever_was_played_before(rules, bot):
    dice, past = Dice(2), []
    for _ in range(4):
        state = engine.start(rules)
        while not state.winners:
            (turn,) = engine.turns(state)
            chances = bot.chances(engine.view(state, turn.seat), past)
            assert set(chances) <= set(turn.moves)
            assert sum(chances.values()) == pytest.approx(1)
            assert all(bot.chances(replace(state, red=r), past) == chances for r in state.face_down)
            state, events = engine.apply(state, dice.choice(turn.moves[:2]))
            past += events


def test_perfect_shares_out_equally_good_crowns():
    chances = {str(m): p for m, p in bots.Perfect().chances(engine.start(Queen())).items()}
    assert chances["hide A crown A"] == chances["hide D crown D"]
    assert chances["hide A crown A"] == pytest.approx(0.4317 / 4, abs=1e-4)
