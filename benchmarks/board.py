"""A board beside bare ipycanvas: python benchmarks/board.py

From a click to the first changed pixels in real JupyterLab, and the time to a first board.
"""

import compileall
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from latency import milliseconds, running_lab

from kakerlaviz.duell._view import layout as board

ROUNDS = 10
BARE = """import ipycanvas, itertools
bare, colours = ipycanvas.Canvas(), itertools.cycle(["red", "blue"])
def paint(x, y):
    with ipycanvas.hold_canvas():
        bare.fill_style = next(colours)
        bare.fill_rect(0, 0, 100, 100)
bare.on_mouse_down(paint)
bare.add_class("bare")"""
GAME = "game = kv.play(duell.Basic(), ['Ada', 'Ben'])\ngame"
# Red under the first flip, by each player in turn, brings the cockroaches back for ever.
THOUSAND_MOVES = """import time
for pick in ["hide A", "hand over", "flip A"] * 500 * ("warm" in globals()):
    game._pick(pick)
    time.sleep(0.03)  # Jupyter's server drops messages that come too fast
warm = True"""


def clicks(page, screens):
    """Medians for the bare canvas and each board. They take turns, so that drift hits all alike."""
    bare = page.locator("canvas.bare")
    theirs, ours = [], [[] for _ in screens]

    def measure(times, canvas, area, position):
        canvas.hover(position=position)
        page.wait_for_timeout(1500)  # until nothing moves
        times.append(
            milliseconds(canvas, "mousedown", area, partial(canvas.click, position=position))
        )

    for turn in range(2 * ROUNDS):
        x, y = board.tile_x(1 - turn % 2), board.row_y("A")
        tile = [(x - 38) / 760, (y - 8) / 760, 76 / 760, 16 / 760]
        # The first click in a cell also selects it, which is slow, and so is never timed.
        bare.click(position={"x": 50, "y": 50})
        for _ in range(2):
            measure(theirs, bare, [0, 0, 0.1, 0.02], {"x": 50, "y": 50})
        for screen, times in zip(screens, ours, strict=True):
            screen.prompt.click()
            measure(times, screen.canvas, tile, screen.point(x, y))
            screen.button("Hand over").click()
            measure(times, screen.canvas, tile, screen.point(x, y))
    return median(theirs), *map(median, ours)


def seconds_to_run(code):
    timed = f"from time import perf_counter as now\nt = now()\n{code}\nprint(now() - t)"
    return float(subprocess.check_output([sys.executable, "-c", timed]))


def main():
    # As pip does on installing, and has done for the peer.
    compileall.compile_dir(Path(board.__file__).parents[2], quiet=1)
    peer = "import ipywidgets, ipycanvas"
    first_board = "import kakerlaviz as kv\nkv.play(kv.duell.Basic())"
    runs = [(seconds_to_run(peer), seconds_to_run(first_board)) for _ in range(31)]
    for summary in (median, min):
        theirs, ours = map(summary, zip(*runs, strict=True))
        ratio = f"{ours / theirs:.2f} x the widget libraries' {theirs:.3f} s"
        print(f"first board, {summary.__name__}: {ours:.3f} s, {ratio}")

    with (
        tempfile.TemporaryDirectory() as folder,
        running_lab(Path(folder)) as lab,
        lab.notebook(GAME, GAME, BARE, THOUSAND_MOVES) as notebook,
    ):
        notebook.run_cell(3)
        notebook.screen(1).button("More").click()  # which lists the moves
        notebook.page.locator(".kv-line").nth(999).wait_for(state="attached")
        notebook.wait_for_kernel()
        bare, new, old = clicks(notebook.page, [notebook.screen(0), notebook.screen(1)])
    for when, ours in (("new game", new), ("after 1,000 moves", old)):
        print(f"click, {when}: {ours:.1f} ms, {ours / bare:.2f} x bare's {bare:.1f} ms")


if __name__ == "__main__":
    main()
