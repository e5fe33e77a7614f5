from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

import kakerlaviz as kv


def words(picture, folder):
    kv.save_picture(picture, file := folder / "bars.svg")
    return [text.get_text() for text in BeautifulSoup(file.read_text(), "html.parser")("text")]


def test_a_number_that_cannot_happen_keeps_its_place(tmp_path):
    picture = kv.bars({1: Fraction(1, 3), -1: 2 / 3}, "Title", "steps")
    assert words(picture, tmp_path) == ["Title", "steps", "−1", "67%", "0", "1", "1/3"]


def test_labels_stay_text_and_keep_their_order(tmp_path):
    assert words(kv.bars({"<b>": 1, "A": 0}, "<i>", "&"), tmp_path) == [
        "<i>",
        "&",
        "<b>",
        "100%",
        "A",
        "0%",
    ]


@pytest.mark.parametrize(
    "chances",
    [[0.5], {1: 2}, {1: -0.1}, {1: "half"}, {1: float("nan")}, dict.fromkeys(range(1001), 0)],
)
def test_what_is_no_dict_of_chances_is_refused(chances):
    with pytest.raises(ValueError, match=r"must be (a dict|from 0 to 1)"):
        kv.bars(chances)
