"""JupyterLite's kernel runs this as it starts, so no notebook installs anything."""

from IPython.core.interactiveshell import InteractiveShell


def _prepare(_: object) -> None:
    from kakerlaviz._site import in_browser

    _events.unregister("pre_run_cell", _prepare)
    in_browser.prepare()


# Not at once: importing ipycanvas makes a widget, and the kernel cannot yet talk to the page.
_events = InteractiveShell.instance().events
_events.register("pre_run_cell", _prepare)
