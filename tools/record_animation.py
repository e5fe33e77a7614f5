"""Record docs/playing.gif: both games, played by clicks in real JupyterLab."""

from __future__ import annotations

import sys
import tempfile
from base64 import b64decode
from importlib import import_module
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from time import monotonic
from typing import Any

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
DUELL = "kv.play(duell.Queen(reach=3), [duell.bots.Stubborn(), 'Player'], seed=1)"
LOOP = "kv.play(loop.Intro(), ['Player', loop.bots.Hasty()], seed=4)"
HEIGHT = 556  # of the instruction, the board, the moves and the caption


def film(screen: Any, seconds: float) -> list[tuple[Image.Image, float]]:
    """Play the first move on offer now and then. Each frame comes with how long it showed."""
    screen.root.scroll_into_view_if_needed()
    box, shots = screen.root.bounding_box(), list[tuple[str, float]]()
    camera = screen.page.context.new_cdp_session(screen.page)

    def keep(frame: Any) -> None:
        if not shots or monotonic() - shots[-1][1] > 0.06:
            shots.append((frame["data"], monotonic()))
        camera.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    camera.on("Page.screencastFrame", keep)
    camera.send("Page.startScreencast", {"format": "png"})
    moves, end = screen.root.locator(".kv-moves button:enabled"), monotonic() + seconds
    while monotonic() < end and not screen.button("Review").is_visible():
        if moves.count():
            (moves.last if "crown a" in screen.prompt.inner_text().lower() else moves.first).click()
        screen.page.wait_for_timeout(1100)
    screen.page.wait_for_timeout(2000)
    camera.send("Page.stopScreencast")
    window = (box["x"], box["y"], box["x"] + box["width"], box["y"] + HEIGHT)
    return [
        (Image.open(BytesIO(b64decode(data))).convert("RGB").crop(window), until - since)
        for (data, since), (_, until) in pairwise([*shots, ("", monotonic())])
    ]


def main() -> None:
    sys.path.insert(0, str(ROOT))
    running_lab = import_module("tests.browser.lab").running_lab
    frames: list[tuple[Image.Image, float]] = []
    with tempfile.TemporaryDirectory() as folder, running_lab(Path(folder)) as lab:
        for cell, seconds in ((DUELL, 9), (LOOP, 15)):
            with lab.notebook(cell, width=1200, height=768) as notebook:
                frames += film(notebook.screen(), seconds)
    both = Image.new("RGB", (frames[0][0].width, 2 * frames[0][0].height))
    both.paste(frames[20][0])
    both.paste(frames[-1][0], (0, frames[0][0].height))
    palette = both.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame, _ in frames
    )
    durations = [round(1000 * seconds) for _, seconds in frames]
    first.save(
        ROOT / "docs/playing.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
