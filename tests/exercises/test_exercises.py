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
from kakerlaviz._core.formatting import exactly, percent, shown
from kakerlaviz._exercises import ALL
from tests.widgets.user import field, press, reads

# Answers are parted by " | ".
RIGHT = {
    "second-flip": """
        1/3 | 2 / 6 | 0.333 | .33 | 0,333 | 33.3% | 33 % | 33,3 percent | 33,333% | ⅓ | ¹\u2044₃
        a third | One third. | one-third | 1/3rd | one in three | 1 out of 3 | 1 chance in 3
        a 1 in 3 chance | one time in three | 1 of 3 | one over three | 33⅓% | 33 1/3 % | 100/3%
        thirty-three per cent | point three three | 0.333... | 0.33… | 0.(3) | 0.3 recurring
        3.33e-1 | 3.3 x 10^-1 | 1 - 2/3 | 1 − 0.667 | (1/4)/(3/4) | 1/4 / 3/4 | ¼ ÷ ¾ | 25%/75%
        25/75 | 3^-1 | p = 1/3 | P(red) = 1/3 | =1/3 | 1/3 = 33.3% | 1/3 (33%) | 1/3 or 0.3 | ~0.33
        about 33% | It's 1/3 | The chance is 1/3. | Answer: 1/3 | "1/3" | [1/3] | Fraction(1, 3)
        np.float64(0.3333333333333333) | \uff11\uff0f\uff13 | \u200e1/3\u00a0 | 33% of the time
        1000/3,000 | 33%! | 1÷3 | 1in3 | 1 in 3 times | 1./3 | $\\frac{1}{3}$ | 1/3, 33%""",
    "updating": """
        ½ | half | a half | one half | 50/50 | 50:50 | 50-50 | fifty-fifty | evens | 1:1 | 0.5 | ,5
        50% | fifty percent | (2/5)/(4/5) | (2/5):(4/5) | 2/(2+1+1) | 2 of the 4 | 5e-1 | 5E-01
        0.4/0.8 | 0,4/0,8 | half the time | half of the time | an even chance""",
    "two-greens-or-more": """
        3/4 × 2/3 | 3/4*2/3 = 1/2 | 3/4 x 2/3 | (3/4)(2/3) | ¾·⅔ | 1/4+1/4 | 0.75 * 0.667
        two thirds of three quarters | 3/4 * (2/3) | 3/4 times (2/3)""",
    "one-step-from-home": "three quarters | three-fourths | ¾ | 3 in 4 | seventy five %",
    "action-quickest-stop": """
        (1/2)^5 | (1/2)**5 | 1/2^5 | ½⁵ | (½)⁵ | 0.5^5 | 2^-5 | 2⁻⁵ | 2^(-5) | 1/2/2/2/2/2 | 3%
        0.03 | 3.1% | 3.13% | 3.12% | 3.125e-2 | one thirty-second | exactly 1/32, about 3%
        half to the power of five""",
    "four-alike": "4(1/4)^4 | 4 * (1/4)^4 | a quarter cubed | one sixty-fourth | 1.6% | 1.56%",
    "perfect-foursome": "4!/4^4 | 3/2^5 | 3/4*2/4*1/4 | 24/256 | 9.4% | 9% | three thirty-seconds",
    "loop-big-roll": "3/36 | a twelfth | 8.3% | 8% | 0.08(3)",
    "always-in-d": "87.6% | 88% | 0.876 | 100% - 12.4%",
    "green-then-red": """
        -1 | −1 | – 1 | minus one | negative 1 | -1 step | 1 - 2 | +1-1-1 | -1.0 | one step back
        1 step away from me | 1 toward the deceiver | -1 steps toward me | a total of -1""",
    "queen-on-red": """
        4 | 4 steps | 4steps | four | +4 | 1+3 | 1 + 3 = 4 | 4. | four steps in all | 4,0
        4 steps toward the deceiver | 4 (steps)""",
    "action-haul": """
        2.5 | 2,5 | 5/2 | 2 1/2 | 2½ | 2 ½ | 2.5 points | two and a half | 2 and 1/2 beetles | 5:2
        two point five | 3*1/2+1 | 2.50 pts on average | five halves""",
    "punish-pennies": "0.4 | +0.40 | 2/5 | 0.7-0.3 | 70% - 30% | 0.4 points a round | 0.4/round",
    "ten-times-sharper": """
        1000000 | 1,000,000 | 1.000.000 | 1 000 000 | 1'000'000 | 1_000_000 | 1e6 | 1.0E+06 | 10^6
        10⁶ | a million | one million games | 1 Mio. | 1M | 1000k | 10,000 × 100 | 100*10.000""",
    "loop-chain": """
        P5 | p5 | P 5 | P-5 | 5 | five | pink 5 | 5 pink | space 5 | on P5. | the fifth space | 5th
        #5 | 3+2 | move start P5""",
    "best-order": """
        BDAC | bdac | BDA | B, D, A and C | B then D then A | B-D-A-C | B → D → A → C | B>D>A>C
        first B, then D, then A, and C last | C last, B, D, A | 1. B 2. D 3. A 4. C | B D A C last
        B first D A C | flip B, flip D, flip A | ['B', 'D', 'A', 'C'] | A 3rd, B 1st, C 4th, D 2nd
        Start with B, then D and A. | B before D before A""",
    "safe-hiding": """
        1/5 2/5 2/5 | 1/5, 2/5 and 2/5 | 1/5,2/5,2/5 | 1 / 5, 2 / 5, 2 / 5 | 1:2:2 | 1 to 2 to 2
        1,2,2 | 1,2, 2 | (1, 2, 2) | [0.2 0.4 0.4] | 0,2 0,4 0,4 | 0,2; 0,4; 0,4 | 0,2, 0,4, 0,4
        0.2,0.4,0.4 | .2 .4 .4 | ⅕ ⅖ ⅖ | ⅕⅖⅖ | 20/40/40 | 20-40-40 | 20% / 40% / 40% | 20 40 40%
        20 percent, 40 percent, 40 percent | 1/5 / 2/5 / 2/5 | 100 200 200 | 1/2 1 1 | 2 1/2, 5, 5
        19.5 39 39 | a fifth, two fifths and two fifths | one two two | 2e-1 4e-1 4e-1 | 1/5 0.4 40%
        A=20 %, B=40 %, C=40 % | c 2 b 2 a 1 | C2 B2 A1 | C: 40%; A: 20%; B: 40% | 40% C 40% B 20% A
        2/5 in B, 1/5 in A and 2/5 in C | B - 40%, A - 20%, C - 40% | 40% (B), 40% (C), 20% (A)
        B (40%), C (40%), A (20%) | P(B)=0.4, P(C)=0.4, P(A)=0.2 | pB=0,4 pC=0,4 pA=0,2
        B=2,C=2,A=1 | B and C 2/5 each, A 1/5 | B=C=2, A=1 | A 20%, B and C 40% | C:B:A = 2:2:1
        2, 2, 1 for B, C, A | A 1/5, the others 2/5 | columns=(1/5, 2/5, 2/5) | B→2, C→2, A→1
        (Fraction(1, 5), Fraction(2, 5), Fraction(2, 5)) | 1 - 4/5, 2/5, 2/5.
        A a fifth, B two fifths, C two fifths | B 0,4, C 0,4, A 0,2 | A 1/5, B, C 2/5
        A. 1 B. 2 C. 2 | 20%40%40% | 0,2/0,4/0,4 | 1/5 (20%), 2/5 = 40%, 2/5 ≈ 40%""",
    "queen-mix": """
        C 4/11, A 7/33, B 7/33, D 7/33 | 7/33 7/33 4/11 7/33 | 7 7 12 7 | 21 21 36 21 | 1 1 1.71 1
        21% 21% 37% 21% | 21.2 21.2 36.4 21.2 | 0.2121 0.2121 0.3636 0.2121 | C 4/11, others 7/33
        4/11 under the queen, and 7/33 in each other row | A, B, D: 7/33; C: 4/11
        {'C': 4/11, 'A': 7/33, 'B': 7/33, 'D': 7/33} | queen (C) 4/11, the rest 7/33 each""",
    "hold-the-line": """
        39.3 6 6 48.6 | 39.3% 6% 6% 48.6% | 39,3 6 6 48,6 | 39,3%\t6%\t6%\t48,6% | 39 6 6 49
        39.4 6.0 6.0 48.6 | 0.3935 0.0603 0.0603 0.4860 | 393 60 60 486 | 13 2 2 16
        39,3%,6%,6%,48,6% | 39,3, 6, 6, 48,6 | 39.3,6,6,48.6 | 0.39 0.06 0.06 0.48
        D 48.6, A 39.3, B 6, C 6 | A B C D hide the red in 39.3% 6% 6% 48.6%""",
    "bet-raised-stakes": "Less than half | less than half.",
    "bet-crown": "A | a, my leader",
    "bet-luck": "Eight in ten | 8 in 10 | 80%",
}

# By what the reply says.
REFUSED = {
    "second-flip": {
        "another digit": "0.3",
        "too high": "0.34 | 50/50 | half | 1/3 + 1/100",
        "too low": "33/100 | 30% | 1/3% | 0.33^2 | 0",
        r"\(that is, 1/4\)": "1/2*1/2",
        "add the % sign": "33.3 | 50",
        r"between 0 and 1\.$": "-1/3 | 60/40 | 150%",
        "divides by 0": "1/0 | 0^-1",
        "too many digits": "1e999999 | 9^9^9 | 9**9**9**9 | (10^400)^400 | (99999!)",
        "odds": "1:3 | 1:2 | 2 to 1 against",
        "differ": "1/3 or 1/4 | 1/2 = 1/3 | 1/3 (25%)",
        "factorial": "1/3!",
        "Give a chance": """
            not 1/3 | less than 1/3 | >1/3 | 1/3 steps | 1 3 | 1/3 1/3 | nan | inf | 1//3 | chance
            __import__('os') | p != 1/3 | 1-p = 1/3 | not = 1/3 | () | n0""",
    },
    "action-quickest-stop": {"too high": "4% | 0.33^3", "too low": "2% | 0%"},
    "four-alike": {"another digit": "1%"},
    "green-then-red": {
        "too high": "1 | 1 step toward me | -0.99",
        "not both": "-1 step back | 3 steps toward me - 2 away",
        "number of steps": "-1 points | -100%",
    },
    "queen-on-red": {"too low": "-4 | 4 steps toward me | 3.999", "4.000 or 4000": "4,000"},
    "action-haul": {"too high": "21/2 | 25", "2.500 or 2500": "2,500", "differ": "2 (1/2)"},
    "ten-times-sharper": {
        "too low": "100,000 | 1,000 | half a million | 999,999 | 0.9999 million",
        "every group": "1000,000",
    },
    "loop-chain": {
        "other path": "Y5 | yellow 5",
        "too far": "P6 | 15",
        "not far enough": "P4 | 3",
        "on the loop": "the loop",
        "Give a space": "P5 or P6 | not P5 | P5 Y5 | 5.5 | -5 | P | P4, P5 | P1 P5",
    },
    "best-order": {
        "more than": "CADB | A, B, C and D | B last, D, A, C | A 1, B 2, C 3, D 4",
        r"different rows, such as CABD\.$": """
            0.9 | BD | BDAA | BDAE | B and | not BDAC | BDAC reversed | B after D after A
            B <- D <- A <- C | BDAC or BDCA | B, D, A last | 1 B, 1 D, 3 A | B 2 D A C""",
    },
    "safe-hiding": {
        "The reply A then gets 2/3": "1 1 1",
        "Your mix is A 40%, B 40% and C 20%": "C 1, B 2, A 2 | 1/5 C, 2/5 B, 2/5 A",
        "Your mix is A 50%, B 50% and C 0%": "A 1/2, B 1/2",
        "Not yet": "21% 40% 39% | 0.21 0.40 0.39 | 20 39 39 | 1.0 2.1 2.1 | 20.5 40 39.5",
        "Give 3 chances": "1 1 | 1 2 2 0 | 1/5 2/5 | 0,2,0,4,0,4",
        "negative": "2 -1 1 | -1 -2 -2 | A -1, B 2, C 2 | 0 0 0",
        "add up to 50%": "10% 20% 20%",
        "named twice": "A 1, A 2, C 2",
        "no row D": "A 1, B 2, D 2",
        "no row E": "E 1, B 2, C 2",
        "for C too": "A 1, B 2",
        "1/5 is not 25%": "1/5 (25%), 2/5, 2/5",
        "“each”": "A 1, B and C 2",
        "Cannot read": """
            not 1 2 2 | A 1, 2 B, C 2 | C 1 2 2 | 1 A, B 2, C 2 | not A 1, B 2, C 2 | x 1 y 2 z 2
            A 1, B 2, C 2 reversed | queen 1, others 2""",
    },
    "queen-mix": {
        "Not yet": """
            C 7/33, B 7/33, A 4/11, D 7/33 | 4/11 7/33 7/33 7/33 | 0.22 0.22 0.34 0.22 | 4 4 7 4
            D 7/33, C 7/33, B 4/11, A 7/33 | 0.2 0.2 0.4 0.2""",
        "Cannot read": "C 4/11, the rest 7/11 | queen A 4/11, others 7/33",
    },
    "hold-the-line": {
        "Not yet": "48.6 6 6 39.3 | D 39.3, B 6, C 6, A 48.6 | 40 6 6 49 | 39.8 6.0 6.0 48.2",
        "Give 4 chances": "39,3,6,6,48,6",
    },
    "bet-raised-stakes": {
        "Surprise": "still half",
        "Give “More than half the time”, “Still half” or": "half | 2 | not less than half",
    },
}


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


@pytest.mark.parametrize("rows", [*itertools.permutations("ABCD")], ids="".join)
def test_letters_decide_which_row_a_number_is_for(rows):
    weights = dict(zip(rows, [7, 7, 12, 7], strict=True))
    before = ", ".join(f"{row} {weight}/33" for row, weight in weights.items())
    after = " ".join(f"{weight} {row}" for row, weight in weights.items())
    for answer in before, after, weights, weights.items():
        assert ALL["queen-mix"].check(answer).right == (weights["C"] == 12)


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
    assert all(map(ALL["safe-hiding"].check, [*mixes, {"hide C": 2, "hide B": 2, "hide A": 1}]))
    turn = duell.solve_turn(duell.Queen(), "C")
    assert ALL["queen-mix"].check(turn.hide)
    assert ALL["queen-mix"].check(nashpy.Game(np.array(turn.matrix, float)).linear_program()[1])
    assert not ALL["queen-mix"].check(duell.solve_turn(duell.Queen(), "A").hide)


def test_what_can_be_no_answer_is_refused_in_every_exercise():
    circular = []
    circular.append(circular)
    endless = [range(10**10), itertools.count(), itertools.repeat(itertools.count()), circular]
    huge = [10**5000, Fraction(1, 10**5000), Decimal("1e999999999"), np.broadcast_to(1, 10**10)]
    odd = ["", "3" * 500, "(" * 300, "-" * 299 + "x", None, True, float("nan"), {1, 2}, [], b"\xff"]
    for exercise, answer in itertools.product(ALL.values(), [*endless, *huge, *odd]):
        verdict = exercise.check(answer)
        assert not verdict
        assert re.match("Cannot read|Type an|That is too|A set|Give . ch|There is", verdict.message)


PIECES = [*"0123 ,.;:/*^-+%!()=eABD½²", "1e308", "e-400", " and ", "half", "last", "others", "P"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gets_a_verdict_in_our_own_words(typed):
    ours = "Right|Not yet|Close|Cannot read|Type|A chance|Chances|Give|Those|Row|There is no row"
    for name in "second-flip", "green-then-red", "loop-chain", "best-order", "safe-hiding":
        assert re.match(ours, ALL[name].check(typed).message)


def test_figures_are_accepted_as_the_notebooks_and_screens_print_them():
    chance = loop.attack_within(loop.Action(), 5)
    solution = duell.solve(duell.Basic())
    sure = solution.at((0, 0, 0, 3)).punish_hide({"D": 1}).value
    for name, value in ("action-quickest-stop", chance), ("always-in-d", sure):
        for typed in value, shown(value), *(percent(value, digits) for digits in range(3)):
            assert ALL[name].check(typed)
    assert ALL["action-quickest-stop"].check(exactly(chance))
    mixes = {
        "hold-the-line": solution.at((-3, 0, 0, 3)).hide,
        "queen-mix": duell.solve_turn(duell.Queen(), "C").hide,
    }
    for name, hide in mixes.items():
        assert ALL[name].check(hide)
        assert ALL[name].check(repr(hide))
        for digits in range(3):
            typed = " ".join(percent(share, digits) for share in hide.values())
            assert ALL[name].check(typed)
            assert ALL[name].check(typed.replace("%", ""))


@pytest.mark.parametrize("notebook", range(13))
def test_each_exercise_accepts_the_figure_that_its_solution_prints(notebook):
    for name, (right, _) in import_module(f"tests.notebooks.facts_{notebook:02}").ANSWERS.items():
        if not ALL[name].options and ALL[name]._kind not in ("order", "column mix"):
            figures = re.findall(r"[P−]?\d(?:[\d,./]*\d)?", ALL[name].check(right).message)
            assert ALL[name].check(figures[-1])


@pytest.mark.parametrize("name", [name for name in ALL if not ALL[name].options])
def test_the_example_can_be_read_and_is_not_the_answer(name):
    examples = ALL[name]._wanted.partition("such as ")[2]
    for example in re.split(", (?![BC])| or ", examples.replace(" and so on", ", C 0.25")):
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
