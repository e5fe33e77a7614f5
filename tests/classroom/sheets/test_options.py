"""Sheets of answers to a game or a poll. All students are made up."""

import pytest

from kakerlaviz import classroom, theory
from kakerlaviz.classroom._analysis.game import AskedGame
from kakerlaviz.classroom._analysis.poll import AskedPoll
from kakerlaviz.classroom._sheets.reader import Sheet, SheetOptions
from tests.classroom.sheets.test_reader import workbook


def poll(*options, question="Which?"):
    return AskedPoll(classroom.Poll(question, options))


POLL, DRINKS = poll("25%", "Half, or so", "It's all"), poll("Tea", "Milk")
KICKS, HUNT = (AskedGame(theory.classic(name)) for name in ("penalty kicks", "stag hunt"))


def read(content, question=POLL, on_screen=False, **columns):
    data = content.encode() if isinstance(content, str) else content
    choices = Sheet("a.csv", data, question, SheetOptions(columns)).read(on_screen=on_screen)
    return [" ".join(filter(None, answer[:3])) for answer in choices.answers]


@pytest.mark.parametrize(
    "content",
    [
        'name,choice\nAda,25%\nBen,"Half, or so"\nCy,It\'s all\n',
        "Class 7b\n\nName;Antwort\nAda; 25 %\nIda;fehlt\nBen;HALF,  OR SO\nCy;it’s all\nTotal;3\n",
        "Ada\t'25%\nBen\t2 : Half, or so\nIda\tNot answered yet\nCy\tOption It's all\n",
        workbook(A=[["Name", "Q1"], ["Ada", 0.25], ["Ben", "Half, or so"], ["Cy", "It's all"]]),
    ],
    ids=len,
)
def test_options_are_read_however_they_are_spelt(content):
    assert read(content) == ["Ada 25%", "Ben Half, or so", "Cy It's all"]


def test_a_column_headed_with_the_question_is_taken():
    content = "I agree that my answers are stored,Is the game fair?\nYes,No\nYes,Yes\nYes,No\n"
    assert read(content, poll("Yes", "No", question="Is the game fair?")) == ["No", "Yes", "No"]


def test_one_column_may_hold_options_with_commas_or_words_for_absence():
    options = ["Yes", "Yes, often", "n/a", "Average"]
    assert read("\n".join(options), poll(*options)) == options


def test_two_roles_go_by_their_names_and_one_choice_settles_both():
    assert read("name,Keeper,Kicker\nAda,Left,Right\n", KICKS) == ["Ada Right Left"]
    assert read("Ada,Left,Right\n", KICKS, row=[2]) == ["Ada Right Left"]


@pytest.mark.parametrize(
    ("question", "content", "cause"),
    [
        (
            HUNT,
            "Name,What do you hunt?,Which option will most others pick?\nAda,Stag,Hare",
            r"columns B \(What do you hunt\?\) and C \(Which .*\) could each be",
        ),
        (
            KICKS,
            "Name,Which way do you shoot to beat the Keeper?,And dive?\nAda,Left,Right",
            "could each be 'Kicker'",
        ),
        (KICKS, "name,row,column\nAda,Left,Left\nBen,Left,", "Row 3, column C is empty"),
        (poll("In B", "In C", "In D"), "name,choice\nAda,C", "is 'C': it must be 'In B'"),
        (poll("1", "1000"), 'name,choice\nAda,"1,000"', "is '1,000'"),
        (poll("p > 0.05", "No"), "name,choice\nAda,p < 0.05", "is 'p < 0.05'"),
        (poll("Yes", "Yes, often"), "name,choice\nAda,Yes, often", "row 2 is not divided"),
        (DRINKS, "Option,Votes\nTea,17\nMilk,4", "table of totals"),
        (DRINKS, "Share,Which?\n81%,Tea\n19%,Milk\n100%,Total", "table of totals"),
        (DRINKS, "Tea,17\nMilk,4", "table of totals"),
        (DRINKS, "Ada,Tee\nBen,Milk\nCy,Tea", "row 1 may hold headings, or a student's typo"),
        (DRINKS, "Nick,Tee\nBen,Milk", "row 1 may hold headings"),
    ],
)
def test_nothing_is_guessed(question, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content, question)


def test_the_teacher_may_confirm_what_was_in_doubt():
    assert read("Juoma,Ikä\nTea,17\nMilk,14", DRINKS, choice=[0]) == ["Tea", "Milk"]


def test_the_projector_quotes_no_typo():
    with pytest.raises(ValueError, match="Row 3, column B cannot be read"):
        read("name,choice\nAda,25%\nBen,Halv\n", on_screen=True)
