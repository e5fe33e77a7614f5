"""Minutes of use with default settings, and a connection that breaks in the middle."""

import contextlib
import time

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE, PREAMBLE, Notebook
from tests.browser.relay import Relay
from tests.browser.test_classroom import phones_at
from tests.cli.servers import serving

pytestmark = pytest.mark.slow

SECONDS = 90  # Each half outlasts the 30 s between a server's pings.
FLAT = 25  # MB. The hang took gigabytes, and frames that pile up take half a MB a second.


def megabytes(pid):
    """A server and its kernels."""
    server = psutil.Process(pid)
    return sum(each.memory_info().rss for each in (server, *server.children(recursive=True))) / 1e6


class Visit(Notebook):
    """A tab that reaches its server through a relay."""

    def __init__(self, browser, server, path):
        super().__init__(browser.new_page(viewport={"width": 1366, "height": 768}, locale="en-GB"))
        self.page.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        self.server, self.relay = server, Relay(server.origin)
        self.page.goto(f"{self.relay.origin}{path}?token={server.token}")
        self.notice = self.page.locator(".kv-no-answer")
        labs_own = self.page.locator(".jp-Dialog")  # about the server, or a failed autosave
        self.page.add_locator_handler(
            labs_own, lambda: self.page.keyboard.press("Escape"), no_wait_after=True
        )

    def close(self):
        self.page.context.close()
        self.relay.close()

    def picture(self):
        return self.screen().canvas.evaluate("(canvas) => canvas.toDataURL()")

    def keep_playing(self):
        """As seat 1 would: roll and move, start if paused, and begin again after a win."""
        screen = self.screen()
        over = "win" in screen.prompt.inner_text()
        for label in ["New game"] if over else ["Start", "Resume"]:
            screen.button(label).evaluate_all("(found) => found.forEach((each) => each.click())")
        screen.root.press("a")
        screen.root.press("d")

    def restore(self):
        self.relay.restore()
        expect(self.notice).to_have_count(0)


@contextlib.contextmanager
def action_in_the_app(browser, home):
    home.mkdir()
    with serving(home, "app") as server, contextlib.closing(Visit(browser, server, "/")) as visit:
        for door in ("Learn", "Play"):
            visit.page.get_by_role("link", name=f"{door}: Kakerlaloop Action").click()
        visit.page.wait_for_url("**play=*")
        visit.wait_for_board()
        yield visit


@contextlib.contextmanager
def action_in_lab(browser, home):
    home.mkdir()
    book = nbformat.v4.new_notebook()
    book.cells = [nbformat.v4.new_code_cell(PREAMBLE + "kv.play(loop.Action())")]
    book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(book, home / "action.ipynb")
    quiet = home / "config/lab/user-settings/@jupyterlab/apputils-extension"
    quiet.mkdir(parents=True)
    (quiet / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    with (
        serving(home, f"--folder={home}") as server,
        contextlib.closing(Visit(browser, server, "/lab/tree/action.ipynb")) as visit,
    ):
        expect(visit.page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        visit.page.locator(".jp-Cell .cm-content").first.press("Control+Enter")
        visit.wait_for_board()
        yield visit


def play(visits, seconds):
    """Each board must have changed every quarter of a minute."""
    for _ in range(seconds // 15):
        before, end = [visit.picture() for visit in visits], time.monotonic() + 15
        while time.monotonic() < end:
            for visit in visits:
                visit.keep_playing()
            visits[0].page.wait_for_timeout(400)
        assert all(visit.picture() != old for visit, old in zip(visits, before, strict=True))


def test_the_app_and_lab_keep_animating_across_a_cut(lab, tmp_path):
    with (
        action_in_the_app(lab.browser, tmp_path / "app") as app,
        action_in_lab(lab.browser, tmp_path / "lab") as notebook,
    ):
        visits = app, notebook
        opened = [visit.relay.sockets for visit in visits]
        play(visits, 30)
        warm = [megabytes(visit.server.pid) for visit in visits]
        play(visits, SECONDS // 2 - 30)
        assert [visit.relay.sockets for visit in visits] == opened

        for visit in visits:
            visit.screen().button("More").click()
            visit.screen().button("Players").click()
            visit.screen().root.locator("select:visible").first.wait_for()
            visit.relay.silence()
            visit.screen().root.locator("select:visible").last.select_option("Hasty")  # it is lost
        for visit in visits:
            expect(visit.notice).to_be_visible()
            visit.relay.cut()
        app.page.wait_for_timeout(10_000)
        for visit in visits:
            visit.restore()
            expect(visit.screen().root.locator("select:visible").last).to_have_value("Random")

        opened = [visit.relay.sockets for visit in visits]
        play(visits, SECONDS // 2)
        assert [visit.relay.sockets for visit in visits] == opened
        for visit, before in zip(visits, warm, strict=True):
            print(f"{before:.0f} MB, then {megabytes(visit.server.pid):.0f} MB")
            assert megabytes(visit.server.pid) < before + FLAT
            assert visit.errors == []
            visit.screen().root.locator("select:visible").last.select_option("Cautious")
            expect(visit.screen().status).to_contain_text("Cautious")


def test_the_app_offers_a_reload_that_loses_nothing(lab, tmp_path):
    with action_in_the_app(lab.browser, tmp_path / "app") as app:
        play([app], 15)
        screen = app.screen()
        screen.button("Pause").click()
        expect(screen.button("Resume")).to_be_visible()
        position = screen.status.locator(".kv-spoken").text_content()
        for kernel in psutil.Process(app.server.pid).children():
            kernel.kill()
        screen.button("Resume").click()
        app.notice.get_by_role("button", name="Reload").click()
        expect(app.notice).to_have_count(0)
        app.wait_for_board()
        expect(screen.status).to_contain_text(position)


def test_a_class_runs_round_after_round(lab):
    cell = "import os, pathlib\npathlib.Path('pid').write_text(str(os.getpid()))\n"
    with (
        lab.notebook(cell + "kv.host('long.jsonl')") as book,
        phones_at(lab, book.screen()) as phones,
    ):
        teacher, (ada, ben, _idle), reopened = book.screen(), phones, []
        kernel, start, sizes = int((lab.folder / "pid").read_text()), time.monotonic(), []
        for page in (book.page, *(phone.page for phone in phones)):
            page.on("websocket", lambda socket: reopened.append(socket.url))
        while time.monotonic() < start + SECONDS:
            teacher.button("Everyone").click()
            teacher.button("Ask the class").click()
            ada.answer("D", "CAB")
            ben.answer("A", "DAB")
            teacher.button("Reveal").click()
            expect(ada.prompt).to_contain_text("Your rank")
            book.page.wait_for_timeout(3000)
            expect(teacher.root).to_contain_text("3 joined, 3 online")
            sizes.append(megabytes(kernel))
        print(f"{len(sizes)} rounds: {sizes[len(sizes) // 3]:.0f} MB, then {sizes[-1]:.0f} MB")
        assert reopened == []
        assert sizes[-1] < sizes[len(sizes) // 3] + FLAT
