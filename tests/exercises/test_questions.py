"""A teacher's own questions, and the exercises whose numbers are drawn from a seed."""

import hashlib
import re
import tomllib
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup

import kakerlaviz as kv
from kakerlaviz import duell, theory
from kakerlaviz._exercises import VERSIONS, find
from kakerlaviz.classroom._screen.rounds.bets import exercise_poll
from tests.widgets.user import buttons, field, press, reads

PENNIES = theory.Game([[3, -1], [-1, 1]], ["Heads", "Tails"], ["Left", "Far right"])
CONSTANT = theory.Game([[(6, 4), (9, 1)], [(9, 1), (7, 3)]])


@pytest.mark.parametrize(
    ("answer", "more", "right", "wrong"),
    [
        (Fraction(1, 3), {}, ["one in three", "33%", 1 / 3], ["0.3", "1/4"]),
        ("1/3", {}, ["0.333"], ["3"]),
        (np.int64(12), {}, ["twelve turns", 12], ["12.4", "11.9"]),
        (Decimal("2.5"), {}, ["2,5", "250%"], ["25"]),
        (1e-9, {}, ["1e-9"], ["0", "2e-9", "0.00"]),
        (0, {}, ["0", "zero"], ["0.01"]),
        ("Three", {"options": ["None", "Three"]}, ["three"], ["None", "3"]),
        (2, {"options": [1, 2, 3]}, ["2", 2], ["1"]),
        ("p > 0.05", {"options": ["p > 0.05", "p = 0"]}, ["P  > 0.05"], ["p < 0.05"]),
        ("A, C and D", {"options": ["A, C and D", "B"]}, ["a, c and d"], ["A"]),
        ("x + y", {"options": ["x + y", "x"]}, ["x + y"], ["x * y"]),
        (Fraction(100, 3), {}, ["33", "33.3"], ["30", "34", "33.0"]),
        (Fraction(200, 3), {}, ["67", "66"], ["70", "68"]),
        (90.65, {}, ["91", "90.7"], ["92", "89"]),
        (1024, {}, ["1,024", "1 024"], ["1,000", "1.024"]),
        (1234.5, {}, ["1,234.5", "1,235", "1,200", "1.2e3"], ["1,000", "1,300", "1,240"]),
        (57, {}, ["57"], ["60", "6e1"]),
        (0.57 * 100, {}, ["57"], ["56", "60"]),
        (0.1 + 0.2 - 0.3, {}, ["0", 0.1 + 0.2 - 0.3], ["0.01"]),
        (6.6e-34, {}, ["6.6e-34"], ["0"]),
        (Fraction(1, 196), {}, ["0.51%"], ["1%", "0.01"]),
        (Fraction(1, 67), {}, ["1.5%"], ["1%", "0.01"]),
        (Fraction(97, 100), {}, ["97%"], ["100%", "1"]),
        (Fraction(1, 2), {}, ["1 in 2"], ["second", "2nd"]),
        ("1/2", {"options": ["0.5", "1/2"]}, ["1/2"], ["0.5"]),
        (0.7, {"options": {"Seldom": 0.2, "Mostly": 0.8}}, ["mostly"], ["Seldom"]),
        ("BDA", {}, ["B, D, A, C"], ["BDC"]),
        ({"BDAC", "DBAC"}, {}, ["dba", "bda"], ["ABD"]),
        ("EAB", {"rules": duell.Basic(rows=5, reds=2)}, ["E A B", "EABDC"], ["EAC"]),
        (PENNIES, {"kind": "row mix"}, ["tails 2/3, heads 1/3", "33% 67%"], ["Heads 2, Tails 1"]),
        (
            PENNIES,
            {"kind": "column mix"},
            ["far right: 2; LEFT: 1", [1, 2], {"Left": 1, "Far right": 2}],
            [],
        ),
        (CONSTANT, {"kind": "row mix"}, ["2 3"], ["3 2"]),
        ([[2, 0], [1, 3]], {"kind": "row mix"}, ["1 1"], ["3 1"]),
        ([[2, 0], [1, 3]], {"kind": "column mix"}, ["3 1"], ["1 1"]),
    ],
)
def test_a_question_of_each_kind(answer, more, right, wrong):
    screen = kv.exercise(kv.Question("What?", answer=answer, **more))
    assert screen.question == "What?"
    assert [bool(screen.check(each)) for each in right + wrong] == [
        *[True] * len(right),
        *[False] * len(wrong),
    ]


def test_a_reply_speaks_of_the_table_s_own_labels():
    question = kv.Question("Mix?", PENNIES, kind="row mix")
    assert "Heads and Tails" in question.check("1 2 3").message
    assert (
        "Your mix is Heads 50% and Tails 50%. The reply Far right" in question.check("1 1").message
    )


@pytest.mark.parametrize(
    ("answer", "more", "cause"),
    [
        ("The queen", {}, "one of options"),
        ("Four", {"options": ["None", "Three"]}, "'None' or 'Three'"),
        ("A", {"options": ["A", "A"]}, "different options"),
        ("A", {"options": "AB"}, "options must be a list"),
        (0.5, {"options": {"Low": 0, "High": 1}}, "just as near"),
        (float("nan"), {}, "finite"),
        (10**400, {}, "finite"),
        (None, {}, "finite number"),
        (True, {}, "finite number"),
        (..., {"solution": "It is 4."}, "no answer"),
        (1.5, {"kind": "chance"}, "between 0 and 1"),
        (1, {"kind": "essay"}, "kind must be"),
        (1, {"hints": ["h"] * 11}, "at most 10"),
        ("BDE", {}, "different rows"),
        (PENNIES, {}, "whose mix"),
        ([[1, 2], [3, 4]], {}, "whose mix"),
        ([[(3, 3), (0, 5)], [(5, 0), (1, 1)]], {"kind": "row mix"}, "zero-sum"),
        (np.eye(9), {"kind": "row mix"}, "8 choices"),
    ],
)
def test_a_teacher_s_slip_is_reported_at_once(answer, more, cause):
    with pytest.raises(ValueError, match=cause):
        kv.Question("What?", answer, **more)


def test_a_teacher_s_text_stays_text():
    question = kv.Question("<b>{x}</b>?", 1, ["<i>hint</i>"], "{0} <u>{answer}</u>")
    screen = kv.exercise(question)
    press(screen, "Hint")
    assert "<i>hint</i>" in reads(screen)
    assert screen.check(1).message == "Right. {0} <u>1</u>"
    assert all(words in reads(screen) for words in ("<b>{x}</b>?", "<u>1</u>"))


def test_homework_gives_nothing_away():
    for name, wrong, right in ("updating", "0.9", "1/2"), ("safe-hiding", "1 1 1", "1 2 2"):
        screen = kv.exercise(name, homework=True)
        assert [screen.check(wrong).message, screen.check(right).message] == ["Not yet.", "Right."]
        assert not re.search("Hint|Solution|Another", reads(screen))
    bet = kv.exercise("bet-luck", homework=True)
    press(bet, "Nearly all")
    assert "79" not in reads(bet)


def test_practice_has_a_solution_and_another_one():
    screen = kv.exercise("updating", seed="Ada")
    first = screen.question
    press(screen, "Solution")
    answer = re.search(r"exactly (\d+/\d+)", reads(screen))[1]
    field(screen, "Your answer").value = answer
    press(screen, "Check")
    assert "Right" in reads(screen)
    assert reads(screen).count(f"exactly {answer}") == 1
    press(screen, "Another one")
    assert screen.question != first
    assert screen.question in reads(screen)
    assert not re.search("Right|exactly", reads(screen))
    assert field(screen, "Your answer").value == ""


def test_a_seed_is_read_as_people_type_it():
    def asked(seed):
        return kv.exercise("updating", seed=seed).question

    assert asked(4711) == asked("4711") == asked(" 4711\n") == asked("\ufeff4711")
    assert asked("Jürgen  Groß") == asked("ju\u0308rgen gross") != asked(4711)
    for seed in "", "  ", "x" * 1001, 1.5, True:
        with pytest.raises(ValueError, match="seed must be"):
            asked(seed)
    with pytest.raises(ValueError, match="same for everyone"):
        kv.exercise("second-flip", seed="Ada")


def test_a_list_of_questions_is_a_teacher_s_own_versions():
    squares = [kv.Question(f"What is {n} squared?", n * n) for n in range(2, 9)]
    screens = [kv.exercise(squares, seed=student) for student in range(60)]
    assert {screen.question for screen in screens} == {each.text for each in squares}
    assert all(each.check(int(each.question.split()[2]) ** 2) for each in screens)


@pytest.mark.parametrize("name", VERSIONS)
def test_the_versions_differ_and_none_is_trivial(name):
    versions = list(VERSIONS[name])
    assert len({each.text for each in versions}) == len(versions) >= 50
    sample = versions[:: -(-len(versions) // 60)]
    answers = Counter(str(each.judge.answer) for each in sample)
    neighbour_is_right = sum((times / len(sample)) ** 2 for times in answers.values())
    assert neighbour_is_right < 1 / 8
    for each in sample:
        assert each.hints
        assert not any(each.check(guess) for guess in (0, "ABCD", "1 1 1"))
        assert each.kind != "chance" or not each.check(1)


def worked_out(solution):
    """The answer that the solution's own numbers lead to, with no help from the engine."""
    patterns = {
        r"(\d+) (?:out of|pairs of|of the|of) (\d+)\b[^.]*: exactly": lambda a, b: f"{a}/{b}",
        r"(\d+)[,.] and . holds (\d+) of them": lambda total, part: f"{part}/{total}",
        r": ([\d/ ×+−^()]+), which is": str,
        r"need (\d+ × \d+) times as many as ([\d,]+)": lambda a, b: f"{a} × {b}",
        r"= (\S+), and .* = (\S+)\. The": lambda *both: max(
            Fraction(each.replace("−", "-")) for each in both
        ),
        r"chances these are (.*), and every": str,
        r": (.) \(\d+\), (.) \(\d+\), (.) \(\d+\) and": lambda *rows: "".join(rows),
    }
    return next(read(*m.groups()) for p, read in patterns.items() if (m := re.search(p, solution)))


@pytest.mark.parametrize("name", VERSIONS)
def test_each_solution_works_out_to_the_engine_s_answer(name):
    versions = VERSIONS[name]
    for index in range(0, len(versions), -(-len(versions) // 60)):
        assert versions[index].check(worked_out(versions[index].solution)), index


def test_a_seed_gets_the_same_numbers_in_every_release():
    """Marks depend on this. The wording may be mended, but these digests must never change."""

    def digest(name):
        asked = (find(name, f"student {n}")[0].text for n in range(200))
        figures = [re.findall(r"\d+|\b[A-F]\b(?! [a-z]{3})|exactly|loop", text) for text in asked]
        return hashlib.sha256(repr(figures).encode()).hexdigest()[:8]

    pins = "".join(file.read_text() for file in Path(__file__).parent.glob("seeds/*.toml"))
    assert {name: digest(name) for name in VERSIONS} == tomllib.loads(pins)


def test_a_notebook_that_is_not_running_shows_the_question_as_text():
    question = kv.Question("Is <b> bold?", "No", options=["No", "<i>Yes"])
    still = BeautifulSoup(kv.exercise(question)._repr_mimebundle_()["text/html"], "html.parser")
    assert still.get_text() == "Is <b> bold?\n  ○ No\n  ○ <i>Yes"


@pytest.mark.parametrize("more", [{}, {"options": ["Yes", "No"]}, {"kind": "row mix"}])
def test_a_question_with_no_answer_is_only_shown(more):
    screen = kv.exercise(kv.Question("Is it so?", **more))
    assert "Is it so?" in reads(screen)
    assert buttons(screen) == []
    assert not screen.check("Yes")
    assert "after you hand it in" in reads(screen)


def test_a_question_with_no_answer_is_a_poll_with_no_right_option():
    assert exercise_poll(kv.Question("Which?", options=["Tea", "Milk"])).right is None
