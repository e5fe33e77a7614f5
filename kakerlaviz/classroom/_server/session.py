"""A room and its server, from start to stop. One file has one session, and the newest wins."""

from __future__ import annotations

import atexit
import json
import re
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kakerlaviz._core.files import replace, unused_name
from kakerlaviz._core.language import N_, _
from kakerlaviz.classroom._server.room import Room
from kakerlaviz.classroom._store.journal import set_aside

if TYPE_CHECKING:
    from kakerlaviz.classroom._server.takeover import Claim
    from kakerlaviz.classroom._server.web import Server

_RUNNING: dict[Path | None, Session] = {}

_FAULT = N_("Something went wrong in the class's server. {cause}")
_DISPLACED = N_("Another program changed the class's file. Its version is kept as {file}.")


class EarlierClass(NamedTuple):
    path: Path
    students: int
    rounds: int
    name: str


class NoServer:
    """The website has no sockets and no threads, so there the screen keeps the class's time."""

    open_on = public_url = None
    port, trouble = 0, ""
    faults: tuple[Exception, ...] = ()

    def open_to(self, address: str | None) -> None: ...

    def stop(self) -> None: ...


def _claim(path: Path | None) -> Claim | None:
    if path is None or sys.platform == "emscripten":
        return None
    from kakerlaviz.classroom._server.takeover import Claim

    return Claim(path)


class Session:
    """Running the cell again takes over from the earlier session, and stays open to the room."""

    room: Room
    server: Server | NoServer

    def __init__(
        self, path: Path | None, simulated: int, port: int | None, public_url: str | None
    ) -> None:
        self.path, self.simulated, self.taken_over = path, simulated, False
        self.on_stop: Callable[[], object] = lambda: None
        # A rehearsal takes any free port, and never the one that a real class will come back to.
        self._port, self._public_url = port if port or path else 0, public_url
        self._changing = threading.RLock()  # a takeover arrives on another thread
        self._claim: Claim | None = None
        earlier = _RUNNING.get(path)
        if not (path and earlier and self._succeed(earlier)):
            self._open(earlier)
        _RUNNING[path] = self
        if self._claim:
            self._claim.watch(self._let_go)

    @property
    def trouble(self) -> str:
        """What the teacher must know about the server and the file."""
        server, displaced = self.server, self.room.journal.displaced
        news = [server.trouble]
        news += (_(_FAULT).format(cause=repr(fault)) for fault in server.faults)
        if displaced:
            news.append(_(_DISPLACED).format(file=displaced.name))
        return " ".join(filter(None, news))

    def stop(self) -> None:
        try:
            self._shut_down()
        finally:
            self.on_stop()

    def start_anew(self, *, delete: bool) -> Path | None:
        """Begin a class with a new code. Return where the old one is kept, if it is."""
        return self._change_class(None, delete)

    def reopen(self, earlier: Path) -> Path | None:
        """Go back to one of `earlier_classes`. Return where the present one is kept."""
        if earlier in _RUNNING:
            _RUNNING[earlier].stop()
        if not earlier.exists():
            raise ValueError(_("{file} is no longer there.").format(file=earlier.name))
        Room(earlier).close()  # a damaged file is refused while the present class still runs
        return self._change_class(earlier, delete=False)

    def earlier_classes(self) -> list[EarlierClass]:
        """List those that were set aside, the newest first."""
        found = []
        with suppress(OSError):
            for file in self.path.parent.iterdir() if self.path else ():
                with suppress(OSError, ValueError):
                    if file != self.path and _undated(file) == self.path:
                        found.append((file.stat().st_mtime_ns, _summarise(file)))
        return [summary for _time, summary in sorted(found, reverse=True)]

    def unused_name(self, what: str, suffix: str) -> Path:
        """Name a file beside the class's own, so that saving never replaces anything."""
        own = self.path or Path("rehearsal").resolve()
        return unused_name(own.parent, f"{own.stem}-{what}", suffix)

    def _succeed(self, earlier: Session) -> bool:
        """The room stays open, so that nothing depends on the disk. A failure changes nothing."""
        with earlier._changing:
            if earlier.taken_over:
                return False
            open_on = earlier.server.open_on
            earlier.server.stop()
            try:
                self._start(earlier.room, open_on)
            except ValueError:
                earlier._start(earlier.room, open_on)
                raise
            self.room.resumed |= bool(self.room.roster.everyone or self.room.rounds)
            if earlier._claim:
                earlier._claim.end()
            self._claim, _RUNNING[self.path] = _claim(self.path), self
        earlier.on_stop()
        return True

    def _open(self, earlier: Session | None) -> None:
        self._claim = _claim(self.path)
        open_on, room = self._claim.open_on if self._claim else None, None
        try:
            room = Room(self.path)
            if earlier:  # A rehearsal takes over from the one before.
                open_on = open_on or earlier.server.open_on
                earlier.stop()
            self._start(room, open_on)
        except ValueError:
            if self._claim:
                self._claim.end()
            if room:
                room.close()
            raise

    def _change_class(self, earlier: Path | None, delete: bool) -> Path | None:
        with self._changing:
            if not delete:
                self._store()
            open_on, port, kept = self.server.open_on, self.server.port, None
            self.server.stop()
            try:
                with suppress(ValueError):  # all is stored by now, or is to be deleted
                    self.room.close()
                if self.path and self.path.exists():
                    if delete:
                        self.path.unlink()
                    else:
                        kept = set_aside(self.path)
                if self.path and earlier:
                    replace(earlier, self.path)
            finally:
                # A phone knows its seat only at the address where it joined.
                room, self._port = Room(self.path), self._port or None
                if port and not room.port:
                    room.remember_port(port)
                self._start(room, open_on)
        return kept

    def _start(self, room: Room, open_on: str | None) -> None:
        self.room, self.earlier_port = room, room.port
        room.join_simulated(self.simulated)
        if sys.platform == "emscripten":
            self.server = NoServer()
            return
        from kakerlaviz.classroom._server.web import Server

        self.server = Server(room, self._port, self._public_url)
        with suppress(ValueError):  # that network has gone, and the screen shows the room as closed
            self.server.open_to(open_on)

    def _store(self) -> None:
        with self.room.lock:
            self.room.journal.sync()

    def _let_go(self) -> None:
        """The class stays while something could not be stored, since that would be lost."""
        with self._changing, suppress(ValueError):
            if _RUNNING.get(self.path) is self:
                self._store()
                self.taken_over = True
                self._shut_down()

    def _shut_down(self) -> None:
        with self._changing:
            if _RUNNING.get(self.path) is not self:
                return
            del _RUNNING[self.path]
            open_on = self.server.open_on
            self.server.stop()
            try:
                self.room.close()
            finally:
                if self._claim:
                    self._claim.end(open_on)


def _summarise(file: Path) -> EarlierClass:
    """Search the text, since replaying a term's classes would take seconds."""
    data = file.read_bytes()
    students = set(re.findall(rb'"kind":"join","student":(\d+)', data))
    rounds = set(re.findall(rb'"kind":"reveal","round":(\d+)', data))
    titles = re.findall(rb'"kind":"title","title":(".*")}', data)
    title = json.loads(titles[-1]) if titles else ""
    return EarlierClass(file, len(students), len(rounds), title or file.stem)


def _undated(file: Path) -> Path:
    """Return the name that a class had before it was set aside."""
    return file.with_name(re.sub(r"(?<=.)-\d{4}-\d\d-\d\d(-\d+)?$", "", file.stem) + file.suffix)


@atexit.register
def stop_all() -> None:
    for session in list(_RUNNING.values()):
        session.stop()
