"""The experiments that the notebooks suggest come out as their text says."""

import re
from fractions import Fraction
from types import SimpleNamespace

import pytest

import kakerlaviz as kv
from kakerlaviz import duell
from tests.notebooks import facts_09, facts_12, facts_16
from tests.notebooks.reader import Reader


def ready(number, words):
    reader = Reader(number)
    reader.run_up_to(words)
    return reader


def test_03_a_habit_of_one_s_own_leaves_the_next_section_true():
    reader = ready("03", "## 4.")
    reader.run(re.search("`(mine = .*?)`", reader.cell("a habit of your own"))[1])
    assert reader.follow("duell.best_orders(rules, mine)") == ("ACDB",)
    assert set(reader.follow("duell.turn_odds(duell.Basic(rows=6))").greens) == {Fraction(1, 6)}
    assert reader.run(reader.cell("likelihood = ")).splitlines()[1].endswith("2/3")
    assert reader.run_changed('"BC"', '"B"').splitlines()[1].endswith("1/2")


def test_07_a_beetle_is_quicker_with_no_cockroach():
    reader = ready("07", "def mean_turns")
    reader.run_changed("1 if to == 8 else 0 if to in (4, 12) else half", "0")
    reader.run(reader.cell("def mean_turns").partition("\n\n\n")[0])
    assert 5 < reader.follow("float(mean_turns(0, 0))") < 5.9


def test_08_learning_finds_the_raised_stakes_and_nashpy_agrees():
    reader = ready("08", "## 7.")
    assert abs(reader.follow("fictitious_play(raised, 2000)")[0] - 1 / 3) < 0.01
    assert abs(reader.follow("regret_matching(raised, 2000)") - 1 / 3) < 0.01
    printed = reader.run(re.search("(?s)```python(.*)```", reader.cell("import nashpy"))[1])
    assert [*map(float, re.findall(r"-?[\d.]+", printed))] == pytest.approx([-2 / 11, 4 / 11])


@pytest.mark.parametrize("guess", ["0", "1"])
def test_09_any_first_guess_ends_at_the_same_value(guess):
    reader = ready("09", "def sweep")
    assert reader.run_changed("Fraction(1, 2)", guess).endswith("0.46023\n")


@pytest.mark.slow
def test_09_a_longer_reach_agrees_with_the_package_and_the_checker():
    reader = ready("09", "REACH = 2")
    reader.run_changed("REACH = 2", "REACH = 3")
    reader.run(facts_09.SOLUTION)
    assert reader.run(reader.cell("def try_out")).startswith("Well done")
    values = [line.split()[-1] for line in reader.run(reader.cell("def sweep")).splitlines()]
    assert abs(float(values[3]) - float(values[-1])) > 0.0001  # a reach of 2 has settled by then
    reader.run(reader.cell("short = "))


@pytest.mark.parametrize(("typed", "choices"), [("abcd DCBA, a b-c e d", 12), ("", 0)])
def test_10_the_sandbox_reads_what_people_type(typed, choices):
    reader = ready("10", "## 1.")
    reader.names["typed"] = typed
    assert reader.run(reader.cell("typed =").partition("\n")[2]).count(f" {choices} choices") == 2


def test_10_your_hides_are_collected_from_either_seat():
    players = ["Ada", duell.bots.MindReader()]
    matches = [kv.Match(duell.Basic(), seated) for seated in (players, players[::-1])]
    for match in matches:
        match.play("hide A", "flip A", "hide B", "flip B")
    reader = ready("10", "## 1.")
    reader.names["game"] = SimpleNamespace(matches=matches)
    assert reader.run(reader.cell("mine =")).startswith("AB\n")


@pytest.mark.slow
def test_12_the_learner_s_bot_can_be_handed_in_as_it_is(tmp_path):
    heading = Reader("12").cell("replace this").partition("\n")[0]
    assert heading in facts_12.SOLUTION
    for name in "Ada", "Ben":
        (tmp_path / f"{name}.py").write_text(facts_12.SOLUTION)
    league = kv.tournament(duell.Basic(), tmp_path, games=10, seed=1)
    assert len(league.ranking) == 2
    assert "forfeit" not in repr(league).lower()


def test_13_another_pair_keeps_a_red_possible_in_b():
    reader = ready("13", "## 2.")
    assert "'B': 1/2" in reader.run_changed('"CD": 1}', '"CD": 1, "BC": 1}').splitlines()[-1]


@pytest.mark.slow
def test_14_the_last_moves_stay_exact_after_looking_far_ahead():
    reader = ready("14", "## 3.")
    reader.run_changed("[6, 12, 18, 24]", "[6]")
    assert isinstance(reader.value('value("P12", "Y14", 3, turns=4)'), Fraction)


@pytest.mark.parametrize("stag", [3.1, 10])
def test_15_other_stags(stag):
    reader = ready("15", "stag = 6")
    reader.run_changed("stag = 6", f"stag = {stag}")
    assert reader.value("tipping_point(fatter)") == pytest.approx(3 / stag)


@pytest.mark.slow
def test_16_forgetting_does_worse_against_the_cycler():
    reader = ready("16", "## 5.")
    reader.run(f"{facts_16.SOLUTION}\nrules = duell.Basic(reach=6)")
    reader.run(reader.cell("def cycler").rpartition("\n\n\n")[0])
    wins = "kv.simulate(rules, [cycler, reader], games=300, seed=1).shares[1]"
    remembering = reader.value(wins)
    reader.run_changed("chances = predict(reds_of", "chances = lately(reds_of")
    reader.run("def lately(seen): return predict_lately(seen, 2)")
    assert reader.value(wins) < 0.03 < remembering
