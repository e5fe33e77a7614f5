import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from typer.testing import CliRunner

from kakerlaviz import duell, loop
from kakerlaviz._cli import command, worksheet
from kakerlaviz._core import course
from kakerlaviz._core.formatting import listing
from kakerlaviz._exercises import ALL
from kakerlaviz._site import public
from tests.cli.after_a_lesson import PUPIL, save_after_a_lesson


def export(folder, *options):
    arguments = ["export", f"--folder={folder}", *options]
    return CliRunner().invoke(command, arguments, catch_exceptions=False)


def page(folder, notebook, kind="handouts"):
    file = folder / kind / notebook.replace(".ipynb", ".html")
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


@pytest.mark.slow
def test_every_picture_and_formula_is_there_and_every_link_leads_somewhere(tmp_path):
    result = export(tmp_path)
    assert result.exit_code == 0
    assert "left out" not in result.output  # Otherwise run tools/refresh_notebooks.py.
    for file in tmp_path.glob("*.ipynb"):
        cells, html = nbformat.read(file, 4).cells, page(tmp_path, file.name)
        outputs = [out.get("data", {}) for cell in cells for out in cell.get("outputs", ())]
        pictures = sum("image/png" in out for out in outputs)
        assert len(html.select('.output_area img[src^="data:image/png"]')) >= pictures > 0
        assert not html.select("script, link, img:not([src^=data]), img:not([alt])")
        prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        formulas = re.findall(r"\$\$.+?\$\$|\$.+?\$", prose, re.DOTALL)
        assert len(html.select('.text_cell_render img[src^="data:image/svg"]')) == len(formulas)
        bets = sum(cell.source.startswith('kv.exercise("bet-') for cell in cells)
        assert len(html.select(".question + .fold")) == bets
        for link in html.select("a[href]:not([href^=http])"):
            assert (tmp_path / "handouts" / link["href"].partition("#")[0]).exists()


@pytest.fixture
def two_notebooks(tmp_path, monkeypatch):
    shipped = dict(list(course.shipped().items())[:2])
    monkeypatch.setattr(course, "shipped", lambda: shipped)
    course.deliver(tmp_path)
    return [tmp_path / name for name in shipped]


def test_a_teachers_own_words_formulas_and_live_boards(tmp_path, two_notebooks):
    book = nbformat.read(two_notebooks[0], 4)
    words = r"Bring $2 or $3. Is $p < 1$, or $\odd{x}$? `$HOME$` [sheet](my.xlsx)"
    book.cells += [nbformat.v4.new_markdown_cell(words), nbformat.v4.new_code_cell("1 + 1")]
    board = next(cell for cell in book.cells if cell.get("outputs")).outputs[0]
    board.data["application/vnd.jupyter.widget-view+json"] = {"model_id": "gone"}
    nbformat.write(book, two_notebooks[0])

    assert "00_start.ipynb has cells with no picture yet" in export(tmp_path).output
    html = page(tmp_path, course.WELCOME)
    assert board.data["image/png"].strip() in html.select_one(".output_area img")["src"]
    mine = html.select(".text_cell_render")[-1]
    assert mine.get_text().strip() == r"Bring $2 or $3. Is , or \odd{x}? $HOME$ sheet"
    assert [each["alt"] for each in mine.select("img")] == ["p < 1"]
    assert not mine.select("a")


def test_no_class_result_reaches_a_hand_out(tmp_path, two_notebooks):
    save_after_a_lesson(two_notebooks[0])
    for option, kind in (([], "handouts"), (["--students"], "student-handouts")):
        assert "00_start.ipynb: left out 6 of your own" in export(tmp_path, *option).output
        html = page(tmp_path, course.WELCOME, kind)
        assert PUPIL not in str(html)
        assert ("Meant for all" in html.get_text()) == (kind == "handouts")


def test_a_notebook_under_an_old_name_is_not_left_out_in_silence(tmp_path, two_notebooks):
    (tmp_path / "03_flip_odds.ipynb").write_bytes(two_notebooks[1].read_bytes())
    assert "left out: 03_flip_odds.ipynb. To hand one out" in export(tmp_path).output


def test_a_chart_of_ours_stays_though_another_machine_drew_it(tmp_path):
    chart = new_output("display_data", {"text/plain": "<Figure>", "image/png": "b3Vycw=="})
    book = nbformat.v4.new_notebook(cells=[new_code_cell("plot()", outputs=[chart])])
    public.seal(book)
    chart.data["image/png"] = "bWluZQ=="
    book.cells = [new_code_cell(code, outputs=[chart]) for code in ("plot()", "plot(names)")]
    nbformat.write(book, file := tmp_path / "book.ipynb")
    assert [cell.outputs for cell in public.read(file, file)[0].cells] == [[chart], []]


@pytest.mark.parametrize("damage", [b"{", b"[]", b"\xff\xfe", b'{"nbformat": 4}'])
def test_a_damaged_notebook_is_named_and_kept(tmp_path, two_notebooks, damage):
    two_notebooks[1].write_bytes(damage)
    result = export(tmp_path)
    assert result.exit_code == 1
    assert f"left out: {two_notebooks[1].name}" in result.output
    assert two_notebooks[1].read_bytes() == damage
    assert page(tmp_path, course.WELCOME).h1.get_text() == "Welcome to kakerlaviz"


def test_a_worksheet_has_the_questions_for_paper_and_no_code_or_empty_section(tmp_path):
    assert export(tmp_path, "--students").exit_code == 0
    books = sorted(tmp_path.glob("*.ipynb"))
    written = sorted((tmp_path / "student-handouts").iterdir())
    assert [file.name for file in written] == [f"{book.stem}.html" for book in books]
    for book in books:
        cells, html = nbformat.read(book, 4).cells, page(tmp_path, book.name, "student-handouts")
        names = re.findall(r'kv.exercise\("(.*?)"', "".join(cell.source for cell in cells))
        asked = [repr(ALL[name]) for name in names if name not in worksheet.PAPER["on_screen"]]
        assert [question.get_text().strip() for question in html.select(".question")] == asked != []
        assert not html.select("main :is(code, pre, a)")
        for heading in html.select("h2"):
            assert heading.find_next(class_="question").find_previous("h2") is heading


def test_the_reminders_fit_the_questions_and_the_rules():
    reminders = worksheet.PAPER["reminders"]
    named = {name for reminder in reminders for name in reminder["questions"]}
    assert named | set(worksheet.PAPER["on_screen"]) <= set(ALL)
    words = " ".join(" ".join(reminder["text"] for reminder in reminders).split())
    board = loop.Board()
    assert f"that {listing(sorted(board.track.blue, key=lambda at: (at[0], len(at))))} are" in words
    assert f"one die shows {listing(map(str, board.points_die))}." in words
    assert board.cockroach_die == ("roach", "roach", "roach", 1, 2, 3)
    assert (duell.Basic().reach, loop.Intro().tiles, loop.Action().tiles) == (4, 4, 5)


def test_a_teachers_own_answers_stay_out_of_the_students_page_source(tmp_path, two_notebooks):
    def code(source, shown):
        output = new_output("execute_result", {"text/plain": shown}, execution_count=1)
        tags = {"tags": ["publish"]}
        return new_code_cell(source, execution_count=1, outputs=[output], metadata=tags)

    book = nbformat.read(two_notebooks[0], 4)
    book.cells = [
        new_markdown_cell("# Mine\n\nSECRET"),
        new_markdown_cell(
            "Read me. <!-- SECRET --> <details>SECRET</details>", metadata={"tags": ["worksheet"]}
        ),
        code("mine = kv.Question('Why?', 'SECRET')", "SECRET"),
        code("kv.exercise(kv.Question('Who?', 'SECRET', kind='bet'))", "Place your bet. Who?"),
        code("2 + 2", "SECRET"),
        new_markdown_cell("SECRET\n\n## Exercises\n\nWrite f."),
        code("def f(): ...", "SECRET"),
        code("f() == 'SECRET'", "SECRET"),
        new_markdown_cell("Good luck.\n\n## What you have learnt\n\nSECRET"),
    ]
    nbformat.write(book, two_notebooks[0])
    (tmp_path / "student-handouts").mkdir()
    (tmp_path / "student-handouts/marks.csv").touch()
    assert "it also holds marks.csv" in export(tmp_path, "--students").output
    html = page(tmp_path, course.WELCOME, "student-handouts")
    assert "SECRET" not in str(html)
    assert all(kept in html.get_text() for kept in ["Mine", "Read me", "Who?"])


def test_the_answer_key_is_written_only_when_asked_for(tmp_path):
    answer = "A drawn vote plays the class"
    course.deliver(tmp_path)
    assert not any(answer in file.read_text("utf-8") for file in tmp_path.rglob("*.*[db]"))
    assert export(tmp_path, "--key").exit_code == 0
    assert answer in page(tmp_path, "answer-key.html", "teacher").table.get_text()
    assert export(tmp_path, "--key", "--students").exit_code == 2
