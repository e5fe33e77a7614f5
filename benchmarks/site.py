"""The site beside JupyterLite: python benchmarks/site.py FOLDER

FOLDER is a built site. A first visit to the same lesson in both, the tours, and how long a
click can wait.
"""

import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.site.hosting import chromium, hosting, press_everything, visiting

ROUNDS = 3
# Sends Python an empty message again and again. Each waits as a click at that moment would.
# The page's own messages are timed too. Waits for a package's first use are told apart.
PROBE = """{
  const sent = new Map(), post = Worker.prototype.postMessage;
  let probes = 0, package_until = 0;
  window.waits = { click: 0, background: 0, package: 0 };
  Worker.prototype.postMessage = function (message) {
    if (message.id) sent.set(message.id, performance.now());
    if (message.type === "start") {
      const probe = () => this.postMessage({ id: --probes, comm: "", json: "{}", buffers: [] });
      const hear = this.onmessage;
      let click_until = 0;
      this.onmessage = (event) => {
        const { type, id } = event.data, now = performance.now();
        if (type === "show") probe();
        if (type === "package") package_until = Infinity;
        if (type === "package_ready") package_until = now;
        if (type === "answered") {
          const start = sent.get(id), own = id > 0;
          const kind = start < package_until ? "package" : own ? "click" : "background";
          const since = kind === "background" ? Math.max(start, click_until) : start;
          waits[kind] = Math.max(waits[kind], now - since);
          sent.delete(id);
          if (!own) return setTimeout(probe, 20);
          click_until = now;
        }
        hear(event);
      };
    }
    post.call(this, message);
  };
}"""
# Presses a button, and gives the milliseconds until the canvas is painted for the last time.
UNTIL_STILL = """(button) => new Promise((resolve) => {
  const pen = CanvasRenderingContext2D.prototype, write = pen.fillText, began = performance.now();
  let still;
  pen.fillText = function (...all) {
    clearTimeout(still);
    still = setTimeout(resolve, 1000, performance.now() - began);
    write.apply(this, all);
  };
  button.click();
})"""
SCREENS = (
    "explore=duell.Basic",
    "explore=duell.Queen",
    "explore=duell.Basic&rows=5&reds=2",
    "explore=loop.Intro&beetles=2",
    "explore=loop.Action",
    "explore=loop.Duel",
    "explore=table",
)


def in_the_app(tab, url, lesson="duell.Basic"):
    tab.page.goto(f"{url}?learn={lesson}")


def in_jupyterlite(tab, url):
    """Only the cell of that lesson runs."""
    tab.page.goto(f"{url}lite/notebooks/index.html?path=00_start.ipynb")
    session = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
    tab.page.wait_for_function(f"{session}?.kernel?.connectionStatus === 'connected'")
    cells = "jupyterapp.shell.currentWidget.content.widgets"
    tab.run_cell(tab.page.evaluate(f"{cells}.findIndex((cell) => cell.model.type === 'code')"))


def first_visit(browser, host, open_lesson):
    with visiting(browser) as tab:
        host.sent.clear()
        began = time.perf_counter()
        open_lesson(tab, host.url)
        tab.wait_for_board()
        return time.perf_counter() - began, sum(size for _, size in host.sent) / 1e6


def first_boards(browser, host):
    ways = {"The app": in_the_app, "JupyterLite": in_jupyterlite}
    for way in ways.values():  # so that the host has compressed its files
        first_visit(browser, host, way)
    runs = [[first_visit(browser, host, way) for way in ways.values()] for _ in range(ROUNDS)]
    medians = [[*map(median, zip(*each, strict=True))] for each in zip(*runs, strict=True)]
    for name, (seconds, megabytes) in zip(ways, medians, strict=True):
        print(f"{name}: first board after {seconds:.1f} s and {megabytes:.1f} MB")
    print(f"The app takes {medians[0][0] / medians[1][0]:.2f} of JupyterLite's time.")


def settle(page, most=15):
    """Until no work is under way, or for `most` seconds of it. Returns the longest waits."""
    working = page.locator(".kv-meter:visible", has_text="…")
    page.wait_for_timeout(500)
    page.locator(".notice.download, .notice.busy").first.wait_for(state="detached")
    until = time.monotonic() + most
    while working.count() and time.monotonic() < until:
        page.wait_for_timeout(250)
    return page.evaluate("[waits, (waits = { click: 0, background: 0, package: 0 })][0]")


def tours(browser, host):
    print()
    for name in ("odds", "bluffing"):
        seconds, megabytes = first_visit(browser, host, partial(in_the_app, lesson=name))
        print(f"The tour {name}: first step after {seconds:.1f} s and {megabytes:.1f} MB")
    with visiting(browser) as tab:
        page, screen = tab.page, tab.screen()
        page.add_init_script(PROBE)
        in_the_app(tab, host.url, "odds")
        tab.wait_for_board()
        host.sent.clear()
        screen.button("Next").press("Enter")
        for caption in ("No greens", "Play 1 turn", "Play 10 turns"):
            screen.button(caption).press("Enter")
        page.wait_for_timeout(1500)
        settle(page)
        seconds = screen.button("Play 1,000 turns").evaluate(UNTIL_STILL) / 1000
        wait = max(settle(page).values())
        print(f"1,000 turns pile up in {seconds:.1f} s, and a tap waits at most {wait:.0f} ms.")
        press_everything(screen)
        print(f"The rest of that tour downloads {sum(size for _, size in host.sent)} bytes.")


def longest_waits(browser, host):
    print("\nLongest wait in ms: behind background work, for a click, for a package's first use")
    with visiting(browser) as tab:
        page = tab.page
        page.add_init_script(PROBE)
        page.goto(host.url)
        page.locator(".kv-cards").wait_for()

        def report(name):
            waits = settle(page)
            print(*(f"{waits[kind]:6.0f}" for kind in ("background", "click", "package")), "", name)

        settle(page)
        for place in SCREENS:
            page.evaluate(
                "(to) => (history.pushState(null, '', to), dispatchEvent(new Event('popstate')))",
                f"?{place}",
            )
            report(place)
            page.locator(".kv-unfold").click()
            report("  Show more")
            solving = page.get_by_role("button", name="Show the winning chances").all()
            for button in (*solving, *page.locator(".kv-tabs button:visible").all()[1:]):
                name = button.inner_text()
                button.click()
                report(f"  {name}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with hosting(Path(sys.argv[1])) as host, chromium() as browser:
        first_boards(browser, host)
        tours(browser, host)
        longest_waits(browser, host)
