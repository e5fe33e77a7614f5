"""A stretch of network on loopback, which a test can slow, silence, cut and restore."""

import contextlib
import socket
import threading
import time


class Relay:
    """`sockets` counts the WebSockets that were opened through it. `delay` is one way."""

    def __init__(self, origin):
        self._target = "127.0.0.1", int(origin.rpartition(":")[2])
        self._door = socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self._door.getsockname()[1]}"
        self.delay = 0
        self.sockets, self._lines, self._down = 0, [], False
        threading.Thread(target=self._accept, daemon=True).start()

    def silence(self):
        """Whatever is sent vanishes, and neither end is told."""
        self._down = True

    def cut(self):
        self._down = True
        self._hang_up()

    def restore(self):
        self._hang_up()
        self._down = False

    def close(self):
        self._lines.append(self._door)
        self.cut()

    def _hang_up(self):
        while self._lines:
            with contextlib.suppress(OSError), self._lines.pop() as line:
                line.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with contextlib.suppress(OSError):
            while near := self._door.accept()[0]:
                if self._down:
                    near.close()
                    continue
                far = socket.create_connection(self._target)
                self._lines += near, far
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                self.sockets += data.startswith(b"GET /api/kernels/") and b"/channels" in data[:99]
                time.sleep(self.delay)
                if not self._down:
                    sink.sendall(data)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
