import json
import re

import pytest
from websockets.sync.client import connect

from tests.cli.servers import serving


@pytest.mark.slow
def test_a_frame_in_the_legacy_format_does_not_hang_the_app(tmp_path):
    """A socket falls back to that format as it closes. Without a subprotocol it starts there."""
    with serving(tmp_path, "app") as app:
        kernel = re.search(r'"kernelId": "([^"]+)"', app.get("/?learn=duell.Basic"))[1]
        address = f"ws{app.origin[4:]}/api/kernels/{kernel}/channels?token={app.token}"
        with connect(address, proxy=None, max_size=None) as socket:

            def send(kind, content):
                header = {"msg_id": kind, "msg_type": kind, "session": "s", "version": "5.3"}
                empty = {"parent_header": {}, "metadata": {}, "channel": "shell"}
                socket.send(json.dumps({"header": header, "content": content, **empty}))

            send("comm_info_request", {})
            while (reply := json.loads(socket.recv(30)))["msg_type"] != "comm_info_reply":
                pass
            for comm in reply["content"]["comms"]:  # one of them is the page, which repaints
                data = {"method": "custom", "content": {"missed": True, "event": "", "do": "stay"}}
                send("comm_msg", {"comm_id": comm, "data": data})
            while not isinstance(frame := socket.recv(30), bytes):
                pass
        assert b"uint8" in frame
        assert kernel in app.get(f"/api/kernels/{kernel}")
