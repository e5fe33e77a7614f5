import pytest
from PIL import Image

import kakerlaviz as kv
from kakerlaviz import duell, loop, theory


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
def test_boards_and_charts_are_saved_large(make, tmp_path):
    kv.save_picture(make(), tmp_path / "slide.png")
    assert Image.open(tmp_path / "slide.png").width > 1200


def test_what_cannot_be_saved_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"must end in \.png"):
        kv.save_picture(kv.Match(duell.Basic()), tmp_path / "slide.jpg")
    with pytest.raises(ValueError, match="has no picture"):
        kv.save_picture(3, tmp_path / "slide.png")
