"""The class's web server. It has a thread and a loop of its own, so a busy cell does not stop it.

It has two routes, the page and its WebSocket. The teacher's controls never pass through it.
"""

from __future__ import annotations

import asyncio
import hashlib
import socket
import sys
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Coroutine
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from kakerlaviz._core.language import _, current_language, using_language
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._server.addresses import LOOPBACK
from kakerlaviz.classroom._server.protocol import MessageHandler, Phone
from kakerlaviz.classroom._server.room import Room

USUAL_PORTS = range(8600, 8610)
_STATIC = Path(__file__).parent / "static"
_TICK = 0.04
_PAGES_AT_A_TIME = 12  # taps are acknowledged in between
_BURST = 40  # answers in one tick
_LONGEST_TICK = 0.5  # a laptop that slept must not fast-forward the games
_OPEN_FILES = limits.CONNECTIONS + 256  # A kernel has some open before any phone connects.


class _Listener(NamedTuple):
    address: str
    listening: socket.socket
    server: uvicorn.Server
    serving: asyncio.Task[None]


class Server:
    """It listens on loopback from the start."""

    def __init__(self, room: Room, port: int | None = None, public_url: str | None = None) -> None:
        self.room, self.handler, self.public_url = room, MessageHandler(room), public_url
        self.open_on: str | None = None
        self._language = current_language()  # its thread does not inherit this
        self.faults: list[Exception] = []
        self._acknowledging = False
        self._listeners: list[_Listener] = []
        _allow_open_files()
        self._app = self._build_app()
        usual = [*filter(None, [room.port]), *USUAL_PORTS, 0]
        listening = _bind(LOOPBACK, usual if port is None else [port])
        self.port: int = listening.getsockname()[1]
        if self.port != room.port:
            with room.lock:
                room.remember_port(self.port)
        self._loop = _new_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="class", daemon=True)
        self._thread.start()
        self._run(self._listen(LOOPBACK, listening))
        asyncio.run_coroutine_threadsafe(self._run_clock(), self._loop)

    @property
    def trouble(self) -> str:
        return self.handler.trouble

    @property
    def url(self) -> str:
        return self.public_url or f"http://{self.open_on or LOOPBACK}:{self.port}/"

    @property
    def link(self) -> str:
        """What the QR code holds. Browsers keep the part after # out of requests and logs."""
        return f"{self.url}#{self.room.link_code}"

    def open_to(self, address: str | None) -> None:
        """Listen on this one address as well as on loopback, or with None on loopback alone."""
        if address == self.open_on:
            return
        listening = _bind(address, [self.port]) if address else None
        if self.open_on:
            self._run(self._stop_listening(self.open_on))
        if address and listening:
            self._run(self._listen(address, listening))
        self.open_on = address

    def stop(self) -> None:
        if self._loop.is_closed():
            return
        self._run(self._shut_down())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self.open_on = None

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    def _build_app(self) -> Starlette:
        html, headers = build()

        async def page(request: Request) -> HTMLResponse:
            return HTMLResponse(html, headers=headers)

        routes: list[BaseRoute] = []
        # Some proxies strip their prefix, and some pass it on.
        for prefix in {"/", unquote(urlsplit(self.public_url or "/").path)}:
            routes += Route(prefix, page), WebSocketRoute(f"{prefix}ws", self._serve_phone)
        return Starlette(routes=routes)

    async def _listen(self, address: str, listening: socket.socket) -> None:
        config = uvicorn.Config(
            self._app,
            http="h11",
            ws="websockets-sansio",
            ws_max_size=limits.FRAME_BYTES,
            ws_ping_interval=10,
            ws_ping_timeout=20,
            lifespan="off",
            log_config=None,
            log_level="critical",  # it would land in the notebook, on the projector
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        listener = uvicorn.Server(config)
        serving = asyncio.create_task(listener.serve([listening]))
        self._listeners.append(_Listener(address, listening, listener, serving))
        while not listener.started:
            if serving.done():
                serving.result()
            await asyncio.sleep(0.002)

    async def _stop_listening(self, address: str | None = None) -> None:
        ending = [other for other in self._listeners if address in (other.address, None)]
        for listener in ending:
            self._listeners.remove(listener)
            listener.server.should_exit = True
        await asyncio.gather(*(listener.serving for listener in ending))

    async def _listen_again(self) -> None:
        """On Windows one failed accept closes the listening socket. Its connections live on."""
        for address, listener in {other.address: other for other in self._listeners}.items():
            if listener.listening.fileno() == -1 and listener in self._listeners:
                with suppress(ValueError):  # it is tried again in a second
                    await self._listen(address, _bind(address, [self.port]))

    async def _shut_down(self) -> None:
        await self._stop_listening()
        rest = asyncio.all_tasks() - {asyncio.current_task()}
        for task in rest:
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)

    async def _run_clock(self) -> None:
        last, waiting = time.monotonic(), 0
        while True:
            await asyncio.sleep(_TICK)
            before, last = last, time.monotonic()
            self._safely(self._tick, min(last - before, _LONGEST_TICK))
            stale = len(self.room.roster.stale)
            if isinstance(self.room.activity, Round) and stale - waiting > _BURST:
                waiting = stale  # the class is answering all at once, and acknowledging comes first
                continue
            waiting = 0
            for _batch in range(0, stale + 1, _PAGES_AT_A_TIME):
                self._safely(self.handler.publish, _PAGES_AT_A_TIME)
                await asyncio.sleep(0)
            if int(last) != int(before):
                self._safely(self.handler.dismiss_the_idle, last)
                self._safely(self.handler.notice_the_silent, last)
                await self._listen_again()

    def _tick(self, seconds: float) -> None:
        if not self.handler.trouble:
            self.room.advance(seconds)

    def _safely(self, work: Callable[..., object], *arguments: object) -> None:
        """One fault must not end the class. The teacher's screen shows it."""
        try:
            with self.room.lock, using_language(self._language):
                work(*arguments)
        except Exception as error:
            self.faults[:] = [error]

    def _acknowledge(self) -> None:
        self._acknowledging = False
        self._safely(self.handler.acknowledge)

    async def _serve_phone(self, connection: WebSocket) -> None:
        await connection.accept()
        news = asyncio.Event()
        address = connection.client.host if connection.client else ""
        phone = Phone(address, time.monotonic(), news.set)
        self._safely(self.handler.connect, phone)
        sending = asyncio.create_task(_send_to_phone(connection, phone, news))
        try:
            while (message := await connection.receive())["type"] == "websocket.receive":
                self._safely(self.handler.hear, phone, message.get("text") or "", time.monotonic())
                if not self._acknowledging:  # all that has already arrived shares one disk write
                    self._acknowledging = True
                    self._loop.call_soon(self._acknowledge)
        finally:
            sending.cancel()
            self._safely(self.handler.disconnect, phone)


async def _send_to_phone(connection: WebSocket, phone: Phone, news: asyncio.Event) -> None:
    """Each phone has its own, so one that has stopped listening holds up nobody else."""
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await news.wait()
            news.clear()
            closing = phone.closing
            for text in phone.collect():
                await connection.send_text(text)
            if closing:
                await connection.close()
                return


def _bind(address: str, ports: list[int]) -> socket.socket:
    for port in ports:
        try:
            return socket.create_server((address, port), backlog=limits.CONNECTIONS)
        except OSError as error:
            failure = error
    sentence = _("Cannot listen on port {port} of {address}: {cause}.")
    raise ValueError(sentence.format(port=ports[-1], address=address, cause=failure.strerror))


def _allow_open_files() -> None:
    """Each phone takes one, and macOS allows 256 unless asked for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:  # No limit at all may be given as -1.
            wanted = hard if 0 <= hard < _OPEN_FILES else _OPEN_FILES
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":  # The kernel's own kind of loop stops at 512 sockets there.
        return asyncio.ProactorEventLoop()
    return asyncio.new_event_loop()


def build() -> tuple[str, dict[str, str]]:
    """Return the phones' page and its headers."""
    frame, style, script = (
        (_STATIC / f"phone.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    sentences = {key: escape(_(sentence)) for key, sentence in words.PAGE.items()}
    page = frame.format(
        language=current_language(),
        style=style,
        script=script,
        name_length=limits.NAME_LENGTH,
        **sentences,
    )
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "connect-src 'self' ws: wss:; "  # older iPhones do not count a WebSocket as 'self'
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return page, {
        "Content-Security-Policy": policy,
        "Cache-Control": "no-cache",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
