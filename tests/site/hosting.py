"""A web host on loopback, and a browser that can reach no other. The benchmark shares them."""

import contextlib
import gzip
import re
import threading
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from kakerlaviz._site import build
from tests.browser.lab import PATIENCE, QUIET_BROWSER, Notebook, find_browser

SUB_FOLDER = "/pages/our-class/"
PLAIN_HTTP = "school.test"  # This is loopback too, but the browser takes it for another machine.
NAMES = f"MAP {PLAIN_HTTP} 127.0.0.1, MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"
ONLY_LOOPBACK = ["--no-proxy-server", f"--host-resolver-rules={NAMES}"]
COMPRESSED = {".css", ".html", ".js", ".json", ".mjs", ".svg", ".wasm"}


@lru_cache(maxsize=512)
def gzipped(content):
    return gzip.compress(content, 6)


class Host:
    """`sent` has each file's name and size. It hangs up on names that match `broken`."""

    def __init__(self, folder):
        self.folder, self.url, self.sent, self.broken = folder, None, [], None

    def fetched(self, pattern):
        return [name for name, _ in self.sent if re.search(pattern, name)]


@contextlib.contextmanager
def hosting(folder):
    host = Host(folder)

    class Handler(build.Handler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            self.name = self.path.removeprefix(SUB_FOLDER).partition("?")[0]
            if host.broken is not None and re.search(host.broken, self.name):
                self.close_connection = True
            elif self.name.startswith("/"):
                self.send_error(404)
            else:
                self.directory = str(host.folder)
                super().do_GET()

        def send_head(self):
            """With gzip, as any real host."""
            file = Path(self.translate_path(self.path))
            file = file / "index.html" if ("/" + self.name).endswith("/") else file
            if file.suffix not in COMPRESSED or not file.is_file():
                return super().send_head()
            content = gzipped(file.read_bytes())
            self.send_response(200)
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Type", self.guess_type(file))
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return BytesIO(content)

        def translate_path(self, path):
            return super().translate_path("/" + self.name)

        def send_header(self, name, value):
            if name == "Content-Length" and hasattr(self, "name"):
                host.sent.append((self.name, int(value)))
            super().send_header(name, value)

    with build.Preview(folder, handler=Handler) as server:
        host.url = server.url.rstrip("/") + SUB_FOLDER
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        options = [*QUIET_BROWSER, *ONLY_LOOPBACK]
        browser = playwright.chromium.launch(executable_path=find_browser(), args=options)
        yield browser
        browser.close()


@contextlib.contextmanager
def visiting(browser, width=1366, height=768, locale="en-GB", **device):
    """A first-time visitor's tab. A page error fails, and so does a request to another host."""
    size = {"width": width, "height": height}
    with browser.new_context(viewport=size, locale=locale, **device) as context:
        context.set_default_timeout(PATIENCE)
        expect.set_options(timeout=30_000)
        asked = []
        context.on("request", lambda request: asked.append(request.url))
        tab = Notebook(context.new_page())
        yield tab
    elsewhere = rf"(http|ws)s?://(?!(127\.0\.0\.1|{PLAIN_HTTP}):)"
    assert [url for url in asked if re.match(elsewhere, url)] == []
    assert tab.errors == []


def press_everything(screen):
    """Goes to a tour's end, and on each step presses the first thing on offer, twice."""
    onward = screen.button("Next").and_(screen.root.locator(":enabled:visible"))
    while True:
        for _ in range(2):
            screen.wait_until_quiet()
            for button in screen.root.locator(".kv-moves button:enabled:visible").all()[:1]:
                if onward.count():
                    button.press("Enter")
        screen.wait_until_quiet()
        if not onward.count():
            return
        onward.press("Enter")
