"""`kakerlaviz app` and the hand-outs, in a real browser that can reach nothing but our server."""

import json
import re
from urllib.error import HTTPError

import pytest
from playwright.sync_api import expect

from kakerlaviz import duell, loop
from kakerlaviz._cli import course, export
from kakerlaviz._widgets.app import links
from tests.browser.lab import PATIENCE, Notebook
from tests.cli.servers import serving
from tests.widgets.app.test_screen import played


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home"), "app") as server:
        yield server


@pytest.fixture
def tab(lab):
    context = lab.browser.new_context(viewport={"width": 1366, "height": 768}, locale="en-GB")
    context.set_default_timeout(PATIENCE)
    expect.set_options(timeout=30_000)
    tab, fetched = Notebook(context.new_page()), []
    outside = re.compile(r"^https?://(?!127\.0\.0\.1:)")
    context.route(outside, lambda route: (fetched.append(route.request.url), route.abort()))
    yield tab
    context.close()
    assert (tab.errors, fetched) == ([], [])


def link(tab, name):
    return tab.page.get_by_role("link", name=name, exact=True)


def unfold(screen, name):
    """Opens a tab of the side panel, which may be folded away."""
    screen.button("More").or_(screen.button(name)).first.wait_for()
    if not screen.button(name).is_visible():
        screen.button("More").click()
    screen.button(name).click()


def test_it_answers_only_on_loopback_and_with_its_token(server):
    assert server.origin.startswith("http://127.0.0.1:")
    assert 'type="password"' in server.get("/", token=False)
    with pytest.raises(HTTPError, match="403"):
        server.get("/", Host="example.test")


def test_a_family_plays_by_keyboard_and_reloads(tab, server):
    page = tab.page
    page.goto(server.address)
    expect(page.locator(".kv-cards img")).to_have_count(5)
    assert server.token not in page.url
    assert "sans-serif" in page.locator("h1").evaluate("(h) => getComputedStyle(h).fontFamily")
    assert "import" not in page.locator("body").inner_text()
    controls = page.locator(".kv-front :is(a, button, select, summary):visible").all()
    assert len(controls) <= 14
    for control in controls:
        expect(control).to_be_in_viewport(ratio=1)

    for door in (link(tab, "Learn: Kakerlaloop Intro"), link(tab, "Play: Kakerlaloop Intro")):
        for _ in range(20):
            if not door.evaluate("(link) => link === document.activeElement"):
                page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(door).to_have_attribute("aria-current", "page")
        expect(door).to_be_focused()  # in the bar, just above the screen
        tab.wait_for_board()
    screen = tab.screen()
    screen.root.locator(".kv-moves button").first.press("Enter")
    moves = screen.root.locator(".kv-line")
    expect(moves).to_have_count(1)
    roll = moves.text_content()

    page.locator(".kv-bar summary").press("Enter")
    players = page.get_by_label("Number of players")
    players.focus()
    players.select_option("3")
    page.wait_for_url("**players=3")
    expect(players).to_be_focused()
    players.select_option("2")
    page.wait_for_url("**play=loop.Intro")
    page.keyboard.press("Escape")
    expect(players).to_be_hidden()
    link(tab, "← Home").press("Enter")
    expect(page.locator(".kv-start")).to_be_focused()
    expect(link(tab, "Play on: Kakerlaloop Intro")).to_be_visible()
    page.keyboard.press("Enter")
    tab.wait_for_board()
    page.reload()
    tab.wait_for_board()
    expect(moves).to_have_text([roll])
    screen.root.locator(".kv-moves button").first.click()
    expect(moves.nth(1)).to_be_attached()

    link(tab, "← Home").click()
    page.get_by_label("Language").select_option("de")
    expect(page.get_by_role("link", name="Fortsetzen")).to_be_visible()
    page.get_by_label("Sprache").select_option("en")
    expect(page.get_by_text("For teachers")).to_be_visible()


@pytest.mark.slow
def test_a_review_outlives_a_reload_and_back_returns_to_the_game(tab, server):
    page, screen = tab.page, tab.screen()
    place = links.write({"game": json.loads(played(duell.Basic(2), 999).text())})
    page.goto(f"{server.address}&{place}")
    screen.button("Review").dblclick()
    screen.button("Next").click()
    page.wait_for_url("**review=1")
    page.reload()
    expect(screen.button("Replay")).to_be_visible()
    page.go_back()
    expect(screen.button("Review")).to_be_visible()


@pytest.mark.slow
def test_a_loaded_game_has_an_address_and_the_fair_pace_stays_found(tab, server, tmp_path):
    page, match = tab.page, played(loop.Duel(3), 20)
    match.save(tmp_path / "game.json")
    page.goto(server.address)
    link(tab, "Learn: Kakerlaloop Duel").click()
    link(tab, "Play: Kakerlaloop Duel").click()
    page.wait_for_url("**play=*")
    unfold(tab.screen(), "File")
    with page.expect_file_chooser() as chooser:
        tab.screen().button("Load").click()
    chooser.value.set_files(tmp_path / "game.json")
    page.wait_for_url("**game=*")

    link(tab, "Explore: Kakerlaloop Duel").click()
    tab.screen().button("Show more").click()
    tab.screen().button("Fair pace").click()
    tab.screen().button("Find the fair pace").click()
    # A slider that rounds what it is sent would answer, and so start another simulation.
    found = page.get_by_text(re.compile("wins half at .* 4,000 rounds"))
    pace = re.search(r"half at ([\d.]+)", found.inner_text())[1]
    expect(page.locator(".kv-page .widget-readout:visible")).to_have_text(pace)

    page.go_back()
    unfold(tab.screen(), "Moves")
    expect(page.locator(".kv-line")).to_have_count(len(match.moves))
    page.go_back()  # the game's own address took the place of the usual one
    page.wait_for_url("**learn=*")
    page.locator(".kv-bar summary").click()
    expect(page.get_by_role("link", name="20 moves")).to_be_visible()


def host_a_class_with_ada(tab, server):
    """Returns the code, and a function by which another phone joins."""
    tab.page.goto(f"{server.origin}/?token={server.token}")
    tab.page.get_by_text("For teachers").click()
    link(tab, "Host a class").click()
    door = tab.page.locator(".kv-door")
    code = door.locator(".kv-code").inner_text()
    address = re.search(r"127\.0\.0\.1:\d+", door.inner_text())[0]

    def join(name):
        phone = tab.page.context.new_page()
        phone.add_init_script("localStorage.clear()")  # or it takes the last phone's seat
        phone.goto(f"http://{address}/")
        phone.get_by_label(re.compile("code", re.I)).fill(code)
        phone.get_by_label(re.compile("name", re.I)).fill(name)
        phone.keyboard.press("Enter")

    join("Ada")
    expect(door).to_contain_text("1 joined, 1 online")
    return code, join


@pytest.mark.slow
def test_a_class_outlives_a_stray_click_and_a_reload(tab, server):
    page = tab.page
    code, _ = host_a_class_with_ada(tab, server)

    link(tab, "← Home").dblclick()
    page.get_by_role("button", name="Stay here").click()
    page.go_back()
    expect(page.get_by_role("button", name="Leave the class")).to_be_visible()
    expect(page).to_have_url(f"{server.origin}/?host")

    page.reload()
    expect(page.locator(".kv-door .kv-code")).to_have_text(code)
    expect(page.locator(".kv-door")).to_contain_text("1 joined, 1 online")


@pytest.mark.slow
def test_a_change_reaches_a_page_that_is_still_loading(tab, tmp_path):
    """A busy browser gets the widgets' states and a change at once, before it listens."""
    page, held, released = tab.page, [], []

    def hold_back(socket):
        def hear(message):
            if not released and (held or "update_states" in str(message)):
                held.append((socket, message))
            else:
                socket.send(message)

        socket.connect_to_server().on_message(hear)

    def wait_for(words):
        for _ in range(PATIENCE // 50):
            if any(words in str(message) for _, message in held):
                return
            page.wait_for_timeout(50)
        pytest.fail(f"The kernel never sent {words!r}.")

    with serving(tmp_path, "app") as server:
        _, join = host_a_class_with_ada(tab, server)
        page.route_web_socket("**/channels*", hold_back)
        page.reload()
        wait_for("update_states")
        join("Bo")
        wait_for("2 joined, 2 online")
        released.append(True)
        for socket, message in held:
            socket.send(message)
        expect(page.locator(".kv-door")).to_contain_text("2 joined, 2 online")


def test_the_hand_outs_show_their_pictures_offline(tab, tmp_path):
    course.deliver(tmp_path)
    list(export.export(tmp_path))
    tab.page.goto((tmp_path / "handouts/00_start.html").as_uri())
    link(tab, "14 Mixed strategies").click()
    tab.page.wait_for_url("**/14_mixed_strategies.html")
    widths = tab.page.locator("img").evaluate_all("(all) => all.map((each) => each.naturalWidth)")
    assert min(widths) > 0
    assert sum(width > 500 for width in widths) >= 4
