"""The built site's front page, from a sub-folder of a plain host."""

import json
import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from kakerlaviz import Match, duell
from kakerlaviz._play import catalog
from kakerlaviz._site import front_page
from kakerlaviz._widgets.app import links
from kakerlaviz.duell._tours import tour
from tests.browser.lab import Notebook
from tests.browser.test_app import unfold
from tests.browser.test_duell import finish_lesson
from tests.site.hosting import press_everything, visiting
from tests.widgets.app.test_screen import played

pytestmark = pytest.mark.slow

HEAVY = "numpy|matplotlib"
TITLES = [catalog.title_of(rule_set()) for rule_set in catalog.rule_sets().values()]
NO_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied.", "SecurityError"); }
})"""


def link(tab, name):
    return tab.page.get_by_role("link", name=name, exact=True)


def go_home(tab):
    link(tab, "← Home").click()
    expect(tab.page.locator(".kv-front")).to_be_visible()


def go(tab, activity, title):
    door = tab.page.get_by_role("link", name=re.compile(f"^{activity}( on)?: {title}$"))
    door.click()
    expect(door.and_(tab.page.locator("[aria-current]"))).to_be_visible()
    tab.wait_for_board()
    return tab.screen()


def move(screen):
    """Makes the first move on offer, and waits until it is listed."""
    lines = screen.root.locator(".kv-line")
    before = lines.count()
    screen.root.locator(".kv-moves button:enabled:visible").first.click()
    if "Queen" in screen.page.url:
        screen.button("Crown A").click()
    expect(lines.nth(before)).to_be_attached()


def no_fault(tab):
    expect(tab.page.locator(".notice.download, .notice.busy")).to_have_count(0)
    assert not tab.page.get_by_text(re.compile("went wrong|failed")).all_inner_texts()


def test_a_lesson_is_a_small_download_after_which_a_game_works_offline(site, tab):
    page = tab.page
    page.add_init_script("navigator.storage.persist = async () => (window.persistent = true)")
    page.goto(f"{site.url}index.html?learn=duell.Basic")
    tab.wait_for_board()
    assert sum(size for _, size in site.sent) <= 8_000_000
    site.broken = ""
    finish_lesson(tab.screen(), duell.Basic())
    assert page.evaluate("persistent")
    page.reload()
    expect(page.locator(".kv-screen")).to_contain_text(re.compile(r"step (\d+) of \1"))

    screen = go(tab, "Play", TITLES[0])
    move(screen)
    no_fault(tab)
    failed = page.get_by_text("This needs a download, which failed.")
    unfold(screen, "Players")
    opponent = screen.root.locator("select:visible", has_text="Perfect").last
    simple = opponent.input_value()
    opponent.select_option(label="Perfect")
    expect(failed).to_be_visible()
    page.reload()
    expect(failed).to_be_visible()
    opponent.select_option(simple)
    expect(failed).to_be_hidden()
    unfold(screen, "Moves")
    expect(screen.root.locator(".kv-line").first).to_contain_text("hide A")
    move(screen)
    link(tab, f"Explore: {TITLES[0]}").click()
    expect(failed).to_be_visible()
    expect(page.get_by_text("ImportError")).to_have_count(0)
    site.broken = None
    go(tab, "Play", TITLES[0])
    go(tab, "Explore", TITLES[0])
    no_fault(tab)


def test_a_tour_shows_its_first_words_at_once_and_needs_one_small_download(site, tab):
    page, site.broken = tab.page, "stdlib"
    page.goto(f"{site.url}?learn=odds")
    expect(page.locator("#loading")).to_contain_text(tour("odds").steps[0].text)
    expect(page.locator("#loading img")).to_have_attribute("src", re.compile("odds-en"))
    again = page.get_by_role("button", name="Try again")
    again.wait_for()
    site.broken = None
    again.click()
    tab.wait_for_board()
    assert sum(dict(site.sent).values()) <= 8_000_000
    press_everything(tab.screen())
    expect(tab.screen().button("Explore the odds")).to_be_visible()
    assert site.fetched(r"\.(part|whl)") == []
    no_fault(tab)


def test_every_rule_set_is_learnt_played_and_explored(site, tab):
    page = tab.page
    page.goto(site.url)
    for title in TITLES:
        screen = go(tab, "Learn", title)
        expect(screen.root).to_contain_text("step 1 of")
        screen = go(tab, "Play", title)
        if title in ("Kakerlaloop Action", "Kakerlaloop Duel"):
            screen.button("Start").click()
            unfold(screen, "Moves")
            expect(screen.root.locator(".kv-line").first).to_be_attached()  # the bot's move
        else:
            move(screen)
        no_fault(tab)
        go_home(tab)
    page.goto(f"{site.url}?play=loop.Intro&beetles=2")
    solve = tab.screen().button("Show the winning chances")
    solve.wait_for()
    assert site.fetched(HEAVY) == []
    solve.click()
    expect(page.locator(".kv-balance")).to_contain_text("54.3%")
    tab.screen().button("Roll").click()
    tab.screen().button("Hint").click()
    expect(page.get_by_text("Your chance to win after each move")).to_be_visible()
    assert site.fetched("matplotlib") == []
    go_home(tab)

    for title in TITLES:
        go(tab, "(Learn|Play)", title)
        screen = go(tab, "Explore", title)
        expect(screen.root.locator(".kv-levers")).to_contain_text("%")
        no_fault(tab)
        go_home(tab)
    page.go_back()
    expect(link(tab, f"Explore: {TITLES[-1]}")).to_have_attribute("aria-current", "page")

    go_home(tab)
    go(tab, "(Learn|Play)", TITLES[-1])
    page.locator(".kv-bar summary").click()
    link(tab, "Edit the board").click()
    expect(tab.screen().button("Use the standard board")).to_be_visible()
    link(tab, "← Back to the game").click()
    go_home(tab)
    page.get_by_text("For teachers").click()
    link(tab, "Tables of payoffs").click()
    expect(tab.screen().root).to_contain_text(re.compile("equilibri"))
    no_fault(tab)
    go_home(tab)
    page.get_by_text("For teachers").click()
    link(tab, "Host a class").click()
    expect(page.get_by_text("A live class needs a server")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name=".whl").click()
    assert "kakerlaviz/_cli/app_server.py" in zipfile.ZipFile(download.value.path()).namelist()


def test_a_link_opens_a_finished_game_for_review(site, tab):
    page, match = tab.page, played(duell.Basic(rows=5, reds=2), 1000)
    assert match.winners
    place = links.write({"game": json.loads(match.text())})
    page.goto(f"{site.url}?{place}")
    tab.screen().button("Review").click()
    expect(tab.screen().root.locator(".kv-chart svg")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Board as picture").first.click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    no_fault(tab)
    page.goto(f"{site.url}?{place[:-20]}")
    expect(page.locator(".kv-front")).to_contain_text("This link is damaged")


def test_games_survive_two_tabs_a_file_no_network_and_a_new_build(site, tab, tmp_path):
    page, other = tab.page, Notebook(tab.page.context.new_page())
    page.goto(f"{site.url}?play=loop.Intro")
    other.page.goto(f"{site.url}?play=duell.Basic")
    move(tab.screen())
    move(other.screen())
    first_move = page.locator(".kv-line").first.text_content()
    link(other, "← Home").click()
    for title in ("Kakerlaloop Intro", TITLES[0]):
        expect(link(other, f"Play on: {title}")).to_be_visible()
    other.page.close()

    unfold(tab.screen(), "File")
    with page.expect_download() as download:
        tab.screen().button("Save").click()
    download.value.save_as(tmp_path / "game.json")
    assert Match.load(tmp_path / "game.json").moves
    page.locator("input[type=file]").set_input_files(tmp_path / "game.json")
    expect(page.get_by_text("Loaded game.json")).to_be_visible()

    site.broken = ""
    page.reload()
    unfold(tab.screen(), "Moves")
    expect(page.locator(".kv-line").first).to_have_text(first_move)

    newer = shutil.copytree(site.folder, tmp_path / "newer")
    index = (newer / "index.html").read_text("utf-8")
    (newer / "index.html").write_text(index.replace("<title>", "<title>newer "), "utf-8")
    front_page.write_service_worker(newer)
    site.folder, site.broken = newer, None
    site.sent.clear()
    page.reload()
    offer = page.locator(".notice.news button")  # if the old build was quicker to start
    page.wait_for_function("document.title.startsWith('newer') || document.querySelector('.news')")
    if offer.count():
        offer.click()
    expect(page).to_have_title("newer kakerlaviz")
    expect(page.locator(".kv-line").first).to_have_text(first_move)
    assert set(site.fetched("")) <= {"index.html", "service-worker.js", "lite/service-worker.js"}


def test_without_storage_and_with_failing_downloads_in_german(site, browser):
    with visiting(browser, 360, 740, "de-DE", service_workers="block") as tab:
        page, site.broken = tab.page, "stdlib"
        page.add_init_script(NO_STORAGE)
        page.goto(f"{site.url}?play=loop.Intro")
        again = page.get_by_role("button", name="Noch einmal versuchen")
        expect(page.get_by_text("Ein Download ist fehlgeschlagen")).to_be_visible()
        expect(page.get_by_text("nicht merken")).to_be_visible()
        picture = page.locator("#loading img")
        assert "loop.Intro" in picture.get_attribute("src")
        assert picture.evaluate("(image) => image.naturalWidth")

        site.broken = "numpy"
        again.click()
        move(tab.screen())
        link(tab, "← Startseite").click()
        link(tab, "Lernen: Kakerlaken Duell").click()
        link(tab, "Erkunden: Kakerlaken Duell").click()
        expect(page.get_by_text("braucht einen Download")).to_be_visible()
        site.broken = None
        link(tab, "Lernen: Kakerlaken Duell").click()
        go(tab, "Erkunden", "Kakerlaken Duell")
        assert page.url.endswith("?explore=duell.Basic")
        link(tab, "← Startseite").click()
        expect(link(tab, "Fortsetzen: Kakerlaloop Einstieg")).to_be_visible()
        expect(again).to_have_count(0)
