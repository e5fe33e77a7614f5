"""An open bet hides the rest of its notebook, and never traps the reader."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

WATCH = """() => {
    const look = () => {
        window.flashed ||= [...document.querySelectorAll(".jp-RenderedMarkdown p")]
            .some((p) => p.textContent == "First answer" && p.checkVisibility());
        requestAnimationFrame(look);
    };
    look();
}"""


@pytest.fixture
def file(tmp_path):
    cells = [new_code_cell("import kakerlaviz as kv")]
    for name, words in [("bet-trust", "First answer"), ("bet-two-reds", "Second answer")]:
        cells += [new_code_cell(f'kv.exercise("{name}")'), new_markdown_cell(words)]
    book = new_notebook(cells=cells)
    book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(book, tmp_path / f"{tmp_path.name}.ipynb")
    return tmp_path / f"{tmp_path.name}.ipynb"


def answers(page):
    return page.locator(".jp-RenderedMarkdown p:visible")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_no_way_of_running_shows_an_answer_before_its_bet(lab, file):
    with lab.notebook(file=file, run=False, own_tab=True) as notebook:
        page = notebook.page
        expect(page.get_by_text("Run the notebook to place this bet").first).to_be_visible()
        page.evaluate(WATCH)
        notebook.press_run()
        notebook.command("notebook:run-all-cells")
        page.locator(".jp-InputPrompt").first.click()
        for _ in range(4):
            page.keyboard.press("Shift+Enter")
        notebook.wait_for_kernel()
        expect(page.get_by_text("goes on once you have chosen").first).to_be_visible()
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("bet-trust")
        assert not page.evaluate("flashed")
        press(page, "Certain")
        expect(answers(page)).to_have_text(["First answer"])

        notebook.command("docmanager:save")
        page.reload()
        expect(page.get_by_text("Surprise!")).to_be_visible()
        expect(answers(page)).to_have_text(["First answer"])
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page.get_by_role("button", name="Skip", exact=True).press("Enter")
        expect(answers(page)).to_have_text(["First answer", "Second answer"])


def test_an_author_sees_a_new_cell_and_can_show_everything(lab, file):
    with lab.notebook(file=file, run=False) as notebook:
        page = notebook.page
        page.locator(".jp-InputPrompt").nth(1).click()
        page.keyboard.press("b")
        expect(page.locator(".jp-CodeCell:visible")).to_have_count(4)
        page.keyboard.press("Enter")
        page.keyboard.insert_text('kv.exercise(kv.Question("?", 1, options=[1, 2], kind="bet"))')
        notebook.press_run()
        expect(page.locator(".jp-CodeCell:visible")).to_have_count(3)
        press(page, "Show everything")
        notebook.press_run()
        expect(answers(page)).to_have_text(["First answer", "Second answer"])
