"""Each test breaks a throw-away set-up in one way."""

import json
import re
import sys
import tomllib

import jupyter_core.paths
import pytest
from packaging.requirements import Requirement
from typer.testing import CliRunner

from kakerlaviz._cli import command
from start import ROOT
from tests.cli.servers import private_environment


@pytest.fixture
def put(tmp_path, monkeypatch):
    for name, value in private_environment(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("JUPYTER_PATH", raising=False)
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    def put(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return tmp_path / name

    return put


def faults():
    """Each with its remedy."""
    result = CliRunner().invoke(command, ["doctor"], catch_exceptions=False)
    lines = result.output.splitlines()
    found = [line + lines[at + 1] for at, line in enumerate(lines) if line.startswith("FAULT")]
    assert result.exit_code == bool(found)
    return found


def extension(name, version):
    build = {"load": "static/remoteEntry.js", "extension": "./extension"}
    return {"name": name, "version": version, "jupyterlab": {"_build": build}}


def test_a_sound_set_up_has_no_fault(put):
    assert faults() == []


def test_missing_and_emptied_extensions(put, monkeypatch, tmp_path):
    monkeypatch.setattr(jupyter_core.paths, "jupyter_path", lambda *_: [str(tmp_path / "bare")])
    monkeypatch.setattr("kakerlaviz._cli.doctor._kernel", list)
    put("bare/anywidget/package.json", extension("anywidget", "1"))
    manager, canvas, anywidget = faults()
    assert "--force-reinstall --no-deps jupyterlab_widgets==" in manager
    assert "ipycanvas is missing" in canvas
    assert "anywidget has lost its files" in anywidget


@pytest.mark.parametrize("name", ["ipycanvas", "@jupyter-widgets/jupyterlab-manager:plugin"])
def test_a_disabled_extension(put, name):
    put(
        "config/labconfig/page_config.json",
        {"disabledExtensions": {name: True, "anywidget": False}},
    )
    (fault,) = faults()
    assert f"labextension enable {name}" in fault


def test_an_old_extension_in_front_of_ours(put):
    old = put("data/labextensions/ipycanvas/package.json", extension("ipycanvas", "0.9.0"))
    (fault,) = faults()
    assert f"hidden by another version of it, in {old.parent}" in fault


def test_a_kernel_from_another_environment(put, tmp_path):
    spec = put("data/kernels/python3/kernel.json", {"argv": [str(tmp_path / "other/python")]})
    (fault,) = faults()
    assert "from another environment" in fault
    assert f"remove the folder {spec.parent}" in fault
    put("data/kernels/python3/kernel.json", {"argv": [sys.executable]})
    assert faults() == []


@pytest.mark.parametrize(
    ("version", "verdict"),
    [
        ("6.16.0", "needs >=6.17.1"),
        ("6.17.1", None),
        ("6.31.0", None),
        ("7.0.0", "does not work with it"),
        ("7.3.9", "does not work with it"),
        ("7.4.0", None),
    ],
)
def test_versions_of_ipykernel(put, monkeypatch, tmp_path, version, verdict):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    monkeypatch.setattr("importlib.metadata.requires", lambda _: project["dependencies"])
    put(f"site/ipykernel-{version}.dist-info/METADATA", f"Name: ipykernel\nVersion: {version}\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    if verdict is None:
        assert faults() == []
    else:
        (fault,) = faults()
        assert f"ipykernel is version {version}, and kakerlaviz {verdict}." in fault
        remedy = Requirement(re.search('pip install "(.*?)", and', fault)[1])
        assert list(remedy.specifier.filter([version, "7.4.0"])) == ["7.4.0"]
        assert remedy.marker is None


def test_damaged_settings_are_a_fault_and_no_crash(put):
    put("data/kernels/python3/kernel.json", "{")
    (fault,) = faults()
    assert "kernel.json" in fault


def test_another_jupyterlab_on_path_is_only_mentioned(put):
    put("bin/jupyter-lab.exe" if sys.platform == "win32" else "bin/jupyter-lab", "").chmod(0o755)
    result = CliRunner().invoke(command, ["doctor"])
    assert result.exit_code == 0
    assert "note  `jupyter lab` starts" in result.output
