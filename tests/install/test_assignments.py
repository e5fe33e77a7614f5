"""The example assignments, and one of them through real nbgrader."""

import csv
import os
import re
import shutil

import nbformat
import pytest

from kakerlaviz._exercises import VERSIONS, find
from start import ROOT
from tests.cli.servers import private_environment
from tests.install.test_install import SOURCES, UV, copy, new_python, run

BOOKS = sorted(ROOT.glob("assignments/*/*.ipynb"))


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.stem)
def test_its_own_solutions_pass_and_fit_no_other_student(book):
    sources = [cell.source for cell in nbformat.read(book, 4).cells if cell.cell_type == "code"]
    exec("\n".join(sources), {})
    with pytest.raises(AssertionError, match="Not yet"):
        exec("\n".join(sources).replace('"teacher"', '"a1234"'), {})


def test_the_manual_lists_the_exercises_that_vary():
    manual = (ROOT / "docs/coursework.md").read_text("utf-8")
    table = manual.partition("| Topic |")[2].partition("\n\n")[0]
    assert set(re.findall("`(.*?)`", table)) == set(VERSIONS)
    assert len(BOOKS) == 4


@pytest.mark.slow
def test_three_students_are_marked(tmp_path):
    (source := tmp_path / "source").mkdir()
    copy(SOURCES, source)
    python, env = new_python(tmp_path), private_environment(tmp_path)
    run(*UV, "install", f"--python={python}", f"{source}[nbgrader]")
    env |= {"JUPYTER_PREFER_ENV_PATH": "1", "PATH": f"{python.parent}{os.pathsep}{env['PATH']}"}
    run(python, "-m", "kakerlaviz", "export", "--key", "--folder=course", cwd=tmp_path, env=env)
    course = tmp_path / "course/teacher"

    def nbgrader(*arguments):
        run(shutil.which("nbgrader", path=python.parent), *arguments, cwd=course, env=env)

    nbgrader("generate_assignment", "week1")
    released = (course / "release/week1/week1.ipynb").read_text("utf-8")
    assert not re.search('SOLUTION|HIDDEN|left = |"teacher', released)

    model = {cell.id: cell.source for cell in nbformat.read(BOOKS[0], 4).cells}
    for student, slips in {
        "right": {},
        "partly": {
            "answer-2": 'answer_2 = "ABCD"',
            "function": "def belief(*_): return {'A': 0.5}",
        },
        "broken": {"student": "STUDENT = oops(", "answer-1": "answer_1 = ", "answer-3": "1 / 0"},
    }.items():
        book = nbformat.reads(released, 4)
        names = re.findall(r'exercise\(\\"(.*?)\\"', released)
        work = {
            f"answer-{number}": f'answer_{number} = "{find(name, student)[0]._judge.answer}"'
            for number, name in enumerate(names, 1)
        } | {"student": f'STUDENT = "{student}"'}
        for cell in book.cells:
            if (marks := cell.metadata.get("nbgrader", {})).get("solution"):
                cell.source = (work | slips).get(marks["grade_id"], model[cell.id])
        (folder := course / f"submitted/{student}/week1").mkdir(parents=True)
        nbformat.write(book, folder / "week1.ipynb")
    nbgrader("autograde", "week1")
    nbgrader("export")
    with (course / "grades.csv").open() as sheet:
        marks = {
            row["student_id"]: (row["score"], row["max_score"]) for row in csv.DictReader(sheet)
        }
    assert marks == {"right": ("5.0", "5.0"), "partly": ("2.0", "5.0"), "broken": ("3.0", "5.0")}
