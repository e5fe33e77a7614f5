"""`duell.report_card`."""

import pytest

import kakerlaviz as kv
from kakerlaviz import duell
from kakerlaviz.duell._analysis.policy_tables import read_bot, study
from kakerlaviz.duell._analysis.report_card import _grade
from tests.simulation.strategies import a_first, always_a, forgetful, own_dice, quiet, treadmill

RULES = duell.Basic(2)
LIKES_C = {"A": 1, "B": 1, "C": 7, "D": 1}


def test_it_grades_against_every_built_in_bot_without_memory():
    card = duell.report_card(RULES, a_first)
    built_in = {getattr(duell.bots, name).name for name in duell.bots.__all__}
    assert set(card.against) == built_in - {"Mind reader"} | {"Nemesis"}
    assert card.against["Nemesis"].loses == max(grade.loses for grade in card.against.values())
    for opponent in duell.bots.Greedy(), card.nemesis:
        played = kv.tournament(RULES, [a_first, opponent], 200_000, seed=1).scores
        assert card.against[opponent.name][:2] == pytest.approx(
            (played["a_first"][opponent.name], played[opponent.name]["a_first"]), abs=0.004
        )


def test_a_random_bot_loses_the_known_share_to_its_worst_enemy():
    card = duell.report_card(duell.Basic(), duell.bots.Random())
    assert card.nemesis.wins[1] == pytest.approx(0.793206263, abs=1e-9)
    assert card.against["Nemesis"].loses == pytest.approx(sum(card.nemesis.wins) / 2)


def test_games_that_never_end_are_counted():
    assert duell.matchup(RULES, treadmill, treadmill).unfinished == 1
    policies = study(read_bot(treadmill), RULES, (0, 1), quiet)
    assert _grade(RULES, policies, policies) == (0, 0, 1)


@pytest.mark.parametrize("rules", [duell.Basic(3), duell.Queen(2)])
def test_each_leak_costs_what_the_solver_says(rules):
    leaks = duell.report_card(rules, duell.bots.Stubborn()).leaks
    worth = [round(leak.cost * leak.visits, 9) for leak in leaks]
    assert (len(leaks), worth) == (5, sorted(worth, reverse=True))
    for leak in leaks:
        best = duell.solve(rules).at(leak.roaches, leak.queen)
        if leak.role == "guesser":
            assert leak.cost == pytest.approx(best.punish_orders(leak.plays).cost)
        else:
            replies = [
                duell.solve(rules).at(leak.roaches, crown).punish_hide(LIKES_C)
                for crown in best.crowns or [None]
            ]
            mean = sum(reply.value for reply in replies) / len(replies)
            assert leak.cost == pytest.approx(mean - best.value)


def test_it_finds_a_planted_leak():
    def nearly(view):
        if not view.laid and not any(view.roaches):
            return "hide B"
        return duell.bots.Perfect().chances(view)

    card = duell.report_card(RULES, nearly)
    assert {(leak.roaches, leak.role) for leak in card.leaks} == {((0, 0, 0, 0), "deceiver")}
    assert card.leaks[0].visits >= 1
    assert "hides B 100%" in repr(card)


def test_perfect_has_no_leaks():
    card = duell.report_card(duell.Queen(2), duell.bots.Perfect())
    assert card.against["Nemesis"] == pytest.approx((0.5, 0.5, 0))
    assert "No leaks" in repr(card)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (forgetful, "remembers earlier turns"),
        (duell.bots.MindReader(), "remembers earlier turns"),
        (own_dice, "draws random numbers of its own"),
        (always_a, "already face up"),
        (kv.loop.bots.Hasty(), "other game"),
    ],
)
def test_bots_that_cannot_be_graded(bot, cause):
    with pytest.raises(ValueError, match=cause):
        duell.report_card(RULES, bot)
