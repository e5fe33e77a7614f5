"""Many turns, with the file of a class that has played Flips."""

from random import Random

import pytest

from kakerlaviz import classroom
from kakerlaviz.classroom._server.room import Room
from tests.notebooks.reader import Reader


@pytest.mark.slow
def test_only_the_flips_with_the_printed_tiles_are_counted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    room = Room(tmp_path / "class.jsonl", Random(1))
    room.join("Ada", "a")
    for flips in classroom.Flips(rows=5, reds=2), classroom.Flips():
        asked = room.ask(flips)
        while len(asked.turns) < 20:
            asked.press(1, asked.picks_of(1)[0])
    room.close()
    book = Reader("09", 'CLASS_FILE = "class.jsonl"').run_all()
    assert (book.whose, book.played, tuple(book.counts)) == ("Your flips", 20, asked.counts())
