import nbformat
import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from kakerlaviz._cli import command, course


def export(folder):
    return CliRunner().invoke(command, ["export", f"--folder={folder}"], catch_exceptions=False)


def page(folder, notebook):
    file = folder / "handouts" / notebook.replace(".ipynb", ".html")
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


def test_every_picture_is_there_and_every_link_leads_somewhere(tmp_path):
    assert export(tmp_path).exit_code == 0
    for file in tmp_path.glob("*.ipynb"):
        cells, html = nbformat.read(file, 4).cells, page(tmp_path, file.name)
        outputs = [out.get("data", {}) for cell in cells for out in cell.get("outputs", ())]
        pictures = sum("image/png" in out for out in outputs)
        assert len(html.select('.output_area img[src^="data:image/png"]')) >= pictures > 0
        assert not html.select("script, link, img:not([src^=data]), img:not([alt])")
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


@pytest.mark.parametrize("damage", [b"{", b"[]", b"\xff\xfe", b'{"nbformat": 4}'])
def test_a_damaged_notebook_is_named_and_kept(tmp_path, two_notebooks, damage):
    two_notebooks[1].write_bytes(damage)
    result = export(tmp_path)
    assert result.exit_code == 1
    assert f"left out: {two_notebooks[1].name}" in result.output
    assert two_notebooks[1].read_bytes() == damage
    assert page(tmp_path, course.WELCOME).h1.get_text() == "Welcome to kakerlaviz"
