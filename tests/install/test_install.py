"""New environments, away from the checkout. These need the `dev` extra, git and a package index."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile

import nbformat
import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from kakerlaviz import duell
from start import ROOT, python_in
from tests.browser.lab import need_chromium, running_lab
from tests.browser.test_duell import finish_lesson
from tests.browser.test_loop import QUICK
from tests.cli.servers import private_environment, serving

pytestmark = pytest.mark.slow

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
SOURCES = [
    "kakerlaviz",
    "notebooks",
    "docs",
    "assignments",
    "pyproject.toml",
    "README.md",
    "LICENSE",
]
TESTING = ["CHANGELOG.md", "tests", "tools", "conftest.py", "start.py", "environment.yml"]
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
        assert "Run this notebook" in lab.get("/lab/extensions/kakerlaviz/static/remoteEntry.js")
    return command


def test_the_wheel_holds_all_that_is_needed_and_no_class(wheel, source):
    def names(*patterns):
        found = (file for pattern in patterns for file in source.glob(pattern) if file.is_file())
        return {file.relative_to(source).as_posix() for file in found}

    course = {
        f"kakerlaviz/_course/{n}"
        for n in names("notebooks/[0-9]*.ipynb", "docs/*.md", "assignments/*/*")
        | {"LICENSE", "README.md", "pyproject.toml"}
    }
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
    books = [nbformat.read(book, 4) for book in tmp_path.glob("*-notebooks/*.ipynb")]
    code = [cell.source for book in books for cell in book.cells if cell.cell_type == "code"]
    imported = set(re.findall(r"(?m)^ *(?:import|from) (\w+)", "\n".join(code)))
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
def oldest_python(wheel, tmp_path_factory):
    """Each dependency at the oldest version that we declare, and Jupyter Notebook beside them."""
    pins = [
        f"{wanted.name}=={bound.version}"
        for wanted in map(Requirement, PROJECT["dependencies"])
        for bound in wanted.specifier
        if bound.operator in (">=", "~=")
    ]
    assert len(pins) == len(PROJECT["dependencies"])
    python = new_python(tmp_path_factory.mktemp("oldest"))
    run(*UV, "install", f"--python={python}", f"{wheel}[test]", "notebook==7.*", *pins)
    return python


@pytest.fixture
def oldest(oldest_python, tmp_path):
    """Runs pytest there."""
    project = tmp_path / "project"
    project.mkdir()
    copy([*SOURCES, *TESTING], project)
    env = private_environment(tmp_path) | {"JUPYTER_PREFER_ENV_PATH": "1"}
    command = (oldest_python, "-m", "pytest", "-q", "--tb=short", "--disable-warnings")
    return lambda *tests: run(*command, *tests, cwd=project, env=env)


def test_the_oldest_versions_pass_the_tests(oldest):
    oldest("tests", "--ignore=tests/browser")


def test_the_oldest_versions_play_in_a_browser(oldest):
    oldest("tests/browser/test_app.py", "-k", "family")


@pytest.mark.parametrize(("app", "base_url"), [("notebook", ""), ("jupyterlab", "/user/ada")])
def test_other_peoples_jupyter_on_ipykernel_6(oldest_python, tmp_path, app, base_url):
    need_chromium()
    cells = (
        "kv.learn(duell.Basic())",
        f"kv.play(loop.Duel(1, {QUICK}), ['Ada', 'Ben'], seed=1)",
        "import ipykernel; print('ipykernel', ipykernel.__version__)",
    )
    with running_lab(tmp_path, oldest_python, app, base_url) as lab, lab.notebook(*cells) as book:
        expect(book.page.locator(".jp-OutputArea-output").last).to_contain_text("ipykernel 6.")
        finish_lesson(book.screen(), duell.Basic())
        game = book.screen(1)
        game.button("Start").click()
        expect(game.prompt).to_contain_text("Get ready")
        for _ in range(200):
            book.page.keyboard.type("ajddl", delay=40)
            if "wins!" in game.prompt.inner_text():
                break
        expect(game.prompt).to_contain_text("wins!")
        expect(book.page.locator(".jp-Cell")).to_have_count(len(cells))  # no key was Jupyter's
        book.reload()
        expect(game.prompt).to_contain_text("wins!")
        # Notebook 7.6 throws errors of its own as it starts. Widgets' code lies elsewhere.
        book.errors[:] = [e for e in book.errors if re.search("extensions/|blob:", e)]
