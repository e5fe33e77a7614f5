"""Where phones can reach this computer. Nothing is contacted to find out."""

from __future__ import annotations

import re
import socket
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|vmnet|vbox|virtualbox|vmware|u?tun|tap|wg|tailscale|zt|ppp", re.I
)
_WIRELESS = re.compile(r"wl|wi-?fi|en0$|ap\d|bridge1", re.I)


class Interface(NamedTuple):
    name: str
    address: str


def interfaces() -> list[Interface]:
    """List this computer's IPv4 addresses, with the likeliest for a classroom first."""
    import psutil  # the website has none

    states = psutil.net_if_stats()
    found = [
        Interface(name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET
        and not IPv4Address(entry.address).is_loopback
        and (name not in states or states[name].isup)
    ]

    def drawbacks(interface: Interface) -> tuple[bool, ...]:
        address = IPv4Address(interface.address)
        virtual, wireless = _VIRTUAL.match(interface.name), _WIRELESS.match(interface.name)
        return bool(virtual), address.is_link_local, not address.is_private, not wireless

    return sorted(found, key=drawbacks)


def read_public_url(url: object) -> str:
    """It goes on the projector, so it must carry no secret. No message here repeats it."""
    parts = urlsplit(url.strip()) if isinstance(url, str) else None
    if not parts or parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("public_url must be an address such as 'https://example.org/class/'.")
    if parts.query or parts.fragment or "@" in parts.netloc or "token=" in parts.path:
        raise ValueError(
            "public_url is shown to students, so it cannot hold a token, a password, '?' or '#'."
        )
    if re.search(r"/(lab|tree|notebooks)(/|$)|\.ipynb", parts.path):
        raise ValueError("public_url must lead to the class's own port, not to a Jupyter page.")
    return parts._replace(path=parts.path.rstrip("/") + "/").geturl()
