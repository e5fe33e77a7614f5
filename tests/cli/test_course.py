import json
import re

import pytest

from kakerlaviz._core import course

WELCOME = course.WELCOME


def notebook(*sources, outputs=()):
    cells = [{"cell_type": "code", "source": [each], "outputs": outputs} for each in sources]
    return json.dumps({"cells": cells})


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Call it to install a version with these files."""
    monkeypatch.setattr(course, "PACKAGE", tmp_path / "package")

    def install(**files):
        for name, text in files.items():
            file = tmp_path / "package/_course" / ("docs" if ".md" in name else "notebooks") / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)

    install(**{WELCOME: notebook("one"), "teaching.md": "plan", "class.jsonl": "names"})
    return install


@pytest.fixture
def folder(tmp_path, release):
    (tmp_path / "mine").mkdir()
    course.deliver(tmp_path / "mine")
    return tmp_path / "mine"


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and "delivered" not in file.name)
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


def test_notebooks_and_docs_arrive_and_nothing_else(folder):
    assert contents(folder) == {WELCOME: notebook("one"), "docs/teaching.md": "plan"}


def test_an_edit_stays_and_a_new_notebook_arrives(folder, release):
    (folder / WELCOME).write_text(notebook("mine"))
    release(**{"13_more.ipynb": notebook("more")})
    assert course.deliver(folder) == [f"Copied 1 file to {folder}"]
    assert contents(folder)[WELCOME] == notebook("mine")
    assert contents(folder)["13_more.ipynb"] == notebook("more")


def test_a_notebook_that_was_only_run_is_updated_and_its_outputs_are_kept(folder, release):
    was_run = notebook("one", "", outputs=["result"])
    (folder / WELCOME).write_text(was_run)
    course.deliver(folder)
    assert contents(folder)[WELCOME] == was_run
    release(**{WELCOME: notebook("two")})
    course.deliver(folder)
    assert contents(folder)[WELCOME] == notebook("two")
    assert contents(folder)[f"earlier/{WELCOME}"] == was_run


@pytest.mark.parametrize("mine", [notebook("mine"), "{damaged", "[]"])
def test_each_new_version_goes_beside_an_edited_one_once(folder, release, mine):
    (folder / WELCOME).write_text(mine)
    for version in ("two", "two", "three", "three"):
        release(**{WELCOME: notebook(version)})
        course.deliver(folder)
    assert contents(folder) == {
        WELCOME: mine,
        "00_start-new.ipynb": notebook("two"),
        "00_start-new-2.ipynb": notebook("three"),
        "docs/teaching.md": "plan",
    }


def test_without_its_receipt_it_replaces_nothing(folder, release):
    (folder / ".kakerlaviz/delivered.json").write_text("[")
    release(**{WELCOME: notebook("two")})
    assert "Kept your 00_start.ipynb" in course.deliver(folder)[1]
    assert contents(folder)[WELCOME] == notebook("one")


@pytest.mark.parametrize("receipt", [True, False])
def test_renaming_loses_nothing(folder, release, receipt):
    release(**{"03_odds.ipynb": notebook("odds"), "04_loop.ipynb": notebook("loop")})
    course.deliver(folder)
    was_run = notebook("odds", outputs=["result"])
    (folder / "03_odds.ipynb").write_text(was_run)
    (folder / "04_loop.ipynb").write_text(notebook("mine"))
    (folder / "30_own.ipynb").write_text(notebook("own"))
    for old, new in ("03_odds.ipynb", "06_odds.ipynb"), ("04_loop.ipynb", "03_loop.ipynb"):
        (original := course.shipped()[old]).rename(original.with_name(new))
    if not receipt:
        (folder / ".kakerlaviz/delivered.json").unlink()

    news = "\n".join(course.deliver(folder))
    assert ("03_odds.ipynb has a new name" if receipt else "Kept your 03_odds.ipynb") in news
    assert "Kept your 04_loop.ipynb" in news
    assert contents(folder) == {
        WELCOME: notebook("one"),
        "03_loop.ipynb": notebook("loop"),
        "06_odds.ipynb": notebook("odds"),
        "earlier/03_odds.ipynb" if receipt else "03_odds.ipynb": was_run,
        "04_loop.ipynb": notebook("mine"),
        "30_own.ipynb": notebook("own"),
        "docs/teaching.md": "plan",
    }
    assert course.deliver(folder) == [f"Your notebooks are in {folder}"]


def test_a_deleted_notebook_comes_back(folder):
    (folder / WELCOME).unlink()
    course.deliver(folder)
    assert contents(folder)[WELCOME] == notebook("one")


def test_the_originals_own_folder_is_left_alone(release):
    source = course.shipped()[WELCOME].parent
    course.deliver(source)
    assert {file.name for file in source.iterdir()} == {WELCOME, "class.jsonl"}


def test_the_real_notebooks_find_the_docs_that_they_mention(tmp_path):
    course.deliver(tmp_path)
    books = "".join(book.read_text(encoding="utf-8") for book in tmp_path.glob("*.ipynb"))
    mentioned = set(re.findall(r"[./]*docs/[\w-]+\.md", books))
    assert mentioned
    assert {doc for doc in mentioned if not (tmp_path / doc).is_file()} == set()
