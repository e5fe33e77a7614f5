import os

import pytest

from tests.browser.lab import find_browser, running_lab


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    if not find_browser():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Browser tests need Chromium or Chrome on PATH, or its path in KAKERLAVIZ_BROWSER.")
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab
