"""The site in the browsers that are not Chromium. iPhones have only WebKit."""

import pytest

from kakerlaviz.duell._view import layout
from tests.browser.engines import Firefox, WebKit, page_in
from tests.browser.lab import Screen

pytestmark = pytest.mark.slow

# Returns a point of the scene on the screen, once the board is painted there.
ON_THE_BOARD = """(x, y) => {
    const canvas = document.querySelector(".kv-canvas[role]");
    const pixel = canvas?.getContext("2d").getImageData(x * canvas.width, y * canvas.width, 1, 1);
    if (!pixel?.data[3]) return;
    canvas.scrollIntoView({block: "center", behavior: "instant"});
    const box = canvas.getBoundingClientRect();
    return [box.x + x * box.width, box.y + y * box.width];
}"""


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_move_survives_a_reload_and_a_notebook_runs(engine, site, tmp_path):
    with page_in(engine, tmp_path, 820, 1180) as page:
        page.goto(f"{site.url}?play=duell.Basic")
        tile = layout.tile_x(1), layout.row_y("B")
        page.click(*page.wait_for(ON_THE_BOARD, *(each / Screen.SCENE_WIDTH for each in tile)))
        page.expect(".kv-log", "flip")  # the bot's answer
        page.shot(tmp_path / "app.png")
        page.reload()
        page.expect(".kv-log", "hide B")

        page.goto(f"{site.url}lite/notebooks/index.html?path=00_start.ipynb")
        page.expect("body", "Python (Pyodide)")  # until then the toolbar moves
        page.press(".kv-run")
        page.wait_for(ON_THE_BOARD, 0.5, 0.2)
        page.press(".kv-screen button", "Next")
        page.expect(".kv-screen", "step 2 of")
        page.shot(tmp_path / "notebook.png")
