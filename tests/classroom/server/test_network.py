"""The class on one machine and a phone's browser on another: two network namespaces, made here."""

import ast
import contextlib
import os
import secrets
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import segno
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.lab import QUIET_BROWSER, find_browser

pytestmark = pytest.mark.slow

TEACHER, PHONE = "192.0.2.1", "192.0.2.2"  # set aside for examples, and routed nowhere
KERNEL = """
import sys
import kakerlaviz as kv
from tests.widgets.user import press, source
screen = kv.host(sys.argv[1])
for label in sys.stdin:
    press(screen, *filter(None, [label.strip()]))
    screen._refresh()
    print(repr((source(screen), screen.session.server.link)), flush=True)
"""


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


@pytest.fixture
def machines():
    if not (shutil.which("ip") and find_browser() and os.geteuid() == 0):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs root, ip and Chromium.")
    teacher, phone = (f"kakerlaviz-{role}-{secrets.token_hex(3)}" for role in ("teacher", "phone"))
    with contextlib.ExitStack() as stack:
        for machine in (teacher, phone):
            ip(f"netns add {machine}")
            stack.callback(ip, f"netns delete {machine}")
        ip(f"-n {teacher} link add wlan0 type veth peer name wlan0 netns {phone}")
        for machine, address in ((teacher, TEACHER), (phone, PHONE)):
            ip(f"-n {machine} address add {address}/24 dev wlan0")
            ip(f"-n {machine} link set wlan0 up")
            ip(f"-n {machine} link set lo up")
        yield teacher, phone


@contextlib.contextmanager
def hosting(machine, file):
    """Yields a function that presses a button, and returns the screen and its link."""
    command = ["ip", "netns", "exec", machine, sys.executable, "-c", KERNEL, file]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=Path(__file__).parents[3], **pipes) as kernel:

        def press(label=""):
            print(label, file=kernel.stdin, flush=True)
            return ast.literal_eval(kernel.stdout.readline())

        try:
            yield press
        finally:
            kernel.kill()


@pytest.fixture
def page(machines, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\nexec ip netns exec {machines[1]} "{find_browser()}" "$@"\n')
    browser.chmod(0o700)
    with sync_playwright() as playwright:
        flags = [*QUIET_BROWSER, "--no-proxy-server"]
        phone = playwright.chromium.launch(executable_path=browser, args=flags)
        expect.set_options(timeout=30_000)
        yield phone.new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
        phone.close()


def test_a_phone_joins_by_the_qr_code_and_outlives_a_lost_link_and_a_restart(
    machines, page, tmp_path
):
    def tap(group, name):
        page.get_by_role("group").nth(group).get_by_role("button", name=name).tap()

    def wait_for(words):
        for _ in range(150):
            if words in press()[0]:
                return
            page.wait_for_timeout(200)
        pytest.fail(f"The teacher's screen never said {words!r}.")

    (teacher, phone), file = machines, tmp_path / "class.jsonl"
    with hosting(teacher, file) as press:
        too_early = page.context.browser.new_page()
        with pytest.raises(Error, match="CONNECTION_REFUSED"):
            too_early.goto(press()[1].replace("127.0.0.1", TEACHER))
        too_early.close()
        screen, link = press("Open to the room")
        qr = segno.make(link, micro=False).svg_data_uri(light="#fff", border=4, omitsize=True)
        assert qr in screen
        assert link.startswith(f"http://{TEACHER}:")
        page.goto(link)
        page.get_by_label("Nickname").fill("Ada")
        page.get_by_role("button", name="Join").tap()
        wait_for("1 joined, 1 online")
        press("Everyone")
        press("Ask the class")
        tap(0, "D")
        expect(page.locator("#chosen")).to_have_text("D")

        ip(f"-n {phone} link set wlan0 down")
        tap(1, "C")
        wait_for("1 joined, 0 online")
        expect(page.locator("#link")).to_contain_text("No connection")
        ip(f"-n {phone} link set wlan0 up")
        expect(page.locator("#chosen")).to_have_text("D, C (1)")
        wait_for("1 joined, 1 online")

    expect(page.locator("#link")).to_contain_text("No connection")
    tap(1, "A")
    with hosting(teacher, file) as press:
        assert press("Open to the room")[1] == link
        expect(page.locator("#chosen")).to_have_text("D, A (2), C (1)")
        tap(1, "B")
        tap(2, "Send")
        expect(page.locator("#lines")).to_contain_text("in D, and flip in the order CABD")
