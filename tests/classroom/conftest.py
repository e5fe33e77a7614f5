from random import Random

import pytest

from kakerlaviz.classroom._server.protocol import MessageHandler
from kakerlaviz.classroom._server.room import Room
from tests.classroom.phones import HandlerPhone


@pytest.fixture
def room(tmp_path):
    room = Room(tmp_path / "class.jsonl", Random(1))
    yield room
    room.close()


@pytest.fixture
def handler(room):
    return MessageHandler(room)


@pytest.fixture
def enrol(handler):
    def enrol(*names):
        phones = [HandlerPhone(handler) for _ in names]
        for phone, name in zip(phones, names, strict=True):
            assert phone.join(handler.room.code, name) == {"seated": True}
        return phones

    return enrol
