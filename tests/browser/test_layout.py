"""The screens fit small and upright windows, with German's long words."""

import pytest
from playwright.sync_api import expect

REVIEW = """
match = kv.Match(duell.Queen(), ["Maximiliane", "Benedikt"])
match.play("hide C crown A", "flip A", "flip C", "hide B crown C", "flip D", "flip C", "flip B")
kv.review(match, language="de")
"""
OVERFLOW = "(page) => [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight]"
LINES = """(cells) => cells.map((cell) => {
    const range = new Range();
    range.selectNodeContents(cell);
    return range.getClientRects().length;
})"""


@pytest.mark.slow
def test_the_coach_is_never_cut_off(lab):
    with lab.notebook(REVIEW) as notebook:
        screen = notebook.screen()
        expect(screen.root.locator(".kv-chart svg")).to_be_visible()
        for move in range(1, 8):
            screen.button("Weiter").press("Enter")
            expect(screen.root.locator(".widget-readout")).to_have_text(str(move))
            screen.wait_until_quiet()
            assert screen.root.locator(".kv-page").first.evaluate(OVERFLOW) == [0, 0]


def test_a_review_fills_the_full_screen(lab):
    cell = "m = kv.Match(duell.Basic(1)); m.play('hide A', 'flip B'); kv.play(m)"
    with lab.notebook(cell, own_tab=True) as notebook:
        screen = notebook.screen()
        size = screen.prompt.evaluate("(prompt) => parseFloat(getComputedStyle(prompt).fontSize)")
        assert size >= 24
        for button in ("More", "Full screen", "Review"):
            screen.button(button).click()
        expect(screen.root.locator(".kv-chart svg")).to_be_visible()
        box, window = (
            screen.root.bounding_box(),
            notebook.page.evaluate("[innerWidth, innerHeight]"),
        )
        assert [box["width"], box["height"]] == pytest.approx(window, abs=20)


def test_an_upright_board_fills_the_width_and_the_keys_headings_stay_whole(lab):
    with lab.notebook('kv.play(loop.Duel(), language="de")', width=820, height=1180) as notebook:
        screen = notebook.screen()
        assert screen.canvas.bounding_box()["width"] > 0.9 * screen.root.bounding_box()["width"]
        screen.button("Mehr").click()
        for width in (768, 1150, 1366):
            notebook.page.set_viewport_size({"width": width, "height": 700})
            screen.wait_until_quiet()
            assert screen.root.locator(".kv-keys th").evaluate_all(LINES) == [1] * 4
            assert screen.root.locator(".kv-page").first.evaluate(OVERFLOW)[0] == 0
