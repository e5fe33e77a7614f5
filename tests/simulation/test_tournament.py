"""`kv.tournament`."""

import csv

import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from tests.simulation.strategies import a_first, always_a, crashes, forgetful, treadmill

RULES = duell.Basic(2)
RANDOM, PERFECT = duell.bots.Random(), duell.bots.Perfect()


def test_scores_are_the_calculated_chances_over_both_seats():
    result = kv.tournament(RULES, [a_first, RANDOM, PERFECT], 100_001, seed=1)
    exact = duell.report_card(RULES, a_first).against
    for name in "Random", "Perfect":
        assert result.scores["a_first"][name] == pytest.approx(exact[name].wins, abs=0.006)
        assert result.scores[name]["a_first"] == pytest.approx(exact[name].loses, abs=0.006)
    best = result.ranking[0]
    assert (best.name, best.place, best.games) == ("Perfect", 1, 200_002)
    assert best.interval[0] < best.score < best.interval[1] < best.score + 0.003


@pytest.mark.parametrize("players", [2, 3, 4])
def test_seats_are_swapped(players):
    first_wins = loop.Board((12,), (1,) * 19 + ("roach",), loop.Path(1, 1), loop.Path(1, 1))
    result = kv.tournament(loop.Intro(players, first_wins), [loop.bots.Hasty()] * 2, 10, seed=1)
    assert [(each.name, each.place, each.wins) for each in result.ranking] == [
        ("Hasty", 1, 5),
        ("Hasty 2", 1, 5),
    ]


@pytest.mark.parametrize("rules", [loop.Action(), loop.Duel()])
def test_real_time_rules_have_ties_and_a_winner(rules):
    result = kv.tournament(rules, [loop.bots.Random(), loop.bots.Hasty()], 200, seed=1)
    best, worst = result.ranking
    assert (best.name, best.wins, best.ties) == ("Hasty", worst.losses, worst.ties)
    assert best.ties
    assert best.score + worst.score == pytest.approx(1)


def test_a_failing_bot_forfeits_and_the_rest_go_on():
    def tires(view, moves, past):
        return moves if len(past) < 40 else None

    bots = [RANDOM, forgetful, PERFECT, always_a, crashes, tires]
    result = kv.tournament(RULES, bots, 100, seed=1)
    assert list(result.forfeits) == ["always_a", "crashes", "tires"]
    assert "already face up.\nPosition" in result.forfeits["always_a"]
    assert "Forfeit: crashes raised IndexError" in repr(result)
    assert result.ranking == kv.tournament(RULES, bots[:3], 100, seed=1).ranking


def test_the_right_bot_forfeits_at_a_larger_table():
    result = kv.tournament(loop.Action(), [loop.bots.Hasty(), crashes, loop.bots.Random()], 2, 1)
    assert (list(result.forfeits), len(result.ranking)) == (["crashes"], 2)


@pytest.mark.parametrize("chances", [lambda view, past: 1 / 0, lambda view, past: {"flip E": 1}])
@pytest.mark.parametrize(("rules", "game"), [(RULES, duell), (loop.Intro(), loop)])
def test_a_subclass_that_goes_wrong_forfeits_too(rules, game, chances):
    own = type("Own", (game.bots.Random,), {"chances": staticmethod(chances)})()
    entries = {"Own": own, "Ada": game.bots.Random(), "Ben": game.bots.Random()}
    assert list(kv.tournament(rules, entries, 20, seed=1).forfeits) == ["Own"]


def test_a_tournament_without_survivors_still_reports(tmp_path):
    for bots in [crashes, always_a], [RANDOM, crashes]:
        result = kv.tournament(RULES, bots, seed=1)
        assert "Forfeit: crashes" in repr(result)
        assert result._repr_png_() is None
        result.save(tmp_path / "table.csv")


def test_an_unfinished_game_is_no_win():
    result = kv.tournament(RULES, [treadmill] * 2, 20, seed=1, max_turns=30)
    assert [(each.score, each.unfinished) for each in result.ranking] == [(0, 20)] * 2
    assert "20 games unfinished after 30 turns" in repr(result)


def test_an_interrupted_tournament_keeps_its_games():
    def impatient(share):
        if 0.3 < share < 1:
            raise KeyboardInterrupt

    result = kv.tournament(RULES, [RANDOM, PERFECT, a_first], seed=1, progress=impatient)
    assert result.interrupted
    assert sorted(each.games for each in result.ranking) == [0, 1000, 1000]
    assert result._repr_png_()


def test_names_stay_text_in_the_table_and_the_chart(tmp_path):
    names = ["=1+1", '-Zoë, "Z"', r"$\broken{$", "<b>蟑螂</b>"]
    result = kv.tournament(RULES, dict.fromkeys(names, a_first) | {"@home": crashes}, seed=1)
    result.save(tmp_path / "table.csv")
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["bot"]: row for row in csv.DictReader(file)}
    assert set(rows) == {"'=1+1", '\'-Zoë, "Z"', *names[2:], "'@home"}
    assert not any(cell.startswith(tuple("=+-@")) for r in rows.values() for cell in r.values())
    assert float(rows[names[2]]["against =1+1"]) == result.scores[names[2]]["=1+1"]
    assert "IndexError" in rows["'@home"]["forfeit"]
    assert result._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(("bots", "cause"), [([RANDOM], "2 to 200"), (["Ada", "Ben"], "a bot")])
def test_bad_entries_are_named(bots, cause):
    with pytest.raises(ValueError, match=cause):
        kv.tournament(RULES, bots)
