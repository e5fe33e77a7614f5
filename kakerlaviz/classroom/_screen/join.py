"""How students get in: a small card that is always in sight, and a page for the back row."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from kakerlaviz._core.language import N_, _
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, note, text
from kakerlaviz.classroom._screen.panel import Menu, Panel, halves
from kakerlaviz.classroom._server import addresses
from kakerlaviz.classroom._server.session import NoServer

if TYPE_CHECKING:
    from kakerlaviz.classroom._screen.screen import Host
    from kakerlaviz.classroom._server.web import Server

_OPEN, _CLOSE = N_("Open to the room"), N_("Close to the room")
_CLOSED = N_("Phones cannot reach this class until you open it.")
_TRY_IT = N_("To try it on this computer, visit")
_SCAN = N_("Scan the code, or visit")
_SAME_NETWORK = N_("Phones must be on the same network as this computer.")
_NO_NETWORK = N_(
    "This computer is on no network. Join one or start a hotspot, or use Show of hands."
)
_NO_SERVER = N_(
    "Phones need a server, and this website has none. To hold a live class, install kakerlaviz "
    "on your computer, as its README says. A show of hands and a spreadsheet work here."
)
_LOCKED = N_("The room is locked.")
_JOINED = N_("{present} joined, {online} online")
_REHEARSAL = N_("Rehearsal with simulated students. Nothing is stored.")
_NAMES_SHOWN = 40


@lru_cache(maxsize=4)
def _qr(link: str, description: str) -> str:
    import segno  # the website has none

    data = segno.make(link, micro=False).svg_data_uri(light="#fff", border=4, omitsize=True)
    return f'<img class="kv-qr" alt="{description}" src="{data}">'


def _reachable(server: Server | NoServer) -> bool:
    return bool(server.open_on or server.public_url)


def _way_in(server: Server | NoServer, style: str = "") -> str:
    if isinstance(server, NoServer):
        return text(_(_NO_SERVER), style)
    if _reachable(server):
        return _qr(server.link, _("QR code for joining"))
    return text(_(_CLOSED), style)


def _directions(server: Server | NoServer) -> str:
    if isinstance(server, NoServer):
        return ""
    return (
        text(_(_SCAN) if _reachable(server) else _(_TRY_IT), "faint")
        + text(server.url.removeprefix("http://").rstrip("/"), "address")
        + text(_("Room code"), "faint")
        + text(server.room.code, "code")
    )


class _JoinControls(Panel):
    def __init__(self, host: Host, css_class: str) -> None:
        super().__init__(host)
        self.add_class(css_class)
        self._way_in, self._details, self._count = Html(), Html(), Html()
        toggle = self._once(self._toggle, "open or close")
        self._open = self.button(_(_OPEN), toggle, "kv-onward", notice=self.notice)

    def _open_on(self, address: str | None) -> None:
        # Without the room's lock, which the server needs in order to let its phones go.
        if address is None:
            raise ValueError(_(_NO_NETWORK))
        self._host._session.server.open_to(address)
        self._host._tabs.open_page("join")

    def _toggle(self) -> None:
        server = self._host._session.server
        if server.open_on:
            server.open_to(None)
        else:
            self._open_on(next((each.address for each in addresses.interfaces()), None))

    def _attendance(self) -> str:
        present = self._room.roster.present
        online = sum(student.online for student in present)
        return (
            text(_(_JOINED).format(present=len(present), online=online), "attendance")
            + note(_(_LOCKED) * self._room.locked)
            + note(_(_REHEARSAL) * bool(self._host._session.simulated))
        )


class JoinCard(_JoinControls):
    def __init__(self, host: Host) -> None:
        super().__init__(host, "kv-door")
        heading = Html(value=text(host._title, "title"))
        self.children = (heading, self._way_in, self._open, self.notice, self._details, self._count)

    def _show(self) -> None:
        server = self._host._session.server
        self._way_in.value = _way_in(server)
        self._details.value, self._count.value = _directions(server), self._attendance()
        controls.show(self._open, not (_reachable(server) or isinstance(server, NoServer)))


class JoinPanel(_JoinControls):
    def __init__(self, host: Host) -> None:
        super().__init__(host, "kv-join")
        self._network = Menu(host, _("Network"), self._change_network)
        tools = controls.row(self._open, self._network)
        self.children = (halves([self._way_in], [self._details, tools, self.notice, self._count]),)

    def _change_network(self) -> None:
        self._host._attempt(lambda: self._open_on(self._network.value))

    def _list_networks(self, open_on: str) -> None:
        found = {each.address: f"{each.name}: {each.address}" for each in addresses.interfaces()}
        found.setdefault(open_on, open_on)
        self._network.offer([(label, address) for address, label in found.items()], open_on)

    def _show(self) -> None:
        server, roster = self._host._session.server, self._room.roster
        self._way_in.value = _way_in(server, "shut")
        self._details.value = _directions(server) + text(
            _(_SAME_NETWORK) * bool(server.open_on), "faint"
        )
        newest = roster.present[: -_NAMES_SHOWN - 1 : -1]
        names = "".join(text(roster.shown(student.number), "chip") for student in newest)
        self._count.value = f'{self._attendance()}<div class="kv-chips">{names}</div>'
        self._open.description = _(_CLOSE) if server.open_on else _(_OPEN)
        controls.mark(self._open, "kv-onward", not _reachable(server))
        controls.show(self._open, not isinstance(server, NoServer))
        controls.show(self._network, bool(server.open_on))
        if server.open_on:
            self._list_networks(server.open_on)
