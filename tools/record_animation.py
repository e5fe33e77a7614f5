"""Record docs/playing.gif: both games, played by clicks in real JupyterLab."""

from __future__ import annotations

import sys
import tempfile
from importlib import import_module
from io import BytesIO
from pathlib import Path
from time import monotonic
from typing import Any

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
DUELL = "kv.play(duell.Queen(reach=3), [duell.bots.Stubborn(), 'Ada'], seed=1)"
LOOP = "kv.play(loop.Intro(), ['Ada', loop.bots.Hasty()], seed=4)"


def film(screen: Any, seconds: float, frames: list[tuple[Image.Image, float]]) -> None:
    """Play the first move on offer now and then, and keep each frame with how long it showed."""
    screen.root.scroll_into_view_if_needed()
    window = screen.root.bounding_box() | {"height": 545}
    moves = screen.root.locator(".kv-moves button:enabled")
    end, next_click = monotonic() + seconds, monotonic() + 1
    while (began := monotonic()) < end and "wins!" not in screen.prompt.inner_text():
        if began > next_click and moves.count():
            (moves.last if "crown a" in screen.prompt.inner_text() else moves.first).click()
            next_click = monotonic() + 1.3
        frame = Image.open(BytesIO(screen.page.screenshot(clip=window))).convert("RGB")
        frames.append((frame, monotonic() - began))
    screen.page.wait_for_timeout(2000)
    frames.append((Image.open(BytesIO(screen.page.screenshot(clip=window))).convert("RGB"), 1.5))


def main() -> None:
    sys.path.insert(0, str(ROOT))
    running_lab = import_module("tests.browser.lab").running_lab
    frames: list[tuple[Image.Image, float]] = []
    with tempfile.TemporaryDirectory() as folder, running_lab(Path(folder)) as lab:
        for cell, seconds in ((DUELL, 12), (LOOP, 12)):
            with lab.notebook(cell, height=900) as notebook:
                notebook.screen().button("Rules").click()
                film(notebook.screen(), seconds, frames)
    both = Image.new("RGB", (frames[0][0].width, 2 * frames[0][0].height))
    both.paste(frames[20][0])
    both.paste(frames[-1][0], (0, frames[0][0].height))
    palette = both.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame, _ in frames)
    durations = [round(1000 * seconds) for _, seconds in frames]
    first.save(ROOT / "docs/playing.gif", save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
