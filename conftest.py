import os

import pytest

# A bar appears only when a calculation proves slow, so it would make notebook outputs vary.
os.environ["TQDM_DISABLE"] = "1"
WITH_BROWSER = ("browser", "install", "site")
LONG_WITHOUT_BROWSER = (
    "test_notebook_cells.py",
    "test_contents.py",
    "test_assignments.py",
    "test_the_oldest_versions_pass_the_tests",
    "test_from_the_wheel",
    "test_from_a_git_url",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """In parallel, a file stays with one worker, and so does all that may open a browser."""
    for item in items:
        browser = item.path.parent.name in WITH_BROWSER or "network" in item.path.name
        browser &= not {item.path.name, item.name}.intersection(LONG_WITHOUT_BROWSER)
        item.add_marker(pytest.mark.xdist_group("browser" if browser else item.path.stem))
