"""Runs the command as a user would, on loopback, and away from that user's own settings."""

import contextlib
import os
import re
import socket
import subprocess
import sys
import time
import urllib.request

COMMAND = (sys.executable, "-m", "kakerlaviz")
_ADDRESS = re.compile(r"(http://(?:127\.0\.0\.1|localhost):\d+)(/\S*)\?token=(\w+)\s")


def private_environment(home):
    places = {"JUPYTER_CONFIG_DIR": "config", "JUPYTER_DATA_DIR": "data", "IPYTHONDIR": "ipython"}
    env = os.environ | {name: str(home / place) for name, place in places.items()}
    env |= {"HOME": str(home), "USERPROFILE": str(home)}
    return {k: v for k, v in env.items() if k not in ("JUPYTER_PATH", "JUPYTER_PREFER_ENV_PATH")}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(origin):
    """Jupyter prints its address a moment before it listens there."""
    for _ in range(300):
        with contextlib.suppress(OSError):
            socket.create_connection(("127.0.0.1", int(origin.rpartition(":")[2]))).close()
            return
        time.sleep(0.1)


class Server:
    def __init__(self, origin, page, token, pid):
        self.origin, self.page, self.token, self.pid = origin, page, token, pid
        self.address = f"{origin}{page}?token={token}"

    def get(self, path, *, token=True, **headers):
        request = urllib.request.Request(self.origin + path, headers=headers)
        if token:
            request.add_header("Authorization", f"token {self.token}")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=60) as reply:
            return reply.read().decode()


@contextlib.contextmanager
def serving(home, *arguments, command=COMMAND, **variables):
    """Yields the server at the address that the command prints."""
    log = home / "server.log"
    full = [*command, *arguments, "--no-browser", f"--port={free_port()}"]
    env = private_environment(home) | variables
    with log.open("w") as output:
        process = subprocess.Popen(full, cwd=home, env=env, stdout=output, stderr=output)
    try:
        for _ in range(900):
            if (found := _ADDRESS.search(log.read_text())) or process.poll() is not None:
                break
            time.sleep(0.1)
        assert found, log.read_text()
        server = Server(*found.groups(), process.pid)
        wait_for_port(server.origin)
        yield server
    finally:
        process.terminate()
        process.wait(30)
