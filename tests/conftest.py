import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def any_free_port(monkeypatch):
    """A real class, or another run of the tests, may be using the usual ports."""
    monkeypatch.setattr("kakerlaviz.classroom._server.USUAL_PORTS", ())
