"""Fills the site's `pyodide` folder: the runtime, the wheels it needs, and their lock file."""

from __future__ import annotations

import hashlib
import json
import shutil
import tempfile
import tomllib
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from kakerlaviz._core import course, files
from kakerlaviz._site import compiled_wheels
from kakerlaviz._site.tools import cache_folder, node_modules, pip

_PACKAGE = Path(__file__).resolve().parent.parent
_RUNTIME = ("pyodide.mjs", "pyodide.js", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_ALSO_PURE = {"wrapt"}  # Pyodide compiles it, but its pure wheel will do
_ONLY_JAVASCRIPT = {"jupyterlab-widgets", "widgetsnbextension"}
# What a first board needs at once. The rest of their dependencies come with the first import.
_AT_ONCE = {"kakerlaviz": ["ipycanvas", "ipywidgets"], "ipycanvas": ["ipywidgets"]}


class Wheel(NamedTuple):
    file_name: str
    content: bytes

    @property
    def version(self) -> str:
        return self.file_name.split("-")[1]

    def open(self) -> zipfile.ZipFile:
        return zipfile.ZipFile(BytesIO(self.content))

    def about(self) -> metadata.Distribution:
        top = zipfile.Path(self.open()).iterdir()
        return metadata.PathDistribution(next(f for f in top if f.name.endswith(".dist-info")))

    def imports(self) -> list[str]:
        inside = (name for name in self.open().namelist() if name.endswith((".py", ".so")))
        tops = {name.partition("/")[0].removesuffix(".py") for name in inside}
        return sorted(filter(str.isidentifier, tops))


def write_pyodide(site: Path, source: str | None, also: Iterable[str] = ()) -> dict[str, Wheel]:
    """With kakerlaviz, the requirements in `also`, and all that these need. By package name."""
    runtime, folder = node_modules() / "pyodide", site / "pyodide"
    theirs = json.loads((runtime / "pyodide-lock.json").read_bytes())
    wheels, depends = _gather(theirs, source, [*own_requirements(), *also])
    folder.mkdir(parents=True)
    for name in _RUNTIME:
        shutil.copyfile(runtime / name, folder / name)
    listed = {}
    for name, wheel in sorted(wheels.items()):
        (folder / wheel.file_name).write_bytes(wheel.content)
        listed[name] = {
            "name": name,
            "version": wheel.version,
            "file_name": wheel.file_name,
            "sha256": hashlib.sha256(wheel.content).hexdigest(),
            "imports": wheel.imports(),
            "depends": _AT_ONCE.get(name) or depends[name],
            "install_dir": "site",
            "package_type": "package",
            "unvendored_tests": False,
        }
    (folder / "pyodide-lock.json").write_text(json.dumps(theirs | {"packages": listed}))
    return wheels


def pyodide_version() -> str:
    return str(json.loads((node_modules() / "pyodide/package.json").read_bytes())["version"])


def own_requirements() -> list[str]:
    """A checkout's pyproject.toml may be newer than what was installed from it."""
    with suppress(FileNotFoundError, KeyError):
        project = tomllib.loads((_PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
        if project["name"] == "kakerlaviz":
            return list(project["dependencies"])
    return metadata.requires("kakerlaviz") or []


def in_a_browser(requirements: Iterable[str], python: str) -> dict[str, Requirement]:
    """Those whose markers hold under Pyodide, by name."""
    markers = {
        "sys_platform": "emscripten",
        "platform_system": "Emscripten",
        "platform_machine": "wasm32",
        "os_name": "posix",
        "python_version": python.rpartition(".")[0],
        "python_full_version": python,
        "extra": "",
    }
    return {
        name: each
        for each in map(Requirement, requirements)
        if not each.marker or each.marker.evaluate(markers)
        if (name := canonicalize_name(each.name)) not in _ONLY_JAVASCRIPT
    }


def _gather(
    lock: dict[str, Any], source: str | None, requirements: list[str]
) -> tuple[dict[str, Wheel], dict[str, list[str]]]:
    """pip cannot do this, since it reads markers as the machine that it runs on."""
    python = lock["info"]["python"]
    known = {str(canonicalize_name(name)): each for name, each in lock["packages"].items()}
    wheels, compiled, depends = {"kakerlaviz": own_wheel()}, {}, {}
    wanted = list(in_a_browser(requirements, python).items())
    while wanted:
        pure = {}
        for name, requirement in wanted:
            entry = known.get(name, {})
            if "wasm32" in entry.get("file_name", "") and name not in _ALSO_PURE:
                compiled[name] = entry
            else:
                pure[name] = _pinned(requirement, entry.get("version"))
        wheels |= _pure_wheels(pure, python)
        found: list[tuple[str, Requirement]] = []
        for name in dict(wanted):
            needs = compiled[name]["depends"] if name in compiled else wheels[name].about().requires
            needed = in_a_browser(needs or (), python)
            depends[name] = sorted(needed)
            found += needed.items()
        wanted = [(name, each) for name, each in found if name not in depends]
    hashes = {each["file_name"]: each["sha256"] for each in compiled.values()}
    contents = compiled_wheels.fetch(hashes, source, pyodide_version())
    for name, each in compiled.items():
        wheels[name] = Wheel(each["file_name"], contents[each["file_name"]])
    return wheels, depends


def _pinned(requirement: Requirement, in_pyodide: str | None) -> Requirement:
    """The version that Pyodide's release has, or else the one that runs here, or else any."""
    installed = (each.version for each in metadata.distributions(name=requirement.name))
    fitting = (v for v in (in_pyodide, *installed) if v and v in requirement.specifier)
    version = next(fitting, None)
    return Requirement(f"{requirement.name}{f'=={version}' if version else requirement.specifier}")


def _pure_wheels(wanted: dict[str, Requirement], python: str) -> dict[str, Wheel]:
    folder = cache_folder() / "pure-wheels"
    folder.mkdir(exist_ok=True)

    def at_hand() -> dict[str, Path]:
        found = ((*parse_wheel_filename(file.name)[:2], file) for file in folder.glob("*.whl"))
        return {n: file for n, v, file in sorted(found) if n in wanted and v in wanted[n].specifier}

    if missing := wanted.keys() - at_hand().keys():
        with tempfile.TemporaryDirectory() as scratch:
            options = ("--no-deps", "--only-binary=:all:", "--platform=any", "--dest", scratch)
            pip("download", *options, f"--python-version={python}", *(wanted[n] for n in missing))
            for file in Path(scratch).iterdir():
                files.write_bytes(folder / file.name, file.read_bytes())
    return {name: Wheel(file.name, file.read_bytes()) for name, file in at_hand().items()}


def own_wheel(*, for_desktop: bool = False) -> Wheel:
    """Of the code that is running, so that a site shows its builder's changes."""
    about = metadata.distribution("kakerlaviz")
    left_out = {"__pycache__", "_course", *(() if for_desktop else ("_cli", "page"))}
    found = {
        file.relative_to(_PACKAGE).as_posix(): file
        for file in sorted(_PACKAGE.rglob("[!.]*"))
        if file.is_file() and file.suffix != ".po"
        if left_out.isdisjoint(file.relative_to(_PACKAGE).parts)
    }
    if for_desktop:
        found |= {f"_course/{f.parent.name}/{f.name}": f for f in course.shipped().values()}
        found |= {f"_course/assignments/{f.stem}/{f.name}": f for f in course.assignments()}
    contents = {f"kakerlaviz/{name}": file.read_bytes() for name, file in found.items()}
    stem = f"kakerlaviz-{about.version}"
    fields = ("Metadata-Version", "Name", "Version", "License-Expression", "Requires-Python")
    head = [f"{name}: {about.metadata[name]}\n" for name in fields]
    for name, text in {
        "METADATA": "".join([*head, *(f"Requires-Dist: {each}\n" for each in own_requirements())]),
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": about.read_text("entry_points.txt") or "",
        "licenses/LICENSE": about.read_text("licenses/LICENSE") or "",
    }.items():
        contents[f"{stem}.dist-info/{name}"] = text.encode()
    record = f"{stem}.dist-info/RECORD"
    contents[record] = "".join(f"{name},,\n" for name in (*contents, record)).encode()
    return Wheel(f"{stem}-py3-none-any.whl", zipped(contents))


def zipped(contents: dict[str, bytes]) -> bytes:
    """Without dates, so that the same files give the same bytes and visitors keep their copy."""
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, content in contents.items():
            writer.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
