"""Tables as people type and paste them."""

from contextlib import suppress
from fractions import Fraction as F
from pathlib import Path
from random import Random

import pytest

from kakerlaviz._core.language import using_language
from kakerlaviz.theory import Game, classic
from kakerlaviz.theory._table_reader import Ambiguous, read_payoff, read_table

CELLS, NAMES = [[(3, 2), (0, 5)], [(5, -1), (1, 1)]], (["Up", "Down"], ["Left", "Right"])


@pytest.mark.parametrize(
    "text",
    [
        "\tLeft\tRight\nUp\t3, 2\t0, 5\nDown\t5, -1\t1, 1\n",
        "Left\tRight\r\nUp\t3,2\t0,5\r\nDown\t5,\u22121\t1,1\r\n\r\n",
        "\ufeff\t\t\t\n\t\tLeft\tRight\t\n\tUp\t3;2\t0;5\t\n\tDown\t5;\u20131\t1;1\t",
        "\tLeft\t\tRight\t\nUp\t3\t2\t0\t5\nDown\t5\t-1\t1\t1",
        ',Left,Right\nUp,"3,2","0,5"\nDown,"5,-1","1,1"',
        ", Left, Right\nUp, (3, 2), (0, 5)\nDown, (5, -1), (1, 1)",
        "sep=;\n;Left;Right\nUp;3,2;0,5\nDown;5,-1;1,1",
        ";Left;Right\nUp;(3; 2);(0; 5)\nDown;(5; -1);(1; 1)",
        "| | Left | Right |\n|---|:-:|--:|\n| **Up** | 3, 2 | 0, 5* |\n| **Down** | 5, -1 | 1, 1 |",
        "Payoffs | Left | Right\nUp | 3;2 | 0;5\nDown | 5;-1 | 1;1",
        "Left Right\nUp 3;2 0;5\nDown 5;-1 1;1",
        "     Left Right\nUp   3,2  0,5\nDown 5,-1 1,1",
        "Left Right\nUp 3, 2 0, 5\nDown 5, -1 1,\u00a01",
        "Left Right\nUp 3/2 0/5\nDown 5/-1 1/1",
        " & Left & Right \\\\\n\\hline\nUp & $3,2$ & $0,5$ \\\\\nDown & $5,-1$ & $1,1$",
    ],
)
def test_one_game_in_many_spellings(text):
    assert read_table(text) == Game(CELLS, *NAMES)


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("1 -1\n-1 1", Game([[1, -1], [-1, 1]])),
        ("1, -1\n-1, 1", Game([[1, -1], [-1, 1]])),
        ("1,2,3\n4,5,6", Game([[1, 2, 3], [4, 5, 6]])),
        ("[[1, 2],\n [3, 4]]", Game([[1, 2], [3, 4]])),
        ("[[(3, 2), (0, 5)], [(5, -1), (1, 1)]]", Game(CELLS)),
        ("1 1/2\t1\n-2.25\t1/3", Game([[1.5, 1], [-2.25, F(1, 3)]])),
        ("0,5; 1,5\t1; 2\n0; 0\t1/2; 3", Game([[(0.5, 1.5), (1, 2)], [(0, 0), (0.5, 3)]])),
        ('"Go\nin"\t1\t2\nOut\t3\t4', Game([[1, 2], [3, 4]], ["Go in", "Out"])),
        ("Up 1 2\nDown 3 4", Game([[1, 2], [3, 4]], NAMES[0])),
        ("Left Right\n1 2\n3 4", Game([[1, 2], [3, 4]], None, NAMES[1])),
        ("\t10\t20\n10\t1\t2\n20\t3\t4", Game([[1, 2], [3, 4]], [10, 20], [10, 20])),
        ("Price,10,20\n10,1,2\n20,3,4", Game([[1, 2], [3, 4]], [10, 20], [10, 20])),
        (
            "R&D  No R&D\nGo in  1  2\nStay out  3  4",
            Game([[1, 2], [3, 4]], ["Go in", "Stay out"], ["R&D", "No R&D"]),
        ),
        (
            ",Plan 1,Plan 2\nPlan 1,1,2\nPlan 2,3,4",
            Game([[1, 2], [3, 4]], *[["Plan 1", "Plan 2"]] * 2),
        ),
        (
            "Tennis\t\t\n\nServer \\ Receiver\t<b>\t=A1\nUp\t58%\t1\nDown\t$2\t3 €",
            Game(
                [[0.58, 1], [2, 3]],
                NAMES[0],
                ["<b>", "=A1"],
                title="Tennis",
                players=["Server", "Receiver"],
            ),
        ),
    ],
)
def test_labels_are_optional_and_one_number_means_zero_sum(text, game):
    assert read_table(text) == game


@pytest.mark.parametrize(
    ("text", "single"), [("2,1\t0,5\n3,5\t1,2", F(21, 10)), ("2/1 1/3\n1/4 2/3", 2)]
)
def test_a_cell_that_reads_both_ways_is_asked_about(text, single):
    with pytest.raises(Ambiguous, match=r"one number, or two payoffs.*\(2; 1\)"):
        read_table(text)
    assert read_table(text, pairs=True).payoffs[0][0] == (2, 1)
    assert read_table(text, pairs=False).payoffs[0][0] == (single, -single)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "at least two rows"),
        ("1 2", "at least two rows"),
        ("1 2\n3", "row 2 has 1"),
        ("1 2\n3 4 5\n6 7 8", "row 2 has 3"),
        ("Up 1 2\nDown 3 4 5", "row 2 has 3"),
        ("\tL\tR\nU\t1\t2\nD\t3\t4\nMiddle", "row 3 has 0"),
        ("1 2 3\nx 5 6\n7 8 9", "Row 2, column 1: 'x' is not a payoff"),
        ("1\t\t3\n4\t5\t6", "Row 1, column 2: '' is not a payoff"),
        ("(1, 2) (3, 4)\n(5, 6) 7", "Row 2, column 2: '7' is not two payoffs"),
        ("3,3 0,5\n5 1,1", "one number, or two payoffs"),
        ("1,000\t2\n3\t4", "Write 1000 or 1.0000"),
        ("0,05;2\n1.200;4", "Write 1200 or 1.2000"),
        ("$1,200\t$3,400\n$2,500\t$1,100", "Write 1200 or 1.2000"),
        ("1,200, 3,400\n2,500, 1,100", "Write 1200 or 1.2000"),
        ("1,200.50 3,400.10\n2,500.50 1,100.20", "'1,200.50' is not a payoff"),
        ("1 200\t3 400\n2 500\t1 100", "'1 200' is not a payoff"),
        ("1\u202f200 3\u202f400\n2\u202f500 1\u202f100", "200' is not a payoff"),
        ("3,3 0,5\n5,0 1,1", "one number, or two payoffs"),
        ("1 2\n3 1/0", "'1/0' is not a payoff"),
        ("1 2\n3 nan", "'nan' is not a payoff"),
        ("1 2\n3 1e999999999", "is not a payoff"),
        ("1 2\n3 " + "9" * 30, "limit is 24 characters"),
        ("L L\nU 1 2\nD 3 4", "'L' is there twice"),
        (f"L {'R' * 41}\nU 1 2\nD 3 4", "1 to 40 characters"),
        ("1 2\n" * 25, "at most 24 choices"),
        (("1 " * 11 + "\n") * 11, "limit is 100 cells"),
        ("1 2\n" * 5000, "limit is 10,000 characters"),
    ],
    ids=lambda value: value[:25],
)
def test_a_faulty_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(text)


@pytest.mark.parametrize(
    ("typed", "number"),
    [("\u2212 2", -2), ("+.5", F(1, 2)), ("-1½", F(-3, 2)), ("1 1/2", F(3, 2)), ("2E-2", F(1, 50))],
)
def test_a_payoff(typed, number):
    assert read_payoff(typed) == number


def test_the_thousands_mark_is_the_languages():
    assert read_payoff("1.125") == F(9, 8)
    with using_language("de"):
        assert read_payoff("1,125") == F(9, 8)
        assert read_table("0,5;1\n-2,25;1/3") == Game([[0.5, 1], [-2.25, F(1, 3)]])
        with pytest.raises(ValueError, match=r"1125 .* 1,125"):
            read_payoff("1.125")


def test_any_text_gives_a_game_or_a_value_error():
    rng, read = Random(0), 0
    pieces = [*'\t\t\n\n  ,;|&/()[]"-.%\\*½²\x00', "1", "2", "10", "a", "1 2\n", "3 4\n"]
    for _ in range(3000):
        with suppress(ValueError):
            read += len(read_table("".join(rng.choices(pieces, k=rng.randrange(14)))).rows) >= 2
    assert read


def test_the_manuals_example():
    manual = (Path(__file__).parents[2] / "docs/game-theory.md").read_text(encoding="utf-8")
    example = manual.partition("```text")[2].partition("```")[0]
    assert read_table(example) == Game(classic("stag hunt"), players=["Ann", "Bo"])
