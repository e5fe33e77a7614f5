import os
import re
import subprocess
import sys
import tomllib
import urllib.request
from pathlib import Path

import pytest

import start
from tests.cli.servers import wait_for_port

ROOT = Path(start.__file__).parent


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """A copy of the project in which pip only takes notes, and fails when told to."""

    def make_environment(path, **_):
        start.python_in(path).parent.mkdir(parents=True, exist_ok=True)
        start.python_in(path).touch()

    def pip(command, cwd):
        calls.append(command[-1])
        return (tmp_path / "offline").exists()

    calls = []
    (tmp_path / "pyproject.toml").write_text("one")
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(start.venv, "create", make_environment)
    monkeypatch.setattr(start.subprocess, "call", pip)
    return calls


def test_it_installs_once_and_again_when_the_project_changes(installs, tmp_path):
    for requirement in (".[test]", ".", ".[test]"):
        start.set_up(requirement)
    assert installs == [".[test]"]
    (tmp_path / "pyproject.toml").write_text("two")
    start.set_up(".")
    assert installs == [".[test]", "."]


def test_a_failed_install_is_tried_again(installs, tmp_path):
    (tmp_path / "offline").touch()
    with pytest.raises(SystemExit, match="installation failed"):
        start.set_up(".")
    (tmp_path / "offline").unlink()
    start.set_up(".")
    assert installs == [".", "."]


def test_where_windows_keeps_python():
    assert start.python_in(Path("env"), "win32") == Path("env", "Scripts", "python.exe")


def test_an_unknown_command_installs_nothing(installs):
    with pytest.raises(SystemExit, match="Unknown command 'tset'"):
        start.main(["tset"])
    assert installs == []


def test_the_app_is_handed_to_the_command(installs, monkeypatch):
    monkeypatch.setattr(start, "run", lambda *arguments: arguments)
    assert start.main(["app", "--port=1"]) == ("kakerlaviz", "app", "--port=1")
    assert installs == ["."]


def test_conda_asks_for_the_same_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    conda = (ROOT / "environment.yml").read_text().replace("-base", "").replace("_", "-")
    wanted = {each.partition(";")[0] for each in project["dependencies"]}
    left_to_pip = {each.partition(">")[0] for each in wanted if f"- {each}\n" not in conda}
    assert left_to_pip == {"chardet", "resvg-py", "voila"}


@pytest.mark.slow
def test_one_command_opens_the_welcome_notebook(tmp_path):
    command = [sys.executable, ROOT / "start.py", "--no-browser", "--ip=127.0.0.1"]
    env = os.environ | {"JUPYTER_RUNTIME_DIR": str(tmp_path)}
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as lab:
        try:
            found = (
                re.search(r"(http://127\S+?)/lab(\S*)(\?token=\w+)", line) for line in lab.stderr
            )
            server, page, token = next(filter(None, found)).groups()
            assert page == "/tree/notebooks/00_start.ipynb"
            wait_for_port(server)
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            address = f"{server}/api/contents/notebooks/00_start.ipynb{token}"
            with direct.open(address, timeout=60) as reply:
                assert b"Welcome to kakerlaviz" in reply.read()
        finally:
            lab.terminate()
