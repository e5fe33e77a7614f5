import errno
import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

from kakerlaviz import duell
from kakerlaviz.classroom._analysis.question import AskedTurn
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._server.room import Room

VERSION_1 = Path(__file__).with_name("v1-class.jsonl")  # never to be changed
QUESTION = AskedTurn(duell.Basic(), (0, 0, 0, 3), None)


@pytest.fixture
def stored(tmp_path):
    return Path(shutil.copy(VERSION_1, tmp_path))


def test_a_class_of_version_1_still_opens(stored):
    room = Room(stored)
    _, first, second, _, machine, duells, race = room.history
    assert [student.name for student in room.roster.present] == ["Ada", "Zoë"]
    assert room.find("1" * 32).name == "Ada"
    assert (room.locked, room.port) == (True, 8600)
    assert first.revealed
    assert first.choices().hide == {"A": 3, "B": 1, "C": 1, "D": 1}
    assert (second.revealed, second.question.queen) == (False, "B")
    assert list(map(str, machine.match.moves)) == ["hide C"]
    assert duells.games[1].match.winners
    assert race.games[1].match.rules.board.points_die == (4, 5, 6)
    assert race.games[1].match.entries[0].time == 3
    room.close()
    assert stored.read_bytes() == VERSION_1.read_bytes()


def test_a_class_with_corrections_still_opens(tmp_path):
    room = Room(Path(shutil.copy(VERSION_1.with_name("v1-corrected-class.jsonl"), tmp_path)))
    first, second = room.rounds
    assert (room.title, len(room.roster.present)) == ("Simulated class", 2)
    assert (first is room.activity, first.revealed, second.deleted) == (True, False, True)
    assert first.answers == {2: ("D", "DABC")}
    assert first.page(1).form[0] == ("C", 1)
    room.close()


def test_an_answer_is_on_the_disk_before_it_is_acknowledged(room, enrol, monkeypatch):
    (ada,) = enrol("Ada")
    room.ask(QUESTION)
    ada.listen()
    at_sync = []
    monkeypatch.setattr(
        os, "fsync", lambda _: at_sync.append((room.journal.path.read_text(), ada.line.collect()))
    )
    assert ada.press("answer D DABC")["counted"]
    ((on_disk, told),) = at_sync
    assert "DABC" in on_disk
    assert told == []


def test_a_full_disk_acknowledges_nothing_and_loses_nothing(handler, room, enrol, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (ada,) = enrol("Ada")
    room.ask(QUESTION)
    ada.listen()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert ada.press("answer D DABC") == {"refused": words.NOT_STORED}
        assert ada.look()["prompt"].startswith("Play both sides")
        assert "No space" in handler.trouble
    assert ada.look()["prompt"].startswith("Your answer is in")
    assert room.journal.path.read_text().count("DABC") == 1


@pytest.mark.parametrize("cut", [1, 9])
def test_a_line_cut_short_by_a_crash_does_no_harm(stored, cut):
    stored.write_bytes(VERSION_1.read_bytes()[:-cut])
    for name in ("Ann", "Anna"):
        room = Room(stored)
        assert room.locked == (cut == 1)  # the last line locks the room
        room.rename(1, name)
        room.close()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version":1', '"version":99', "line 1: .*Update kakerlaviz"),
        ("kakerlaviz class", "diary", "not a stored class"),
        ('"kind":"port"', '"kind":port', "line 2: it is damaged"),
        ('"move":"hide C"', '"move":"flip C"', "has not laid"),
        ('"answer","student":1', '"answer","student":9', "damaged"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(stored, old, new, cause):
    text = VERSION_1.read_text(encoding="utf-8").replace(old, new)
    stored.write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=cause):
        Room(stored)
    assert stored.read_text(encoding="utf-8") == text


def test_another_file_is_never_taken_for_a_class(tmp_path):
    (tmp_path / "notes").write_text("one line, with no end")
    with pytest.raises(ValueError, match="not a stored class"):
        Room(tmp_path / "notes")


def test_two_kernels_cannot_share_a_file(room, enrol):
    enrol("Ada")
    with pytest.raises(ValueError, match="in use"):
        Room(room.journal.path)
    assert "127.0.0.1" not in room.journal.path.read_text()


@pytest.mark.filterwarnings("ignore:flock not supported")
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fcntl")
@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSYS, "in use"), (errno.ENOLCK, "No locks")])
def test_a_drive_without_locks_is_never_shared(stored, monkeypatch, code, cause):
    def no_locks(*_):
        raise OSError(code, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    with pytest.raises(ValueError, match=cause), closing(Room(stored)):
        Room(stored)


def test_the_file_is_private_and_of_version_2(room, enrol):
    enrol("Ada")
    room.close()
    (path,) = room.journal.path.parent.iterdir()
    assert '"version":2' in path.read_text()
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0


def replace_with(path, data):
    draft = path.with_name("draft")
    draft.write_bytes(data)
    draft.replace(path)


SYNC_TOOLS = {
    "deleted": lambda path, older: path.unlink(),
    "folder deleted": lambda path, older: shutil.rmtree(path.parent),
    "moved": lambda path, older: path.rename(path.with_name("conflict")),
    "replaced by itself": lambda path, older: replace_with(path, path.read_bytes()),
    "replaced by an older copy": replace_with,
    "overwritten by an older copy": Path.write_bytes,
    "emptied": lambda path, older: path.write_bytes(b""),
    "overwritten by another class": lambda path, older: path.write_bytes(VERSION_1.read_bytes()),
}


@pytest.mark.parametrize("answers_follow", [True, False])
@pytest.mark.parametrize("tool", SYNC_TOOLS)
def test_nothing_acknowledged_is_lost_to_a_sync_tool(handler, room, enrol, tool, answers_follow):
    (ada, ben), path = enrol("Ada", "Ben"), room.journal.path
    older = path.read_bytes()
    room.ask(QUESTION)
    ada.listen(), ben.listen()
    assert ada.press("answer D DABC")["counted"]
    SYNC_TOOLS[tool](path, older)
    assert ben.press("answer A ABCD")["counted"] if answers_follow else handler.acknowledge()

    resumed = Room(Path(shutil.copy(path, path.with_name("as if killed"))))
    assert resumed.rounds[0].answers == room.rounds[0].answers
    assert len(resumed.rounds[0].answers) == 1 + answers_follow
    resumed.close()
    with pytest.raises(ValueError, match="in use"):
        Room(path)
    kept = room.journal.displaced
    assert (kept and kept.read_bytes()) == (VERSION_1.read_bytes() if "another" in tool else None)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_class_that_an_editor_saved_opens_and_goes_on(stored, encoding, line_end):
    text = VERSION_1.read_text(encoding="utf-8").rstrip().replace("\n", line_end)
    stored.write_bytes(text.encode(encoding))
    for before, after in (("Ada", "Åsa"), ("Åsa", "Ada")):
        room = Room(stored)
        assert [student.name for student in room.roster.present] == [before, "Zoë"]
        room.rename(1, after)
        room.close()
