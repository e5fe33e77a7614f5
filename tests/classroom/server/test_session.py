"""Who hosts a class: a cell that runs again, a newer page, and the classes that came before."""

import errno
import os
import socket
import subprocess
import sys

import pytest

from kakerlaviz.classroom._server.session import Session, stop_all
from tests.classroom.phones import SocketPhone

SECOND_ADDRESS = "127.0.0.2" if sys.platform == "linux" else None  # loopback too
ORPHAN = """
import sys
from pathlib import Path
from kakerlaviz.classroom._server.session import Session
session = Session(Path(sys.argv[1]), 0, None, None)
session.server.open_to(sys.argv[2] or None)
print(session.server.port, session.room.code, flush=True)
while not session.taken_over:  # a busy cell
    pass
sys.stdin.read()
"""


@pytest.fixture
def path(tmp_path):
    yield tmp_path / "class.jsonl"
    stop_all()


def host(path, port=None):
    return Session(path, 0, port, None)


def enrol(session, name):
    phone = SocketPhone(session.server.port)
    assert phone.join(session.room.code, name) == {"seated": True}
    return phone


def has_seat(phone, port):
    return SocketPhone(port, phone.secret).hello()["seated"]


@pytest.fixture
def fill_disk(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(os, "fsync", full)


@pytest.mark.parametrize("joined", [True, False])
def test_a_new_page_takes_the_class_from_a_kernel_left_behind(path, joined):
    command = [sys.executable, "-c", ORPHAN, path, SECOND_ADDRESS or ""]
    pipes = {"stdout": subprocess.PIPE, "stdin": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as orphan:
        try:
            port, code = orphan.stdout.readline().split()
            ada = SocketPhone(port)
            assert not joined or ada.join(code, "Ada")["seated"]
            session = host(path, int(port))
            assert session.server.open_on == SECOND_ADDRESS
            assert has_seat(ada, port) == joined
            assert orphan.poll() is None
        finally:
            orphan.kill()


def test_hosting_again_on_a_full_disk_keeps_the_class_alive(path, fill_disk, monkeypatch):
    first = host(path)
    ada = enrol(first, "Ada")
    fill_disk()
    with first.room.lock:
        first.room.rename(1, "Ann")
    second = host(path)
    assert "refused" in SocketPhone(first.server.port, ada.secret).hello()
    assert "No space" in second.trouble
    with pytest.raises(ValueError, match="No space"):
        second.start_anew(delete=False)
    monkeypatch.undo()
    assert has_seat(ada, first.server.port)
    assert "Ann" in path.read_text()


def test_hosting_again_on_a_taken_port_changes_nothing(path):
    first = host(path)
    ada, port = enrol(first, "Ada"), first.server.port
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(ValueError, match="port"):
        host(path, taken.getsockname()[1])
    assert has_seat(ada, port)


def test_an_earlier_class_reopens_with_its_seats(path):
    session = host(path)
    ada, port = enrol(session, "Ada"), session.server.port
    session.start_anew(delete=False)
    ben = enrol(session, "Ben")
    assert not has_seat(ada, port)
    (earlier,) = session.earlier_classes()
    assert (earlier.students, earlier.rounds) == (1, 0)
    kept = session.reopen(earlier.path)
    assert (has_seat(ada, port), has_seat(ben, port)) == (True, False)
    assert [each.path for each in session.earlier_classes()] == [kept]


def test_a_damaged_earlier_class_leaves_the_present_one_running(path):
    session = host(path)
    ada, damaged = enrol(session, "Ada"), path.with_name("class-2020-01-31.jsonl")
    damaged.write_text("no class")
    with pytest.raises(ValueError, match="not a stored class"):
        session.reopen(damaged)
    assert ada.hello() == {"seated": True}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.parametrize("hard", [4096, 512])
def test_the_limit_on_open_files_is_raised(path, hard):
    script = (
        "import resource, sys, pathlib\n"
        f"resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))\n"
        "from kakerlaviz.classroom._server.session import Session\n"
        "session = Session(pathlib.Path(sys.argv[1]), 0, None, None)\n"
        "print(session.server.port, flush=True)\n"
        "sys.stdin.read()"
    )
    pipes = {"stdout": subprocess.PIPE, "stdin": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], text=True, **pipes) as kernel:
        port = kernel.stdout.readline().strip()
        lines = [socket.create_connection(("127.0.0.1", int(port))) for _ in range(300)]
        assert SocketPhone(port).hello() == {"seated": False}
        for line in lines:
            line.close()
