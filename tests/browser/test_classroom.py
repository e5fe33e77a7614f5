"""The teacher in real JupyterLab and three emulated phones, on loopback."""

import contextlib

import psutil
import pytest
from playwright.sync_api import expect

import kakerlaviz as kv

NAMES = ("Ada", "<img src=x>", "Zoë")


class Phone:
    def __init__(self, page):
        self.page, self.prompt = page, page.locator("#prompt")

    def button(self, name, index=0):
        return self.page.get_by_role("button", name=name, exact=True).nth(index)

    def answer(self, hide, flips):
        self.button(hide).tap()
        for row in flips:
            self.page.get_by_role("group").nth(1).get_by_role("button", name=row).tap()
        self.button("Send").dblclick()
        expect(self.prompt).to_contain_text("Your answer is in")

    def fits(self):
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 360
        for button in self.page.locator("button:visible").all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 48
            assert box["y"] + box["height"] <= 640


@contextlib.contextmanager
def phones_at(lab, teacher):
    """The first scans the code, and the others type it."""
    url = f"http://{teacher.root.locator('.kv-address').first.inner_text()}/"
    code = teacher.root.locator(".kv-code").first.inner_text()
    assert url.startswith("http://127.0.0.1:")
    phones, faults, requests = [], [], set()
    with contextlib.ExitStack() as stack:
        for name in NAMES:
            size = {"width": 360, "height": 640}
            context = lab.browser.new_context(viewport=size, has_touch=True, is_mobile=True)
            stack.callback(context.close)
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda request: requests.add(request.url))
            page.goto(url if phones else f"{url}#{code}")
            if phones:
                page.get_by_label("Room code").fill(code.lower())
            page.get_by_label("Nickname").fill(name)
            phones.append(Phone(page))
            phones[-1].button("Join").tap()
            expect(page.locator("#me")).to_have_text(name)
        yield phones
        assert faults == []
        assert requests == {url}
        assert not any(lab.token in phone.page.content() for phone in phones)


def whose(phones, button):
    """The first phone that can press `button`, once there is one."""
    for _ in range(200):
        for phone in phones:
            if phone.page.locator(f"button:enabled:text-is('{button}')").count():
                return phone
        phones[0].page.wait_for_timeout(100)
    pytest.fail(f"No phone offers {button}.")


@pytest.mark.slow
def test_a_game_fits_a_phone_and_its_labels_stay_text(lab):
    game = f"kv.theory.Game([[1, -2], [3, 4]], {NAMES[:2]}, {NAMES[1:]})"
    cell = "host = kv.host('game.jsonl'); host"
    with lab.notebook(cell) as book, phones_at(lab, book.screen()) as (ada, *_):
        teacher = book.screen()
        book.page.evaluate(
            "(code) => jupyterapp.shell.currentWidget.sessionContext.session.kernel"
            ".requestExecute({code}).done",
            f"host.ask({game})",
        )
        expect(ada.page.locator("table:visible").nth(1)).to_contain_text(f"{NAMES[1]}−1 1−3 3")
        ada.fits()
        for name in ("Ada", "Zoë", "Send"):
            ada.button(name).tap()
        expect(ada.prompt).to_contain_text("Your answer is in")
        teacher.button("Reveal").click()
        teacher.button("Equilibrium").click()
        expect(teacher.root.locator(".kv-legend")).to_contain_text("equilibrium")
        expect(teacher.root.locator(".kv-shares")).to_contain_text(NAMES[1])
        assert ada.page.locator("img").count() == teacher.root.locator("img").count() == 0
        page = teacher.root.locator(".kv-page:visible")
        assert page.evaluate("(page) => page.scrollHeight <= page.clientHeight")


@pytest.mark.slow
def test_flips_pile_up_on_the_projector_and_come_back_to_the_phone(lab):
    cell = "host = kv.host('flips.jsonl'); host.ask(kv.classroom.Flips()); host"
    with lab.notebook(cell, run=False) as book:
        book.command("notebook:run-all-cells")
        teacher = book.screen()
        with phones_at(lab, teacher) as (ada, *_):
            for row in "ABC":
                ada.button(row).tap()
                expect(ada.button(row)).to_be_disabled()
                if ada.button("Next turn").is_enabled():
                    break
            ada.fits()
            expect(teacher.root.locator(".kv-flips").last).to_contain_text("1 turn")
            teacher.button("Reveal").click()
            expect(teacher.root.locator(".kv-headline")).to_contain_text("The chance is 1/4")
            expect(ada.page.locator("#board")).to_contain_text("The room: 1 turn")
            page = teacher.root.locator(".kv-page:visible")
            assert page.evaluate("(page) => page.scrollHeight <= page.clientHeight")


@pytest.mark.slow
def test_a_class_goes_through_each_activity(lab, tmp_path):
    with lab.notebook("kv.host('each.jsonl')") as book, phones_at(lab, book.screen()) as phones:
        teacher, (ada, ben, zoe) = book.screen(), phones
        assert teacher.root.bounding_box()["height"] < 640
        teacher.button("Ask the class").click()
        expect(ada.button("Send")).to_be_disabled()
        ada.fits()
        ada.answer("D", "CAB")
        ben.answer("A", "DAB")
        ben.page.reload()
        expect(ben.prompt).to_contain_text("Your answer is in")
        expect(teacher.root.locator(".kv-big")).to_have_text("2 of 3")
        zoe.answer("D", "DCB")
        for content, news in (("x" * 21_000_000, "20 MB"), ("hide;order\nB;a b c", "the file: 1.")):
            (tmp_path / "paper.csv").write_text(content)
            with teacher.page.expect_file_chooser() as chooser:
                teacher.button("Spreadsheet").click()
            chooser.value.set_files(tmp_path / "paper.csv")
            expect(teacher.root).to_contain_text(news)
        teacher.button("Reveal").click()
        expect(teacher.root.locator(".kv-results .kv-shares")).to_be_visible()
        expect(ada.prompt).to_contain_text("of 4.")
        teacher.button("Leaderboard").click()
        expect(teacher.root.locator(".kv-leaders")).to_contain_text(NAMES[1])
        teacher.button("Export CSV").click()
        expect(teacher.root).to_contain_text("Saved each-round-1.csv")
        exported = kv.classroom.read_choices(lab.folder / "each-round-1.csv")
        assert exported.hide == {"A": 1, "B": 1, "C": 0, "D": 2}

        teacher.button("Machine").click()
        teacher.button("Start the game").click()
        for phone in phones:
            phone.button("Hide red in B").tap()
        expect(teacher.root.locator(".kv-big:visible")).to_have_text("3 of 3")
        teacher.button("Draw a vote").click()
        expect(teacher.root).to_contain_text("“hide B”, which had 3 of 3")
        expect(zoe.page.locator("#lines")).to_contain_text("Perfect flips")

        teacher.button("Tables").click()
        expect(teacher.button("Seat the class")).to_be_visible()
        game = teacher.root.locator("select:visible").first
        game.select_option(label="Kakerlaloop Action, 3 players")
        teacher.button("Seat the class").click()
        runner, roach = whose(phones, "Roll"), whose(phones, "Hunt")
        roach.button("Hunt").tap()
        runner.button("Roll").tap()
        runner.page.get_by_role("button", name="1: start").wait_for()
        runner.fits()
        runner.page.get_by_role("button", name="1: start").tap()
        expect(roach.page.locator("#lines")).to_contain_text("moves from the start")

        game.select_option(label="Kakerlaken Duell")
        teacher.button("Seat the class").click()
        expect(teacher.root).to_contain_text("Playing: 2.")
        pair = [phone for phone in phones if "table 1" in place_of(phone)]
        play_duell_to_its_end(pair)
        teacher.button("Review").click()
        expect(teacher.root).to_contain_text("Review: Kakerlaken Duell")


def test_in_a_low_window_a_message_stands_by_its_button_and_a_double_click_is_no_consent(lab):
    with lab.notebook("kv.host('low.jsonl')", height=650) as book:
        teacher = book.screen()
        for page, label, news in (
            ("Everyone", "Use counts", "Nothing was counted"),
            ("Everyone", "Ask the class", ""),
            ("Everyone", "Reveal", "Nobody has answered"),
            ("Class", "Delete this class", "for good."),
        ):
            teacher.root.evaluate("(screen) => screen.scrollIntoView({block: 'start'})")
            teacher.button(page).click()
            teacher.button(label).dblclick()
            if news:
                note = teacher.root.locator(".kv-note", has_text=news)
                expect(note).to_be_in_viewport(ratio=0.99)
                assert (
                    abs(note.bounding_box()["y"] - teacher.button(label).bounding_box()["y"]) < 100
                )
        expect(teacher.button("Delete for good")).to_be_visible()


def tab_and_enter(page, button):
    expect(button).to_be_enabled()
    for _ in range(15):
        if button.evaluate("(button) => button === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    pytest.fail(f"The keyboard cannot reach {button.inner_text()}.")


@pytest.mark.slow
def test_a_phone_works_by_keyboard_is_announced_and_passes_axe(lab, axe):
    with lab.notebook("kv.host('axe.jsonl')") as book, phones_at(lab, book.screen()) as phones:
        teacher, ada, faults = book.screen(), phones[0], set()
        page = ada.page

        def announces(words, phone=ada):
            live = phone.page.locator("[aria-live=polite], [role=alert]")
            expect(live.filter(has_text=words)).to_have_count(1)
            faults.update(axe(phone.page, "html"))

        page.evaluate("localStorage.clear()")
        page.goto("about:blank")
        page.goto(phones[1].page.url)
        expect(page.get_by_label("Room code")).to_be_visible()
        for typed in (teacher.root.locator(".kv-code").first.inner_text(), NAMES[2]):
            page.keyboard.press("Tab")
            page.keyboard.type(typed)
        page.keyboard.press("Enter")
        announces("is taken")
        page.keyboard.type("2\n")
        announces("You are in")
        expect(ada.prompt).to_be_focused()

        teacher.button("Ask the class").click()
        announces("Play both sides")
        tab_and_enter(page, ada.button("D"))
        flips = page.get_by_role("group").nth(1)
        for row in "ABC":
            tab_and_enter(page, flips.get_by_role("button", name=row))
            expect(flips).to_be_focused()
        announces("D, A (1), B (2), C (3)")
        tab_and_enter(page, ada.button("Send"))
        announces("Your answer is in")
        teacher.button("Reveal").click()
        announces("Against perfect play")

        teacher.button("Machine").click()
        teacher.button("Start the game").click()
        tab_and_enter(page, ada.button("Hide red in B"))
        announces("Your vote is in")
        teacher.button("Draw a vote").click()
        announces("Perfect flips")

        teacher.button("Tables").click()
        expect(teacher.button("Seat the class")).to_be_visible()
        game = teacher.root.locator("select:visible").first
        game.select_option(label="Kakerlaloop Action, 3 players")
        teacher.button("Seat the class").click()
        runner = whose(phones, "Roll")
        tab_and_enter(runner.page, runner.button("Roll"))
        announces("numbered", runner)
        game.select_option(label="Kakerlaken Duell")
        teacher.button("Seat the class").click()
        deceiver = whose(phones, "Hide red in A")
        announces("to hide the red", deceiver)
        tab_and_enter(deceiver.page, deceiver.button("Hide red in A"))
        announces("lays four tiles", deceiver)

        assert not faults, "\n".join(map(str, sorted(faults)))
        page.locator("#board").evaluate("(board) => board.removeAttribute('aria-label')")
        assert [name for name, _ in axe(page, "html")] == ["svg-img-alt"]


def place_of(phone):
    expect(phone.page.locator("#board")).to_have_attribute("viewBox", "0 0 760 400")
    return phone.page.locator("#lines").inner_text()


def play_duell_to_its_end(pair):
    """One player finds the red at once, and the other never does."""
    first = whose(pair, "Hide red in A")
    (second,) = set(pair) - {first}
    plan = [(first, "Hide red in A"), (second, "Flip A"), (second, "Hide red in A")]
    for phone, button in [*plan, *((first, f"Flip {row}") for row in "BCD")] * 2:
        if "wins" in phone.prompt.inner_text():
            break
        if button == "Flip A":
            expect(phone.button(button)).to_be_enabled()
            assert "red is in A" in first.page.locator("#board").get_attribute("aria-label")
            assert "red is in A" not in phone.page.content()
        if button == "Hide red in A":
            phone.page.wait_for_timeout(450)  # or it would be a double tap
        phone.button(button).tap()
        expect(phone.page.locator(f"button:enabled:text-is('{button}')")).to_have_count(0)
    expect(second.prompt).to_contain_text("wins")


@pytest.mark.slow
def test_the_phones_come_back_after_the_kernel_is_killed(lab):
    cell = (
        "import os, pathlib\npathlib.Path('pid').write_text(str(os.getpid()))\nkv.host('k.jsonl')"
    )
    with lab.notebook(cell) as book, phones_at(lab, book.screen()) as (ada, ben, _):
        book.screen().button("Ask the class").click()
        ada.answer("D", "CAB")
        psutil.Process(int((lab.folder / "pid").read_text())).kill()
        expect(ada.page.locator("#link")).to_contain_text("No connection")
        book.page.get_by_role("dialog").get_by_role("button", name="Ok").click()
        book.wait_for_kernel()
        book.run_cell(0)
        teacher = book.screen()
        expect(teacher.root).to_contain_text("Resumed the class")
        expect(teacher.root).to_contain_text("3 joined, 3 online")
        ben.answer("A", "DAB")
        expect(teacher.root.locator(".kv-big")).to_have_text("2 of 3")
        teacher.button("Reveal").click()
        expect(ada.page.locator("#lines")).to_contain_text("You hid the red in D")
