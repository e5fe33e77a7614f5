import os

import pytest

# A bar appears only when a calculation proves slow, so it would make notebook outputs vary.
os.environ["TQDM_DISABLE"] = "1"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """In parallel, a file stays with one worker, and so does all that may open a browser."""
    for item in items:
        browser = {"browser", "install"} & {item.path.parent.name} or "network" in item.path.name
        item.add_marker(pytest.mark.xdist_group("browser" if browser else item.path.stem))
