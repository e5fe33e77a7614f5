"""`kakerlaviz doctor`: what keeps boards from showing. It only looks, and changes nothing."""

from __future__ import annotations

import json
import shutil
import sys
import sysconfig
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from kakerlaviz._cli import kernel

Faults = Iterator[tuple[str, str]]  # What is wrong, and its remedy.

# Each front-end extension, and the package that brings it.
_EXTENSIONS = {
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets",
    "ipycanvas": "ipycanvas",
    "anywidget": "anywidget",
}
_PYTHON = f'"{sys.executable}"' if " " in sys.executable else sys.executable
_RELOAD = "then restart JupyterLab and reload its page"


def examine(say: Callable[[str], object]) -> bool:
    """Says what it finds, and returns whether all is well."""
    say(f"Python {sys.version.split()[0]} in {sys.prefix}\n")
    sound = True
    for subject, check in {"packages": _packages, "extensions": _front, "kernel": _kernel}.items():
        try:
            faults = list(check())
        except Exception as error:  # A broken set-up is just what this is run on.
            faults = [(f"Cannot check the {subject}: {error!r}", "mend or remove what that names")]
        lines = [f"FAULT {what}\n      To mend it, {remedy}." for what, remedy in faults]
        say("\n".join(lines) or f"ok    The {subject}")
        sound = sound and not faults
    if other := _other_lab():
        say(f"note  `jupyter lab` starts another environment's {other}, which may show no boards.")
    if sound:
        say("\nNothing is wrong here. If a board is only a picture, run its cell.")
    return sound


def _packages() -> Faults:
    for wanted in map(Requirement, metadata.requires("kakerlaviz") or ()):
        if wanted.marker and not wanted.marker.evaluate({"extra": ""}):
            continue
        wanted.marker = None  # Its quotes would end those of the command.
        remedy = f'run {_PYTHON} -m pip install "{wanted}", and restart the kernel'
        if not (found := _installed(wanted.name)):
            yield f"{wanted.name} is not installed.", remedy
        elif unmet := [s for s in wanted.specifier if not s.contains(found, prereleases=True)]:
            need = "does not work with it" if unmet[0].operator == "!=" else f"needs {unmet[0]}"
            yield f"{wanted.name} is version {found}, and kakerlaviz {need}.", remedy


def _installed(package: str) -> str | None:
    return next((found.version for found in metadata.distributions(name=package)), None)


def _front() -> Faults:
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_dir
    from jupyterlab_server.config import get_page_config

    places = jupyter_path("labextensions")
    config = get_page_config(places, str(Path(get_app_dir(), "settings")))
    for name, package in _EXTENSIONS.items():
        # JupyterLab takes the first copy.
        copies = [Path(p, name) for p in places if Path(p, name, "package.json").is_file()]
        own = [copy for copy in copies if copy.is_relative_to(Path(sys.prefix, "share"))]
        disabled = [off for off in config["disabledExtensions"] if off.split(":")[0] == name]
        pinned = "==".join(filter(None, [package, _installed(package)]))
        again = f"run {_PYTHON} -m pip install --force-reinstall --no-deps {pinned}, {_RELOAD}"
        subject = f"The front-end extension {name}"
        if not copies:
            yield f"{subject} is missing.", again
        elif disabled:
            enable = f"run {_PYTHON} -m jupyter labextension enable {disabled[0]}, {_RELOAD}"
            yield f"{subject} is disabled.", enable
        elif own and _extension_version(own[0]) != _extension_version(copies[0]):
            remove = f"remove that folder, {_RELOAD}"
            yield f"{subject} is hidden by another version of it, in {copies[0]}.", remove
        elif not any(copies[0].glob("static/remoteEntry*.js")):
            yield f"{subject} has lost its files, in {copies[0]}.", again


def _extension_version(folder: Path) -> object:
    return json.loads((folder / "package.json").read_bytes()).get("version")


def _kernel() -> Faults:
    from jupyter_client.kernelspec import KernelSpecManager

    manager = KernelSpecManager()
    remove = f"remove the folder {manager.find_kernel_specs()[kernel.NAME]}"
    try:
        program = manager.get_kernel_spec(kernel.NAME).argv[0]
    except (ValueError, IndexError):
        yield f"The kernel {kernel.NAME} has a damaged kernel.json.", remove
        return
    # Jupyter reads a bare name as its own Python. Otherwise folders are compared, since every
    # virtual environment's Python links to the same file.
    bare = program in ("python", "python3", f"python3.{sys.version_info.minor}")
    if not bare and Path(program).parent.resolve() != Path(sys.executable).parent.resolve():
        remedy = f"use the kakerlaviz command, which brings its own kernel, or {remove}"
        yield f"The kernel {kernel.NAME} is from another environment: it runs {program}.", remedy


def _other_lab() -> str | None:
    """Finds another JupyterLab on PATH, which is no fault unless it opens these notebooks."""
    found = shutil.which("jupyter-lab")
    schemes = (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user"))
    ours = [Path(sysconfig.get_path("scripts", scheme)).resolve() for scheme in schemes]
    return found if found and Path(found).parent.resolve() not in ours else None
