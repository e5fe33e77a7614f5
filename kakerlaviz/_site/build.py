"""Builds a site in a scratch folder, and only then touches the folder that was asked for."""

from __future__ import annotations

import json
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kakerlaviz._core import files
from kakerlaviz._site import archives, compiled_wheels, front_page, licences, lite, packages
from kakerlaviz._site.tools import find_node

_RECEIPT = "kakerlaviz-site.json"  # marks a folder as a site, and lists the files that are ours


def build(folder: Path, source: str | None, say: Callable[[str], object] = print) -> None:
    """`source` is where the compiled wheels come from."""
    compiled_wheels.check_source(source)
    _our_files(folder)
    find_node()
    with tempfile.TemporaryDirectory() as name:
        scratch, site = Path(name), Path(name, "site")
        say("Gathering Pyodide and the packages. The first time, this takes a few minutes.")
        wheels = packages.write_pyodide(site, source, lite.REQUIREMENTS)
        say("Building the app.")
        lazy = archives.write(site, scratch, wheels)
        bundled = front_page.bundle(site, scratch, wheels)
        front_page.write_index(site, lazy)
        for_teachers = packages.own_wheel(for_desktop=True)
        (site / for_teachers.file_name).write_bytes(for_teachers.content)
        say("Building the notebooks.")
        lite.build(site, scratch)
        licences.write(site, wheels, bundled)
        front_page.write_service_worker(site)
        (site / ".nojekyll").touch()  # or GitHub Pages hides names that begin with an underscore
        publish(site, folder)


def publish(site: Path, folder: Path) -> None:
    """Replaces the files of an earlier build, and leaves all others, such as a CNAME."""
    old = _our_files(folder)
    new = {file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file()}
    for name in sorted(new - old - {".nojekyll"}):
        if (folder / name).exists():
            raise ValueError(
                f"The site needs the name {name}, which a file of yours has in {folder}."
            )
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
    raise ValueError(
        f"{folder} holds files, and is not a kakerlaviz site. Name a new or empty folder."
    )
