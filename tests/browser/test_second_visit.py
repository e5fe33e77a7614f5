"""A saved notebook shows its pictures, and one press brings back what its reader has done."""

import nbformat
from playwright.sync_api import expect

from kakerlaviz._core.course import WELCOME, shipped
from tests.browser.test_bets import press

# anywidget gives a module two seconds to load. A busy machine can take longer.
SLOW_START = """{
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (wait) => {
        if (wait !== 2000) return timeout(wait);
        const limit = new AbortController();
        queueMicrotask(() => limit.abort());
        return limit.signal;
    };
}"""


def play_the_welcome(notebook):
    page, lesson, game = notebook.page, notebook.screen(0), notebook.screen(1)
    for step in (2, 3, 4):
        lesson.button("Next").press("Enter")
        expect(lesson.root).to_contain_text(f"step {step} of")
    game.button("Hide red in A").click()
    expect(game.button("Flip A")).to_be_enabled()
    press(page, "7 turns")
    expect(page.locator("p", has_text="Four turns are enough")).to_be_visible()
    page.wait_for_function(
        """() => [...jupyterapp.shell.currentWidget.model.cells]
            .filter((cell) => cell.getMetadata("kakerlaviz")).length === 3"""
    )
    return game.root.locator(".kv-line").all_text_contents()


def go_on_with_the_welcome(notebook, moves):
    page, lesson, game = notebook.page, notebook.screen(0), notebook.screen(1)
    expect(page.locator(".jp-OutputArea-output img:visible")).to_have_count(3)
    expect(page.locator("p", has_text="Four turns are enough")).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)
    notebook.press_run()
    expect(lesson.root).to_contain_text("step 4 of")
    expect(notebook.screen(2).root).to_contain_text("Surprise!")
    expect(game.button("Flip A")).to_be_enabled()
    expect(game.root.locator(".kv-line")).to_have_text(moves)
    game.button("Flip A").click()
    expect(game.root.locator(".kv-line")).not_to_have_count(len(moves))


def test_a_lesson_and_a_game_go_on_after_a_restart(lab):
    with lab.notebook(file=shipped()[WELCOME], run=False, own_tab=True) as notebook:
        page = notebook.page
        notebook.press_run()
        moves = play_the_welcome(notebook)
        notebook.restart()
        page.evaluate("jupyterapp.shell.currentWidget.context.revert()")  # Reload from Disk
        go_on_with_the_welcome(notebook, moves)

        press(page, "Start afresh")
        page.locator(".jp-Dialog").get_by_role("button", name="Start afresh").click()
        expect(notebook.screen(0).root).to_contain_text("step 1 of")
        expect(notebook.screen(1).button("Hide red in A")).to_be_enabled()
        expect(notebook.screen(2).button("7 turns")).to_be_enabled()
        expect(page.locator("p", has_text="Four turns are enough")).to_be_hidden()
        notebook.command("docmanager:save")
        cells = nbformat.read(lab.folder / WELCOME, 4).cells
        assert not any("kakerlaviz" in cell.metadata for cell in cells)


def test_bets_answers_and_own_code_come_back(lab):
    file = shipped()["11_loop_odds.ipynb"]
    with lab.notebook(file=file, run=False, own_tab=True) as notebook:
        page = notebook.page
        notebook.press_run()
        bets = page.locator(".kv-bet")
        for bet in range(2):
            bets.nth(bet).locator(".kv-moves button").first.click()
            expect(bets.nth(bet).locator(".kv-note")).to_be_visible()
        page.locator(".kv-held:visible").get_by_role("button", name="Skip").click()
        verdicts = bets.locator(".kv-note").all_text_contents()
        own = page.locator(".cm-content", has_text="def comes_within")
        own.click()
        page.keyboard.press("Control+End")
        page.keyboard.insert_text(", said Ada")
        box = page.get_by_role("textbox", name="Your answer").first
        box.fill("1/7")
        box.press("Enter")
        expect(page.get_by_text("1/7 is too high")).to_be_visible()
        with page.expect_response(
            lambda sent: file.name in sent.url and sent.request.method == "PUT"
        ):
            box.press("Control+s")
        assert r"\"checked\": \"1/7\"" in (lab.folder / file.name).read_text("utf-8")

        notebook.restart()
        expect(own).to_contain_text("said Ada")
        expect(own).to_be_visible()
        expect(page.get_by_text("model not found")).to_have_count(0)
        notebook.press_run()
        page.locator(".jp-CodeCell", has_text="bet-eight-rolls").locator(".cm-content").click()
        page.keyboard.press("Shift+Enter")
        notebook.wait_for_kernel()
        expect(bets.locator(".kv-note")).to_have_text(verdicts)
        expect(box).to_have_value("1/7")
        expect(page.get_by_text("1/7 is too high")).to_be_visible()
        expect(page.locator(".kv-held")).to_have_count(0)


def test_an_error_shows_behind_a_bet_and_a_slow_start_shuts_nothing(lab):
    cells = 'kv.exercise("bet-trust")', "'the answer'", "kv.nothing"
    with lab.notebook(*cells, run=False, own_tab=True) as notebook:
        page = notebook.page
        page.evaluate(SLOW_START)
        notebook.press_run()
        expect(page.get_by_text("stopped at an error (AttributeError)")).to_be_visible()
        expect(page.locator(".jp-CodeCell").nth(2)).to_be_visible()
        expect(page.locator(".jp-CodeCell").nth(1)).to_be_hidden()
        press(page, "Certain")
        expect(page.locator(".jp-CodeCell").nth(1)).to_be_visible()
        page.wait_for_function(
            "jupyterapp.shell.currentWidget.model.cells.get(0).getMetadata('kakerlaviz')"
        )
        assert notebook.errors
        assert all("Failed to initialize model" in error for error in notebook.errors)
        notebook.errors.clear()
