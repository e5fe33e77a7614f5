from random import Random

import pytest

from kakerlaviz.classroom._server.protocol import Desk
from kakerlaviz.classroom._server.room import Room
from tests.classroom.phones import DeskPhone


@pytest.fixture
def room(tmp_path):
    room = Room(tmp_path / "class.jsonl", Random(1))
    yield room
    room.close()


@pytest.fixture
def desk(room):
    return Desk(room)


@pytest.fixture
def enrol(desk):
    def enrol(*names):
        phones = [DeskPhone(desk) for _ in names]
        for phone, name in zip(phones, names, strict=True):
            assert phone.join(desk.room.code, name) == {"seated": True}
        return phones

    return enrol
