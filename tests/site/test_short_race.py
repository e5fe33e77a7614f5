import pytest
from playwright.sync_api import expect

from tests.site.hosting import visiting

pytestmark = pytest.mark.slow


def test_a_phone_fetches_numpy_only_once_it_asks_for_the_chances(site, browser):
    with visiting(browser, 360, 740, has_touch=True) as tab:
        tab.page.goto(f"{site.url}?play=loop.Intro&beetles=2")
        screen = tab.screen()
        screen.button("Show the winning chances").wait_for()
        assert not any("numpy" in path for path, _size in site.sent)
        screen.button("Show the winning chances").tap()
        expect(tab.page.locator(".kv-balance")).to_contain_text("54.3%")
        screen.button("Roll").tap()
        screen.button("Hint").tap()
        expect(tab.page.get_by_text("Your chance to win after each move")).to_be_visible()
        assert not any("scipy" in path or "matplotlib" in path for path, _size in site.sent)
