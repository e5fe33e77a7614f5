"""The example assignments, and one of them through real nbgrader."""

import csv
import os
import re
import shutil
import subprocess
from contextlib import nullcontext

import nbformat
import pytest
from bs4 import BeautifulSoup

from kakerlaviz._exercises import VERSIONS, Question, find
from start import ROOT
from tests.cli.servers import private_environment
from tests.install.test_install import SOURCES, UV, copy, new_python, run

BOOKS = sorted(ROOT.glob("assignments/*/*.ipynb"))
MANUAL = (ROOT / "docs/coursework.md").read_text("utf-8")


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.stem)
def test_its_own_solutions_pass_and_fit_no_other_student(book):
    sources = [cell.source for cell in nbformat.read(book, 4).cells if cell.cell_type == "code"]
    exec("\n".join(sources), {"__name__": "__main__"})
    with pytest.raises(AssertionError, match="Not yet"):
        exec("\n".join(sources).replace('"teacher"', '"a1234"'), {"__name__": "__main__"})


@pytest.mark.parametrize(
    ("week", "old", "new", "right"),
    [
        (1, "in joint.items()}", "in joint.items() if weight}", True),
        (1, "sum(joint.values())", "sum(habit.values())", False),
        (1, "red: weight * (", "red: (", False),
        (2, "Fraction(sums.count(total), len(sums))", "sums.count(total) / len(sums)", True),
        (2, "for x in one", "for x in set(one)", False),
        (2, "for total in sums}", "for total in range(2, 13)}", False),
        (3, "    ]\n", "    ][::-1]\n", True),
        (3, "    ]\n", "    ][-1:]\n", False),
        (3, "in enumerate(cells)", "in enumerate(cells[:2])", False),
        (4, "hide A", "hide D", False),
    ],
)
def test_a_right_function_gets_its_marks_and_a_wrong_one_does_not(week, old, new, right):
    cells = {
        cell.metadata.nbgrader.grade_id: cell.source
        for cell in nbformat.read(BOOKS[week - 1], 4).cells
        if cell.cell_type == "code"
    }
    assert old in cells["function"]
    code = [cells["setup"], cells["function"].replace(old, new), cells["test-function"]]
    with nullcontext() if right else pytest.raises(AssertionError):
        exec("\n".join(code), {"__name__": "__main__"})


@pytest.mark.parametrize(
    ("book", "week"), [*zip(BOOKS, [(0, 9), (10, 13), (14, 19), (20, 22)], strict=True)]
)
def test_it_asks_what_that_week_s_notebooks_ask(book, week):
    def asked(file):
        return set(re.findall(r'exercise\(\\"(.*?)\\"', file.read_text("utf-8")))

    first, last = week
    read = [
        file for file in ROOT.glob("notebooks/??_*.ipynb") if first <= int(file.name[:2]) <= last
    ]
    assert asked(book) <= set().union(*map(asked, read))
    assert all(asked(file) & asked(book) for file in read if file.name > "06")
    assert f"notebooks {first:02} to {last:02}" in book.read_text("utf-8")


def test_the_manual_lists_the_exercises_that_vary():
    table = MANUAL.partition("| Topic |")[2].partition("\n\n")[0]
    assert set(re.findall("`(.*?)`", table)) == set(VERSIONS)
    assert len(BOOKS) == 4


@pytest.mark.slow
def test_a_class_is_marked(tmp_path):
    (source := tmp_path / "source").mkdir()
    copy(SOURCES, source)
    python, env = new_python(tmp_path), private_environment(tmp_path)
    run(*UV, "install", f"--python={python}", f"{source}[nbgrader]")
    set_and_mark(tmp_path, python, env)


def add_own_question(file):
    """In the manual's own words."""
    ask, test = re.findall("(?s)```python\n(.*?)\n```", MANUAL.partition("## Keep your own")[2])
    book = nbformat.read(file, 4)
    like = {cell.metadata.get("nbgrader", {}).get("grade_id"): cell for cell in book.cells}
    solution = "### BEGIN SOLUTION\nanswer_6 = 0\n### END SOLUTION"
    for part, code in ("question", ask), ("answer", solution), ("test", test):
        marks = like[f"{part}-1"].metadata.nbgrader | {"grade_id": f"{part}-6"}
        book.cells.append(nbformat.v4.new_code_cell(code, metadata={"nbgrader": marks}))
    nbformat.write(book, file)


def right_work(student, names):
    squares = [Question(f"{n} squared?", n * n) for n in range(11, 99)]
    return {
        f"answer-{number}": f'answer_{number} = "{find(name, student)[0].judge.answer}"'
        for number, name in enumerate([*names, squares], 1)
    } | {"student": f'STUDENT = "{student}"'}


def set_and_mark(folder, python, env):
    env |= {"JUPYTER_PREFER_ENV_PATH": "1", "PATH": f"{python.parent}{os.pathsep}{env['PATH']}"}
    run(python, "-m", "kakerlaviz", "export", "--key", "--folder=course", cwd=folder, env=env)
    course = folder / "course/teacher"

    def nbgrader(*arguments):
        command = [shutil.which("nbgrader", path=python.parent), *arguments]
        done = subprocess.run(command, cwd=course, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stderr

    add_own_question(course / "source/week1/week1.ipynb")
    nbgrader("generate_assignment", "week1")
    released = (course / "release/week1/week1.ipynb").read_text("utf-8")
    assert "squared?" in released
    assert not re.search(r'SOLUTION|HIDDEN|joint = |Worked|"teacher|answer=|n \* n', released)

    model = {cell.id: cell.source for cell in nbformat.read(BOOKS[0], 4).cells}
    names = re.findall(r'exercise\(\\"(.*?)\\"', released)
    for student, slips in {
        "right": {"student": 'STUDENT = " Right"'},
        "partly": {
            "answer-2": 'answer_2 = "0"',
            "answer-6": "answer_6 = 4",
            "function": "def belief(*_): return {'B': 0.5}",
        },
        "broken": {"student": "STUDENT = oops(", "answer-1": "answer_1 = ", "answer-3": "1 / 0"},
        "a1234": right_work("1234", names),
    }.items():
        book, work = nbformat.reads(released, 4), right_work(student, names) | slips
        for cell in book.cells:
            if (marks := cell.metadata.get("nbgrader", {})).get("solution"):
                cell.source = work.get(marks["grade_id"]) or model[cell.id]
        (handed_in := course / f"submitted/{student}/week1").mkdir(parents=True)
        nbformat.write(book, handed_in / "week1.ipynb")
    assert "CHECK ID: a1234 typed '1234'" in nbgrader("autograde", "week1")
    reports = sorted(file.stem for file in course.glob("CHECK ID*"))
    assert reports == ["CHECK ID week1 a1234", "CHECK ID week1 broken"]
    (course / "submitted/a1234").rename(course / "submitted/1234")
    nbgrader("autograde", "week1")
    nbgrader("export")
    with (course / "grades.csv").open() as sheet:
        marks = {row["student_id"]: float(row["score"]) for row in csv.DictReader(sheet)}
    assert marks == {"right": 8, "partly": 4, "broken": 6, "a1234": 2, "1234": 8}

    nbgrader("generate_feedback", "week1")
    feedback = (course / "feedback/partly/week1/week1.html").read_text("utf-8")
    words = " ".join(BeautifulSoup(feedback, "html.parser").get_text().split())
    missed = find(names[1], "partly")[0]
    assert f"The question: {missed.text} Your answer: 0 Worked solution: {missed.solution}" in words
    assert "def worked_solution(" in words
