"""What nbval cannot see: the prose, the links and the stored pictures."""

import re
from importlib import import_module
from itertools import chain

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbconvert import SlidesExporter

import kakerlaviz as kv
from kakerlaviz._exercises import ALL
from tests.notebooks.reader import FOLDER, Reader

FIGURE = re.compile(r"(?<![\w/.])(?:[−+]?\d+/\d+|[−+]?\d+(?:\.\d+)?%|[−+]?\d+\.\d+|[−+]\d+)")
RULES = ("00", "01", "02", "03", "04", "05")
BET = re.compile(r'kv\.exercise\("(bet-[\w-]+)"\)')
STUB = "return None  # replace this with your own lines"

BOOK = sorted(FOLDER.glob("*.ipynb"))

pytestmark = pytest.mark.parametrize("path", BOOK, ids=lambda p: p.stem)


@pytest.fixture(autouse=True)
def away_from_any_stored_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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
    sources = [cell.source for cell in nbformat.read(path, 4).cells]
    exercises = "\n".join(sources).partition("## Exercises")[2]
    assert "kv.exercise(" in exercises
    assert not BET.search(exercises)
    assert (STUB in exercises and "kv.check(" in exercises) or path.stem[:2] in RULES


def test_it_needs_only_what_came_before_and_leads_to_the_following_file(path):
    words = prose(path)
    needed = re.search(r"\*\*You need:\*\* .*", words)[0]
    assert all(link < path.name for link in re.findall(r"\]\((\d\d_.*?)\)", needed))
    following = [later.name for later in BOOK if later > path][:1]
    assert words.count("**Next:**") == len(following)
    if following:
        ending = nbformat.read(path, 4).cells[-1].source.splitlines()[-1]
        assert ending.startswith("**Next:** ")
        assert re.findall(r"\]\((.*?)\)", ending) == following


def test_results_are_tables_and_pictures_and_no_cell_is_a_test(path):
    for cell in cells(path, "code"):
        assert not re.search(r"(?m)^\s*assert\b|def try_out", cell.source)
        assert not re.search(r"\{[^{}\s]*:[<>^]?[1-9]\d*[.,%a-z\d]*\}|\.[lr]just\(", cell.source)
        for output in cell.outputs:
            assert output.get("name") != "stderr"
            data = output.get("data", {})
            if not ({"image/png", "text/html"} & set(data) or "kv.check(" in cell.source):
                text = output.get("text") or data.get("text/plain", "")
                assert not re.search(r"\{.*:|Fraction\(", text)


def test_each_try_this_names_a_change_that_is_tested(path):
    suggestions = re.findall(r"\*\*Try this:\*\* .*", prose(path))
    changes = [re.findall(r"`(\w+ = .*?)`", suggestion) for suggestion in suggestions]
    assert all(changes)
    assert set(chain(*changes)) == set(getattr(facts(path), "EXPERIMENTS", {}))
    for change in chain(*changes):
        Reader(path.stem[:2], change)  # which finds the one line to change


@pytest.mark.slow
def test_each_try_this_runs_to_the_end_and_comes_out_as_it_says(path):
    if not hasattr(facts(path), "EXPERIMENTS"):
        pytest.skip("It has no parameter to change.")
    for change, conclusion in facts(path).EXPERIMENTS.items():
        assert conclusion(Reader(path.stem[:2], change).run_all()), change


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
    reader = Reader(path.stem[:2]).run_all()
    attempts = dict.fromkeys(["", *known.MISTAKES], "Not yet")
    attempts |= dict.fromkeys([known.SOLUTION, *known.ALSO_RIGHT], "Well done")
    verdicts = {code: reader.run(f"{code}\n{reader.cell('kv.check(')}") for code in attempts}
    assert [code for code in attempts if not verdicts[code].startswith(attempts[code])] == []


def test_its_links_lead_somewhere(path):
    for link in re.findall(r"\]\(([^)]+)\)", prose(path)):
        assert link.startswith(("https://", "#")) or (FOLDER / link).exists()
    title = prose(path).partition("\n")[0].removeprefix("# ")
    assert path == BOOK[0] or f"[{path.stem[:2]} {title}]({path.name})" in prose(BOOK[0])


def test_each_exercise_tells_right_from_wrong(path):
    code = "\n".join(cell.source for cell in cells(path, "code"))
    answers = facts(path).ANSWERS
    assert set(re.findall(r'kv\.exercise\("(.*?)"', code)) == set(answers)
    for name, (right, wrong) in answers.items():
        exercise = kv.exercise(name)
        assert exercise.check(right)
        assert not exercise.check(wrong)
        assert exercise.on_show.hints or exercise.on_show.options
