from pathlib import Path

import pytest

import kakerlaviz as kv
from kakerlaviz import loop
from tests.widgets.user import buttons, field, picture, press, reads

MINE = loop.Board((1, 2, 6), pink=loop.Path(7, 2, (4,)))
BLUE = "Pink's blue spaces"


def test_it_previews_refuses_and_saves():
    editor = kv.edit_board()
    assert editor.board == loop.Board()
    field(editor, "Points die").value = "1, 2; 6"
    field(editor, "Pink, after the loop").value = 2
    field(editor, BLUE).value = "4 12"
    press(editor, "Save")
    assert "Not saved. Pink path: A blue space must be one of the spaces 1 to 10" in reads(editor)
    field(editor, BLUE).value = "4"
    press(editor, "Save")
    assert loop.Board.load("my-box.toml") == editor.board == MINE
    assert "loop.Board" not in reads(editor)
    other = kv.edit_board()
    press(other, "Load")
    assert (other.board, picture(other)) == (MINE, picture(editor))


@pytest.mark.parametrize("typed", ["P2, P7", "p7 p2", "2 and 7", "P 2 und P 7.", "[2, 7]", "P2/P7"])
def test_blue_spaces_are_read_as_people_write_them(typed):
    editor = kv.edit_board()
    field(editor, BLUE).value = typed
    assert editor.board.pink.safe == (2, 7)
    assert field(editor, BLUE).value == typed


@pytest.mark.parametrize(
    ("slider", "lengths", "blue"),
    [
        ("before", [6, 5], "P4, P10"),
        ("before", [3], "P3, P8"),
        ("before", [11], "P4, P16"),
        ("after", [2], "P4, P10"),
        ("before", [3, 1, 7], "P4, P12"),
    ],
)
def test_blue_spaces_go_along_with_their_path(slider, lengths, blue):
    editor = kv.edit_board()
    for length in lengths:
        field(editor, f"Pink, {slider} the loop").value = length
    assert field(editor, BLUE).value == blue
    assert ", ".join(f"P{at}" for at in editor.board.pink.safe) == blue
    assert (f"from P4, P12 to {blue}." in reads(editor)) == (blue != "P4, P12")
    press(editor, "Undo")
    assert editor.board == loop.Board()


def test_blue_spaces_close_up_and_the_one_without_room_is_named():
    editor = kv.edit_board(loop.Board(pink=loop.Path(7, 7, (2, 6, 7, 9))))
    field(editor, "Pink, before the loop").value = 4
    assert editor.board.pink.safe == (2, 3, 4, 6)
    field(editor, "Pink, before the loop").value = 2
    assert "from P2, P6, P7, P9 to P1, P2, P4." in reads(editor)


def test_blue_spaces_typed_ahead_of_the_length_stay():
    editor = kv.edit_board()
    field(editor, BLUE).value = "P18"
    for length in range(8, 13):
        field(editor, "Pink, after the loop").value = length
    assert editor.board.pink == loop.Path(7, 12, (18,))


def test_the_standard_board_and_load_can_be_undone():
    loop.Board((5,)).save("my-box.toml")
    editor = kv.edit_board(MINE)
    assert "Undo" not in buttons(editor)
    press(editor, "Use the standard board", "Use the standard board", "Load", "Load", "Undo")
    assert editor.board == loop.Board()
    press(editor, "Undo")
    assert editor.board == MINE


def test_a_bad_file_is_refused_in_the_screens_words():
    MINE.save(file := Path("my-box.toml"))
    file.write_text(file.read_text().replace("[4]", "[8]"))
    editor = kv.edit_board()
    press(editor, "Load")
    assert "my-box.toml: Pink path: Space 8 is the loop" in reads(editor)


def test_the_german_die_is_german_and_its_file_is_not():
    editor = kv.edit_board(language="de")
    die = field(editor, "Kakerlakenwürfel")
    assert die.value == "Kakerlake Kakerlake Kakerlake 1 2 3"
    die.value = "kakerlake, roach, 2"
    press(editor, "Speichern")
    assert '["roach", "roach", 2]' in Path("mein-brett.toml").read_text()
