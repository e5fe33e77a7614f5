import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def any_free_port(monkeypatch):
    """A real class, or another run of the tests, may be using the usual ports."""
    monkeypatch.setattr("kakerlaviz.classroom._server.web.USUAL_PORTS", ())


@pytest.fixture(autouse=True, scope="session")
def own_runtime_folder(tmp_path_factory):
    """Where a class notes who hosts it, and where solved games are cached."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path_factory.mktemp("runtime")))
        patch.setenv("KAKERLAVIZ_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
