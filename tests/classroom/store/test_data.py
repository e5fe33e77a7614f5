"""`read_class`, old releases' files."""

import errno
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kakerlaviz as kv
from kakerlaviz import classroom, theory
from kakerlaviz.classroom._activities.class_vs_bot import Machine
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._activities.flipping import FlipRound
from kakerlaviz.classroom._activities.tables import Tables
from kakerlaviz.classroom._analysis.game import AskedGame
from kakerlaviz.classroom._analysis.poll import AskedPoll
from kakerlaviz.classroom._server.room import Room
from tests.classroom.store.test_journal import QUESTION, VERSION_1

POLL = AskedPoll(classroom.Poll("Which?", ["Yes", "No"], "No"))
KICKS = AskedGame(theory.classic("penalty kicks"))


def version(path):
    return json.loads(path.read_text("utf-8-sig").splitlines()[0])["version"]


@pytest.mark.parametrize("commit", ["97502e0", "19843ed"])
def test_an_old_releases_class_opens_whole_and_goes_on_with_a_poll(commit, tmp_path):
    """That commit wrote both files: the class, and what it made of the class. Never change them."""
    old = Path(__file__).with_name(f"simulated-{commit}.jsonl")
    expected = json.loads(old.with_suffix(".json").read_text("utf-8"))
    rows = classroom.read_class(old)
    keys = "round", "name", "hide", "order", "score"
    assert [[row[key] for key in keys] for row in rows] == [
        [*each[:4], each[4] and pytest.approx(each[4], abs=2e-9)] for each in expected["answers"]
    ]
    (match,) = rows.matches
    assert isinstance(match, kv.Match)
    assert [*map(str, match.moves)] == expected["moves"]
    assert sorted(match.players) == ["Simulated 1", "Simulated 2"]

    path = Path(shutil.copy(old, tmp_path))
    room = Room(path)
    room.journal.sync()
    assert path.read_bytes() == old.read_bytes()
    with room.changing():
        room.ask(POLL).press(1, "answer B")
    assert version(path) == 2
    newer = path.read_bytes()
    path.write_bytes(old.read_bytes())  # as a sync tool may
    room.close()
    assert (path.read_bytes(), room.journal.displaced) == (newer, None)
    assert classroom.read_class(path)[:-1] == rows
    assert classroom.read_class(path).matches[0].moves == match.moves


def test_an_old_releases_class_of_version_2_opens_whole_and_goes_on(tmp_path):
    """That commit wrote both files, as above."""
    old = Path(__file__).with_name("simulated-46141a0.jsonl")
    expected = json.loads(old.with_suffix(".json").read_text("utf-8"))
    rows = classroom.read_class(old)
    assert {row.pop("greens") for row in rows} == {None}
    assert [[*row.values()] for row in rows] == [*map(pytest.approx, expected)]
    room = Room(Path(shutil.copy(old, tmp_path)))
    assert room.activity.page(2).form == (("B", 1),)
    room.activity.press(2, "answer B")
    room.close()
    assert room.journal.path.read_bytes().startswith(old.read_bytes())
    assert classroom.read_class(room.journal.path)[-1]["choice"] == "Hare"


def test_a_failure_leaves_a_class_of_version_1_as_it_was(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = Path(shutil.copy(VERSION_1, tmp_path))
    room = Room(path)
    room.ask(POLL)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ValueError, match="No space"):
        room.close()
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [VERSION_1.read_bytes()]


def test_a_running_class_is_read_as_one_table(room):
    with room.changing():
        room.entitle("7b")
        room.configure(locked=False, hide_names=True)
        for name in ("Ada", "Ben"):
            room.join(name, name)
        for number, (question, *picks) in enumerate(
            [(KICKS, "A B", "B B"), (POLL, "A", "B"), (POLL, "A", "A"), (QUESTION, "D DABC")], 1
        ):
            asked = room.ask(question)
            for student, pick in enumerate(picks, 1):
                asked.press(student, f"answer {pick}")
            if question is not QUESTION:
                room.reveal(number)
        room.delete(3, True)
    path = room.journal.path
    before = path.read_bytes()
    rows = classroom.read_class(path)
    assert path.read_bytes() == before
    assert len({tuple(row) for row in rows}) == 1
    assert [[*row.values()][:9] for row in rows] == [
        ["7b", 1, "Penalty kicks", 1, "Ada", "Left / Right", "phone", (95 + 30) / 2, True],
        ["7b", 1, "Penalty kicks", 2, "Ben", "Right / Right", "phone", (70 + 5) / 2, True],
        ["7b", 2, "Which?", 1, "Ada", "Yes", "phone", 0, True],
        ["7b", 2, "Which?", 2, "Ben", "No", "phone", 1, True],
        [
            "7b",
            4,
            "duell.Basic(reach=4) A+0 B+0 C+0 D+3",
            1,
            "Ada",
            "D / DABC",
            "phone",
            None,
            False,
        ],
    ]
    assert (rows[0]["row"], rows[0]["column"]) == ("Left", "Right")
    assert (rows[-1]["hide"], rows[-1]["order"]) == ("D", "DABC")
    path.with_name("cut.jsonl").write_bytes(before + b'{"kind":"cho')  # caught in mid-write
    assert classroom.read_class(path.with_name("cut.jsonl")) == rows


@pytest.mark.parametrize(
    "line",
    [
        '{"kind":"choice","student":1,"choices":["Maybe",""],"sent":true}',
        '{"kind":"choice","student":1,"choices":["",""],"sent":true}',
        '{"kind":"answer","student":1,"hide":"A","order":"ABCD"}',
        '{"kind":"entered","way":"hands","answers":[["","Yes","No","hands"]]}',
        '{"kind":"game","table":{"payoffs":[]}}',
        '{"kind":"reveal","round":1,"more":2}',
        '{"kind":"close"}',
        "[1]",
        '{"kind":"explain","round":9}',
        '{"kind":"correct","round":1,"right":"Maybe"}',
    ],
)
def test_a_damaged_record_is_refused_by_its_line(line, room):
    room.join("Ada", "a")
    room.ask(POLL)
    room.close()
    with room.journal.path.open("a") as file:
        file.write(f"{line}\n")
    with pytest.raises(ValueError, match="line 4"):
        classroom.read_class(room.journal.path)


def test_the_docs_list_each_kind_of_record_with_its_fields():
    """They are the format, so renaming a recorded method's parameter must fail here."""
    page = (Path(__file__).parents[3] / "docs/files.md").read_text("utf-8")
    rows = re.findall(
        r"^\| `(\w+)` \|(.*?)\|", page.partition("| `kind` |")[2].partition("\n\n")[0], re.M
    )
    members = [
        m for owner in (Room, Round, FlipRound, Machine, Tables) for m in vars(owner).values()
    ]
    assert {(kind, *re.findall(r"\w+", fields)) for kind, fields in rows} == {
        (m.kind, *list(inspect.signature(m).parameters)[1:]) for m in members if hasattr(m, "kind")
    }


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"nothing\.jsonl"):
        classroom.read_class(tmp_path / "nothing.jsonl")


@pytest.mark.slow
def test_the_website_hosts_and_reads_a_class_without_the_servers_libraries(tmp_path):
    script = f"""
import sys, threading
sys.modules.update(dict.fromkeys("filelock psutil starlette uvicorn websockets segno".split()))
sys.modules["scipy"] = None
import kakerlaviz as kv
host = kv.host
sys.platform, threading.Thread.start = "emscripten", None
host("a.jsonl").ask("bet-raised-stakes")
assert kv.classroom.analyse(kv.classroom.count_hands({{"A": 3}}), kv.duell.Basic()).hiding.gain
assert len(kv.classroom.read_class({str(VERSION_1)!r}).matches) == 1
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
