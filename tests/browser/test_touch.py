"""The app on a phone and a tablet, by touch, with its links and files."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz.loop._view.layout import centres as centres_of
from tests.browser.lab import Notebook
from tests.cli.servers import serving
from tests.widgets.app.test_screen import played

PHONE, TABLET = (360, 740), (820, 1180)
MISFITS = """(root) => [...root.querySelectorAll("*")].flatMap((each) => {
    const box = each.getBoundingClientRect(), name = `${each.className} ${each.textContent.slice(0, 20)}`;
    if (!box.width || !each.checkVisibility() || each.closest("svg, .noUi-origin")) return [];
    const scrolls = each.scrollWidth > each.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(each).overflowX);
    if (scrolls || box.left < -1 || box.right > document.documentElement.clientWidth + 1) return [`too wide: ${name}`];
    if (each.matches(".slider-container") && box.width < 48) return ["too short: a slider"];
    if (each.matches("button") && each.scrollWidth > each.clientWidth + 1) return [`cut off: ${name}`];
    const control = each.matches("button, select, summary, input[type=text], a:not(.kv-picture, .kv-front h2 a)");
    return control && Math.min(box.width, box.height) < 43.5 ? [`too small: ${name}`] : [];
})"""  # noqa: E501


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home"), "app") as server:
        yield server


@contextmanager
def device(lab, server, size, locale="en-GB"):
    viewport = dict(zip(("width", "height"), size, strict=True))
    with lab.browser.new_context(
        viewport=viewport, has_touch=True, is_mobile=True, locale=locale
    ) as context:
        context.set_default_timeout(20_000)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        expect.set_options(timeout=20_000)
        tab = Notebook(context.new_page())
        tab.page.goto(server.address, timeout=60_000)
        tab.page.wait_for_selector(".kv-front")
        yield tab
        assert tab.errors == []


@pytest.fixture(scope="module")
def phone(lab, server):
    with device(lab, server, PHONE) as tab:
        yield tab


def go(tab, place):
    """As Back and Forward do, which is quicker than a reload."""
    for each in ("", place):
        tab.page.evaluate(
            "to => { history.pushState(0, '', `?${to}`); dispatchEvent(new Event('popstate')) }",
            each,
        )
        tab.page.wait_for_selector(
            ".kv-screen .kv-corner" if each else ".kv-front", state="attached"
        )
        if not each:
            expect(tab.page.locator(".kv-screen")).to_have_count(0)
    if place and place != "explore=table":
        tab.wait_for_board()
    return tab.screen()


def load(tab, match, folder):
    match.save(folder / "game.json")
    for button in ("More", "File"):
        tab.screen().button(button).tap()
    with tab.page.expect_file_chooser() as chooser:
        tab.screen().button("Load").tap()
    chooser.value.set_files(folder / "game.json")
    expect(tab.screen().root).to_contain_text("Loaded game.json")


def assert_fits(tab):
    assert tab.page.locator(".kv-app").evaluate(MISFITS) == []
    for board in tab.page.locator("canvas").all():
        box = board.bounding_box()
        assert box["width"] > 0.93 * tab.page.viewport_size["width"]
        for words in tab.page.locator(".kv-story, .kv-prompt, .kv-status").all():
            assert words.bounding_box()["y"] > box["y"]


def test_a_phone_learns_by_taps_that_need_not_be_exact(phone):
    go(phone, "")
    assert_fits(phone)
    phone.page.get_by_role("link", name="Kakerlaloop Intro").first.tap()
    phone.wait_for_board()
    screen = phone.screen()
    expect(phone.page.get_by_role("link", name="← Home")).to_be_in_viewport()
    while not screen.root.locator(".kv-moves button:enabled", has_text="Roll").count():
        screen.button("Next").tap()
        screen.wait_until_quiet()
    assert_fits(phone)
    screen.canvas.tap(position=screen.point(600, 230))  # nowhere near the dice
    screen.wait_until_quiet()
    expect(screen.prompt).to_contain_text("Roll")
    screen.canvas.tap(position=screen.point(46, 320))  # 15 pixels above them
    expect(screen.prompt).not_to_contain_text("Roll")


def test_a_phone_taps_small_spaces_and_shares_the_position(phone, server):
    screen, centres = go(phone, "explore=loop.Intro"), centres_of(loop.Board())
    assert_fits(phone)
    space = screen.root.get_by_label("on", exact=True)
    for name in ("P2", "P3", "Y9", "Y15"):
        screen.canvas.tap(position=screen.point(*centres[name]))
        expect(space).to_have_value(name)
        phone.page.wait_for_timeout(600)  # or two taps would be a double one
    phone.page.locator(".kv-bar summary").tap()
    phone.page.get_by_role("button", name="Copy link").tap()
    expect(phone.page.get_by_text("The link is copied.")).to_be_visible()
    link = phone.page.evaluate("navigator.clipboard.readText()")
    phone.page.keyboard.press("Escape")
    screen.canvas.tap(position=screen.point(*centres["P5"]))
    expect(space).to_have_value("P5")

    go(phone, link.removeprefix(f"{server.origin}/?"))
    expect(space).to_have_value("Y15")
    go(phone, "explore=loop.Intro")
    expect(space).to_have_value("P5")


def test_a_phone_loads_saves_and_fills_its_screen(phone, tmp_path):
    screen, match = go(phone, "play=duell.Queen"), played(duell.Queen(), 999, ["Ada", "Ben"])
    assert_fits(phone)
    load(phone, match, tmp_path)
    saved = {}
    for button in ("Save", "Board as picture"):
        with phone.page.expect_download() as download:
            screen.button(button).tap()
        saved[download.value.suggested_filename] = Path(download.value.path())
    assert kv.Match.load(saved["game.json"]).moves == match.moves
    assert saved["board.png"].read_bytes().startswith(b"\x89PNG")
    for button, is_full in (("Full screen", "!!"), ("Leave full screen", "!")):
        screen.button(button).tap()
        phone.page.wait_for_function(f"{is_full}document.fullscreenElement")
        phone.page.wait_for_timeout(500)  # or two taps would be a double one


def test_a_phone_sees_board_instruction_and_buttons_together_and_nothing_jumps(phone):
    screen = go(phone, "play=loop.Action")
    for width, height in (PHONE[::-1], PHONE):
        phone.page.set_viewport_size({"width": width, "height": height})
        parts = screen.canvas, screen.prompt, screen.root.locator(".kv-dice")
        places = []
        for caption in ("Start|Resume", "Pause"):
            screen.root.get_by_role("button", name=re.compile(caption)).tap()
            phone.page.wait_for_timeout(700)
            for part in parts:
                expect(part).to_be_in_viewport(ratio=1)
            places.append([part.bounding_box() for part in parts[::2]])
        assert places[0] == places[1]
    expect(go(phone, "play=duell.Basic").prompt).to_contain_text("Tap a glowing slot")


def test_two_race_on_one_tablet_with_a_finger_down_all_the_time(lab, server, tmp_path):
    with device(lab, server, TABLET) as tab:
        screen = go(tab, "play=loop.Duel")
        load(tab, kv.Match(loop.Duel(), ["Ada", "Ben"]), tmp_path)
        for button in ("Moves", "Start"):
            screen.button(button).tap()
        dice = screen.root.locator(".kv-dice button:not(.kv-idle, .kv-hidden)")
        expect(dice).to_have_count(2)
        assert_fits(tab)
        boxes = [each.bounding_box() for each in dice.all()]
        fingers = [{"x": box["x"] + 30, "y": box["y"] + 20, "id": n} for n, box in enumerate(boxes)]
        touch = tab.page.context.new_cdp_session(tab.page)
        for down in (fingers[1:], fingers[::-1]):
            touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": down})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        moves = screen.root.locator(".kv-line")
        expect(moves).to_have_text([re.compile("Ben"), re.compile("Ada")])


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_every_screen_and_tab_fits_in_german(lab, server, size):
    finished = (Path(__file__).parents[1] / "widgets/app/v1-links.txt").read_text("utf-8")
    places = ["learn=duell.Queen", "play=loop.Action", "board", "explore=table"]
    places += ["explore=duell.Queen", "explore=loop.Duel", finished.splitlines()[2].split()[0]]
    with device(lab, server, size, "de-DE") as tab:
        assert_fits(tab)
        for place in places:
            screen = go(tab, place)
            if place.startswith("open"):
                screen.button("Analyse").tap()
                expect(screen.root.locator(".kv-chart :is(img, svg)")).to_be_visible()
            assert_fits(tab)
            if place.startswith("explore"):
                # It is unfolded already if the other size has left it on a later tab.
                for unfold in screen.button("Mehr zeigen").all():
                    unfold.tap()
                expect(screen.root.locator(".kv-tabs")).to_be_visible()
            for more in screen.root.locator(".kv-folded").get_by_role("button", name="Mehr").all():
                more.tap()
                expect(screen.root.locator(".kv-tabs")).to_be_visible()
            for button in screen.root.locator(".kv-tabs button:visible").all():
                button.tap()
                screen.wait_until_quiet()
                assert_fits(tab)


@pytest.mark.slow
def test_the_tours_last_steps_fit_in_german_and_start_on_the_printed_game(lab, server):
    with device(lab, server, PHONE, "de-DE") as tab:
        for name, steps in ("bluffing", 9), ("odds", 10):
            screen = go(tab, f"learn={name}")
            for step in range(2, steps + 1):
                tab.page.wait_for_timeout(500)  # or it is a double tap
                screen.button("Weiter").tap()
                expect(screen.root).to_contain_text(f"Schritt {step} von")
            expect(screen.canvas).to_be_visible()  # once the solver is done
            screen.wait_until_quiet()
            assert_fits(tab)
        expect(screen.root).to_contain_text("Plättchen: 4")


@pytest.mark.slow
def test_an_exercise_fits_a_phone(lab):
    cells = ("kv.learn(duell.Basic())", "kv.exercise('updating')")
    with lab.notebook(*cells, width=360, height=740, has_touch=True) as notebook:
        notebook.page.evaluate("jupyterapp.shell.collapseLeft()")
        screen = notebook.screen(1)
        screen.button("Hint").tap()
        expect(screen.root.locator(".kv-note")).to_be_visible()
        assert screen.root.evaluate(MISFITS) == []
