import hashlib
import socket

import pytest
from typer.testing import CliRunner

from kakerlaviz._cli import command
from kakerlaviz._site import build, compiled_wheels, packages, tools
from tests.site.hosting import hosting

HASHES = {"numpy.whl": hashlib.sha256(b"right").hexdigest()}


@pytest.fixture(autouse=True)
def only_mocks(tmp_path, monkeypatch):
    """No test here may reach the makers' host or a registry."""
    monkeypatch.setattr(tools, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(compiled_wheels, "_RELEASE", str(tmp_path / "no-release"))
    monkeypatch.setattr(compiled_wheels, "_from_carrier", lambda names: {"numpy.whl": b"right"})
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def folder_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def files_in(folder):
    found = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".json")
    return {file.relative_to(folder).as_posix(): file.read_text() for file in found}


def refusal(folder, *options):
    result = CliRunner().invoke(command, ["site", f"--folder={folder}", *options])
    assert result.exit_code
    return result.output


@pytest.mark.parametrize("by_url", [False, True])
def test_a_release_is_checked_every_time(tmp_path, by_url):
    with hosting(folder_of(tmp_path / "release", {"numpy.whl": "right"})) as host:
        source = host.url if by_url else str(host.folder)
        assert compiled_wheels.fetch(HASHES, source, "1") == {"numpy.whl": b"right"}
        (host.folder / "numpy.whl").write_text("wrong")
        with pytest.raises(ValueError, match=r"numpy\.whl from .* its SHA-256 is 8810ad"):
            compiled_wheels.fetch(HASHES, source, "1")
        (host.folder / "numpy.whl").unlink()
        with pytest.raises(ValueError, match=r"Cannot get numpy\.whl .* Pyodide 1"):
            compiled_wheels.fetch(HASHES, source, "1")


@pytest.mark.parametrize("broken", [None, ""])
def test_without_a_source_the_makers_come_first_and_then_pypi(
    tmp_path, monkeypatch, capsys, broken
):
    with hosting(folder_of(tmp_path / "makers", {"v1/numpy.whl": "right"})) as host:
        host.broken = broken
        monkeypatch.setattr(compiled_wheels, "_RELEASE", host.url + "v{version}/")
        for _ in range(2):
            assert compiled_wheels.fetch(HASHES, None, "1") == {"numpy.whl": b"right"}
    assert host.fetched("") == (["v1/numpy.whl"] if broken is None else [])
    assert capsys.readouterr().out.count("Trying the copies on PyPI") == (broken is not None)


def test_a_wrong_copy_on_pypi_is_refused_and_not_kept(tmp_path):
    with pytest.raises(ValueError, match="from pypi is damaged"):
        compiled_wheels.fetch({"numpy.whl": "0" * 64}, "pypi", "1")
    assert list((tmp_path / "cache").iterdir()) == []


def test_the_command_names_what_is_wrong_before_it_writes(tmp_path):
    new, mine = tmp_path / "new", folder_of(tmp_path / "mine", {"index.html": "mine"})
    assert "node is not on PATH" in refusal(new, "--packages=pypi")
    assert "'pipy' is none of these" in refusal(new, "--packages=pipy")
    assert "is not a kakerlaviz site" in refusal(mine, "--packages=pypi")
    assert "is a file" in refusal(mine / "index.html", "--packages=pypi")
    assert "go with --serve" in refusal(new, "--packages=pypi", "--port=8000")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"on port {port}" in refusal(new, "--packages=pypi", "--serve", f"--port={port}")
    assert not new.exists()
    assert files_in(mine) == {"index.html": "mine"}


def test_a_new_build_replaces_only_the_files_of_the_one_before(tmp_path):
    site = folder_of(tmp_path / "site", {".git/HEAD": "mine"})
    build.publish(folder_of(tmp_path / "1", {"index.html": "1", "old/gone.js": "1"}), site)
    folder_of(site, {"CNAME": "mine"})
    build.publish(folder_of(tmp_path / "2", {"index.html": "2"}), site)
    with pytest.raises(ValueError, match="needs the name CNAME"):
        build.publish(folder_of(tmp_path / "3", {"index.html": "3", "CNAME": "3"}), site)
    assert files_in(site) == {".git/HEAD": "mine", "CNAME": "mine", "index.html": "2"}
    assert not (site / "old").exists()


def test_a_changed_list_of_files_removes_nothing_outside_the_site(tmp_path):
    folder_of(tmp_path, {"mine": "mine", "site/kakerlaviz-site.json": '["../mine"]'})
    build.publish(folder_of(tmp_path / "1", {"index.html": "1"}), tmp_path / "site")
    assert (tmp_path / "mine").exists()


def test_the_markers_in_pyproject_decide_what_a_browser_gets():
    names = packages.in_a_browser(packages.own_requirements(), "3.14.0").keys()
    assert names >= {"ipycanvas", "numpy", "openpyxl"}
    assert names.isdisjoint({"jupyterlab", "psutil", "resvg-py", "uvicorn", "voila"})
