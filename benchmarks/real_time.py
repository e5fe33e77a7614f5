"""A person's key among busy bots, beside the same key when idle: python benchmarks/real_time.py

The person is the cockroach. Three beetle bots share 10 rolls a second, and move each one, until
they have rolled for five minutes. Pauses do not count toward that time. When a round ends, a new
game makes the person the cockroach again. The idle keys are pressed half before and half after.
An argument gives other minutes, and `short` takes about a minute in all, with a third of the keys.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import psutil
from latency import milliseconds, running_lab

from kakerlaviz.loop._view.layout import COCKROACH_DIE

SHORT = sys.argv[1:] == ["short"]
MINUTES = 0.3 if SHORT else float(sys.argv[1]) if sys.argv[1:] else 5
KEYS = 10 if SHORT else 30
GAME = """long = loop.Path(20, 20)  # with one step a roll, for long rounds
rules = loop.Action(4, loop.Board(points_die=(1,), pink=long, yellow=long))
game = kv.play(rules, ["Ada", *[loop.bots.Random()] * 3], seed=1)
game"""
ROLLS = "print(sum(str(move).startswith('roll') for each in game.matches for move in each.moves))"
DIE = [(COCKROACH_DIE[0] - 18) / 760, (COCKROACH_DIE[1] - 8) / 760, 36 / 760, 16 / 760]


def presses(screen, count):
    page, times = screen.page, []
    hunt = screen.root.locator("button:not(.kv-idle)", has_text="Ada: Hunt")
    roll = screen.root.locator("button", has_text="Ada: Roll")
    while len(times) < count:
        page.wait_for_timeout(900)
        if hunt.count():
            time = milliseconds(screen.canvas, "keydown", DIE, partial(page.keyboard.press, "a"))
            if time is not None:
                times.append(time)
            elif not roll.count():  # a round can end while the key is on its way
                raise RuntimeError("A key did not roll the die.")
        elif roll.count():
            screen.button("New game").click()
            screen.button("Start").click()
        else:
            page.keyboard.press("a")  # the coin
    return times


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        running_lab(Path(folder)) as lab,
        lab.notebook(GAME, ROLLS) as notebook,
    ):
        screen = notebook.screen()
        children = psutil.Process().children(recursive=True)
        (kernel,) = (each for each in children if "ipykernel_launcher" in each.cmdline())
        screen.button("More").click()
        pace = screen.root.get_by_role("slider", name="Bots")
        pace.press("Home")
        screen.button("Start").click()
        idle = presses(screen, KEYS)
        pace.press("End")
        busy, memory, rolls = [], [], 0
        while rolls < 600 * MINUTES:
            busy += presses(screen, KEYS)
            memory.append(round(kernel.memory_info().rss / 1e6))
            notebook.run_cell(1)
            rolls = int(notebook.page.locator(".jp-OutputArea pre").last.inner_text())
            pace.focus()
        pace.press("Home")
        idle += presses(screen, KEYS)
    print(f"idle: median {median(idle):.1f} ms")
    print(
        f"busy: median {median(busy):.1f} ms, {median(busy) / median(idle):.2f} x idle; "
        f"95th percentile {quantiles(busy, n=20)[-1]:.1f} ms; {len(busy)} keys, {rolls} bot rolls"
    )
    print(f"kernel memory in MB, every {KEYS} keys: {memory}")


if __name__ == "__main__":
    main()
