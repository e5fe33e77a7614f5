"""The notebooks in JupyterLite, in Chromium."""

import json
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE
from tests.browser.test_second_visit import go_on_with_the_welcome, play_the_welcome
from tests.site.hosting import PLAIN_HTTP

pytestmark = pytest.mark.slow


def stored(page):
    """The names of the files that this browser keeps."""
    return page.evaluate(
        """async () => {
            const drive = jupyterapp.serviceManager.contents.defaultDrive;
            return (await drive.storage).keys();
        }"""
    )


def saved_text(page, name):
    get = "(name) => jupyterapp.serviceManager.contents.get(name, { content: true })"
    return json.dumps(page.evaluate(get, name))


def type_in_second_cell(tab, code):
    tab.page.locator(".jp-CodeCell .cm-content").nth(1).click()
    tab.page.keyboard.press("Control+a")
    tab.page.keyboard.insert_text(code)
    tab.page.keyboard.press("Control+Enter")
    return tab.page.locator(".jp-CodeCell").nth(1).locator(".jp-OutputArea")


def wait_until_saved(page):
    """A save that was under way marks the notebook as clean, so the next one is waited for too."""
    for _ in range(2):
        page.wait_for_timeout(600)
        page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")


def follow(page, link):
    with page.expect_popup() as opened:
        page.get_by_role("link", name=link).first.click()
    return opened.value


def test_a_second_visit_goes_on_from_the_first_even_offline(site, tab):
    page = tab.page
    page.goto(site.url)
    page.get_by_role("link", name="Open the notebooks").click()
    expect(page.locator(".jp-OutputArea-output img").first).to_be_visible()
    answer = page.locator("p", has_text="Four turns are enough")
    expect(answer).to_be_hidden()
    tab.press_run()
    tab.wait_for_board()
    expect(page.get_by_role("heading", name="Welcome")).to_be_in_viewport()
    assert stored(page) == []  # or a later build's notebook would be hidden
    moves = play_the_welcome(tab)
    assert site.fetched("numpy|matplotlib-") == []
    wait_until_saved(page)

    site.broken = ""
    page.reload()
    go_on_with_the_welcome(tab, moves)
    # It answers after the edit is saved, and that answer must be saved too.
    slowly = "import time; time.sleep(1); print(f'is {6 * 7}')"
    saving = type_in_second_cell(tab, f"kv.Match(duell.Basic()).save('mine.json'); {slowly}")
    expect(saving).to_contain_text("is 42")
    wait_until_saved(page)
    assert "is 42" in saved_text(page, "00_start.ipynb")
    assert sorted(stored(page)) == ["00_start.ipynb", "mine.json"]
    expect(page.locator("#kv-not-kept")).to_have_count(0)
    page.goto(site.url)  # Lite has left the app's service worker alone
    expect(page.locator(".kv-cards")).to_be_visible()


def test_without_python_it_shows_formulas_and_docs_and_keeps_what_two_tabs_type(site, tab):
    page, site.broken = tab.page, "pyodide/"
    page.goto(f"{site.url}lite/")
    expect(page.get_by_text("Python could not be downloaded")).to_be_visible()
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    with follow(page, "lesson plans") as doc:
        expect(doc.locator(".jp-RenderedMarkdown h1")).to_contain_text("Teaching")
    with follow(page, "14 Mixed strategies") as book:
        book.get_by_role("button", name="Show everything").first.click()
        expect(book.locator("mjx-container").first).to_be_visible()
        expect(book.locator(".jp-OutputArea-output img").first).to_be_visible()
        expect(book.locator(".jp-Notebook")).not_to_contain_text(re.compile(r"\n,"))

    pages = {"first": page, "second": page.context.new_page()}
    pages["second"].goto(page.url)
    expect(pages["second"].locator(".jp-OutputArea-output img").first).to_be_visible()
    for name, page in pages.items():
        page.locator(".jp-CodeCell .cm-content").first.click()
        for line in (f"\n# typed in the {name} tab", "\n# and more"):
            page.keyboard.type(line)
            wait_until_saved(page)
    expect(page.get_by_text("Its version is kept as")).to_be_visible()
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    (copy,) = set(stored(page)) - {"00_start.ipynb"}
    assert "first tab\\n# and more" in saved_text(page, copy)
    assert "second tab\\n# and more" in saved_text(page, "00_start.ipynb")
    tab.errors.clear()  # Lite throws the failed download too


def test_over_plain_http_it_keeps_edits_and_says_that_it_keeps_no_file(site, tab):
    page = tab.page
    page.goto(f"{site.url}lite/".replace("127.0.0.1", PLAIN_HTTP))
    expect(page.get_by_text("is lost when you leave this page")).to_be_visible(timeout=PATIENCE)
    type_in_second_cell(tab, "# my note")
    wait_until_saved(page)
    assert "# my note" in saved_text(page, "00_start.ipynb")


def test_a_class_needs_a_server_but_its_sheet_does_not(site, tab, tmp_path):
    page, sheet = tab.page, tmp_path / "paper.xlsx"
    book = openpyxl.Workbook()
    for row in (("name", "hide", "order"), ("Ada", "D", "ABC"), ("Ben", "A", "DAB")):
        book.active.append(row)
    book.save(sheet)
    page.goto(f"{site.url}lite/")
    expect(page.get_by_text("Python (Pyodide)")).to_be_visible()
    expect(type_in_second_cell(tab, "import kakerlaviz; kakerlaviz.host()")).to_contain_text(
        "Phones need a server", timeout=3 * PATIENCE
    )
    teacher = tab.screen()
    with page.expect_file_chooser() as chooser:
        teacher.button("Spreadsheet").click()
    chooser.value.set_files(sheet)
    expect(teacher.root).to_contain_text("the file: 2.")
    teacher.button("Reveal").click()
    expect(teacher.root).to_contain_text("Answers: 2.")
    teacher.button("Statistics").click()
    expect(teacher.root.locator(".kv-results img")).to_be_visible()
    teacher.button("Export CSV").click()
    expect(teacher.root).to_contain_text("Saved class-round-1.csv")
    assert {"class.jsonl", "class-round-1.csv"} <= set(stored(page))
