"""A room and its server, from start to stop. One file has one session in a kernel."""

from __future__ import annotations

import atexit
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from kakerlaviz.classroom._rehearsal import Rehearsal
from kakerlaviz.classroom._room import Room
from kakerlaviz.classroom._server import Server

_RUNNING: dict[Path | None, Session] = {}


class Session:
    """Running the cell again takes over from the earlier session, open door and all."""

    def __init__(
        self, path: Path | None, simulated: int, port: int | None, public_url: str | None
    ) -> None:
        self.path, self.simulated = path, simulated
        self.on_stop: Callable[[], object] = lambda: None
        # A rehearsal takes any free port, and never the one that a real class will come back to.
        self._port, self._public_url = port if port or path else 0, public_url
        earlier, room, open_on = _RUNNING.get(path), None, None
        if earlier:
            open_on = earlier.server.open_on
            # A class that nobody has joined has no file to resume from, yet its code is on show.
            room = earlier.room if path and not earlier.room.journal.has_file else None
            earlier.stop(keep_room=room is not None)
        self._start(room or Room(path), open_on)

    def stop(self, *, keep_room: bool = False) -> None:
        if _RUNNING.get(self.path) is not self:
            return
        del _RUNNING[self.path]
        self.server.stop()
        self.on_stop()
        if not keep_room:
            self.room.close()

    def start_anew(self, *, delete: bool) -> Path | None:
        """A new class with a new code. Returns where the old one is kept, if it is."""
        open_on, port, kept = self.server.open_on, self.server.port, None
        self.server.stop()
        try:
            self.room.close()
            if self.path and self.path.exists():
                if delete:
                    self.path.unlink()
                else:
                    kept = self.path.rename(self.unused_name(str(date.today()), self.path.suffix))
        finally:
            # The same port if it is still free: another class on this computer may have taken it.
            room, self._port = Room(self.path), self._port or None
            room.remember_port(port)
            self._start(room, open_on)
        return kept

    def unused_name(self, what: str, suffix: str) -> Path:
        """A file beside the class's own, so that saving never replaces anything."""
        base = self.path or Path("rehearsal").resolve()
        endings = (f"-{number}" * (number > 1) for number in count(1))
        names = (base.with_name(f"{base.stem}-{what}{ending}{suffix}") for ending in endings)
        return next(name for name in names if not name.exists())

    def _start(self, room: Room, open_on: str | None) -> None:
        self.room, self.earlier_port = room, room.port
        try:
            rehearsal = Rehearsal(room, self.simulated)
            self.server = Server(room, self._port, self._public_url, rehearsal.advance)
        except ValueError:
            room.close()
            raise
        _RUNNING[self.path] = self
        with suppress(ValueError):  # that network has gone, and the screen shows the room as closed
            self.server.open_to(open_on)


@atexit.register
def stop_all() -> None:
    for session in list(_RUNNING.values()):
        session.stop()
