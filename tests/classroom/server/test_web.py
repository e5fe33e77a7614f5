"""The real server, on loopback."""

import http.client
import socket
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from kakerlaviz import duell
from kakerlaviz.classroom._analysis.question import AskedTurn
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._server import addresses
from kakerlaviz.classroom._server.room import Room
from kakerlaviz.classroom._server.web import Server
from tests.classroom.phones import SocketPhone

BUSY_KERNEL = """
import sys
from pathlib import Path
from kakerlaviz import duell
from kakerlaviz.classroom._analysis.question import AskedTurn
from kakerlaviz.classroom._server.session import Session
session = Session(Path(sys.argv[1]), 0, None, None)
with session.room.changing():
    session.room.ask(AskedTurn(duell.Basic(), (0, 0, 0, 3), None))
print(session.server.port, session.room.code, flush=True)
while True:
    pass
"""


@pytest.fixture
def server(room):
    server = Server(room, public_url="https://school.example/class/")
    yield server
    server.stop()
    assert not server.faults


def fetch(server, path, method="GET"):
    line = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    line.request(method, path)
    response = line.getresponse()
    return response.status, response.read().decode()


def test_it_answers_while_a_cell_is_busy_and_resumes_after_a_kill(tmp_path):
    path = tmp_path / "class.jsonl"
    command = [sys.executable, "-c", BUSY_KERNEL, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as kernel:
        try:
            port, code = kernel.stdout.readline().split()
            phones = [SocketPhone(port) for _ in "ABCD"]
            for phone, row in zip(phones, "ABCD", strict=True):
                phone.join(code, row)
                phone.wait_for("Play both sides")
            for phone, row in zip(phones, "ABCD", strict=True):
                assert phone.press(f"answer {row} ABCD")["counted"]
        finally:
            kernel.kill()
    room = Room(path)
    server = Server(room)
    try:
        assert (server.port, room.code) == (int(port), code)
        for phone, row in zip(phones, "ABCD", strict=True):
            back = SocketPhone(port, phone.secret)
            back.hello()
            back.wait_for("Your answer is in")
            assert f"red in {row}" in back.page["lines"][0]
    finally:
        server.stop()
        room.close()


def test_there_is_one_page_and_it_holds_no_code(server, room):
    status, page = fetch(server, "/")
    assert status == 200
    assert fetch(server, "/class/") == (200, page)
    assert room.code not in page
    assert room.link_code not in page
    assert {route.path for route in server._app.routes} == {"/", "/ws", "/class/", "/class/ws"}
    assert fetch(server, "/", "POST")[0] == 405
    assert fetch(server, "/class.jsonl")[0] == 404
    assert server.link == f"https://school.example/class/#{room.link_code}"
    assert SocketPhone(server.port, path="/class/ws").hello() == {"seated": False}


def test_a_huge_or_binary_message_costs_only_its_sender(server, room):
    ada, eve = SocketPhone(server.port), SocketPhone(server.port)
    ada.join(room.code, "Ada")
    assert eve.say(b"\xff") == {"refused": words.UNREADABLE}
    with pytest.raises(ConnectionClosed, match="1009"):
        eve.say("x" * (limits.FRAME_BYTES + 1))
    with room.changing():
        room.ask(AskedTurn(duell.Basic(), (0, 0, 0, 0), None))
    ada.wait_for("Play both sides")


def test_stopping_frees_the_port_the_thread_and_the_phones(server):
    phone = SocketPhone(server.port)
    with pytest.raises(ValueError, match=f"port {server.port}"):
        Server(Room(None), server.port)
    server.stop()
    with pytest.raises(ConnectionClosed):
        phone.hello()
    assert server._thread not in threading.enumerate()
    socket.create_server(("127.0.0.1", server.port)).close()


def test_it_listens_again_after_its_socket_is_closed_as_on_windows(server, room):
    ada = SocketPhone(server.port)
    ada.join(room.code, "Ada")
    (listener,) = server._listeners

    async def fail_to_accept():
        listener.server.servers[0].close()

    server._run(fail_to_accept())
    for _ in range(200):
        if len(server._listeners) > 1:
            break
        time.sleep(0.05)
    assert SocketPhone(server.port).join(room.code, "Ben") == {"seated": True}
    assert ada.hello() == {"seated": True}


def test_the_address_comes_from_the_interfaces_alone(monkeypatch):
    listed = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth1": "169.254.3.3",
        "eth0": "10.0.0.5",
        "wlan0": "192.168.1.20",
        "wlan1": "192.168.9.9",
    }
    entries = {
        name: [
            SimpleNamespace(family=socket.AF_INET6, address="fe80::1"),
            SimpleNamespace(family=socket.AF_INET, address=address),
        ]
        for name, address in listed.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"wlan1": SimpleNamespace(isup=False)})
    monkeypatch.setattr(socket, "socket", None)
    assert [each.name for each in addresses.interfaces()] == ["wlan0", "eth0", "eth1", "docker0"]


@pytest.mark.parametrize(
    "url",
    [
        "https://hub.example/user/ada/proxy/8600/?token=s3cret",
        "https://ada:s3cret@hub.example/",
        "https://hub.example/user/s3cret/lab/tree/11.ipynb",
        "javascript:s3cret",
        "hub.example/s3cret",
    ],
)
def test_a_public_url_that_would_give_jupyter_away_is_refused(url):
    with pytest.raises(ValueError, match="public_url") as refusal:
        addresses.read_public_url(url)
    assert "s3cret" not in str(refusal.value)
