import itertools
import re
from decimal import Decimal
from fractions import Fraction
from importlib import import_module

import nashpy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kakerlaviz as kv
from kakerlaviz import duell, loop, theory
from kakerlaviz._core.formatting import percent, shown
from kakerlaviz._exercises import ALL
from tests.widgets.user import buttons, field, press, reads

# Answers are parted by " | ".
RIGHT = {
    "second-flip": """
        1/3 | 2 / 6 | 0.333 | .33 | 0,333 | 33.3% | 33 % | 33,333% | ⅓ | one in three | 1 out of 3
        33⅓% | 33 1/3 % | 100/3% | 3.33e-1 | 1 - 2/3 | 1 − 0.667 | (1/4)/(3/4) | 1/4 / 3/4 | ¼ ÷ ¾
        25%/75% | 3^-1 | \uff11\uff0f\uff13 | 33% of the time | 1000/3,000 | 1./3
        comb(4,1)/comb(4,2)/2 | math.comb(5, 1) / comb(7 - 1, 2) | 100 / comb(300,299)
        2 × comb(2, 1) / 12""",
    "updating": "½ | 0.5 | ,5 | 50% | (2/5)/(4/5) | 2/(2+1+1) | 5E-01 | 0.4/0.8 | 0,4/0,8",
    "two-greens-or-more": "5/7 × 2/3 | 5/7 x 2/3 | (5/7)(2/3) | 5/7·⅔ | 1/7+1/3 | 0.714 * 0.667",
    "action-quickest-stop": """
        (1/2)^5 | (1/2)**5 | 1/2^5 | ½⁵ | (½)⁵ | 0.5^5 | 2^-5 | 2⁻⁵ | 2^(-5) | 1/2/2/2/2/2 | 0.031
        3.1% | 3.13% | 3.12% | 3.125e-2""",
    "four-alike": "4(1/4)^4 | 4 * (1/4)^4 | 1.6% | 1.56%",
    "perfect-foursome": "4!/4^4 | 3/2^5 | 3/4*2/4*1/4 | 24/256 | 9.4%",
    "always-in-d": "87.6% | 88% | 0.876 | 100% - 12.4%",
    "green-then-red": "-1 | −1 | – 1 | -1 step | 1 - 2 | +1-1-1 | -1.0",
    "queen-on-red": "4 | 4 steps | 4steps | four | +4 | 1+3 | 4. | 4,0",
    "action-haul": "2.5 | 2,5 | 5/2 | 2 1/2 | 2½ | 2 ½ | 2.5 points | 3*1/2+1",
    "punish-pennies": "0.4 | +0.40 | 2/5 | 0.7-0.3 | 70% - 30%",
    "ten-times-sharper": """
        1000000 | 1,000,000 | 1.000.000 | 1 000 000 | 1_000_000 | 1e6 | 1.0E+06 | 10^6 | 10⁶
        10,000 × 100 | 100*10.000 | 1,000,000 games""",
    "loop-chain": "P5 | p5 | P 5 | pink 5",
    "best-order": "BDAC | bdac | BDA | B, D, A and C | B then D then A | B-D-A-C | B → D → A → C",
    "safe-hiding": """
        1/5 2/5 2/5 | 1/5, 2/5 and 2/5 | 1/5,2/5,2/5 | 1 / 5, 2 / 5, 2 / 5 | 1:2:2 | 1,2,2
        0,2 0,4 0,4 | 0,2; 0,4; 0,4 | 0,2, 0,4, 0,4 | 0.2,0.4,0.4 | .2 .4 .4 | ⅕ ⅖ ⅖ | 20 40 40%
        100 200 200 | 1/2 1 1 | 2 1/2, 5, 5 | 19.5 39 39 | 2e-1 4e-1 4e-1 | 1/5 0.4 40%
        A=20 %, B=40 %, C=40 % | c 2, b 2, a 1 | C: 40%; A: 20%; B: 40% | A 1/5, the others 2/5""",
    "queen-mix": """
        C 6/13, A 7/39, B 7/39, D 7/39 | 7/39 7/39 6/13 7/39 | 7 7 18 7 | 18 18 46 18 | 1 1 2.57 1
        18% 18% 46% 18% | 17.9 17.9 46.2 17.9 | 0.1795 0.1795 0.4615 0.1795
        C 6/13, the others 7/39 | queen 6/13, the others 7/39""",
    "hold-the-line": """
        39.3 6 6 48.6 | 39.3% 6% 6% 48.6% | 39,3 6 6 48,6 | 39,3%\t6%\t6%\t48,6% | 39 6 6 49
        39.4 6.0 6.0 48.6 | 0.3935 0.0603 0.0603 0.4860 | 393 60 60 486 | 13 2 2 16
        39,3, 6, 6, 48,6 | 39.3,6,6,48.6 | 0.39 0.06 0.06 0.48 | D 48.6, A 39.3, B 6, C 6""",
    "bet-raised-stakes": "Less than half | less  than half",
}

# By what the reply says.
REFUSED = {
    "second-flip": {
        "another digit": "0.3",
        "too high": "0.34 | 1/3 + 1/100",
        "too low": "33/100 | 30% | 1/3% | 0.33^2 | 0",
        r"\(that is, 1/4\)": "1/2*1/2",
        "add the % sign": "33.3 | 50",
        r"between 0 and 1\.$": "-1/3 | 60/40 | 150%",
        "divides by 0": "1/0 | 0^-1",
        "too many digits": "1e999999 | 9^9^9 | 9**9**9**9 | (10^400)^400 | (99999!)",
        "factorial": "1/3!",
        "two whole numbers": "comb(4.5, 2) | comb(4, -1)",
        "far too many": "comb(9^9, 999)",
        "Give a chance": """
            not 1/3 | less than 1/3 | >1/3 | 1/3 steps | 1 3 | 1/3 1/3 | nan | inf | 1//3 | third
            __import__('os') | 1-p = 1/3 | () | n0 | 1:3 | 1/3 or 1/4 | 0,3,3""",
    },
    "action-quickest-stop": {"too high": "4% | 0.33^3", "too low": "2% | 0%", "digit": "3%"},
    "green-then-red": {"too high": "1 | -0.99", "number of steps": "-1 points | -1 step back"},
    "queen-on-red": {"too low": "-4 | 3.999", "too high": "4,000"},
    "action-haul": {"too high": "21/2 | 25 | 2,500 | 3", "too low": "2"},
    "ten-times-sharper": {"too low": "100,000 | 1,000 | 999,999 | 1000,000"},
    "loop-chain": {
        "other path": "Y5 | yellow 5",
        "too far": "P6 | P15",
        "not far enough": "P4",
        "on the loop": "loop",
        "Give a space": "5 | P5 or P6 | not P5 | P5 Y5 | P5.5 | P | P4, P5",
    },
    "best-order": {
        "more than": "CADB | A, B, C and D",
        r"different rows, such as CABD\.$": """
            0.9 | BD | BDAA | BDAE | B and | not BDAC | BDAC reversed | B after D after A
            B <- D <- A <- C | BDAC or BDCA | B, D, A last | B 2 D A C""",
    },
    "safe-hiding": {
        "The reply A then gets 2/3": "1 1 1",
        "Your mix is A 40%, B 40% and C 20%": "C 1, B 2, A 2",
        "Your mix is A 50%, B 50% and C 0%": "A 1/2, B 1/2 | 1/2; 1/2;",
        "Not yet": "21% 40% 39% | 0.21 0.40 0.39 | 20 39 39 | 1.0 2.1 2.1 | 20.5 40 39.5",
        "negative": "2 -1 1 | -1 -2 -2 | A -1, B 2, C 2 | 0 0 0",
        "add up to 50%": "10% 20% 20%",
        "for C too": "A 1, B 2 | 1; 2;",
        "one number for each of A, B and C": """
            1 1 | 1 2 2 0 | 1/5 2/5 | 0,2,0,4,0,4 | A 1, A 2, C 2 | A 1, B 2, D 2 | A 1, 2, 2
            not 1 2 2 | C 1 2 2 | not A 1, B 2, C 2""",
        "Cannot read": "A 1, B 2, C 2 reversed | queen 1, the others 2 | 1 A, 2 B, 2 C",
    },
    "queen-mix": {
        "Not yet": """
            C 7/39, B 7/39, A 6/13, D 7/39 | 6/13 7/39 7/39 7/39 | 0.19 0.19 0.43 0.19 | 2 2 5 2
            0.2 0.2 0.4 0.2 | C 6/13, the others 7/13""",
    },
    "hold-the-line": {
        "Not yet": "48.6 6 6 39.3 | D 39.3, B 6, C 6, A 48.6 | 40 6 6 49 | 39.8 6.0 6.0 48.2",
        "one number for each": "39,3,6,6,48,6",
    },
    "bet-raised-stakes": {
        "Surprise": "still half",
        "Give “More than half the time”, “Still half” or": "half | 2 | not less than half",
    },
}


UNTYPED = ("bet", "column mix")
KINDS = ["second-flip", "green-then-red", "loop-chain", "best-order", "safe-hiding"]


def each_of(answers):
    return [each for line in answers.strip().splitlines() for each in line.strip().split(" | ")]


@pytest.mark.parametrize("name", RIGHT)
def test_ways_to_write_the_right_answer(name):
    verdicts = {typed: ALL[name].check(typed) for typed in each_of(RIGHT[name])}
    assert {typed: verdict for typed, verdict in verdicts.items() if not verdict} == {}


@pytest.mark.parametrize("name", REFUSED)
def test_a_wrong_or_unclear_answer_gets_a_reply(name):
    unexpected = {
        typed: verdict
        for reply, answers in REFUSED[name].items()
        for typed in each_of(answers)
        if (verdict := ALL[name].check(typed)) or not re.search(reply, verdict.message)
    }
    assert unexpected == {}


@pytest.mark.parametrize("rows", ["ABCD", "CABD", "DBAC", "BDCA"])
def test_letters_decide_which_row_a_number_is_for(rows):
    weights = dict(zip(rows, [7, 7, 18, 7], strict=True))
    before = ", ".join(f"{row} {weight}/39" for row, weight in weights.items())
    for answer in before, weights, weights.items():
        assert ALL["queen-mix"].check(answer).right == (weights["C"] == 18)


def test_python_values():
    third = Fraction(1, 3)
    numbers = [1 / 3, third, np.float64(third), np.float32(third), np.array(1 / 3), [third]]
    assert all(map(ALL["second-flip"].check, [*numbers, Decimal(1) / 3, 1 - 2 / 3, 0.333]))
    assert ALL["queen-on-red"].check(np.int8(4))
    assert ALL["ten-times-sharper"].check(1e6)
    assert ALL["best-order"].check(np.array(list("BDAC")))
    red = {"A": 3, "B": 1, "C": 4, "D": 2}
    assert ALL["best-order"].check(duell.best_orders(duell.Basic(), red))

    columns = theory.solve_matrix(np.diag([2, 1, 1])).columns
    mixes = [
        columns,
        iter(columns),
        np.float32(columns),
        np.c_[[1, 2, 2]],
        dict(enumerate(columns)),
    ]
    assert all(map(ALL["safe-hiding"].check, [*mixes, {"C": 2, "B": 2, "A": 1}]))
    turn = duell.solve_turn(duell.Queen(queen_steps=3), "C")
    assert ALL["queen-mix"].check(turn.hide)
    assert ALL["queen-mix"].check(nashpy.Game(np.array(turn.matrix, float)).linear_program()[1])
    assert not ALL["queen-mix"].check(duell.solve_turn(duell.Queen(queen_steps=3), "A").hide)


def test_what_can_be_no_answer_is_refused_in_every_kind_of_exercise():
    circular = []
    circular.append(circular)
    endless = [range(10**10), itertools.count(), itertools.repeat(itertools.count()), circular]
    huge = [10**400, Decimal("1e999999999"), np.broadcast_to(1, 10**10)]
    odd = ["", "3" * 500, "(" * 300, "-" * 299 + "x", None, True, float("nan"), {1, 2}, []]
    for name, answer in itertools.product([*KINDS, "bet-raised-stakes"], [*endless, *huge, *odd]):
        verdict = ALL[name].check(answer)
        assert not verdict
        assert re.match("Cannot read|Give an|That is too|A set", verdict.message)


PIECES = [*"0123 ,.;:/*^-+%!()=eABD½²", "1e308", "e-400", " and ", "one", "the others ", "P"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gets_a_verdict_in_our_own_words(typed):
    ours = "Right|Not yet|Close|Cannot read|A chance|Chances|Give|Those"
    for name in KINDS:
        assert re.match(ours, ALL[name].check(typed).message)


def test_figures_are_accepted_as_the_notebooks_and_screens_print_them():
    chance = loop.attack_within(loop.Action(), 5)
    solution = duell.solve(duell.Basic())
    sure = solution.at((0, 0, 0, 3)).punish_hide({"D": 1}).value
    for name, value in ("action-quickest-stop", chance), ("always-in-d", sure):
        for typed in value, shown(value), *(percent(value, digits) for digits in (1, 2)):
            assert ALL[name].check(typed)
    mixes = {
        "hold-the-line": solution.at((-3, 0, 0, 3)).hide,
        "queen-mix": duell.solve_turn(duell.Queen(queen_steps=3), "C").hide,
    }
    for name, hide in mixes.items():
        assert ALL[name].check(hide)
        assert ALL[name].check([shown(share) for share in hide.values()])
        for digits in range(3):
            typed = " ".join(percent(share, digits) for share in hide.values())
            assert ALL[name].check(typed)
            assert ALL[name].check(typed.replace("%", ""))


@pytest.mark.parametrize("notebook", range(13))
def test_each_exercise_accepts_the_figure_that_its_solution_prints(notebook):
    for name, (right, _) in import_module(f"tests.notebooks.facts_{notebook:02}").ANSWERS.items():
        if not ALL[name].options and ALL[name].kind not in ("order", "column mix"):
            figures = re.findall(r"[P−]?\d(?:[\d,./]*\d)?", ALL[name].check(right).message)
            assert ALL[name].check(figures[-1])


@pytest.mark.parametrize("name", [name for name in ALL if ALL[name].kind not in UNTYPED])
def test_the_example_can_be_read_and_is_not_the_answer(name):
    examples = ALL[name].wanted.partition("such as ")[2]
    for example in re.split(", | or ", examples):
        assert ALL[name].check(example).message.startswith("Not yet")


def test_any_optimal_mix_is_right():
    twins = kv.Question("Mix?", [[1, -1, -1], [-1, 1, 1]], kind="column mix").check
    assert [twins(typed).right for typed in ("2 1 1", "1 1 0", "1 0 1", "1 1 1")] == [1, 1, 1, 0]
    assert twins("0.5 0.5 -3e-17")


def test_an_unknown_exercise_lists_the_known():
    with pytest.raises(ValueError, match="second-flip"):
        kv.exercise("secnod-flip")


def test_a_verdict_goes_when_the_answer_changes():
    screen = kv.exercise("second-flip")
    field(screen, "Your answer").value = "1/3"
    press(screen, "Check")
    assert "Right" in reads(screen)
    field(screen, "Your answer").value = "1/4"
    assert "Right" not in reads(screen)


def test_a_mix_has_a_field_for_each_row():
    screen = kv.exercise("safe-hiding")
    field(screen, "A").value, field(screen, "C").value = "1/5", "0,4"
    press(screen, "Check")
    assert "Give a number for B too." in reads(screen)
    field(screen, "B").value = "40%"
    assert "too" not in reads(screen)
    press(screen, "Check")
    assert "Right" in reads(screen)


def test_a_flip_order_is_given_by_buttons():
    screen = kv.exercise("best-order")
    press(screen, "Flip C", "Flip A", "Flip B", "Check")
    assert "another order gains more than CABD" in reads(screen)
    assert [label for label in buttons(screen) if "Flip" in label] == ["Flip D"]
    press(screen, "Clear", "Flip B", "Flip D", "Flip A", "Check")
    assert "Right" in reads(screen)
