import hashlib
import json
import socket
import subprocess

import pytest
from typer.testing import CliRunner

from kakerlaviz._cli import command
from kakerlaviz._site import build, packages, tools
from start import ROOT
from tests.site.hosting import hosting

HASHES = {"numpy.whl": hashlib.sha256(b"right").hexdigest()}


@pytest.fixture(autouse=True)
def only_mocks(tmp_path, monkeypatch):
    """No test here may reach the makers' host or a registry."""
    monkeypatch.setattr(tools, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(packages, "MAKERS", str(tmp_path / "no-release"))
    monkeypatch.setattr(packages, "pip", lambda *_: pytest.fail("It asked PyPI."))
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
def test_only_the_right_files_of_a_release_are_taken_and_kept(tmp_path, by_url):
    with hosting(folder_of(tmp_path / "release", {"other.whl": ""})) as host:
        source = host.url if by_url else str(host.folder)
        with pytest.raises(ValueError, match=r"Cannot get numpy\.whl .* --packages"):
            packages.compiled_wheels(HASHES, source)
        (host.folder / "numpy.whl").write_text("wrong")
        with pytest.raises(ValueError, match=r"numpy\.whl from .* has the wrong SHA-256"):
            packages.compiled_wheels(HASHES, source)
        (host.folder / "numpy.whl").write_text("right")
        packages.compiled_wheels(HASHES, source)
        (host.folder / "numpy.whl").unlink()
        assert files_in(packages.compiled_wheels(HASHES, source)) == {"numpy.whl": "right"}


def test_by_default_it_asks_the_makers_and_nobody_else(tmp_path, monkeypatch):
    def only_the_compiled_wheels(site, own, also, source):
        packages.compiled_wheels(HASHES, source)

    monkeypatch.setattr(build, "check_node", list)
    monkeypatch.setattr(build, "own_wheels", lambda *_: [None, None])
    monkeypatch.setattr(packages, "write_pyodide", only_the_compiled_wheels)
    with hosting(folder_of(tmp_path / "makers", {"other.whl": ""})) as makers:
        monkeypatch.setattr(packages, "MAKERS", makers.url)
        assert f"Cannot get numpy.whl from {makers.url}" in refusal(tmp_path / "site")
    assert makers.fetched("") == ["numpy.whl"]


def test_the_makers_address_is_that_of_the_pyodide_which_npm_installs(monkeypatch):
    monkeypatch.undo()
    version = json.loads((tools.PAGE / "package.json").read_bytes())["dependencies"]["pyodide"]
    assert f"/v{version}/" in packages.MAKERS


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="This is no clone.")
def test_our_gitignore_drops_no_file_of_a_site_and_every_file_of_a_class():
    site = ["site/lite/build/a.js", "docs/lite/extensions/x/dist/a.js", "notebooks/00_start.ipynb"]
    results = ["notebooks/class.jsonl", "notebooks/answers.xlsx", "notebooks/week 1/marks.csv"]
    check = ["git", "check-ignore", "--no-index", *site, *results]
    assert subprocess.check_output(check, cwd=ROOT, text=True).splitlines() == results


def test_the_command_names_what_is_wrong_before_it_writes(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    new, mine = tmp_path / "new", folder_of(tmp_path / "mine", {"index.html": "mine"})
    assert "It is not on PATH" in refusal(new, "--packages=pypi")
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
