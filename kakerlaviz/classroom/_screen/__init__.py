"""`kv.host`: the teacher's screen for a live class."""

from __future__ import annotations

from kakerlaviz import loop
from kakerlaviz._core import files
from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.language import using_language_if_given
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._screen.screen import Host
from kakerlaviz.classroom._server.addresses import read_public_url
from kakerlaviz.classroom._server.session import Session
from kakerlaviz.loop._rules.model import read_board


def host(
    file: files.FilePath = "class.jsonl",
    *,
    simulated: int = 0,
    board: loop.Board | None = None,
    port: int | None = None,
    public_url: str | None = None,
    language: str | None = None,
) -> Host:
    """Open the teacher's screen for a live class, which students join from their phones.

    The class is stored in `file` from the first student on, and resumes from it. With `simulated`
    students it is a rehearsal, and nothing is stored. `board` is for Kakerlaloop's tables.
    Behind a proxy, give the `port` that it forwards to, and the `public_url` that phones use.
    `language` is that of this screen and of every phone. `close()` stops the server.

    >>> host = kv.host(simulated=24)
    >>> host.ask(theory.classic("stag hunt"))
    >>> host.close()
    """
    path = files.as_path(file).resolve()
    board = read_board(loop.Board() if board is None else board)
    simulated = whole_number("simulated", simulated, 0, limits.STUDENTS)
    port = None if port is None else whole_number("port", port, 1, 65_535)
    public_url = None if public_url is None else read_public_url(public_url)
    with using_language_if_given(language):
        return Host(Session(None if simulated else path, simulated, port, public_url), board)
