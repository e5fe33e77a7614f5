import re
import shutil
import subprocess

import pytest

from tests.browser.lab import need_chromium, running_lab


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    need_chromium()
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="package")
def axe(tmp_path_factory):
    """Deque's accessibility checker. Call it with a page and a selector for its serious finds."""
    folder = tmp_path_factory.mktemp("axe")
    npm = shutil.which("npm") or pytest.fail("This test needs npm, to fetch axe-core.")
    subprocess.run([npm, "install", "--silent", "--prefix", folder, "axe-core@4"], check=True)
    source = (folder / "node_modules/axe-core/axe.min.js").read_text("utf-8")

    def faults(page, selector):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        found = page.evaluate("(selector) => axe.run(selector)", selector)["violations"]
        return {
            (each["id"], re.sub(r"\s+", " ", node["html"] + node["failureSummary"])[:420])
            for each in found
            if each["impact"] in ("serious", "critical")
            for node in each["nodes"]
        }

    return faults
