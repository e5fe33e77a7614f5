"""The site's notebooks, in JupyterLite. They share the app's Pyodide folder and service worker."""

from __future__ import annotations

import json
import shutil
from pathlib import Path

from kakerlaviz._core import course
from kakerlaviz._site import public
from kakerlaviz._site.tools import python_tools, run_python_tool

REQUIREMENTS = ("comm", "ipython", "jedi", "micropip")

_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {
        "autosave": False,  # our extension saves what was edited
        "defaultViewers": {"markdown": "Markdown Preview"},
    },
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    "@jupyter-notebook/application-extension:shell": {"layout": {}},  # or docs go to a side panel
    "@jupyter-notebook/notebook-extension:scroll-output": {"autoScrollOutputs": False},
}
# Lite would remove every service worker of the host, and put its own in the place of the site's.
_KEEP_OFFLINE = b"""await (await import("../offline.js")).keepOffline();
Object.assign(navigator.serviceWorker ?? {}, {
  getRegistrations: async () => [],
  register: () => navigator.serviceWorker.ready,
});
"""
# Each of Lite's pages reads the script element of this one.
_INDEX = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>kakerlaviz</title><link rel="icon" href="data:,">
<meta http-equiv="refresh" content="0; url=notebooks/index.html?path=%s">
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{}</script>
</html>
"""


def build(site: Path, scratch: Path) -> None:
    """Writes `site`/lite, once `site`/pyodide is complete."""
    source, lite = scratch / "lite", site / "lite"
    (source / "files").mkdir(parents=True)
    _write_course(source / "files")
    lock = json.loads((site / "pyodide/pyodide-lock.json").read_bytes())
    # The widgets' JavaScript comes from the very wheels that the kernel loads.
    wheels = (lock["packages"][name]["file_name"] for name in ("anywidget", "ipycanvas"))
    options = {
        "LiteBuildConfig": {
            "apps": ["edit", "notebooks", "tree"],
            "federated_extensions": [str((site / "pyodide" / w).resolve()) for w in wheels],
            "ignore_sys_prefix": True,
            "no_sourcemaps": True,
            "output_dir": str(lite.resolve()),
        },
        "FederatedExtensionAddon": {
            "extra_labextensions_path": [
                f"{python_tools()}/share/jupyter/labextensions",
                str(course.EXTENSIONS),
            ]
        },
    }
    (source / "jupyter_lite_config.json").write_text(json.dumps(options))
    (source / "jupyter-lite.json").write_text(json.dumps(_page_config(lock["info"]["python"])))
    run_python_tool("jupyterlite_core", "build", cwd=source)
    start = lite / "config-utils.js"
    start.write_bytes(_KEEP_OFFLINE + start.read_bytes())
    (lite / "index.html").write_text(_INDEX % course.WELCOME)
    (lite / ".gitignore").write_text("!*\n")  # Many repositories ignore folders named "build".


def _write_course(folder: Path) -> None:
    course.deliver(folder)
    shutil.rmtree(folder / ".kakerlaviz")
    for file in folder.glob("*.ipynb"):
        book, _ = public.read(file, file)
        book["metadata"]["kernelspec"] |= {"name": "python", "display_name": "Python (Pyodide)"}
        file.write_text(json.dumps(book))  # Lite would join nbformat's lists of lines with commas.


def _page_config(python: str) -> dict[str, object]:
    packages = f"/lib/python{python.rpartition('.')[0]}/site-packages"
    kernel = {
        "pyodideUrl": "./../pyodide/pyodide.mjs",  # Lite resolves only what begins with "./"
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "packages": [*REQUIREMENTS, "kakerlaviz"],
            "env": {"PYTHONSTARTUP": f"{packages}/kakerlaviz/_site/lite_startup.py"},
        },
    }
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appName": "kakerlaviz",
            "disabledExtensions": ["@jupyter-notebook/notebook-extension:tab-icon"],  # not in Lite
            "exposeAppInBrowser": True,
            "faviconUrl": "./notebooks/favicon.ico",
            "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
            "settingsOverrides": _SETTINGS,
        },
    }
