"""Drives Firefox and WebKit as a system installs them, which Playwright cannot.

Each speaks a W3C protocol of its own accord: Firefox WebDriver BiDi, and WebKit classic WebDriver.
"""

import base64
import contextlib
import json
import os
import shutil
import socket
import subprocess
import time
import urllib.error
import urllib.request

from PIL import ImageGrab
from websockets.sync.client import connect

from tests.browser.lab import PATIENCE, need
from tests.cli.servers import free_port, wait_for_port

QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
# Returns the middle of the first such element that a person could press, once nothing covers it.
_MIDDLE = """(selector, text) => {
    const found = [...document.querySelectorAll(selector)].find((each) => each.offsetWidth
        && !each.disabled && (!text || each.innerText.trim() === text));
    found?.scrollIntoView({block: "center", behavior: "instant"});
    const box = found?.getBoundingClientRect();
    const middle = box && [box.x + box.width / 2, box.y + box.height / 2];
    return found?.contains(document.elementFromPoint(...middle)) && middle;
}"""


class Page:
    """The input is real, as from a mouse and a keyboard."""

    def wait_for(self, function, *arguments):
        """Returns the first truthy result of a JavaScript function."""
        deadline = time.monotonic() + PATIENCE / 1000
        while not (result := self.call(function, *arguments)):
            assert time.monotonic() < deadline, (arguments, self.text("body"))
            time.sleep(0.1)
        return result

    def call(self, function, *arguments):
        result = f"({function})(...{json.dumps(arguments)})"
        return json.loads(self.evaluate(f"(async () => JSON.stringify(await {result} ?? null))()"))

    def text(self, selector):
        return self.call("(selector) => document.querySelector(selector)?.innerText", selector)

    def expect(self, selector, text):
        holds = "(selector, text) => document.querySelector(selector)?.innerText.includes(text)"
        self.wait_for(holds, selector, text)

    def press(self, selector, text=""):
        self.click(*self.wait_for(_MIDDLE, selector, text))

    def click(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act({"type": "pointer", "id": "mouse", "actions": [move, *presses]})

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "keyboard", "actions": keys})


class Firefox(Page):
    def __init__(self, stack, home, proxy, width, height):
        program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
        settings = QUIET_FIREFOX | {"network.proxy.type": 1}
        for scheme in ("http", "ssl"):
            settings[f"network.proxy.{scheme}"] = "127.0.0.1"
            settings[f"network.proxy.{scheme}_port"] = proxy
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
        (home / "user.js").write_text("".join(lines))
        port = free_port()
        command = [program, "--headless", "--profile", home, f"--remote-debugging-port={port}"]
        # Without this a release build ignores the setting for its settings server.
        stack.enter_context(_running(command, home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"))
        wait_for_port(f"127.0.0.1:{port}")
        address = f"ws://127.0.0.1:{port}/session"
        self.socket = stack.enter_context(connect(address, proxy=None, max_size=None))
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.getTree")["contexts"][0]["context"]
        viewport = {"width": width, "height": height}
        self.send("browsingContext.setViewport", context=self.tab, viewport=viewport)

    def send(self, method, **parameters):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        reply = json.loads(self.socket.recv(PATIENCE / 1000))
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def reload(self):
        self.send("browsingContext.reload", context=self.tab, wait="complete")

    def evaluate(self, code):
        target = {"context": self.tab}
        reply = self.send("script.evaluate", expression=code, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"]["value"]

    def act(self, actions):
        self.send("input.performActions", context=self.tab, actions=[actions])

    def shot(self, path):
        reply = self.send("browsingContext.captureScreenshot", context=self.tab)
        path.write_bytes(base64.b64decode(reply["data"]))


class WebKit(Page):
    def __init__(self, stack, home, proxy, width, height):
        program = need(shutil.which("WebKitWebDriver"), "WebKitWebDriver")
        screen = [need(shutil.which("Xvfb"), "Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
        screen += ["-screen", "0", "1400x1300x24"]
        self.display = ":" + stack.enter_context(_running(screen, home)).stdout.readline().strip()
        try:
            self.launch(stack, program, home, proxy)
        except TimeoutError:
            # Rarely the browser crashes before it has a page, and its driver then never answers.
            self.launch(stack, program, home, proxy)
        self.send("/window/rect", {"width": width, "height": height})

    def launch(self, stack, program, home, proxy):
        port = free_port()
        command = [program, "--host=127.0.0.1", f"--port={port}"]
        no_gpu = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "GDK_BACKEND": "x11"}
        stack.enter_context(_running(command, home, DISPLAY=self.display, **no_gpu))
        self.url = f"http://127.0.0.1:{port}/session"
        wait_for_port(f"127.0.0.1:{port}")
        proxies = dict.fromkeys(("httpProxy", "sslProxy"), f"127.0.0.1:{proxy}")
        wanted = {"proxy": {"proxyType": "manual", "noProxy": ["127.0.0.1"], **proxies}}
        self.url += "/" + self.send("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        stack.callback(self.send, "", method="DELETE")

    def send(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            request = urllib.request.Request(self.url + path, data, method=method)
            with direct.open(request, timeout=PATIENCE / 1000) as reply:
                return json.load(reply)["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(error.read().decode()) from error

    def goto(self, url):
        self.send("/url", {"url": url})

    def reload(self):
        self.send("/refresh", {})

    def evaluate(self, code):
        return self.send("/execute/sync", {"script": f"return {code}", "args": []})

    def act(self, actions):
        self.send("/actions", {"actions": [actions]})

    def shot(self, path):
        # On a busy machine the driver loses its reply to /screenshot, so read the screen itself.
        ImageGrab.grab(xdisplay=self.display).save(path)


@contextlib.contextmanager
def _running(command, home, **variables):
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"} | variables
    with (
        (home / "browser.log").open("a") as log,
        subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=log, text=True) as child,
    ):
        try:
            yield child
        finally:
            child.terminate()


@contextlib.contextmanager
def page_in(engine, home, width, height):
    """All but loopback goes to a proxy that refuses, so the browser can reach no other host."""
    with socket.socket() as refusing, contextlib.ExitStack() as stack:
        refusing.bind(("127.0.0.1", 0))
        yield engine(stack, home, refusing.getsockname()[1], width, height)
