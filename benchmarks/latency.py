"""How long from an input to the first changed pixels, as the browser sees it."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.browser.lab import running_lab

__all__ = ["milliseconds", "running_lab"]

# ipycanvas copies each finished frame to the visible canvas with drawImage. Reading the pixels
# there makes the browser do all its painting first, so that is timed too.
_WATCH = """(canvas, [input, area]) => {
    const context = canvas.getContext("2d");
    const pixels = () => context.getImageData(...area.map((share) => share * canvas.width)).data;
    const before = pixels();
    let began;
    addEventListener(input, (event) => (began = event.timeStamp), {capture: true, once: true});
    window.delay = new Promise((resolve) => {
        setTimeout(() => resolve(null), 3000);
        context.drawImage = (...frame) => {
            CanvasRenderingContext2D.prototype.drawImage.apply(context, frame);
            if (!began) return;
            const now = pixels();
            const time = performance.now();
            if (now.every((value, index) => value === before[index])) return;
            delete context.drawImage;
            resolve(time - began);
        };
    });
}"""


def milliseconds(canvas, input_type, area, act):
    """`area` is left, top, width and height, as shares of the canvas's width."""
    canvas.evaluate(_WATCH, [input_type, area])
    act()
    return canvas.page.evaluate("window.delay")
