"""How students get in: a small card that is always in sight, and a page for the back row."""

from __future__ import annotations

from functools import lru_cache

from kakerlaviz._core.language import N_, _
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, note, text
from kakerlaviz.classroom._screen.panel import Desk, Menu, Panel, halves
from kakerlaviz.classroom._server import addresses
from kakerlaviz.classroom._server.session import NoServer

_NO_NETWORK = N_(
    "This computer is on no network. Join one or start a hotspot, or use Show of hands."
)
_NAMES_SHOWN = 40


@lru_cache(maxsize=4)
def _qr(link: str, description: str) -> str:
    import segno  # The website does not have it.

    data = segno.make(link, micro=False).svg_data_uri(light="#fff", border=4, omitsize=True)
    return f'<img class="kv-qr" alt="{description}" src="{data}">'


class JoinPanel(Panel):
    """The `large` one is the page. It also lists the names, and offers the networks."""

    def __init__(self, desk: Desk, *, large: bool) -> None:
        super().__init__(desk)
        self._large, self._way_in, self._details, self._count = large, Html(), Html(), Html()
        self._open = self._button("", self._once(self._toggle, "open or close"), notice=self.notice)
        self.add_class("kv-join" if large else "kv-door")
        if large:
            self._network = Menu(desk, _("Network"), self._change_network)
            right = self._details, controls.row(self._open, self._network), self.notice, self._count
            self.children = (halves([self._way_in], right),)
        else:
            title = Html(value=text(_("Live class"), "title"))
            self.children = title, self._way_in, self._open, self.notice, self._details, self._count

    def _open_on(self, address: str) -> None:
        """This runs without the room's lock, which the server needs to let its phones go."""
        self._desk.session.server.open_to(address)
        self._desk.tabs.open_page("join")

    def _toggle(self) -> None:
        server = self._desk.session.server
        if server.open_on:
            server.open_to(None)
        elif found := addresses.interfaces():
            self._open_on(found[0].address)
        else:
            raise ValueError(_(_NO_NETWORK))

    def _change_network(self) -> None:
        self._desk.attempt(lambda: self._open_on(self._network.value))

    def _show(self) -> None:
        server = self._desk.session.server
        reachable = bool(server.open_on or server.public_url)
        self._open.description = _("Close to the room") if server.open_on else _("Open to the room")
        controls.mark(self._open, "kv-onward", not reachable)
        controls.show(
            self._open, not isinstance(server, NoServer) and (self._large or not reachable)
        )
        self._count.value = self._attendance()
        if self._large:
            self._list_networks(server.open_on)
        style = "shut" if self._large else ""
        if isinstance(server, NoServer):
            why = _(
                "Phones need a server, and this website has none. To hold a live class, install "
                "kakerlaviz on your computer, as its README says. A show of hands and a "
                "spreadsheet work here."
            )
            self._way_in.value = text(why, style)
            return
        way_in = text(_("Phones cannot reach this class until you open it."), style)
        self._way_in.value = _qr(server.link, _("QR code for joining")) if reachable else way_in
        how = _("Scan the code, or visit") if reachable else _("To try it on this computer, visit")
        network = _("Phones must be on the same network as this computer.")
        self._details.value = (
            text(how, "faint")
            + text(server.url.removeprefix("http://").rstrip("/"), "address")
            + text(_("Room code"), "faint")
            + text(self._room.code, "code")
            + text(network if self._large and server.open_on else "", "faint")
        )

    def _attendance(self) -> str:
        roster = self._room.roster
        present, online = roster.present, sum(student.online for student in roster.present)
        joined = _("{present} joined, {online} online").format(present=len(present), online=online)
        html = text(joined, "attendance")
        if self._room.locked:
            html += note(_("The room is locked."))
        if self._desk.session.simulated:
            html += note(_("Rehearsal with simulated students. Nothing is stored."))
        if self._large:
            newest = present[: -_NAMES_SHOWN - 1 : -1]
            names = "".join(text(roster.shown(student.number), "chip") for student in newest)
            html += f'<div class="kv-chips">{names}</div>'
        return html

    def _list_networks(self, open_on: str | None) -> None:
        controls.show(self._network, bool(open_on))
        if open_on:
            found = {address: f"{name}: {address}" for name, address in addresses.interfaces()}
            found.setdefault(open_on, open_on)
            self._network.offer([(label, address) for address, label in found.items()], open_on)
