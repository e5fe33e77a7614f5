import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from typer.testing import CliRunner

from kakerlaviz._cli import command
from tests.browser.lab import need, need_chromium
from tests.site.hosting import chromium, hosting, visiting


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The site's folder. KAKERLAVIZ_SITE names one that is built already."""
    if ready := os.environ.get("KAKERLAVIZ_SITE"):
        return Path(ready)
    need(shutil.which("npm"), "Node.js and npm")
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:  # The workers share one build.
        folder = folder.parent
    folder /= "site"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            result = CliRunner().invoke(command, ["site", f"--folder={folder}", "--packages=pypi"])
            assert result.exit_code == 0, result.output
    return folder


@pytest.fixture
def site(built):
    with hosting(built) as host:
        yield host


@pytest.fixture(scope="package")
def browser():
    need_chromium()
    with chromium() as browser:
        yield browser


@pytest.fixture
def tab(browser):
    with visiting(browser) as tab:
        yield tab


@pytest.fixture
def visitor(tab):
    return tab.page
