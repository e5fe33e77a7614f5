"""New environments, away from the checkout. These need the `dev` extra, git and a package index."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile

import pytest
from packaging.requirements import Requirement

from start import ROOT, python_in
from tests.cli.servers import private_environment, serving

pytestmark = pytest.mark.slow

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
SOURCES = ["kakerlaviz", "notebooks", "docs", "pyproject.toml", "README.md", "LICENSE"]
TESTING = ["tests", "tools", "conftest.py", "start.py", "environment.yml"]
UV = (sys.executable, "-m", "uv", "pip")


def run(*command, **how):
    result = subprocess.run(command, capture_output=True, text=True, **how)
    assert result.returncode == 0, result.stdout[-6000:] + result.stderr[-6000:]
    return result.stdout


def copy(names, folder):
    for name in names:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)


def new_python(tmp_path):
    venv.create(tmp_path / "env", symlinks=os.name != "nt")
    return python_in(tmp_path / "env")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The project as it is now, in which a teacher has held a class."""
    folder = tmp_path_factory.mktemp("source")
    copy([*SOURCES, ".gitignore"], folder)
    (folder / "notebooks/class.jsonl").write_text("students' names")
    return folder


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--installer=uv", f"--outdir={folder}", source)
    return next(folder.glob("*.whl"))


def open_the_notebooks(python, home):
    """Returns the command."""
    command = shutil.which("kakerlaviz", path=python.parent)
    assert run(command, "--version", cwd=home) == f"kakerlaviz {PROJECT['version']}\n"
    with serving(home, command=[command]) as lab:
        assert lab.page == "/lab/tree/00_start.ipynb"
        assert "Welcome to kakerlaviz" in lab.get("/api/contents/00_start.ipynb")
    return command


def test_the_wheel_holds_all_that_is_needed_and_no_class(wheel, source):
    def names(*patterns):
        found = (file for pattern in patterns for file in source.glob(pattern) if file.is_file())
        return {file.relative_to(source).as_posix() for file in found}

    course = {f"kakerlaviz/_course/{n}" for n in names("notebooks/[0-9]*.ipynb", "docs/*.md")}
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == names("kakerlaviz/**/*") | course


def test_from_the_wheel(wheel, tmp_path):
    python = new_python(tmp_path)
    run(*UV, "install", f"--python={python}", wheel)
    command, env = open_the_notebooks(python, tmp_path), private_environment(tmp_path)
    run(command, "doctor", cwd=tmp_path, env=env)
    assert "Wrote" in run(command, "export", cwd=tmp_path, env=env)
    with serving(tmp_path, "app", command=[command]) as app:
        assert "application/vnd.jupyter.widget-view+json" in app.get("/")
    # The notebooks may import nothing that only an extra brings.
    books = "".join(book.read_text("utf-8") for book in tmp_path.glob("*-notebooks/*.ipynb"))
    imported = set(re.findall(r'^ *"(?:import|from) (\w+)[ .\\"]', books, re.MULTILINE))
    run(python, "-c", f"import {', '.join(imported)}", cwd=tmp_path)


def test_from_a_git_url(source, tmp_path):
    repository = shutil.copytree(source, tmp_path / "repository")
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.test"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "All"]):
        run("git", *step, cwd=repository)
    python = new_python(tmp_path)
    run(*UV, "install", f"--python={python}", f"git+{repository.as_uri()}")
    open_the_notebooks(python, tmp_path)


@pytest.fixture(scope="module")
def oldest(wheel, tmp_path_factory):
    """Runs pytest with each dependency at the oldest version that we declare."""
    home = tmp_path_factory.mktemp("oldest")
    wanted = map(Requirement, PROJECT["dependencies"])
    pins = [f"{r.name}=={next(iter(r.specifier)).version.removesuffix('.*')}" for r in wanted]
    python, project = new_python(home), home / "project"
    run(*UV, "install", f"--python={python}", f"{wheel}[test]", *pins)
    project.mkdir()
    copy([*SOURCES, *TESTING], project)
    env = private_environment(home) | {"JUPYTER_PREFER_ENV_PATH": "1"}
    return lambda *tests: run(
        python,
        "-m",
        "pytest",
        "-q",
        "--tb=short",
        "--disable-warnings",
        *tests,
        cwd=project,
        env=env,
    )


def test_the_oldest_versions_pass_the_tests(oldest):
    oldest("tests", "--ignore=tests/browser")


def test_the_oldest_versions_play_in_a_browser(oldest):
    oldest("tests/browser/test_app.py", "-k", "family")
