from io import BytesIO

import numpy as np
import pytest
from PIL import Image

import kakerlaviz as kv
from kakerlaviz import duell, loop, theory
from kakerlaviz._draw import svg


@pytest.mark.parametrize(
    "make",
    [
        lambda: kv.Match(loop.Intro()),
        lambda: kv.learn(duell.Basic()),
        lambda: duell.turn_odds(duell.Basic()),
        lambda: duell.solve(duell.Basic(2)).grid("AB"),
        lambda: theory.fictitious_play([[1, -1], [-1, 1]]),
    ],
)
def test_boards_and_charts_are_saved_large_or_as_vectors(make, tmp_path):
    picture = make()
    for ending in ("png", "svg", "PDF"):
        kv.save_picture(picture, tmp_path / f"slide.{ending}")
    assert Image.open(tmp_path / "slide.png").width > 1200
    drawing, pdf = (tmp_path / "slide.svg").read_bytes(), (tmp_path / "slide.PDF").read_bytes()
    assert b"<path" in drawing
    assert pdf.startswith(b"%PDF")
    if not hasattr(picture, "columns"):  # a heat map's cells are one image
        assert b"<image" not in drawing
        assert b"/Subtype /Image" not in pdf


@pytest.mark.parametrize("rules", [duell.Queen(), loop.Intro()])
def test_matplotlib_draws_a_board_as_resvg_does(rules, tmp_path, monkeypatch):
    """That is how a PDF is made, and a PNG in a browser."""
    theirs = Image.open(BytesIO(kv.Match(rules)._repr_png_())).convert("RGBA").convert("RGB")
    monkeypatch.setattr(svg, "find_spec", lambda name: None)
    kv.save_picture(kv.Match(rules), tmp_path / "board.png")
    ours = Image.open(tmp_path / "board.png").convert("RGB").resize(theirs.size)
    apart = np.abs(np.asarray(ours, int) - np.asarray(theirs, int)).max(axis=2)
    assert (apart > 80).mean() < 0.01


def test_what_cannot_be_saved_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"must end in \.png"):
        kv.save_picture(kv.Match(duell.Basic()), tmp_path / "slide.jpg")
    with pytest.raises(ValueError, match="has no picture"):
        kv.save_picture(3, tmp_path / "slide.png")
    with pytest.raises(ValueError, match="has only a PNG"):
        kv.save_picture(Image.new("RGB", (1, 1)), tmp_path / "slide.pdf")
