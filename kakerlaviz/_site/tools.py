"""The programs that a build runs, and the folder that keeps their results between builds."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

PAGE = Path(__file__).with_name("page")

_OLDEST_NODE = 20
# Only a build needs these, so they are kept out of the user's environment.
_PYTHON_TOOLS = (
    "doit==0.37.0",
    "hatchling==1.33.0",
    "jupyterlab-widgets==3.0.17",
    "jupyterlite-core==0.8.6",
    "jupyterlite-pyodide-kernel==0.8.6",
    "pkginfo==2.0",
)


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """Returns a folder that `make` fills once. An interrupted build leaves no half of it."""
    folder = user_cache_path("kakerlaviz", appauthor=False, ensure_exists=True) / name
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (draft := Path(scratch, name)).mkdir()
            make(draft)
            if not folder.is_dir():  # another build may have been quicker
                draft.rename(folder)
    return folder


def digest(content: bytes) -> str:
    """Returns a short name for this content."""
    return hashlib.sha256(content).hexdigest()[:12]


def run(*command: object, failure: str, **options: Any) -> str:
    """Returns what the command prints. `options` go to subprocess.run."""
    done = subprocess.run(
        list(map(str, command)), capture_output=True, encoding="utf-8", errors="replace", **options
    )
    if done.returncode:
        last_lines = (done.stderr or done.stdout).strip().splitlines()[-15:]
        raise ValueError("\n".join([failure, *(line[:300] for line in last_lines)]))
    return str(done.stdout)


def pip(*arguments: object) -> None:
    run(sys.executable, "-m", "pip", "-q", *arguments, failure="pip could not fetch a package:")


def python_tools() -> Path:
    name = f"tools-{digest(repr(_PYTHON_TOOLS).encode())}"
    return cached(name, lambda folder: pip("install", "--target", folder, *_PYTHON_TOOLS))


def run_python_tool(module: str, *arguments: object, cwd: Path) -> None:
    env = os.environ | {"PYTHONPATH": str(python_tools())}
    run(sys.executable, "-m", module, *arguments, cwd=cwd, env=env, failure=f"{module} failed:")


def check_node() -> None:
    advice = f"Building the site needs Node.js {_OLDEST_NODE} or later, with npm, from nodejs.org."
    if not shutil.which("node") or not shutil.which("npm"):
        raise ValueError(f"{advice} It is not on PATH.")
    version = run("node", "--version", failure="Node.js does not start:").strip()
    if int(version.lstrip("v").partition(".")[0]) < _OLDEST_NODE:
        raise ValueError(f"{advice} This is {version}.")


def node_modules() -> Path:
    """Pyodide, the widgets' JavaScript and esbuild. npm checks each against the lock file."""

    def install(folder: Path) -> None:
        for name in ("package.json", "package-lock.json"):
            shutil.copy(PAGE / name, folder)
        command = (shutil.which("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund")
        run(*command, cwd=folder, failure="npm could not fetch a package:")

    name = f"npm-{digest((PAGE / 'package-lock.json').read_bytes())}"
    return cached(name, install) / "node_modules"
