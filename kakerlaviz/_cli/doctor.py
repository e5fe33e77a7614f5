"""`kakerlaviz doctor`: what keeps boards from showing. It only looks, and changes nothing."""

from __future__ import annotations

import json
import os
import shutil
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path
from typing import Literal, NamedTuple

from kakerlaviz._cli import kernel

# Each front-end extension, and the package that brings it.
_EXTENSIONS = {
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets",
    "ipycanvas": "ipycanvas",
    "anywidget": "anywidget",
}
_PYTHON = f'"{sys.executable}"' if " " in sys.executable else sys.executable
_RELOAD = "then restart JupyterLab and reload its page"


class Finding(NamedTuple):
    grade: Literal["ok", "note", "FAULT"]
    what: str
    remedy: str = ""


def examine() -> list[Finding]:
    findings: list[Finding] = []
    for subject, check in (("packages", _packages), ("extensions", _front), ("kernel", _kernel)):
        try:
            findings.extend(check())
        except Exception as error:  # a broken set-up is just what this is run on
            remedy = "mend or remove what that names, or install kakerlaviz again"
            findings.append(Finding("FAULT", f"Cannot check the {subject}: {error!r}", remedy))
    return [*findings, *_other_lab()]


def report(findings: Sequence[Finding]) -> str:
    lines = [f"Python {sys.version.split()[0]} in {sys.prefix}", ""]
    for grade, what, remedy in findings:
        lines += [f"{grade:<6}{what}", *[f"      To mend it, {remedy}."] * bool(remedy)]
    if not any(each.grade == "FAULT" for each in findings):
        lines += ["", "Nothing is wrong here. If a board is only a picture, run its cell."]
    return "\n".join(lines)


def _packages() -> list[Finding]:
    from packaging.requirements import Requirement

    faults = []
    for wanted in map(Requirement, metadata.requires("kakerlaviz") or ()):
        if wanted.marker and not wanted.marker.evaluate({"extra": ""}):
            continue
        wanted.marker = None  # its quotes would end those of the command
        remedy = f'run {_PYTHON} -m pip install "{wanted}", and restart the kernel'
        found = _version(wanted.name)
        if found is None:
            faults.append(Finding("FAULT", f"{wanted.name} is not installed.", remedy))
        elif unmet := [s for s in wanted.specifier if not s.contains(found, prereleases=True)]:
            need = "does not work with it" if unmet[0].operator == "!=" else f"needs {unmet[0]}"
            what = f"{wanted.name} is version {found}, and kakerlaviz {need}."
            faults.append(Finding("FAULT", what, remedy))
    return faults or [Finding("ok", f"Packages, with ipykernel {_version('ipykernel')}")]


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def _front() -> Iterator[Finding]:
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_dir
    from jupyterlab_server.config import get_page_config

    places = jupyter_path("labextensions")
    config = get_page_config(places, str(Path(get_app_dir(), "settings")))
    for name, package in _EXTENSIONS.items():
        copies = [Path(p, name) for p in places if Path(p, name, "package.json").is_file()]
        disabled = [off for off in config["disabledExtensions"] if off.split(":")[0] == name]
        pinned = "==".join(filter(None, [package, _version(package)]))
        again = f"run {_PYTHON} -m pip install --force-reinstall --no-deps {pinned}, {_RELOAD}"
        subject = f"The front-end extension {name}"
        if not copies:
            yield Finding("FAULT", f"{subject} is missing.", again)
        elif disabled:
            enable = f"run {_PYTHON} -m jupyter labextension enable {disabled[0]}, {_RELOAD}"
            yield Finding("FAULT", f"{subject} is disabled.", enable)
        elif _is_stranger(copies):
            what = f"{subject} is hidden by another version of it, in {copies[0]}."
            yield Finding("FAULT", what, f"remove that folder, {_RELOAD}")
        elif not any(copies[0].glob("static/remoteEntry*.js")):
            yield Finding("FAULT", f"{subject} has lost its files, in {copies[0]}.", again)
        else:
            yield Finding("ok", f"{subject} {_extension_version(copies[0])}")


def _extension_version(folder: Path) -> str:
    return str(json.loads((folder / "package.json").read_bytes()).get("version"))


def _is_stranger(copies: Sequence[Path]) -> bool:
    """Whether the copy that JupyterLab takes, the first, differs from this environment's."""
    own = [copy for copy in copies if copy.is_relative_to(Path(sys.prefix, "share"))]
    return bool(own) and _extension_version(own[0]) != _extension_version(copies[0])


def _kernel() -> Iterator[Finding]:
    from jupyter_client.kernelspec import KernelSpecManager

    manager = KernelSpecManager()
    folder = manager.find_kernel_specs()[kernel.NAME]
    try:
        program = manager.get_kernel_spec(kernel.NAME).argv[0]
    except (ValueError, IndexError):
        what = f"The kernel {kernel.NAME} has a damaged kernel.json."
        yield Finding("FAULT", what, f"remove the folder {folder}")
        return
    # Jupyter reads these bare names as its own Python.
    own = program in ("python", "python3", f"python3.{sys.version_info.minor}")
    if own or _same_folder(Path(program).parent, Path(sys.executable).parent):
        yield Finding("ok", f"The kernel {kernel.NAME} runs in this environment")
    else:
        yield Finding(
            "FAULT",
            f"The kernel {kernel.NAME} is from another environment: it runs {program}.",
            "open the notebooks with the kakerlaviz command, which brings its own kernel, "
            f"or remove the folder {folder}",
        )


def _other_lab() -> Iterator[Finding]:
    """No fault, as long as that one is not used for these notebooks."""
    found = shutil.which("jupyter-lab")
    schemes = (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user"))
    ours = (sysconfig.get_path("scripts", scheme) for scheme in schemes)
    if found and not any(_same_folder(Path(found).parent, Path(each)) for each in ours):
        what = f"`jupyter lab` starts {found}, of another environment, which may show no boards."
        yield Finding("note", what, "open the notebooks with the kakerlaviz command")


def _same_folder(one: Path, other: Path) -> bool:
    """Folders are compared, since every virtual environment's Python links to the same file."""
    return os.path.normcase(one.resolve()) == os.path.normcase(other.resolve())
