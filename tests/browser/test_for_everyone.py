"""Keyboards, screen readers, still pictures and both themes."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from kakerlaviz._draw import art
from kakerlaviz.duell._view import layout as board

SHORT_YARD = "loop.Board((4,), ('roach', 3), loop.Path(2, 2), loop.Path(2, 2))"
PLAYED = """match = kv.Match(duell.Queen())
match.play("hide C crown A", "flip A", "flip C", "hide B crown C", "flip B")
kv.review(match)"""
EVERY_SCREEN = [
    *("kv.learn(duell.Queen())", "kv.play(duell.Queen())", "kv.explore(duell.Queen())", PLAYED),
    *("kv.play(loop.Action())", "kv.explore(loop.Duel())", "kv.edit_board()"),
    *("kv.exercise('updating')", "kv.host()"),
]


def press_by_keyboard(page, button):
    where = """(button) => button === document.activeElement ? "Enter"
        : document.activeElement.compareDocumentPosition(button) & 4 ? "Tab" : "Shift+Tab" """
    for _ in range(15):
        page.keyboard.press(key := button.evaluate(where))
        if key == "Enter":
            return
    pytest.fail(f"The keyboard cannot reach {button.inner_text()}.")


def follow_the_text(screen, end):
    """Do what the prompt says, or else take the first move on offer, until it says `end`."""
    moves = screen.root.locator(".kv-moves button:enabled")
    screen.root.locator("button:enabled:visible").first.focus()
    while end not in (prompt := screen.prompt.inner_text()):
        before = screen.root.inner_text()
        if prompt.startswith("Press Next"):
            press_by_keyboard(screen.page, screen.button("Next"))
        elif prompt.startswith("Your move: "):
            press_by_keyboard(screen.page, screen.button(prompt.removeprefix("Your move: ")))
        elif not prompt.endswith("…"):
            press_by_keyboard(
                screen.page, moves.last if "crown a" in prompt.lower() else moves.first
            )
        expect(screen.root).not_to_have_text(before, use_inner_text=True)
        screen.wait_until_quiet()


@pytest.mark.slow
def test_a_lesson_and_two_games_by_keyboard_and_text_alone(lab):
    cells = [
        "kv.learn(duell.Basic())",
        "kv.play(duell.Queen(1))",
        f"kv.play(loop.Intro(2, {SHORT_YARD}), ['Ada', 'Ben'], seed=1)",
    ]
    with lab.notebook(*cells, reduced_motion="reduce") as notebook:
        for index, end in enumerate(["Lesson complete", "final square", "wins!"]):
            screen = notebook.screen(index)
            follow_the_text(screen, end)
            expect(screen.root.locator("[aria-live=polite]", has_text=end).first).to_be_visible()
            expect(screen.status).to_have_attribute("aria-live", "polite")


def test_motion_can_be_turned_off_and_pictures_saved(lab):
    with lab.notebook("kv.play(duell.Basic(), ['Ada', 'Ben'])", PLAYED) as notebook:
        screen, page = notebook.screen(), notebook.page
        screen.button("More").click()
        screen.button("Motion").click()
        expect(notebook.screen(1).button("Motion")).to_have_attribute("aria-pressed", "false")
        screen.button("Hide red in C").click()
        screen.button("Hand over").click()
        expect(screen.prompt).to_contain_text("flip a tile")
        screen.canvas.evaluate(
            """(canvas) => {
                const context = canvas.getContext("2d"), paint = context.drawImage.bind(context);
                window.painted = 0;
                context.drawImage = (...frame) => { paint(...frame); window.painted += 1; };
            }"""
        )
        screen.button("Flip A").click()
        screen.expect_colour(board.tile_x(1) - 24, board.row_y("A") + 20, art.GREEN)
        page.wait_for_timeout(1000)
        assert page.evaluate("window.painted") <= 2
        screen.button("Motion").click()  # the next test gets this tab

        with page.expect_download() as saving:
            screen.button("Board as picture").click()
        assert Image.open(saving.value.path()).width > 700
        with page.expect_download() as saving:
            notebook.screen(1).button("Chart as picture").click()
        assert re.match("<svg .*chance to win", saving.value.path().read_text("utf-8"))


@pytest.mark.slow
def test_axe_finds_no_serious_fault_on_any_page_in_either_theme(lab, axe):
    with lab.notebook(*EVERY_SCREEN, own_tab=True) as notebook:
        page, faults = notebook.page, set()
        expect(page.locator(".kv-screen")).to_have_count(len(EVERY_SCREEN))
        for unfold in page.locator(".kv-unfold").all():
            unfold.click()
        for more in page.get_by_role("button", name="More", exact=True).all():
            more.click()
        for theme in ("Dark", "Light"):
            notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
            expect(page.locator("body")).to_have_attribute(
                "data-jp-theme-name", f"JupyterLab {theme}"
            )
            expect(page.locator("#jupyterlab-splash")).to_have_count(0)
            for place in range(6):
                for tabs in page.locator(".kv-tabs").all():
                    if tabs.is_visible() and place < tabs.locator("button").count():
                        tabs.locator("button").nth(place).click()
                page.wait_for_timeout(700)
                faults |= axe(page, ".kv-screen")
        assert not faults, "\n".join(map(str, sorted(faults)))
        notebook.screen().button("Next").evaluate(
            "(button) => button.innerText = button.title = ''"
        )
        assert [name for name, _ in axe(page, ".kv-screen")] == ["button-name"]


def test_a_double_click_or_a_held_key_is_one_press_and_no_storage_is_needed(lab):
    with lab.notebook("kv.learn(loop.Action())", run=False, own_tab=True) as notebook:
        page, screen = notebook.page, notebook.screen()
        page.evaluate(
            """() => {
                const { getItem, setItem } = Storage.prototype;
                const refuse = (use) => function (key, value) {
                    if (key.startsWith("kakerlaviz")) throw new DOMException("denied");
                    return use.call(this, key, value);
                };
                Storage.prototype.getItem = refuse(getItem);
                Storage.prototype.setItem = refuse(setItem);
            }"""
        )
        notebook.command("notebook:run-all-cells")
        notebook.wait_for_board()
        screen.button("Motion").click()
        expect(screen.button("Motion")).to_have_attribute("aria-pressed", "false")
        screen.button("Next").dblclick(delay=150)
        screen.wait_until_quiet()
        expect(screen.root).to_contain_text("step 2 of")
        page.wait_for_timeout(600)
        for _ in range(12):
            page.keyboard.down("Enter")
            page.wait_for_timeout(60)
        screen.wait_until_quiet()
        expect(screen.root).to_contain_text("step 3 of")
