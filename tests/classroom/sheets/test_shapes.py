"""Made-up sheets, model-written in the shapes that forms and spreadsheet programs save."""

import csv
import io
import warnings
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakerlaviz import classroom
from kakerlaviz._core.language import using_language
from kakerlaviz.classroom._sheets.reader import Sheet, SheetOptions
from tests.classroom.sheets.test_reader import workbook

CLASS = [
    ("Jörg Bär", "B", "DACB"),
    ("Mia Roth", "D", "CABD"),
    ("René Süß", "A", "ABDC"),
    ("Tom Lind", "D", "BDCA"),
    ("Eva Kurz", "C", "CBAD"),
]
ORDINALS = ["First", "Second", "Third", "Fourth"]


def sheet(heading, row, before="", after=""):
    """`row` is a format for each student, and commas part its cells."""
    lines = [
        row.format(
            **{"name": name, "first": name.split()[0], "last": name.split()[1], "i": i},
            **{"hide": hide, "order": order, "o": order, "other": "ABBCA"[i]},
            rank=[order.index(each) + 1 for each in "ABCD"],
            nth=[ORDINALS[order.index(each)] for each in "ABCD"],
            grade=["A-", "B+", "C", "F", "B"][i],
        )
        for i, (name, hide, order) in enumerate(CLASS)
    ]
    return before + "\n".join([heading] * bool(heading) + lines) + "\n" + after


def as_xlsx(text, **others):
    rows = [
        [int(c) if c.isdigit() else c or None for c in r] for r in csv.reader(io.StringIO(text))
    ]
    return workbook(**others, Answers=rows)


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def read(content):
    data = content.encode() if isinstance(content, str) else content
    return Sheet("class.csv", data, SheetOptions()).read()


def taken(choices):
    return [answer[:3] for answer in choices._answers]


PLAIN = "{name},{hide},{order}"
FLIPS = "{o[0]},{o[1]},{o[2]},{o[3]}"
RANKS = "{rank[0]},{rank[1]},{rank[2]},{rank[3]}"
MOODLE = "Surname,First name,Email address,Grade/2.00,"
SHAPES = {
    "German": sheet("Schüler/in,Wo liegt Rot?,Aufdeckfolge", PLAIN),
    "French": sheet("Nom,Prénom,Groupe,Cachette (A-D),Ordre", "{last},{first},{other},{hide},{o}"),
    "Spanish": sheet("Alumno,Orden,Escondite,Nota", "{name},{order},Fila {hide},{other}"),
    "Italian": sheet("Cognome,Nome,Carta,Ordine", "{last},{first},Carta {hide},{order}"),
    "Finnish": sheet("Nimi,Piilo,Järjestys", "{name},rivi {hide},{order}"),
    "Japanese": sheet("名前,隠す場所,順番", "{name},{hide}の列,{o[0]}→{o[1]}→{o[2]}"),
    "no headings": sheet("", PLAIN),
    "no headings, under a title": sheet("", PLAIN, before="Class 7b\n\n"),
    "no headings, one absent": sheet("", PLAIN, before="Ida,ill,\n"),
    "no headings, name last": sheet("", "{order},{hide},{name}"),
    "no headings, two names": sheet("", "{i},{first},{last},{hide},{order}"),
    "no headings, a column a flip": sheet("", "{name},{hide}," + FLIPS),
    "no headings, three flips": sheet("", "{name},{hide},{o[0]},{o[1]},{o[2]}"),
    "no headings, hide last": sheet("", "{name}," + FLIPS + ",{hide}"),
    "title block": sheet("Élève,Q1,Q2", PLAIN, before="Maths,7b,1 Dec\nQueen,B\n\n"),
    "title that asks": sheet(
        "Group,ORDER,Hiding row,Name", "{other},{order},{hide},{name}", before="Hide,order, luck\n"
    ),
    "example above": sheet("name,hide,order", PLAIN, before="Write it so:,A,\n"),
    "grade letters": sheet("Name,Grade,Q1,Q2", "{name},{other},{hide},{order}"),
    "grades, unknown heading": sheet("Name,Arvosana,Q1,Q2", "{name},{grade},{hide},{order}"),
    "group letters": sheet("Name,Team,Where do you hide?,Flips", "{name},{other},{hide},{order}"),
    "unknown letters": sheet("Name,Ryhmä,Versteck,Folge", "{name},{other},{hide},{order}"),
    "four letters": sheet(",Name,Hide,Order,Q3,Q4", ",{name},{hide},{o[0]}-{o[1]}-{o[2]},D,A"),
    "first flip too": sheet("Name,Red,First flip,Order", "{name},{hide},{o[0]},{order}"),
    "why": sheet(
        "Name,Why hide there?,Where do you hide?,Why that order?,Your order",
        "{name},A hunch no. {i},{hide},a bad idea,{order}",
    ),
    "Google quiz": sheet(
        "Timestamp,Username,Total score,Your name,Hide?,Hide? [Score],Hide? [Feedback],Order?",
        "2026/01/05 9:0{i},s{i}@school.example,0 / 2,{name},{hide},-- / 1,,{order}",
    ),
    "Google grid by flip": sheet(
        "Name," + ",".join(f"Flips [{each}]" for each in ORDINALS) + ",Red",
        "{name},Row {o[0]},Row {o[1]},Row {o[2]},Row {o[3]},Row {hide}",
    ),
    "Google grid by row": sheet(
        "Name,Hide," + ",".join(f"Order of A to D [Row {row}]" for row in "ABCD"),
        "{name},{hide},{nth[0]},{nth[1]},{nth[2]},{nth[3]}",
    ),
    "ranks": sheet("Name,Rot,A,B,C,D", "{name},{hide}," + RANKS),
    "ranks, backwards": sheet(
        "Name,D,C,B,A,Rot", "{name},{rank[3]}.,{rank[2]}.,{rank[1]}.,{rank[0]}.,{hide}"
    ),
    "ranks under one heading": sheet("Name,Hide,Order,,,\n,,A,B,C,D", "{name},{hide}," + RANKS),
    "flips under one heading": sheet("Name,Hide,Order,,,,Why", "{name},{hide}," + FLIPS + ",eh"),
    "flips out of turn": sheet(
        "Name,Hide,Flip 3,Flip 1,Flip 2", "{name},{hide},{o[2]},{o[0]},{o[1]}"
    ),
    "fourth flip left out": sheet("Name,Red,1,2,3,4", "{name},{hide},{o[0]},{o[1]},{o[2]},"),
    "Microsoft Forms": sheet(
        "ID,Email,Name,Total points,Your name,Pick a tile,Points - Pick a tile,Rank the tiles",
        "{i},anonymous,,,{name},Tile {hide},,Tile {o[0]};Tile {o[1]};Tile {o[2]};Tile {o[3]};",
    ),
    "Moodle": sheet(
        MOODLE + "Response 1,Right answer 1,Response 2,Right answer 2",
        "{last},{first},s{i}@school.example,0.00,{hide},A,{order},ABCD",
        after="Overall average,,,0.00,,,,\n",
    ),
    "Moodle with questions": sheet(
        MOODLE + "Question 1,Response 1,Question 2,Response 2,Question 3,Response 3",
        "{last},{first},s{i}@school.example,0,Which row is the safest one,{other},"
        "Where do you hide the red,{hide},Give your order like this one here: ABCD,{order}",
        after="Ill,Ida,i@school.example,-,Which row is the safest one,-,"
        "Where do you hide the red,-,Give your order like this one here: ABCD,-\n",
    ),
    "three rows of headings": sheet(
        "Q1,Q2,Q3\nYour name,Where do you hide?,Your order\nQID1_TEXT,QID2,QID3_TEXT", PLAIN
    ),
    "labelled options": sheet("Name,Red,Flips", "{name},{hide} (number {i} from the top),{order}"),
    "sentences": sheet(
        "Name,Red,Flips", "{name},I hide it in {hide},first {o[0]} then {o[1]} and finally {o[2]}"
    ),
    "numbered flips": sheet("Name,Red,Flips", "{name},{hide},1. {o[0]} 2. {o[1]} 3. {o[2]}"),
    "nickname last": sheet("Full name,hide,order,Spitzname", "Secret {i},{hide},{order},{name}"),
    "nickname left empty": sheet("Nickname,Name,hide,order", "," + PLAIN),
    "class and teacher": sheet("Class name,Teacher's name,Student,hide,order", "7b,Ms Ng," + PLAIN),
    "name and surname": sheet("Name,Surname,hide,order", "{first},{last},{hide},{order}"),
    "whole name as well": sheet("First name,Name,hide,order", "{first}," + PLAIN),
    "both names in one": sheet("First and last name,hide,order", PLAIN),
}
SKIPPED = {
    "no headings, under a title": [1],
    "no headings, one absent": [1],
    "Moodle": [7],
    "Moodle with questions": [7],
    "three rows of headings": [3],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_class(shape):
    for content in (SHAPES[shape], as_xlsx(SHAPES[shape], Summary=[["Exported from Numbers"]])):
        choices = read(content)
        assert (taken(choices), choices.notes) == (CLASS, ())
        assert list(choices.skipped) == SKIPPED.get(shape, [])


CLEAN = sheet("name,hide,order", PLAIN)


@pytest.mark.parametrize("heading", ["name,hide,order", "Nimi,Piilo,Järjestys"])
def test_rows_without_an_answer_are_skipped_and_listed(heading):
    rest = "Ida,,\nUwe,absent,absent\nKai,-,-\nLea,n/a,n/a\nJan,krank,\nPia,x,x\n\n"
    rest += "Total,5,5\nMost common,D,\n,A,1\n,B,20%\nPrinted on 1 Dec by a teacher\n"
    choices = read(sheet(heading, PLAIN, after=rest))
    assert taken(choices) == CLASS
    assert (list(choices.skipped), choices.skipped[7]) == ([*range(7, 13), *range(14, 19)], "Ida")
    assert repr(choices).endswith("Skipped rows 7–12 and 14–18, which hold no answer.")


def test_spare_numbered_rows_may_outnumber_the_answers():
    spare = "".join(f"{number},,,\n" for number in range(6, 40))
    choices = read(as_xlsx(sheet("Nr,Name,Rot,Folge", "{i}," + PLAIN, after=spare)))
    assert (taken(choices), len(choices.skipped)) == (CLASS, 34)


TYPOS = [
    *("Uwe,E,ABCD", "Uwe,E,", "Uwe,,ABCD", "Uwe,D,", "Uwe,D,4", "Uwe,S,CABS", "Uwe,,CABB"),
    *("Uwe,not D,ABCD", "Uwe,A or B,ABCD", "Uwe,A bit unsure,ABCD", "Uwe,D (or C),ABCD"),
    *("Uwe,D,A2 B3 C1", "Uwe,D,last A then B then C", "Uwe,4,3124", "Uwe,D?,CABD?"),
    *("Uwe;D;ABCD", "Ott,Uwe,D,ABCD", "Ott,Uwe,Jan,D,ABCD"),
]


@pytest.mark.parametrize("typo", TYPOS)
@pytest.mark.parametrize("heading", ["name,hide,order", "Nimi,Piilo,Järjestys", ""])
def test_a_typo_in_a_real_answer_is_an_error_first_or_last(heading, typo):
    with pytest.raises(ValueError, match=f"Row {6 + bool(heading)}, column"):
        read(sheet(heading, PLAIN, after=typo))
    with pytest.raises(ValueError, match=f"Row {1 + bool(heading)}, column"):
        read(sheet(f"{heading}\n{typo}".strip(), PLAIN))


REFUSED = {
    "columns B and C could each be 'hide'": sheet(
        "Nimi,Ryhmä,Piilo,Järjestys", "{name},{other},{hide},{order}", after="Uwe,A,E,ABCD"
    ),
    "columns C and D could each be 'order'": sheet(
        "Name,Red,Mine,Theirs", PLAIN + ",{o[2]}{o[1]}{o[0]}"
    ),
    "no column seems to hold where": sheet("Name,Grade,Order", "{name},{other},{order}"),
    "hold where students hide": sheet("Name,1st,2nd,3rd,4th", "{name}," + FLIPS),
    "hold flip orders": sheet("Name,Red,Q1,Q2,Q3,Q4", "{name},{hide}," + RANKS),
    r"Row 2, column C \(hide\) is empty": sheet("Name,Ryhmä,hide,order", "{name},{other},,{o}"),
    r"Row 7, column C\+D\+E\+F \(order\) is 'C, C, B, D'": sheet(
        "Name,Red,,,,", "{name},{hide}," + FLIPS, after="Uwe,A,C,C,B,D"
    ),
    r"is 'C, , B, D'": sheet("Name,Red,1,2,3,4", "{name},{hide}," + FLIPS, after="Uwe,A,C,,B,D"),
    "another rank": sheet("Name,Red,A,B,C,D", "{name},{hide}," + RANKS, after="Uwe,A,1,1,2,3"),
    "row 3 opens a quotation mark": SHAPES["ranks"].replace("Mia", '"Mia').replace("Lind", 'Lind"'),
    "'a.csv' and 'b.csv' all hold answers": zipped(**{"a.csv": CLEAN, "b.csv": CLEAN}),
    "Numbers' or LibreOffice's format": zipped(**{"Index/Document.iwa": "x"}),
    "not an xlsx file": zipped(**{"photo.png": "x"}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_settled_is_refused(cause):
    with pytest.raises(ValueError, match=cause):
        read(REFUSED[cause])


DOUBTED = {
    r"Column C (Piilo) was taken, and not B (Luokka)": sheet(
        "Nimi,Luokka,Piilo,Järjestys", "{name},B,{hide},{order}"
    ),
    r"Column B (Red) was taken, and not D (Why hide there?)": sheet(
        "Name,Red,Flips,Why hide there?", PLAIN + ",luck"
    ),
    "Column C (Mark the red) was taken, and not B (Table)": sheet(
        "Name,Table,Mark the red,Flips", "{name},{other},{hide},{order}"
    ),
    "above the headings do not count: see row 1": "Uwe,A,ABCD\n" + CLEAN,
    "also answers in 'Old'": as_xlsx(CLEAN, Old=[["Uwe", "A", "ABCD"]]),
}


@pytest.mark.parametrize("doubt", DOUBTED)
def test_a_close_call_is_pointed_out(doubt):
    choices = read(DOUBTED[doubt])
    assert taken(choices) == CLASS
    assert doubt in " ".join(choices.notes)


def test_a_comment_may_have_several_lines_and_a_zip_may_hold_the_sheet():
    comment = '"Well,\nB, DACB, or, no, wait"'
    assert taken(read(sheet("name,hide,order,why", f"{PLAIN},{comment}"))) == CLASS
    assert taken(read(sheet("why,name,hide,order", f"{comment},{PLAIN}"))) == CLASS
    assert read('why,hide,order\n"Well,\nno",A,ABC').students == 1
    assert taken(read(zipped(**{"Form.csv": CLEAN, "__MACOSX/._Form.csv": "\0\5"}))) == CLASS
    assert taken(read(zipped(**{"Form.xlsx": as_xlsx(CLEAN)}))) == CLASS


def test_a_real_name_never_stands_in_for_a_nickname():
    assert taken(read("Name,Alias,hide,order\nAda,Ace,A,ABC\nBen,,B,ABC\n"))[1][0] == ""
    assert taken(read("Nimi,Lempinimi,Piilo,Järjestys\nAda,Ace,A,ABC\n"))[0][0] == ""


@pytest.fixture
def from_file(tmp_path):
    def read_it(content, **wishes):
        (tmp_path / "class").write_bytes(content.encode() if isinstance(content, str) else content)
        return classroom.read_choices(tmp_path / "class", **wishes)

    return read_it


def test_arguments_choose_the_columns_and_the_sheet(from_file):
    content = sheet("Suku,Etu,Ryhmä,Piilo,Järjestys", "{last},{first},{other},{hide},{order}")
    choices = from_file(content, hide="piilo", name=["Etu", "A"])
    assert taken(choices) == CLASS
    assert choices.columns == {
        "hide": "D (Piilo)",
        "order": "E (Järjestys)",
        "name": "B and A (Etu)",
    }
    assert from_file(content, hide="C", name="").hide == {"A": 2, "B": 2, "C": 1, "D": 0}
    backwards = from_file(SHAPES["no headings, a column a flip"], order=["F", "E", "D"], hide="B")
    assert taken(backwards)[0] == ("Jörg Bär", "B", "BCAD")
    book = as_xlsx(CLEAN, Old=[["hide", "order"], ["A", "ABCD"]])
    assert from_file(book, sheet="Old").students == 1
    for wishes, cause in [
        ({"hide": "Colour"}, r"'Colour' must name exactly one column. There are A \(name\)"),
        ({"hide": 1}, "hide must be a heading or a letter"),
        ({"order": ["A", "B"]}, "a list of 3 or 4"),
        ({"hide": "C", "order": "C"}, "cannot hold both"),
        ({"sheet": "New"}, "no sheet 'New'"),
        ({"encoding": "klingon"}, "no encoding"),
        ({"encoding": "ascii"}, "not text in the encoding ascii"),
        ({"repeats": "first"}, "repeats must be"),
    ]:
        with pytest.raises(ValueError, match=cause):
            from_file(CLEAN, **wishes)


def test_a_second_submission_is_pointed_out_and_replaces_only_its_own_first(from_file):
    def with_row(row, **wishes):
        content = sheet("E-Mail,Name,hide,order", "s{i}@school.example," + PLAIN, after=row)
        with pytest.warns(UserWarning, match="Rows 2 and 7"):
            return from_file(content, **wishes)

    again = "S0@school.example,jörg bär,A,ABCD"
    assert with_row(again).hide == {"A": 2, "B": 0, "C": 1, "D": 2}
    assert with_row(again, repeats="all").students == 6
    assert with_row("s0@school.example,Sister,A,ABCD").students == 6
    assert with_row("s0@school.example,Joerg,A,ABCD", repeats="last").students == 5
    assert read(CLEAN + "Jörg Bär,A,ABC").notes == (
        "Rows 2 and 7 have the same name. Each counts.",
    )
    assert read(sheet("Email,hide,order", "teacher@school.example,{hide},{order}")).students == 5


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850", "cp1250"])
def test_old_encodings_are_told_apart_by_spelling(from_file, encoding):
    with warnings.catch_warnings(action="error"):
        assert taken(from_file(CLEAN.encode(encoding))) == CLASS


def test_an_encoding_that_is_ambiguous_is_said_to_be_and_can_be_chosen(from_file):
    content = "name,hide,order\nKamiński,A,ABC\n".encode("cp1250")
    with pytest.warns(UserWarning, match="'Kamiñski' may be 'Kamiński'"):
        from_file(content)
    with warnings.catch_warnings(action="error"):
        assert taken(from_file(content, encoding="cp1250"))[0][0] == "Kamiński"


def test_errors_are_translated():
    with (
        using_language("de"),
        pytest.raises(ValueError, match=r"Zeile 7, Spalte B \(Versteck\) ist 'E'"),
    ):
        read(CLEAN + "Uwe,E,ABCD")


CELLS = ["", "A", "b", "D", "CAB", "1", "2", "hide", "order", "name", "Row C", "x@y.de", '"', "Ida"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=7), max_size=6))
def test_any_table_is_read_or_refused(rows):
    try:
        assert 0 < read("\n".join(map(",".join, rows))).students <= len(rows)
    except ValueError as error:
        assert "Cannot read class.csv" in str(error)  # noqa: PT017
