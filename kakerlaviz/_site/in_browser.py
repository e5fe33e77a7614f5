"""Runs under Pyodide, in the app and in the notebooks: packages arrive at their first import."""

from __future__ import annotations

import site
import sys
import zipfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from gzip import decompress
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from types import ModuleType

from kakerlaviz._core.language import _

Report = Callable[[str, float], object]
"""Hears a package's name, and the share of it that has arrived."""


def prepare(archives: Mapping[str, Sequence[str]], report: Report) -> None:
    """`archives` has, for each import, the URL of a wheel or those of a gzipped zip's parts."""
    sys.meta_path.insert(0, _Downloader(archives, report))
    _import_ipycanvas_alone()


class _Downloader:
    """Pyodide itself only looks at the imports in a notebook's cells."""

    def __init__(self, archives: Mapping[str, Sequence[str]], report: Report) -> None:
        self._archives, self._report = archives, report

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if path is not None or name not in self._archives or name in sys.modules:
            return None
        # An import that stopped at a failed download has left parts behind that would not fit.
        for part in [module for module in sys.modules if module.startswith(f"{name}.")]:
            del sys.modules[part]
        return PathFinder.find_spec(name) or self._fetch(name)

    def _fetch(self, name: str) -> ModuleSpec | None:
        urls, parts = self._archives[name], []
        try:
            for done, url in enumerate(urls):
                self._report(name, done / len(urls))
                parts.append(_download(url))
            whole = b"".join(parts)
            archive = zipfile.ZipFile(BytesIO(whole if url.endswith(".whl") else decompress(whole)))
        except (OSError, EOFError, zlib.error, zipfile.BadZipFile) as error:  # or a login page came
            message = _("This needs a download, which failed. Check your connection and try again.")
            raise ImportError(message) from error
        self._report(name, 1)
        archive.extractall(site.getsitepackages()[0])
        invalidate_caches()
        return PathFinder.find_spec(name)


def _download(url: str) -> bytes:
    """An import cannot await, but a web worker may block."""
    request = import_module("js").XMLHttpRequest.new()
    request.open("GET", url, False)
    request.responseType = "arraybuffer"
    with suppress(import_module("pyodide.ffi").JsException):
        request.send()
    if request.status != 200:
        raise OSError(f"No answer from {url}")
    return bytes(request.response.to_bytes())


def _import_ipycanvas_alone() -> None:
    """It imports NumPy and Pillow, which are 4 MB, and needs them only for arrays and images."""

    def from_real(module: str, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(import_module(module), name)

    later = {n: ModuleType(n) for n in ("numpy", "PIL", "PIL.Image") if n not in sys.modules}
    for name, module in later.items():
        vars(module)["__getattr__"] = partial(from_real, name)
    if "PIL" in later:
        vars(later["PIL"])["Image"] = later["PIL.Image"]
    sys.modules.update(later)
    try:
        import_module("ipycanvas")
    finally:
        for name in later:
            del sys.modules[name]
