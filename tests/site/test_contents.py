"""What a built site holds, and what it must not."""

import json
import re
import subprocess
import sys
import zipfile

import pytest

from kakerlaviz._core import course
from tests.cli.after_a_lesson import PUPIL, save_after_a_lesson

pytestmark = pytest.mark.slow


def contents(folder):
    """Our own files by name, with those inside our wheels."""
    found = {file.name: file.read_bytes() for file in folder.glob("lite/files/**/*.*")}
    for wheel in map(zipfile.ZipFile, folder.glob("**/kakerlaviz-*.whl")):
        found |= {f"{wheel.filename}/{name}": wheel.read(name) for name in wheel.namelist()}
    return found


def test_every_package_has_its_licence_and_is_one_for_browsers(built):
    notices = (built / "licences.html").read_text("utf-8").lower().replace("_", "-")
    wheels = json.loads((built / "pyodide/pyodide-lock.json").read_bytes())["packages"]
    for name in (*wheels, "pyodide", "@jupyter-widgets/base", "@jupyterlab/application"):
        assert re.search(f"<summary>{name} [^<]+</summary><pre>[^<]{{100}}", notices), name
    assert wheels.keys().isdisjoint({"jupyterlab", "voila", "psutil", "open-webui"})


def test_no_answer_key_and_no_assignment_is_published(built):
    found = contents(built)
    assert any(name.endswith("_course/docs/teaching.md") for name in found)
    assert [name for name in found if re.search(r"answer-key|week\d\.ipynb", name)] == []


def test_a_repository_that_ignores_build_folders_keeps_the_whole_site(built, tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    ignored = ["ls-files", "--others", "--ignored", "--exclude-standard"]
    (tmp_path / ".git/info/exclude").write_text("build/\ndist/\nlib/\n")
    command = ["git", f"--git-dir={tmp_path / '.git'}", f"--work-tree={built}", *ignored]
    assert subprocess.check_output(command, cwd=built) == b""


def test_the_sites_own_download_builds_a_site_which_holds_no_class(built, tmp_path):
    wheel = next(built.glob("*.whl"))
    install = ["install", "-q", "--no-deps", "--no-compile", "--target", tmp_path, wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    save_after_a_lesson(tmp_path / "kakerlaviz/_course/notebooks" / course.WELCOME)

    def kakerlaviz(*arguments):
        command = [sys.executable, "-m", "kakerlaviz", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    done = kakerlaviz("site", "--folder=again", "--packages", built / "pyodide")
    assert "left out 6 of your own outputs" in done.stdout, done.stderr
    again = tmp_path / "again"
    assert [name for name, content in contents(again).items() if PUPIL.encode() in content] == []
    assert b"Meant for all" in contents(again)[course.WELCOME]
    ours, theirs = (folder / "app/kakerlaviz.pack" for folder in (built, again))
    assert ours.read_bytes() == theirs.read_bytes()
    assert "has no answer key" in kakerlaviz("export", "--key", "--folder=mine").stderr
