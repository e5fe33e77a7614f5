"""A web host on loopback, and a browser that can reach no other. The benchmark shares them."""

import contextlib
import re
import threading

from playwright.sync_api import expect, sync_playwright

from kakerlaviz._site import preview
from tests.browser.lab import PATIENCE, QUIET_BROWSER, Notebook, find_browser

SUB_FOLDER = "/pages/our-class/"
ONLY_LOOPBACK = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"]


class Host:
    """`sent` has each file's name and size. It hangs up on names that match `broken`."""

    def __init__(self, folder):
        self.folder, self.url, self.sent, self.broken = folder, None, [], None

    def fetched(self, pattern):
        return [name for name, _ in self.sent if re.search(pattern, name)]


@contextlib.contextmanager
def hosting(folder):
    host = Host(folder)

    class Handler(preview.Handler):
        def do_GET(self):
            self.name = self.path.removeprefix(SUB_FOLDER).partition("?")[0]
            if host.broken is not None and re.search(host.broken, self.name):
                self.close_connection = True
            elif self.name.startswith("/"):
                self.send_error(404)
            else:
                self.directory = str(host.folder)
                super().do_GET()

        def translate_path(self, path):
            return super().translate_path("/" + self.name)

        def send_header(self, name, value):
            if name == "Content-Length" and hasattr(self, "name"):
                host.sent.append((self.name, int(value)))
            super().send_header(name, value)

    with preview.Server(folder, handler=Handler) as server:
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
    assert [url for url in asked if re.match(r"(http|ws)s?://(?!127\.0\.0\.1:)", url)] == []
    assert tab.errors == []
