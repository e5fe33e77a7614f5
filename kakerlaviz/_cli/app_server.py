"""Voilà, set up to serve the app: on loopback, behind a token, and with nothing from the web."""

from __future__ import annotations

import logging
import os
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_data_dir
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from voila.app import Voila
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from kakerlaviz._cli.kernel import CONNECTION, own_kernel

_PAGE = Path(__file__).parent / "app_page"


def _set_xsrf_cookie(request: Any, **_: object) -> None:
    """Without it, a page that is left cannot end its kernel, which would keep its class locked."""
    request.xsrf_token  # noqa: B018


class _KernelSocket(KernelWebsocketHandler):
    """Stands in for Voilà's, which parses every frame in order to hide a notebook's code.

    A frame sent during a close has another format, and that parser then loops until memory is full.
    """

    def write_message(self, message: Any, binary: bool = False) -> Any:
        if self.ws_connection and not self.ws_connection.is_closing():
            return super().write_message(message, binary)
        return None  # the page asks for everything again when it is back


class AppServer(Voila):
    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(_PAGE))

    def init_settings(self) -> dict[str, Any]:
        self.voila_configuration.prelaunch_hook = _set_xsrf_cookie
        return {
            **super().init_settings(),
            "allow_remote_access": False,  # or it answers to any name that points at this machine
        }

    def init_handlers(self) -> list[Any]:
        return [
            (path, _KernelSocket if handler is VoilaKernelWebsocketHandler else handler, *rest)
            for path, handler, *rest in super().init_handlers()
        ]

    def listen(self) -> None:
        self._wants_browser: bool = self.open_browser
        self.open_browser: bool = True  # launch_browser is the one hook after the port is known
        super().listen()

    def launch_browser(self) -> None:
        address = f"{self.connection_url}?token={self.identity_provider.token}"
        print(f"The app is at {address}\nKeep this window open. Ctrl+C ends it.", flush=True)
        if self._wants_browser:  # Voilà's own way leaves the token out, and ends at a login form
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def serve(folder: Path, options: Sequence[str]) -> None:
    os.environ["KAKERLAVIZ_APP_FOLDER"] = str(folder)  # for app.ipynb
    # nbformat 5.10 writes a key there without making the folder, which a first-time user lacks.
    Path(jupyter_data_dir()).mkdir(mode=0o700, parents=True, exist_ok=True)
    # Tornado takes Jupyter's milliseconds for seconds, and warns. Jupyter's own pings are unharmed,
    # whereas a ws_ping_timeout that ends the warning closes a healthy socket every 30 seconds.
    logging.getLogger("tornado.general").addFilter(
        lambda record: "websocket_ping_timeout" not in record.getMessage()
    )
    ours = [
        str(_PAGE / "app.ipynb"),
        "--Voila.ip=127.0.0.1",
        "--Voila.auto_token=True",
        "--Voila.log_level=ERROR",
        f"--Voila.{CONNECTION}",
        "--VoilaConfiguration.http_header_envs=Accept-Language",
        "--VoilaConfiguration.show_tracebacks=True",
    ]
    with own_kernel():
        AppServer.launch_instance([*ours, *options])
