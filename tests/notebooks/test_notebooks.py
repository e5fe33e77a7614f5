"""What nbval cannot see: the prose, the links and the stored pictures."""

import re
from importlib import import_module
from pathlib import Path

import nbformat
import pytest

import kakerlaviz as kv

FOLDER = Path(__file__).parents[2] / "notebooks"
FIGURE = re.compile(r"(?<![\w/.])(?:[−+]?\d+/\d+|[−+]?\d+(?:\.\d+)?%|[−+]?\d+\.\d+|[−+]\d+)")

pytestmark = pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda p: p.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def facts(path):
    return import_module(f"tests.notebooks.facts_{path.stem[:2]}")


def prose(path):
    return "\n".join(cell.source for cell in cells(path, "markdown"))


def test_every_figure_in_the_prose_is_what_the_rules_give(path):
    computed = facts(path).figures()
    assert set(FIGURE.findall(prose(path))) == set(computed)
    for written, values in computed.items():
        for value in values if isinstance(values, list) else [values]:
            figure = written.replace("−", "-").lstrip("+")
            decimals = len(figure.rstrip("%").partition(".")[2])
            if figure.endswith("%"):
                assert f"{float(value):.{decimals}%}" == figure
            else:
                assert (f"{float(value):.{decimals}f}" if decimals else str(value)) == figure


def test_boards_are_stored_as_pictures_and_every_output_is_compared(path):
    for cell in cells(path, "code"):
        kinds = {kind for output in cell.outputs for kind in output.get("data", {})}
        assert not any("widget" in kind for kind in kinds)
        assert cell.execution_count
        assert "nbval" not in f"{cell.source} {cell.metadata}".lower()
        assert len(cell.source.splitlines()) <= 8
        if re.search(r"kv\.(learn|play|explore|review)\(", cell.source):
            assert "image/png" in kinds


def test_it_ends_with_exercises_and_its_links_lead_somewhere(path):
    assert any("kv.exercise(" in cell.source for cell in cells(path, "code")[-3:])
    for link in re.findall(r"\]\(([^)]+)\)", prose(path)):
        assert link.startswith(("https://", "#")) or (FOLDER / link).exists()
    assert path.stem == "00_start" or f"({path.name})" in prose(FOLDER / "00_start.ipynb")


def test_each_exercise_tells_right_from_wrong(path):
    code = "\n".join(cell.source for cell in cells(path, "code"))
    answers = facts(path).ANSWERS
    assert set(re.findall(r'kv\.exercise\("(.*?)"', code)) == set(answers)
    for name, (right, wrong) in answers.items():
        exercise = kv.exercise(name)
        assert exercise.check(right)
        assert not exercise.check(wrong)
        assert exercise._exercise.hints or exercise._exercise.options
