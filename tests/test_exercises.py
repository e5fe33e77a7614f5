from fractions import Fraction

import pytest

import kakerlaviz as kv
from kakerlaviz._exercises import ALL
from kakerlaviz._exercises.mixes import mix


@pytest.mark.parametrize(
    "typed", ["1/3", " 2 / 6 ", "0.333", ".33", "0,333", "33.3%", "33 %", 1 / 3, Fraction(1, 3)]
)
def test_ways_to_write_a_third(typed):
    assert ALL["second-flip"].check(typed)


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("0.3", "another digit"),
        ("0.34", "too high"),
        ("33/100", "too low"),
        ("30%", "too low"),
        ("33.3", "add the % sign"),
        ("1/0", "Cannot read"),
        ("1e999999", "Cannot read"),
        ("a third", "Cannot read"),
        ("", "Type an answer"),
        ("3" * 500, "at most"),
    ],
)
def test_a_wrong_answer_gets_a_reply(typed, reply):
    verdict = ALL["second-flip"].check(typed)
    assert not verdict
    assert reply in verdict.message


def test_an_unknown_exercise_lists_the_known():
    with pytest.raises(ValueError, match="second-flip"):
        kv.exercise("secnod-flip")


@pytest.mark.parametrize(
    "typed", ["1/5 2/5 2/5", "1:2:2", "0,2 0,4 0,4", "0.2,0.4,0.4", "A=20 %, B=40 %, C=40 %"]
)
def test_ways_to_write_a_mix(typed):
    assert ALL["safe-hiding"].check(typed)


def test_a_wrong_mix_gets_the_reply_that_beats_it():
    assert "Guessing A then earns 2/3" in ALL["safe-hiding"].check("1 1 1").message
    assert "Give 3 chances" in ALL["safe-hiding"].check("1 1").message
    assert "negative" in ALL["safe-hiding"].check("2 -1 1").message


def test_any_optimal_mix_is_right():
    twins = mix(lambda: [[1, -1, -1], [-1, 1, 1]], "HT", "{reply}", "")
    assert [twins(typed).right for typed in ("2 1 1", "1 1 0", "1 0 1", "1 1 1")] == [1, 1, 1, 0]


def test_what_is_no_order_gets_an_example():
    assert ALL["best-order"].check("0.9").message.endswith("different rows, such as CABD.")
