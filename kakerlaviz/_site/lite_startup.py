"""JupyterLite's kernel runs this as it starts, so no notebook installs anything."""

from IPython.core.interactiveshell import InteractiveShell


def _prepare(_: object) -> None:
    from importlib import import_module

    from kakerlaviz._site import in_browser

    _events.unregister("pre_run_cell", _prepare)
    pyodide = import_module("pyodide_js")
    archives = {
        name: [pyodide.lockfileBaseUrl + package["file_name"]]
        for package in pyodide.lockfile.to_py()["packages"].values()
        for name in package["imports"]
    }
    in_browser.prepare(archives, lambda name, share: None)


# Not at once: importing ipycanvas makes a widget, and the kernel cannot yet talk to the page.
_events = InteractiveShell.instance().events
_events.register("pre_run_cell", _prepare)
