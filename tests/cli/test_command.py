import json
import subprocess
import sys
from importlib.metadata import version

import pytest
from typer.testing import CliRunner

from kakerlaviz._cli import command
from tests.cli.servers import serving


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)))


def test_version():
    result = run("--version")
    assert (result.exit_code, result.output) == (0, f"kakerlaviz {version('kakerlaviz')}\n")


def test_help_names_the_commands_and_loads_nothing_heavy():
    arguments = [sys.executable, "-X", "importtime", "-m", "kakerlaviz", "--help"]
    result = subprocess.run(arguments, capture_output=True, text=True, check=True)
    assert all(f"  {name}  " in result.stdout for name in ("app", "doctor", "export"))
    assert [each for each in ("jupyter_", "numpy", "voila", "ipyw") if each in result.stderr] == []


@pytest.mark.parametrize("name", [[], ["export"], ["app"]])
def test_a_file_is_no_folder(tmp_path, name):
    (tmp_path / "file").write_text("mine")
    for folder in ("file", "file/inside"):
        result = run(*name, "--folder", tmp_path / folder)
        assert result.exit_code == 1
        assert f"Cannot use {tmp_path / folder} as a folder" in result.output
    assert (tmp_path / "file").read_text() == "mine"


def test_an_option_before_the_command_is_not_ignored(tmp_path):
    result = run("--folder", tmp_path, "export")
    assert result.exit_code == 2
    assert "after the command" in result.output


@pytest.mark.slow
def test_lab_gets_this_environments_kernel_though_another_is_registered(tmp_path):
    other = tmp_path / "other/kernels/python3"
    other.mkdir(parents=True)
    (other / "kernel.json").write_text('{"argv": ["/elsewhere/python"], "display_name": "Other"}')
    with serving(tmp_path, JUPYTER_PATH=str(tmp_path / "other")) as lab:
        assert lab.page == "/lab/tree/00_start.ipynb"
        assert "Welcome to kakerlaviz" in lab.get("/api/contents/00_start.ipynb")
        assert json.loads(lab.get("/api/kernelspecs/python3"))["spec"]["argv"][0] == sys.executable
    assert (tmp_path / "kakerlaviz-notebooks/00_start.ipynb").is_file()
