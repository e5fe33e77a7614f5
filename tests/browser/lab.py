"""Drives a real JupyterLab in Chromium. The browser tests and the benchmarks share it."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from kakerlaviz._cli.kernel import CONNECTION
from kakerlaviz._core.course import EXTENSIONS

PREAMBLE = "import kakerlaviz as kv\nfrom kakerlaviz import duell, loop\n"
PATIENCE = 60_000
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_browser():
    names = ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]
    return os.environ.get("KAKERLAVIZ_BROWSER") or next(
        filter(None, map(shutil.which, names)), None
    )


def need(found, what):
    """Without it a test skips, but never in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")
    return found


def need_chromium():
    return need(find_browser(), "Chromium or Chrome on PATH, or its path in KAKERLAVIZ_BROWSER")


@contextlib.contextmanager
def running_lab(folder, python=sys.executable, app="jupyterlab", base_url=""):
    """A Lab on loopback that serves `folder`, with throw-away settings. `app` may be "notebook"."""
    for name, settings in SETTINGS.items():
        file = folder / f".settings/@jupyterlab/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex(16)
    command = [
        *(python, "-m", app, "--no-browser", "--expose-app-in-browser"),
        *("--allow-root", "--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0"),
        *(f"--IdentityProvider.token={token}", f"--ServerApp.base_url={base_url}/"),
        *("--LabApp.extension_manager=readonly", f"--LabApp.extra_labextensions_path={EXTENSIONS}"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    if python == sys.executable:  # Any other Python stands for someone else's Jupyter.
        command.append(f"--ServerApp.{CONNECTION}")
    places = {
        "JUPYTERLAB_SETTINGS_DIR": ".settings",
        "JUPYTERLAB_WORKSPACES_DIR": ".workspaces",
        "JUPYTER_CONFIG_DIR": ".config",
        "JUPYTER_DATA_DIR": ".data",
        "IPYTHONDIR": ".ipython",
    }
    env = os.environ | {name: str(folder / place) for name, place in places.items()}
    with (folder / ".lab.log").open("w") as log, sync_playwright() as playwright:
        server = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
        try:
            browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET_BROWSER)
            lab = Lab(folder, f"http://127.0.0.1:{port}{base_url}", token, browser, app)
            lab.wait_until_up(server)
            yield lab
            browser.close()
        finally:
            server.terminate()
            server.wait(30)


class Lab:
    def __init__(self, folder, url, token, browser, app):
        self.folder, self.url, self.token, self.browser = folder, url, token, browser
        self.app, self.spare_tab = app, None

    def wait_until_up(self, server):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(300):
            if server.poll() is not None:
                break
            with contextlib.suppress(OSError), direct.open(f"{self.url}/api", timeout=5):
                return
            time.sleep(0.2)
        raise RuntimeError("JupyterLab did not start:\n" + (self.folder / ".lab.log").read_text())

    @contextlib.contextmanager
    def notebook(self, *cells, file=None, run=True, own_tab=False, **screen):
        """Open `file`, or a new notebook of these cells, and run it. Any page error fails.

        Loading JupyterLab takes seconds, so tests hand one tab on. A test that reloads or alters
        the page asks for its `own_tab`, and one that describes its `screen` gets one too.
        """
        name = file.name if file else f"n{secrets.token_hex(4)}.ipynb"
        if file:
            shutil.copy(file, self.folder / name)
        else:
            sources = [PREAMBLE + cells[0], *cells[1:]]
            book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
            book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(book, self.folder / name)
        expect.set_options(timeout=20_000)
        shares = not (own_tab or screen or self.app == "notebook")
        if shares and self.spare_tab:
            notebook, self.spare_tab = self.spare_tab, None
            notebook.errors.clear()
            notebook.command("docmanager:open", path=name)
        else:
            notebook = self._new_tab(name, **screen)
        try:
            notebook.wait_for_kernel()
            if run:
                notebook.command("notebook:run-all-cells")
                notebook.wait_for_board()
            yield notebook
            assert not notebook.errors, notebook.errors
            expect(notebook.page.get_by_text("Something went wrong")).to_have_count(0)
            if shares:
                notebook.page.evaluate("jupyterapp.shell.currentWidget.dispose()")
                self.spare_tab = notebook
        finally:
            with contextlib.suppress(Exception):
                notebook.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            if notebook is not self.spare_tab:
                notebook.page.context.close()

    def _new_tab(self, name, width=1366, height=768, **screen):
        context = self.browser.new_context(viewport={"width": width, "height": height}, **screen)
        context.set_default_timeout(PATIENCE)
        notebook, workspace = Notebook(context.new_page()), secrets.token_hex(4)
        route = "notebooks" if self.app == "notebook" else f"lab/workspaces/{workspace}/tree"
        notebook.page.goto(f"{self.url}/{route}/{name}?token={self.token}")
        return notebook


class Notebook:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("dialog", lambda dialog: dialog.accept())

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                const notebook = window.jupyterapp?.shell.currentWidget;
                const kernel = notebook?.sessionContext?.session?.kernel;
                return kernel?.status === "idle" && kernel.connectionStatus === "connected";
            }"""
        )

    def wait_for_board(self):
        """Until every board is styled and painted."""
        self.page.wait_for_function(
            """() => {
                const boards = [...document.querySelectorAll(".kv-canvas")];
                return boards.length && boards.every((canvas) => canvas.role && canvas
                    .getContext("2d")
                    .getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3]);
            }"""
        )

    def command(self, name, **arguments):
        run = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(run, [name, arguments])

    def press_run(self):
        """Our own button, until every cell has run."""
        button = self.page.locator(".kv-run")
        button.click()
        expect(button).not_to_contain_text("Run this notebook")
        expect(button).to_contain_text("Run this notebook", timeout=3 * PATIENCE)

    def run_cell(self, index):
        self.page.evaluate(
            "(index) => { jupyterapp.shell.currentWidget.content.activeCellIndex = index; }", index
        )
        self.command("notebook:run-cell")

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()
        self.wait_for_board()

    def restart(self):
        """Save, end the kernel, and come back another day."""
        self.command("docmanager:save")
        self.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        self.page.reload()
        self.wait_for_kernel()

    def screen(self, index=0):
        return Screen(self.page, self.page.locator(".kv-screen").nth(index))


class Screen:
    """One of our widgets. Places on its board are given in the scene's own units."""

    SCENE_WIDTH = 760

    def __init__(self, page, root):
        self.page, self.root = page, root
        self.canvas = root.locator("canvas")
        self.prompt, self.status = root.locator(".kv-prompt").first, root.locator(".kv-status")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def point(self, x, y):
        scale = self.canvas.bounding_box()["width"] / self.SCENE_WIDTH
        return {"x": x * scale, "y": y * scale}

    def click(self, x, y, **how):
        self.canvas.click(position=self.point(x, y), **how)

    def colour(self, x, y):
        return self.canvas.evaluate(
            """(canvas, [x, y]) => "#" + [...canvas.getContext("2d")
                .getImageData(x * canvas.width, y * canvas.width, 1, 1).data.slice(0, 3)]
                .map((part) => part.toString(16).padStart(2, "0")).join("")""",
            [x / self.SCENE_WIDTH, y / self.SCENE_WIDTH],
        )

    def expect_colour(self, x, y, colour):
        deadline = time.monotonic() + 20
        while self.colour(x, y) != colour and time.monotonic() < deadline:
            self.page.wait_for_timeout(50)
        assert self.colour(x, y) == colour

    def wait_until_quiet(self):
        """One move changes several widgets, one after another."""
        self.root.evaluate(
            """(screen) => new Promise((resolve) => {
                let wait = setTimeout(resolve, 200);
                new MutationObserver(() => {
                    clearTimeout(wait);
                    wait = setTimeout(resolve, 200);
                }).observe(screen, { subtree: true, childList: true });
            })"""
        )

    def shot(self, path):
        """The whole window, with this screen at the top of the notebook."""
        self.root.evaluate("(screen) => screen.scrollIntoView({block: 'start'})")
        self.page.screenshot(path=path)
