"""Sheets of answers to a game or a poll. All students are made up."""

import pytest

from kakerlaviz import classroom, theory
from kakerlaviz.classroom._analysis.game import AskedGame
from kakerlaviz.classroom._analysis.poll import AskedPoll
from kakerlaviz.classroom._sheets.options import OptionSheet
from kakerlaviz.classroom._sheets.reader import SheetOptions
from tests.classroom.sheets.test_reader import workbook

POLL = AskedPoll(classroom.Poll("Which?", ["25%", "Half, or so", "It's all"]))
KICKS = AskedGame(theory.classic("penalty kicks"))


def read(content, question=POLL, secret=False, **wishes):
    data = content.encode() if isinstance(content, str) else content
    sheet = OptionSheet("a.csv", data, SheetOptions(**wishes), question.roles, question is POLL)
    return sheet.read(secret=secret)


@pytest.mark.parametrize(
    "content",
    [
        'name,choice\nAda,25%\nBen,"Half, or so"\nCy,It\'s all\n',
        "name,choice\nAda,25%\nBen,Half, or so\nCy,It's all\n",
        "Class 7b\n\nName;Antwort\nAda; 25 %\nIda;fehlt\nBen;HALF,  OR SO\nCy;it’s all\nTotal;3\n",
        "Ada\t'25%\nBen\tb\nCy\tC\n",
        "Group,Name,Which?,Right answer\nA,Ada,a,B\nA,Ben,b,B\nB,Cy,c,B\n",
    ],
)
def test_options_are_read_however_they_are_spelt(content):
    found = [(each.name, each.first) for each in read(content)._answers]
    assert found == [*zip(["Ada", "Ben", "Cy"], POLL.poll.options, strict=True)]


def test_a_workbooks_percentage_is_the_option_that_it_shows():
    assert read(workbook(A=[["name", "choice"], ["Ada", 0.25]]))._answers[0].first == "25%"


def test_a_typo_is_an_error_that_the_projector_does_not_quote():
    content = "name,choice\nAda,25%\nBen,Halv\n"
    with pytest.raises(ValueError, match="Row 3, column B is 'Halv': it must be '25%'"):
        read(content)
    with pytest.raises(ValueError, match="Row 3, column B cannot be read"):
        read(content, secret=True)
    with pytest.raises(ValueError, match="no column seems to hold '25%'"):
        read("name,choice\nAda,Left\n")


def test_a_tie_between_columns_waits_for_the_teacher():
    content = "name,before,after\nAda,A,B\n"
    with pytest.raises(ValueError, match="B and C could each"):
        read(content)
    assert read(content, hide=[2])._answers[0].first == "Half, or so"


def test_two_roles_go_by_their_headings_and_a_guess_is_told():
    headed = read("name,As keeper,As kicker\nAda,Left,Right\n", KICKS)
    assert (headed._answers[0].pair, headed.notes) == (("Right", "Left"), ())
    bare = read("Ada,Left,Right\n", KICKS)
    assert bare._answers[0].pair == ("Left", "Right")
    assert "was taken for Kicker" in bare.notes[0]
    with pytest.raises(ValueError, match=r"Row 3, column C is empty"):
        read("name,row,column\nAda,Left,Left\nBen,Left,\n", KICKS)
