"""What nbval cannot see: the prose, the links and the stored pictures."""

import re
from importlib import import_module

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbconvert import SlidesExporter

import kakerlaviz as kv
from kakerlaviz._exercises import ALL
from tests.notebooks.reader import FOLDER, Reader

FIGURE = re.compile(r"(?<![\w/.])(?:[−+]?\d+/\d+|[−+]?\d+(?:\.\d+)?%|[−+]?\d+\.\d+|[−+]\d+)")
RULES = ("00", "01", "02", "04", "06")
BET = re.compile(r'kv\.exercise\("(bet-[\w-]+)"\)')
STUB = "return None  # replace this with your own lines"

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
        assert "kakerlaviz" not in cell.metadata  # where a learner's answers are stored
        assert not re.search("scipy|nashpy", cell.source)
        assert "nbval" not in f"{cell.source} {cell.metadata}".lower()
        lines = cell.source.splitlines()
        assert len(lines) <= (4 if path.stem[:2] in RULES else 24)
        assert max(map(len, lines)) <= 100
        if re.search(r"kv\.(learn|play|explore|review)\(", cell.source):
            assert "image/png" in kinds


def test_it_says_what_it_needs_and_ends_with_exercises_and_what_was_learnt(path):
    words = prose(path)
    assert re.match(r"# .*\n\n.*\n\n\*\*You need:\*\* ", words)
    assert not re.search("Run All|scroll back|back to the top", words)
    if path.stem == "00_start":
        return
    assert re.findall("(?m)^## (.*)", words)[-2:] == ["Exercises", "What you have learnt"]
    assert ".ipynb)" in words.partition("## What you have learnt")[2]
    sources = [cell.source for cell in nbformat.read(path, 4).cells]
    exercises = "\n".join(sources).partition("## Exercises")[2]
    assert "kv.exercise(" in exercises
    assert not BET.search(exercises)
    assert STUB in exercises or path.stem[:2] in RULES


def test_every_question_is_a_bet_that_hides_what_follows(path):
    assert not re.search(r"<details|\?\*\*", prose(path))
    for cell in cells(path, "code"):
        for name in re.findall(r'kv\.exercise\("(.*?)"', cell.source):
            assert (ALL[name].kind == "bet") == bool(BET.fullmatch(cell.source))


@pytest.mark.slow
def test_no_slide_shows_a_bet_with_its_answer(path):
    book = nbformat.read(path, 4)
    html, _ = SlidesExporter().from_notebook_node(book)
    slides = BeautifulSoup(html, "html.parser").select(".slides > section > section")
    assert len(slides) >= len(re.findall("(?m)^##? ", prose(path)))
    last = [slide.select(".jp-Cell")[-1].get_text() for slide in slides]
    assert BET.findall("".join(last)) == BET.findall("".join(c.source for c in book.cells))


@pytest.mark.slow
def test_right_functions_pass_and_wrong_ones_are_told_so(path):
    if not hasattr(known := facts(path), "MISTAKES"):
        pytest.skip("It has no function to write.")
    reader = Reader(path.stem[:2])
    reader.run_up_to("def try_out")
    attempts = dict.fromkeys(["", *known.MISTAKES], "Not yet")
    attempts |= dict.fromkeys([known.SOLUTION, *known.ALSO_RIGHT], "Well done")
    verdicts = {code: reader.run(f"{code}\n{reader.cell('def try_out')}") for code in attempts}
    assert [code for code in attempts if not verdicts[code].startswith(attempts[code])] == []


def test_its_links_lead_somewhere(path):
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
        assert exercise.on_show.hints or exercise.on_show.options
