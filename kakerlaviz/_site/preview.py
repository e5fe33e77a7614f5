"""Serves a site on loopback as a plain web host would: with gzip, and no special headers."""

from __future__ import annotations

import gzip
import sys
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

# Named here, since Windows takes types from its registry, where they are often wrong.
_COMPRESSED = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def send_head(self) -> BinaryIO | None:
        file = Path(self.translate_path(self.path))
        if file.is_dir() and self.path.partition("?")[0].endswith("/"):
            file /= "index.html"
        if file.suffix not in _COMPRESSED or not file.is_file():
            return super().send_head()
        self.send_response(HTTPStatus.OK)
        content = file.read_bytes()
        if "gzip" in self.headers.get("Accept-Encoding", ""):
            content = _gzipped(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", _COMPRESSED[file.suffix])
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return BytesIO(content)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@lru_cache(maxsize=512)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6)


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder: Path, port: int = 0, handler: type[Handler] = Handler) -> None:
        try:
            super().__init__(("127.0.0.1", port), partial(handler, directory=str(folder)))
        except OSError as error:
            raise ValueError(f"Cannot serve on port {port}: {error.strerror}.") from error
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a tab that was closed
            super().handle_error(request, client_address)
