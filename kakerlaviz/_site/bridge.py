"""Python's side of worker.js: the app without Jupyter, whose widgets talk straight to the page."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import comm
from comm.base_comm import BaseComm

import kakerlaviz
from kakerlaviz._site import in_browser


class Page:
    def __init__(
        self, post: Callable[..., None], report: in_browser.Report, root: str, archives: str
    ) -> None:
        class Comm(BaseComm):
            def publish_msg(
                self,
                msg_type: str,
                data: Any = None,
                metadata: Any = None,
                buffers: Any = None,
                **_: Any,
            ) -> None:
                text = json.dumps({"data": data, "metadata": metadata})
                post(msg_type, self.comm_id, text, [bytes(part) for part in buffers or ()])

        self._post = post
        comm.create_comm = Comm
        _stand_in_for_ipython()
        urls = {
            name: [root + part for part in parts] for name, parts in json.loads(archives).items()
        }
        in_browser.prepare(urls, report)

    def open(self, place: str, languages: str) -> None:
        from kakerlaviz._widgets.app import App

        self._app = App(kakerlaviz, place, languages, on_site=True)
        self._post("show", self._app.model_id)

    def hear(self, comm_id: str, text: str, buffers: Any) -> None:
        if target := comm.get_comm_manager().comms.get(comm_id):  # it may just have closed
            content = {"comm_id": comm_id, "data": json.loads(text)}
            target.handle_msg({"content": content, "buffers": [b.to_memoryview() for b in buffers]})

    def save(self) -> None:
        """Saves sooner than the app would, since a reload ends this Python without warning."""
        self._app.save_now()


def _stand_in_for_ipython() -> None:
    """ipywidgets imports it, which takes seconds, only to find that no shell is running."""

    def nothing(*_arguments: object, **_options: object) -> None:
        pass

    names = dict.fromkeys(("get_ipython", "display", "clear_output"), nothing)
    for part in ("", ".core", ".core.getipython", ".core.interactiveshell", ".display"):
        module = sys.modules[f"IPython{part}"] = ModuleType(f"IPython{part}")
        vars(module).update(names, __path__=[], InteractiveShell=object, version_info=(9, 0))
