import pickle

import pytest
from hypothesis import given, settings

from kakerlaviz import loop
from kakerlaviz.loop._rules import board_file
from tests.loop.boards import LOPSIDED, boards

TEXT = """\
points_die = [1, 1, 2, 2, 3, 4]   # as on my die
cockroach_die = ["roach", "roach", "roach", 1, 2, 3]

[pink]
before_loop = 7
after_loop = 7
safe = [4, 12]

[yellow]
before_loop = 5
after_loop = 9
safe = [3]
"""
MINE = loop.Board(yellow=loop.Path(5, 9, (3,)))


@pytest.fixture
def load(tmp_path):
    def load(content):
        file = tmp_path / "my-box.toml"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return loop.Board.load(file)

    return load


def test_the_default_board():
    board = loop.Board()
    assert board.points_die == (1, 1, 2, 2, 3, 4)
    assert board.cockroach_die == ("roach", "roach", "roach", 1, 2, 3)
    assert board.pink == board.yellow == loop.Path(7, 7, (4, 12))
    pink = "start P1 P2 P3 P4 P5 P6 P7 loop P9 P10 P11 P12 P13 P14 P15 goal"
    assert " ".join(board.track.paths["pink"]) == pink
    assert board.track.blue == {"P4", "P12", "Y4", "Y12"}


def test_boards_are_values():
    same = loop.Board([1, 1, 2, 2, 3, 4], pink={"before_loop": 7, "after_loop": 7, "safe": [12, 4]})
    assert {same, loop.Board()} == {loop.Board()}
    assert pickle.loads(pickle.dumps(MINE)) == MINE != loop.Board()
    assert repr(loop.Duel()) == "Duel(rounds=2, board=Board())"
    assert repr(MINE) == "Board(yellow=Path(before_loop=5, after_loop=9, safe=(3,)))"


def test_distances_take_the_shorter_path():
    track = LOPSIDED.track
    assert [track.steps[space] for space in ("Y20", "loop", "Y22", "goal")] == [20, 2, 3, 5]
    assert [track.to_go[space] for space in ("start", "Y1", "loop", "P3")] == [5, 23, 3, 20]


@settings(max_examples=30)
@given(boards())
def test_text_and_dict_round_trip(board):
    assert loop.Board.from_text(board_file.write(board.to_dict())) == board
    assert loop.Board.from_dict(board.to_dict()) == board


def test_save_and_load(tmp_path):
    MINE.save(tmp_path / "box.toml")
    assert loop.Board.load(str(tmp_path / "box.toml")) == MINE


AS_SAVED = {
    "plain": TEXT,
    "version": "version = 1\n" + TEXT,
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "windows": TEXT.replace("\n", "\r\n"),
    "capitals": TEXT.upper(),
    "cp1252": ("# Würfel gezählt, café\n" + TEXT).encode("cp1252"),
    "curly quotes": TEXT.replace('"roach"', "\u201croach\u201d"),
    "german quotes": TEXT.replace('"roach"', "\u201eroach\u201c"),
    "no quotes": TEXT.replace('"', ""),
    "hard spaces": TEXT.replace(" ", "\u00a0"),
    "spaces in keys": TEXT.replace("_", " "),
    "hyphens in keys": TEXT.replace("_", "-"),
    "colons": TEXT.replace(" =", ":"),
    "semicolons": TEXT.replace(",", ";"),
    "odd numbers": TEXT.replace("= 7", '= "7"').replace("= 5", "= 05").replace("= 9", "= 9.0"),
    "a list over lines": TEXT.replace(", ", ",\n  "),
    "names of spaces": TEXT.replace("[4, 12]", '[P4, "p12"]').replace("[3]", "[Y3]"),
    "german symbol": TEXT.replace('"roach"', "Kakerlake"),
    "code fence": f"```toml\n{TEXT}```\n",
}


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
def test_files_as_people_save_them(load, content):
    assert load(content) == MINE


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("points_die", "point_die", "'point_die'. Did you mean 'points_die'"),
        ("[yellow]", "[yelow]", "Did you mean 'yellow'"),
        ("after_loop = 9", "afterloop = 9", r"\[yellow\].*Did you mean 'after_loop'"),
        ("after_loop = 9", "", r"\[yellow\].*after_loop is missing"),
        ("safe = [3]", "", r"write safe = \[\]"),
        ("[3]", "[16]", r"\[yellow\] safe.*1 to 15, not 16"),
        ("[3]", "[0]", "not 0"),
        ("[3]", "[6]", "Space 6 is the loop"),
        ("[3]", "[P3]", "Yellow path: P3 is on the other path"),
        ("[3]", "[3", "not closed"),
        ("[3]", "[3, 3]", "listed twice"),
        ("[3]", "3", "safe must be a list"),
        ("= 9", "= 21", "after_loop.*1 to 20 spaces after the loop, not 21"),
        ("= 9", "= 9.5", "not 9.5"),
        ("= 9", "= true", "not True"),
        ("= 9", "= ", "line 11.*after_loop"),
        ("3, 4]", "3, 13]", "points_die.*1 to 12, not 13"),
        ("[1, 1, 2, 2, 3, 4]", "[]", "points_die.*must have 1 to 20 faces"),
        ("[1, 1, 2, 2, 3, 4]", str([1] * 21), "not 21"),
        ("[1, 1, 2, 2, 3, 4]", "[" * 5000, "nested too deep"),
        ('"roach"', "0", 'at least one "roach"'),
        ('"roach"', '"raoch"', "cockroach_die.*'raoch'"),
        ("points_die", "version = 2\npoints_die", "version 2.*Update"),
        ("points_die", 'version = "new"\npoints_die', "version must be 1"),
        ("# as on", "#" * 100_000, "larger than the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_told_what_is_wrong(load, old, new, message):
    with pytest.raises(ValueError, match=f"my-box.toml.*{message}"):
        load(TEXT.replace(old, new))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: loop.Intro(5), "players.*2 to 4"),
        (lambda: loop.Action(2), "players.*3 to 4"),
        (lambda: loop.Duel(0), "rounds"),
        (lambda: loop.Intro(2, "my-box.toml"), "Board.load"),
        (lambda: loop.Board(pink=7), r"\[pink\].*Expected before_loop"),
        (lambda: loop.Board.load("no-such-box.toml"), "Cannot read no-such-box.toml"),
    ],
)
def test_bad_arguments(make, message):
    with pytest.raises(ValueError, match=message):
        make()
