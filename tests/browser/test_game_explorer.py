"""The explorer of a table of payoffs, under real keys and a real mouse."""

import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_typing_and_sliding_fit_a_narrow_window(lab):
    cell = "kv.explore(kv.theory.classic('penalty kicks'))"
    with lab.notebook(cell, run=False, width=440) as notebook:
        notebook.command("notebook:run-all-cells")
        screen = notebook.screen()
        screen.button("Show more").click()
        own, partner = (screen.root.locator(".kv-payoff-field input").nth(n) for n in (0, 1))
        expect(screen.root.locator("svg")).to_have_count(3)
        own.click()
        own.press("Control+a")
        own.press_sequentially("96.5")  # no Enter: a pause sends it
        expect(partner).to_have_value("3.5")
        expect(own).to_be_focused()
        expect(screen.root).to_contain_text("Kicker plays Left and earns 95.")
        screen.root.get_by_role("slider", name="Keeper: Right").press("End")
        expect(screen.root).to_contain_text("Kicker would gain 12.5 by switching to Left.")
        assert screen.root.evaluate("(screen) => screen.scrollWidth <= screen.clientWidth")
