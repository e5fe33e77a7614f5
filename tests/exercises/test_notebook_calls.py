"""`kv.table`, `kv.check` and the progress bar, which the notebooks' cells rely on."""

from fractions import Fraction

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

import kakerlaviz as kv
from kakerlaviz._exercises import _NAMED, _TOPICS, TRIALS
from kakerlaviz._exercises.functions import agrees_with


def texts(table):
    page = BeautifulSoup(table._repr_html_(), "html.parser")
    return [[cell.get_text() for cell in row.children] for row in page.select("tr")]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(-3, 5), "−3/5"),
        (np.int64(10_000), "10,000"),
        (0.5, "0.500"),
        (-1e-17, "0.000"),
        (True, "yes"),
        (None, ""),
        ({"A": Fraction(1, 2), "B": 0}, "A: 1/2, B: 0"),
        ((1, Fraction(1, 3)), "1, 1/3"),
        ("<b>$1 & $2</b>", "<b>$1 & $2</b>"),
    ],
)
def test_a_table_writes_values_as_people_do(value, text):
    assert texts(kv.table(["Name", "Value"], {"x": value})) == [["Name", "Value"], ["x", text]]


def test_only_the_named_columns_are_percentages():
    table = kv.table(["A", "C"], [(0.25, 1e-9)], percent="C", digits=1)
    assert texts(table)[1] == ["0.2", "<0.1%"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: kv.table("Row", []), "list of headings"),
        (lambda: kv.table(["Row"], [(1, 2)]), "one value for each heading"),
        (lambda: kv.table(["Row"], [], percent="Chance"), "not among the headings"),
        (lambda: kv.check("streak", len), "'longest-streak'"),
        (lambda: kv.check("longest-streak", 3), "no brackets"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_function_that_breaks_is_told_where():
    verdict = kv.check("longest-streak", lambda run: run[99])
    assert not verdict
    assert "('ABBBAC') stops with IndexError" in verdict.message


def test_a_trial_allows_rounding_and_keeps_its_cases_from_the_function():
    trial = agrees_with(lambda rows: {"A": [Fraction(len(rows), 3)]}, [(["A"],)])
    for _again in range(2):
        trial(lambda rows: {rows.pop(): np.array([1 / 3])})
    for wrong in {"A": [0.33]}, {"A": [float("nan")]}, {"A": []}, {"B": [1 / 3]}, "A":
        with pytest.raises(ValueError, match=r"should give \{'A': \[1/3\]\}"):
            trial(lambda rows, wrong=wrong: wrong)


def test_no_two_files_use_one_name():
    for kind, named in ("EXERCISES", _NAMED), ("TRIALS", TRIALS):
        assert sum(len(topic.get(kind, ())) for topic in _TOPICS) == len(named)


@pytest.mark.slow
def test_a_progress_bar_leaves_nothing_in_its_cell(monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE")
    code = """from kakerlaviz._core import work
work._PATIENCE = -1
with work.reporting("Solving") as report:
    report(0.5)"""
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    NotebookClient(book).execute()
    assert [output.data for output in book.cells[0].outputs] == [{"text/html": ""}]
