"""The answer key and the timings of the lesson plans."""

import re
from pathlib import Path

import pytest

from kakerlaviz import classroom, duell
from kakerlaviz._core.formatting import percent
from kakerlaviz.classroom._analysis.question import OPENING_QUESTION
from kakerlaviz.classroom._screen.rounds.bets import bets

GUIDE = (Path(__file__).parents[3] / "docs/teaching.md").read_text(encoding="utf-8")
KEY = (Path(__file__).parents[3] / "docs/answer-key.md").read_text(encoding="utf-8")


def test_every_figure_in_the_answer_key_is_what_the_solver_gives():
    best = duell.solve(duell.Basic()).at(OPENING_QUESTION)
    always_d, evenly = best.punish_hide({"D": 1}), best.punish_hide(dict.fromkeys("ABCD", 1))
    d_first = best.punish_first_flip({"D": 1})
    assert (always_d.reply, evenly.reply[0], d_first.reply) == ("ABCD", "D", "D")
    (indifferent,) = {percent(value) for value in best.flip_values().values()}
    by_die = best.punish_hide({"D": 4 * 6, "A": 2 * 2, "B": 2 * 2, "C": 2 * 2})
    spans = re.findall(r"(\d+) to (\d+) (?:is )?([A-D])", KEY.partition("clock's seconds")[2])
    seconds = {row: range(int(first), int(last) + 1) for first, last, row in spans}
    assert [second for span in seconds.values() for second in span] == list(range(60))
    by_clock = best.punish_hide({row: len(span) for row, span in seconds.items()})
    replies = best.punish_hide(best.hide).replies
    assert {order.index("D") for order in replies} == {0, 3}
    expected = {
        "Q1": [percent(best.hide["D"], 0), percent(best.hide["A"], 0), percent(best.value)],
        "Q2": [percent(always_d.value)],
        "Q3": [percent(evenly.value)],
        "Q4": [indifferent, percent(d_first.value)],
        "Q5": [percent(4 / 6), percent(by_die.value), percent(by_clock.value)],
        "Q6": [],
        "Q7": [percent(duell.solve(duell.Queen()).at(OPENING_QUESTION, "D").value)],
        "Q8": ["60%"],  # the question's own premise
    }
    rows = re.findall(r"^\| (Q\d) \|(.*)", KEY, re.M)
    assert {name: re.findall(r"[\d.]+%", row) for name, row in rows} == expected


def test_the_luck_of_a_small_class():
    def luck(students):
        hands = classroom.count_hands({"D": students})
        return classroom.analyse(hands, duell.Basic(), OPENING_QUESTION).hiding.luck

    assert (
        f"Against 30 perfect deceivers it gains about {100 * luck(30):.0f} percentage points" in KEY
    )
    assert luck(120) / luck(30) == pytest.approx(0.5, abs=0.05)


def test_each_plan_fills_its_time():
    plans = re.findall(r"^## (\d+) minutes(.*?)(?=^## )", GUIDE, re.M | re.S)
    assert [minutes for minutes, _plan in plans] == ["20", "20", "15", "45", "75", "45"]
    for minutes, plan in plans:
        starts, ends = zip(*re.findall(r"^\| (\d+)–(\d+) ", plan, re.M), strict=True)
        assert [*starts, minutes] == ["0", *ends]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("odds 1", "which happens more often"),
        ("odds 2", "A is green"),
        ("odds 4", "C is green"),
        ("odds 5", "green is due"),
        ("bluffing 1", "under the queen"),
        ("bluffing 2", "flip the queen"),
    ],
)
def test_the_tours_bets_have_the_numbers_that_the_plans_give(name, words):
    assert words in bets()[name].question


def test_the_plans_and_the_key_ask_the_same_questions():
    asked, answered = (re.findall(r"^\| [QG]\d \|.*?\|", page, re.M) for page in (GUIDE, KEY))
    assert asked == answered != []
