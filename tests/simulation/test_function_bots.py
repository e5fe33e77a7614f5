"""A plain function in a seat."""

import functools
import pickle
import sys
from fractions import Fraction
from random import Random

import numpy as np
import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz._play.match import Match
from kakerlaviz._play.table import Table
from tests.simulation.strategies import a_first, always_a, any_move, crashes, first_move

ALL_RULES = [duell.Basic(), duell.Queen(), loop.Intro(), loop.Action(), loop.Duel()]


def chances(function, *moves, rules=ALL_RULES[0]):
    match = kv.Match(rules, [function] * rules.players)
    match.play(*moves)
    seat = match.game.engine.turns(match.state)[0].seat
    found = match.seated[seat].chances(match.view(seat), match.events)
    return {str(move): chance for move, chance in found.items()}


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (" HIDE  c", {"hide C": 1}),
        (["hide A", "hide B"], {"hide A": 0.5, "hide B": 0.5}),
        ({"hide D", "hide A"}, {"hide A": 0.5, "hide D": 0.5}),
        ({"hide A": Fraction(3), "hide B": np.float32(1)}, {"hide A": 0.75, "hide B": 0.25}),
        ({"hide A": 1, "hide a": 1, "flip A": 0}, {"hide A": 1}),
    ],
)
def test_ways_to_answer(answer, expected):
    assert list(chances(lambda view: answer).items()) == list(expected.items())


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "Is a return missing"),
        (3, "returned 3, which is not a move"),
        ([3], "returned 3 as a move"),
        ([], "gives no move a chance"),
        ({"hide A": -1, "hide B": 2}, "the weight -1"),
        ({"hide A": float("nan")}, "the weight nan"),
        ({"hide A": "1"}, "the weight '1'"),
        ("A", "Cannot read 'A'"),
        ("flip A", "has not laid the tiles"),
        ({"hide A": 9, "hide E": 1}, "no row 'E'"),
    ],
)
def test_a_bad_answer_names_its_cause(answer, cause):
    with pytest.raises(ValueError, match=cause):
        chances(lambda view: answer)


def test_an_answer_is_judged_afresh_although_an_equal_one_was_read():
    answer = {"hide A": 1, "hide B": 3}
    assert chances(lambda view: answer) == {"hide A": 0.25, "hide B": 0.75}
    with pytest.raises(ValueError, match="tiles are laid"):
        chances(lambda view: answer, "hide C")
    answer["hide B"] = 3 + 0j
    with pytest.raises(ValueError, match="Weights are numbers"):
        chances(lambda view: answer)


def test_a_beetle_bot_may_not_roll_for_the_cockroach():
    with pytest.raises(ValueError, match="not its to make"):
        chances(lambda view: "hunt miss", "roll 3", rules=loop.Duel())


@pytest.mark.parametrize(
    ("bot", "cause"),
    [(crashes, r"crashes raised IndexError on line \d+"), (lambda view: sys.exit(), "SystemExit")],
)
def test_an_error_comes_with_the_position(bot, cause):
    with pytest.raises(ValueError, match=cause) as failure:
        chances(bot, "hide C", "flip A")
    assert "A 1 toward" in str(failure.value)
    assert "Legal moves: flip B, flip C and flip D." in str(failure.value)


def test_neither_a_guesser_nor_its_error_knows_the_red():
    seen, messages = set(), set()

    def spy(view, moves, past):
        seen.add(pickle.dumps((view, moves, past)))
        return always_a(view)

    for red in "BCD":
        match = kv.Match(duell.Basic(), ["Ada", spy])
        match.play(f"hide {red}", "flip A")
        table = Table(match, Random(0))
        with pytest.raises(ValueError, match="already face up") as failure:
            table.play_bot(*table.turns(people=False))
        messages.add(str(failure.value))
        assert len(match.moves) == 2
    assert len(seen) == len(messages) == 1


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_function_plays_a_whole_game_at_the_table(rules):
    table = Table(Match(rules, [any_move] * rules.players), dice := Random(1))
    while turns := table.turns(people=False):
        table.play_bot(dice.choice(turns))
    assert table.match.winners


def test_a_saved_game_keeps_the_name_and_never_loads_a_namesake(tmp_path):
    def Perfect(view):
        return a_first(view)

    match = kv.Match(duell.Basic(), [a_first, Perfect])
    match.play("hide C", "flip C")
    match.save(tmp_path / "game.json")
    loaded = kv.Match.load(tmp_path / "game.json")
    assert loaded.seated == match.players == ("a_first", "My Perfect")
    assert loaded.state == match.state


def test_any_callable_will_do():
    def fixed(view, row, moves):
        return moves[row]

    players = [functools.partial(fixed, row=1), lambda view, moves: moves]
    assert kv.Match(duell.Basic(), players).players == ("fixed", "lambda")
    assert chances(players[0]) == {"hide B": 1}


def test_a_best_reply_can_take_a_seat():
    nemesis = duell.best_reply(duell.Basic(2), first_move)
    assert kv.Match(duell.Basic(2), ["Ada", nemesis]).players[1] == "Nemesis"


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (lambda: "hide A", "first parameter is the view"),
        (lambda view, legal: legal, "called moves or past"),
        (loop.bots.Hasty(), "plays the other game"),
    ],
)
def test_what_cannot_be_a_bot(player, cause):
    with pytest.raises(ValueError, match=cause):
        kv.Match(duell.Basic(), ["Ada", player])
