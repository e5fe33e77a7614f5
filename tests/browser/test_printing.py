"""The rules sheets, as a browser prints them."""

import re

import pytest

import kakerlaviz as kv
from kakerlaviz._play import catalog


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de"])
def test_each_is_one_page(lab, language, tmp_path):
    with lab.browser.new_context() as context:
        page = context.new_page()
        for name, kind in catalog.rule_sets().items():
            kv.save_rules(kind(), file := tmp_path / f"{name}.html", language=language)
            page.goto(file.as_uri())
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, name
