"""Arguments that look right and are not, given to the public functions of both games."""

import dataclasses

import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz._core.language import read_language

BASIC = duell.Basic(2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        # A set has no order and no repeats, and a dict would give its keys.
        (lambda: duell.solve(duell.Basic()).at({3, 2, 1, 0}), "roaches must be four"),
        (lambda: duell.turn_odds(duell.Basic(), roaches=dict.fromkeys(range(4), 0)), "roaches"),
        (lambda: duell.turn_odds(BASIC, order=set("ABCD")), "order must be"),
        (lambda: duell.solve(BASIC).grid({"A", "B"}), "rows must be two"),
        (lambda: loop.Board(points_die={1, 2, 3, 4}), "points_die must be a list"),
        (lambda: loop.position(loop.Intro(), {"start": 2}), "names of spaces"),
        (lambda: kv.Match(BASIC).state.toward("Ada"), "seat must be 0 or 1"),
    ],
)
def test_it_is_refused_with_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("tag", ["de", " DE ", "de-CH", "de_DE.UTF-8", "deu", "Deutsch"])
def test_german_has_several_names(tag):
    assert read_language(tag) == "de"


@pytest.mark.parametrize("tag", ["default", "dessert", "enough", "d", "", None])
def test_a_word_that_begins_like_a_language_is_none(tag):
    with pytest.raises(ValueError, match="language must be one of"):
        read_language(tag)


def test_a_set_will_do_where_order_and_repeats_mean_nothing():
    assert loop.Path(7, 7, {12, 4}) == loop.Board().pink
    assert loop.position(loop.Intro(), {"P5", "P3"}).beetles[0] == ("start", "P3", "P5")
    best = duell.solve(BASIC).at()
    assert best.belief({"A", "C"}) == {"A": 0, "B": 0.5, "C": 0, "D": 0.5}


def test_a_solvers_rounding_below_zero_is_no_weight():
    assert duell.turn_odds(BASIC, {"A": -3e-17, "B": 1.0}).greens[1] == 1
    with pytest.raises(ValueError, match="0 or more"):
        duell.turn_odds(BASIC, {"A": -1e-6, "B": 1.0})


@pytest.mark.parametrize("kind", [duell.Basic, duell.Queen, loop.Intro, loop.Action, loop.Duel])
def test_a_rule_set_cannot_be_changed(kind):
    with pytest.raises(dataclasses.FrozenInstanceError):
        kind().players = 3


@pytest.mark.parametrize("name", duell.bots.__all__)
def test_a_duell_bot_says_when_it_has_no_choice(name):
    bot, match = getattr(duell.bots, name)(), kv.Match(duell.Basic(1))
    match.play("hide A", "flip B")
    with pytest.raises(ValueError, match="game is over"):
        bot.chances(match.state)
    with pytest.raises(ValueError, match="view must be a Duell"):
        bot.chances(kv.Match(loop.Intro()).state)


@pytest.mark.parametrize("name", loop.bots.__all__)
def test_a_kakerlaloop_bot_says_when_it_has_no_choice(name):
    bot = getattr(loop.bots, name)()
    with pytest.raises(ValueError, match="no roll to move"):
        bot.chances(kv.Match(loop.Intro()).state)
    with pytest.raises(ValueError, match="view must be a Kakerlaloop"):
        bot.chances(kv.Match(BASIC).state)
