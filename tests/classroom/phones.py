"""Phones without a browser: at a desk with no network, or over a real WebSocket on loopback."""

import json
import secrets

from websockets.sync.client import connect

from kakerlaviz.classroom._server.protocol import Phone


class Handset:
    """What the phone's page does, for either kind of line."""

    def __init__(self, secret=None):
        self.secret = secret or secrets.token_hex(16)
        self.heard, self.page, self.step, self.taps = [], None, "", 0
        self._first_id = 0

    def take(self, text):
        self.heard.append(text)
        message = json.loads(text)
        if "page" in message:
            if picture := message["page"]["picture"]:  # a number stands for a piece sent before
                picture["pieces"] = [
                    self.page["picture"]["pieces"][piece] if isinstance(piece, int) else piece
                    for piece in picture["pieces"]
                ]
            self.page, self.step = message["page"], message["step"]
        return message

    def join(self, code, name):
        return self.say({"do": "join", "secret": self.secret, "code": code, "name": name})

    def hello(self):
        self._first_id = secrets.randbits(32)  # as a page that is loaded anew
        return self.say({"do": "hello", "secret": self.secret})

    def press(self, pick, step=None):
        self.taps += 1
        self.tap = {"id": self._first_id + self.taps, "step": step or self.step, "pick": pick}
        return self.say({"do": "press", **self.tap})

    @property
    def picks(self):
        return [pick for _, keys in self.page["groups"] for _, pick, _ in keys if pick]


class HandlerPhone(Handset):
    """Each message comes `pause` seconds after the last."""

    def __init__(self, handler, secret=None, address="127.0.0.1"):
        super().__init__(secret)
        self.handler, self.now, self.pause = handler, 0.0, 0.1
        self.line = Phone(address, self.now, lambda: None)
        handler.connect(self.line)

    def say(self, message):
        self.now += self.pause
        text = message if isinstance(message, str) else json.dumps(message)
        self.handler.hear(self.line, text, self.now)
        return next(iter(self.listen()), None)

    def listen(self):
        self.handler.publish()
        return [self.take(text) for text in self.line.collect()]

    def look(self):
        self.listen()
        return self.page


class SocketPhone(Handset):
    def __init__(self, port, secret=None, host="127.0.0.1", path="/ws"):
        super().__init__(secret)
        self.socket = connect(f"ws://{host}:{port}{path}", proxy=None).__enter__()

    def say(self, message):
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
        while "page" in (reply := self.take(self.socket.recv(20))):
            pass
        return reply

    def wait_for(self, words):
        while not (self.page and words in self.page["prompt"]):
            self.take(self.socket.recv(20))
