"""Every notebook in the site's own kernel, under Node. There Python has 32 bits and no threads."""

import json
import re
import subprocess
from pathlib import Path

import nbformat
import pytest

from start import ROOT

pytestmark = pytest.mark.slow

BOOKS = sorted(ROOT.glob("notebooks/[0-9][0-9]_*.ipynb"))
ASSIGNMENTS = sorted(ROOT.glob("assignments/*/*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.fixture(scope="module")
def results(built):
    command = ["node", Path(__file__).with_name("run_cells.mjs"), built, *ASSIGNMENTS]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-6000:]
    return dict(json.loads(line) for line in done.stdout.split("\n") if line)


def words(outputs):
    return "".join(each.get("stdout") or each.get("text/plain", "") for each in outputs)


def pictures(outputs):
    return [any(kind.startswith("image/") for kind in each) for each in outputs]


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.stem)
def test_each_cell_shows_what_it_does_on_a_desktop(book, results):
    cells = [cell for cell in nbformat.read(book, 4).cells if cell.cell_type == "code"]
    for cell, outputs in zip(cells, results[book.name], strict=True):
        errors = "".join(each.get("stderr", "") for each in outputs)
        assert not errors, cell.source + re.sub(r"\x1b\[[\d;]*m", "", errors)
        stored = [each.get("data") or {"stdout": each.text} for each in cell.outputs]
        assert words(outputs) == words(stored), cell.source
        if not any(WIDGET in each for each in outputs):
            assert sum(pictures(outputs)) == sum(pictures(stored)), cell.source


@pytest.mark.parametrize("book", ASSIGNMENTS, ids=lambda book: book.stem)
def test_a_solved_assignment_passes_its_own_tests(book, results):
    outputs = [each for cell in results[book.name] for each in cell]
    assert [each["stderr"] for each in outputs if "stderr" in each] == []
    assert sum(WIDGET in output for output in outputs) == book.read_text("utf-8").count(
        "kv.exercise("
    )
