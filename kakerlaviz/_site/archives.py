"""The app's Python as zip files of bytecode: one for the first board, and the rest in parts."""

from __future__ import annotations

import gzip
import re
import shutil
import zipfile
from pathlib import Path

from kakerlaviz._site.packages import Wheel
from kakerlaviz._site.tools import PAGE, cached, digest, node_modules, run

_WIDGETS = ("anywidget", "ipycanvas", "ipywidgets")
_FIRST = (*_WIDGETS, "comm", "psygnal", "traitlets", "typing-extensions")
# Large, and used by screens. Any other package is fetched as its wheel.
_LARGE = ("matplotlib", "numpy", "pillow", "pyparsing")
# Of the standard library, what no lesson and no simple game imports. It too comes at first use.
_RARE = (
    *("_pydatetime", "_pyio", "_pyrepl", "argparse", "bdb", "compileall", "configparser"),
    *("doctest", "ftplib", "http", "imaplib", "mailbox", "modulefinder", "multiprocessing"),
    *("optparse", "pdb", "pickletools", "plistlib", "pstats", "pydoc", "smtplib", "socketserver"),
    *("tarfile", "trace", "tracemalloc", "unittest", "wave", "wsgiref", "xml", "xmlrpc"),
)
_UNUSED = re.compile(
    r"(^|/)(tests|labextension|nbextension|sample_data|pydoc_data)/"
    r"|\.data/|\.(pyi|pxd|h|a)$|/RECORD$|/$"
    r"|^kakerlaviz/(classroom|interop|_exercises|_course)/"  # which only notebooks reach
    r"|^kakerlaviz/_site/(?!__init__|bridge|in_browser)\w+\.py"  # which only a build needs
)
_PART = 1_000_000  # bytes. A download that blocks tells nothing of its progress until it ends.


def write(site: Path, scratch: Path, wheels: dict[str, Wheel]) -> dict[str, list[str]]:
    """Returns the files to fetch for each import that the first board does without."""
    stdlib = Wheel(site / "pyodide/python_stdlib.zip")
    groups = {"stdlib": [stdlib], "rare": [stdlib], "first": [wheels[name] for name in _FIRST]}
    groups |= {name: [wheels[name]] for name in _LARGE}
    recipe = [Path(__file__), PAGE / "compile.mjs"]
    recipe += [wheel.file for group in groups.values() for wheel in group]
    name = digest(b"".join(file.read_bytes() for file in recipe))
    theirs = cached(f"bytecode-{name}", lambda folder: _pack(groups, folder))
    shutil.copytree(theirs, site / "app", dirs_exist_ok=True)
    (own := scratch / "bytecode").mkdir()
    _pack({"kakerlaviz": [wheels["kakerlaviz"]]}, own)
    shutil.copy(own / "kakerlaviz.pack", site / "app")

    def parts(name: str) -> list[str]:
        return sorted(f"app/{part.name}" for part in theirs.glob(f"{name}-*.part"))

    return dict.fromkeys(_RARE, parts("rare")) | {
        imported: parts(name) or [f"pyodide/{wheel.file.name}"]
        for name, wheel in wheels.items()
        if name not in (*_FIRST, "kakerlaviz", "ipython")
        for imported in wheel.imports()
    }


def _pack(groups: dict[str, list[Wheel]], folder: Path) -> None:
    for name, group in groups.items():
        with zipfile.ZipFile(folder / f"{name}.zip", "w") as target:
            for source in (wheel.open() for wheel in group):
                for path in source.namelist():
                    is_rare = path.partition("/")[0].removesuffix(".py") in _RARE
                    if is_rare == (name == "rare") and not _UNUSED.search(path):
                        target.writestr(path, source.read(path))
    failure = "Pyodide could not compile the packages:"
    run("node", PAGE / "compile.mjs", node_modules(), folder.resolve(), failure=failure)
    for name in groups:
        # Compressed as a whole, which is a fifth smaller than file by file. Not named .gz, since
        # some hosts would unpack that on the way.
        whole = gzip.compress((folder / f"{name}.zip").read_bytes(), 6, mtime=0)
        (folder / f"{name}.zip").unlink()
        if name not in (*_LARGE, "rare"):
            (folder / f"{name}.pack").write_bytes(whole)
            continue
        stem = f"{name}-{digest(whole)}"
        for number, start in enumerate(range(0, len(whole), _PART)):
            (folder / f"{stem}-{number:02}.part").write_bytes(whole[start : start + _PART])
