"""Builds a site in a scratch folder, moves it to the folder that was asked for, and shows it."""

from __future__ import annotations

import json
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import nbformat

from kakerlaviz._core import course, files
from kakerlaviz._site import archives, front_page, licences, lite, packages, public
from kakerlaviz._site.tools import check_node, run_python_tool

_RECEIPT = "kakerlaviz-site.json"  # marks a folder as a site, and lists the files that are ours


def build(folder: Path, source: str | None, say: Callable[[str], object]) -> None:
    """`source` is where the compiled wheels come from, if not from Pyodide's makers."""
    _our_files(folder)
    check_node()
    with tempfile.TemporaryDirectory() as name:
        scratch, site = Path(name), Path(name, "site")
        say("Gathering Pyodide and the packages. The first time, this takes a few minutes.")
        for_browsers, for_teachers = own_wheels(scratch / "project", say)
        source = source or packages.MAKERS
        wheels = packages.write_pyodide(site, for_browsers, lite.REQUIREMENTS, source)
        shutil.copy(for_teachers.file, site)
        say("Building the app.")
        lazy = archives.write(site, scratch, wheels)
        bundled = front_page.bundle(site, scratch, wheels)
        front_page.write_index(site, lazy)
        say("Building the notebooks.")
        lite.build(site, scratch)
        licences.write(site, wheels, bundled)
        front_page.write_service_worker(site)
        (site / ".nojekyll").touch()  # or GitHub Pages hides names that begin with an underscore
        publish(site, folder)


def own_wheels(project: Path, say: Callable[[str], object]) -> list[packages.Wheel]:
    """Builds the running code twice in `project`: for browsers, and for teachers to install.

    Anyone can download both, so neither gets the answer key, the assignments or a class's results.
    """

    def wheel(name: str, *left_out: str) -> packages.Wheel:
        ignore = shutil.ignore_patterns(".*", "__pycache__", "*.po", "_course", *left_out)
        shutil.copytree(course.PACKAGE, project / "kakerlaviz", ignore=ignore, dirs_exist_ok=True)
        run_python_tool("hatchling", "build", "--target=wheel", f"--directory={name}", cwd=project)
        return packages.Wheel(next(project.glob(f"{name}/*.whl")))

    project.mkdir()
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(course.source() / name, project)
    for_browsers = wheel("browsers", "_cli", "page")
    for file in course.shipped().values():
        (copy := project / file.parent.name / file.name).parent.mkdir(exist_ok=True)
        if file.suffix == ".ipynb":
            book, news = public.read(file, file)
            nbformat.write(book, copy)
            if news:
                say(news)
        else:
            shutil.copy(file, copy)
    return [for_browsers, wheel("teachers")]


def publish(site: Path, folder: Path) -> None:
    """Replaces the files of an earlier build, and leaves all others, such as a CNAME."""
    old = _our_files(folder)
    new = {file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file()}
    for name in sorted(new - old - {".nojekyll"}):
        if (folder / name).exists():
            raise ValueError(f"The site needs the name {name}, which is taken in {folder}.")
    folder.mkdir(parents=True, exist_ok=True)
    files.write_text(folder / _RECEIPT, json.dumps(sorted(old | new)))  # in case this is cut short
    for name in sorted(new, key=lambda name: name == "service-worker.js"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, folder / name)
    for name in old - new:
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # it is not empty
            (folder / name).parent.rmdir()
    files.write_text(folder / _RECEIPT, json.dumps(sorted(new)))


def _our_files(folder: Path) -> set[str]:
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Give --folder the name of a folder.")
    if not any(folder.glob("[!.]*")):  # so a fresh git repository counts as empty
        return set()
    with suppress(FileNotFoundError, ValueError, TypeError):
        names = json.loads((folder / _RECEIPT).read_bytes())
        return {n for n in names if (folder / n).resolve().is_relative_to(folder.resolve())}
    raise ValueError(f"{folder} holds files, and is not a kakerlaviz site. Name an empty folder.")


class Handler(SimpleHTTPRequestHandler):
    # Windows takes types from its registry, where those of scripts are often wrong.
    extensions_map = dict.fromkeys((".js", ".mjs"), "text/javascript")

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Preview(ThreadingHTTPServer):
    """Serves a site to this machine alone."""

    request_queue_size = 64

    def __init__(self, folder: Path, port: int = 0, handler: type[Handler] = Handler) -> None:
        try:
            super().__init__(("127.0.0.1", port), partial(handler, directory=str(folder)))
        except OSError as error:
            raise ValueError(f"Cannot serve on port {port}: {error.strerror}.") from error
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A tab that closes in the middle of a download is no fault."""
