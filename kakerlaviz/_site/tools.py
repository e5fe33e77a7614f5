"""The programs that a build runs, and the folder that keeps their results between builds."""

from __future__ import annotations

import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

PAGE = Path(__file__).with_name("page")

_OLDEST_NODE = 20


def cache_folder() -> Path:
    folder = user_cache_path("kakerlaviz", appauthor=False)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """A folder that `make` fills once. An interrupted build leaves no half of it."""
    folder = cache_folder() / name
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (draft := Path(scratch, name)).mkdir()
            make(draft)
            if not folder.is_dir():  # another build may have been quicker
                draft.rename(folder)
    return folder


def digest(*contents: bytes) -> str:
    """A short name for these contents."""
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def run(*command: object, cwd: Path | None = None, failure: str) -> str:
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        last_lines = (done.stderr or done.stdout).strip().splitlines()[-15:]
        raise ValueError("\n".join([failure, *(line[:300] for line in last_lines)]))
    return done.stdout


def pip(*arguments: object) -> None:
    if not find_spec("pip"):
        raise ValueError(f"Building the site needs pip. Run: {sys.executable} -m ensurepip")
    run(sys.executable, "-m", "pip", "-q", *arguments, failure="pip could not fetch a package:")


def find_node() -> tuple[str, str]:
    """The paths of node and npm."""
    node, npm = shutil.which("node"), shutil.which("npm")
    advice = f"Building the site needs Node.js {_OLDEST_NODE} or later, with npm"
    if not node or not npm:
        missing = "npm" if node else "node"
        raise ValueError(f"{advice}, and {missing} is not on PATH. Get it from nodejs.org.")
    version = run(node, "--version", failure="Node.js does not start:").strip()
    if int(version.lstrip("v").partition(".")[0]) < _OLDEST_NODE:
        raise ValueError(f"{advice}, and this is {version}. Get a newer one from nodejs.org.")
    return node, npm


def node_modules() -> Path:
    """Pyodide, the widgets' JavaScript and esbuild. npm checks each against the lock file."""

    def install(folder: Path) -> None:
        for name in ("package.json", "package-lock.json"):
            shutil.copy(PAGE / name, folder)
        options = ("--ignore-scripts", "--no-audit", "--no-fund")
        run(find_node()[1], "ci", *options, cwd=folder, failure="npm could not fetch a package:")

    name = f"npm-{digest((PAGE / 'package-lock.json').read_bytes())}"
    return cached(name, install) / "node_modules"
