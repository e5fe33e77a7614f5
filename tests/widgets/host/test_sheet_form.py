import csv
from pathlib import Path

import pytest

import kakerlaviz as kv
from kakerlaviz.classroom._screen.rounds.forms import OPENING
from kakerlaviz.classroom._screen.sheet import SheetForm
from tests.classroom.sheets.test_reader import workbook
from tests.widgets.user import buttons, choose_file, field, press, reads, source, visible

TWO_COLUMNS = "Name,Ryhmä,Piilo,Järjestys\nAda,A,D,CABD\nBen,B,D,DBAC\n"


@pytest.fixture
def screen():
    screen = kv.host()
    yield screen
    screen.close()


def upload(screen, content, name="class.csv", button="Spreadsheet"):
    data = content.encode() if isinstance(content, str) else content
    choose_file(screen, name, data, button=button)


def first_name(choices):
    kv.classroom.analyse(choices, kv.duell.Basic()).save("saved.csv")
    return next(csv.DictReader(Path("saved.csv").read_text("utf-8-sig").splitlines()))["name"]


def choose(screen, menu, label):
    field(screen, menu).label = label


def form_on(screen):
    heard = []
    return SheetForm(screen, heard.append, lambda: OPENING), heard


def test_it_says_what_it_took_and_skipped_but_shows_no_answer_or_real_name(screen):
    content = (
        "Email,Name,Nickname,Where do you hide?,Your order\n"
        "a@school.example,Real Ada,Ace,D,CABD\n"
        "i@school.example,Real Ida,<b>Idle,,\n"
        "b@school.example,Real Ben,Bee,A,DBAC\n"
        "a@school.example,Real Ada,Ace,B,BCAD\n"
    )
    upload(screen, content)
    for words in ("Took 2 answers from class.csv", "Skipped row 3", "3: <b>Idle", "Rows 2 and 5"):
        assert words in reads(screen)
    assert field(screen, "Hide").label == "column D (Where do you hide?)"
    assert field(screen, "Name").label == "column C (Nickname)"
    choose(screen, "Repeats", "Count each")
    assert "From the file: 3" in reads(screen)
    shown = source(screen) + str([getattr(each, "options", "") for each in visible(screen)])
    assert not any(secret in shown for secret in ("Real", "DBAC", "BCAD", "a@school", "<b>Idle"))

    upload(screen, content.replace("DBAC", "DBAA"), "later.csv")
    assert "Row 4, column E cannot be read" in reads(screen)
    assert "taken earlier from class.csv still count" in reads(screen)
    assert "DBAA" not in source(screen)
    press(screen, "Reveal", "Everyone")
    assert "class.csv" not in reads(screen)


def test_the_teacher_settles_a_tie_and_may_think_again(screen):
    form, heard = form_on(screen)
    upload(form, TWO_COLUMNS)
    assert "columns B and C could each be" in reads(form)
    assert (heard, field(form, "Order").label) == ([], "column D (Järjestys)")
    choose(form, "Hide", "column B (Ryhmä)")
    choose(form, "Hide", "column C (Piilo)")
    choose(form, "Name", "No names")
    assert [each.hide["D"] for each in heard] == [0, 2, 2]
    assert [*map(first_name, heard)] == ["Ada", "Ada", ""]
    upload(form, TWO_COLUMNS)
    assert field(form, "Hide").label == "Choose…"


def test_the_teacher_chooses_a_sheet_and_an_encoding(screen):
    form, heard = form_on(screen)
    upload(form, workbook(Monday=[["A", "ABC"]], Friday=[["CAB", "D"], ["CAB", "D"]]))
    choose(form, "Sheet", "Friday")
    choose(form, "Sheet", "Monday")
    assert [each.students for each in heard] == [2, 1]
    upload(form, "name;hide;order\nKamiński;A;ABC".encode("cp1250"))
    assert field(form, "Encoding").label == "Automatic"
    choose(form, "Encoding", "Japanese")
    choose(form, "Encoding", "Central European")
    assert first_name(heard[-1]) == "Kamiński"


def test_a_sheet_that_was_refused_need_not_be_chosen_again(screen):
    refusals, heard = ["The disk is full."], []

    def take(choices):
        if refusals:
            raise ValueError(refusals.pop())
        heard.append(choices.students)

    form = SheetForm(screen, take, lambda: OPENING)
    upload(form, "A,ABC")
    assert reads(form).endswith("The disk is full.")
    press(form, "Use these answers")
    assert (heard, buttons(form)) == ([1], [])


def test_it_speaks_german():
    screen = kv.host(language="de")
    upload(screen, "Name;Versteck;Folge\nAda;E;ABC\nBen;A;ABC\nCy;F;ABC", button="Tabelle laden")
    assert "Zeile 2 und 4, Spalte B ist nicht lesbar" in reads(screen)
    screen.close()
