"""Made-up sheets, model-written in the shapes that forms and spreadsheet programs save."""

import csv
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakerlaviz._core.language import using_language
from tests.classroom.sheets.test_reader import read, workbook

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


def taken(choices):
    return [answer[:3] for answer in choices.answers]


PLAIN = "{name},{hide},{order}"
FLIPS = "{o[0]},{o[1]},{o[2]},{o[3]}"
RANKS = "{rank[0]},{rank[1]},{rank[2]},{rank[3]}"
MOODLE = "Surname,First name,Email address,Grade/2.00,"
SHAPES = {
    "German": sheet("Schüler/in,Wo liegt Rot?,Aufdeckfolge", PLAIN),
    "Italian": sheet("Cognome,Nome,Carta,Ordine", "{last},{first},{hide},{order}"),
    "no headings": sheet("", PLAIN),
    "no headings, under a title": sheet("", PLAIN, before="Class 7b\n\n"),
    "no headings, one absent": sheet("", PLAIN, before="Ida,ill,\n"),
    "title block": sheet("Student,Q1,Q2", PLAIN, before="Maths,7b,1 Dec\nQueen,B\n\n"),
    "example above": sheet("name,hide,order", PLAIN, before="Write it so:,A,\n"),
    "unknown letters": sheet("Name,Gruppe,Versteck,Folge", "{name},{other},{hide},{order}"),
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
    "flips out of turn": sheet(
        "Name,Hide,Flip 3,Flip 1,Flip 2", "{name},{hide},{o[2]},{o[0]},{o[1]}"
    ),
    "fourth flip left out": sheet("Name,Red,1,2,3,4", "{name},{hide},{o[0]},{o[1]},{o[2]},"),
    "Microsoft Forms": sheet(
        "ID,Email,Name,Total points,Your name,Pick a tile,Points - Pick a tile,Rank the tiles",
        "{i},anonymous,,,{name},Tile {hide},,Tile {o[0]};Tile {o[1]};Tile {o[2]};Tile {o[3]};",
    ),
    "Moodle": sheet(
        MOODLE + "Question 1,Response 1,Question 2,Response 2",
        "{last},{first},s{i}@school.example,0,Where do you hide? : A; B; C; D,{hide},"
        "Give your order as in ABCD,{order}",
        after="Ill,Ida,i@school.example,-,Where?,Not answered yet,Order?,Not answered yet\n"
        "Overall average,,,0.00,,,,\n",
    ),
    "Moodle's numbers": sheet("Full name,Q01,Q02", "{name},{i} : {hide},{order}"),
    "numbered flips": sheet("Name,Red,Flips", "{name},{hide},1. {o[0]} 2. {o[1]} 3. {o[2]}"),
    "nickname last": sheet("Full name,hide,order,Spitzname", "Secret {i},{hide},{order},{name}"),
    "nickname left empty": sheet("Nickname,Name,hide,order", "," + PLAIN),
    "class and teacher": sheet("Class name,Teacher's name,Student,hide,order", "7b,Ms Ng," + PLAIN),
    "name and surname": sheet("Name,Surname,hide,order", "{first},{last},{hide},{order}"),
    "both names in one": sheet("First and last name,hide,order", PLAIN),
}
SKIPPED = {"no headings, under a title": [1], "no headings, one absent": [1], "Moodle": [7, 8]}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_class(shape):
    for content in (SHAPES[shape], as_xlsx(SHAPES[shape], Summary=[["Exported from Numbers"]])):
        choices = read(content)
        assert (taken(choices), choices.notes) == (CLASS, ())
        assert list(choices.skipped) == SKIPPED.get(shape, [])


CLEAN = sheet("name,hide,order", PLAIN)


def test_rows_without_an_answer_are_skipped_and_listed():
    rest = "Ida,,\nUwe,absent,absent\nKai,-,-\nLea,n/a,n/a\nJan,krank,\nPia,x,x\n\n"
    choices = read(CLEAN + rest + "Total,5,5\nMost common,D,CABD\nPrinted on 1 Dec by a teacher\n")
    assert (taken(choices), choices.skipped[7]) == (CLASS, "Ida")
    assert repr(choices).endswith("Skipped rows 7–12 and 14–16, which hold no answer.")


def test_a_total_may_be_labelled_in_any_column():
    assert read("order,hide,name\nABC,A,Ada\nABC,A,Ben\n2,2,Total").skipped == {4: "Total"}


def test_spare_numbered_rows_may_outnumber_the_answers():
    spare = "".join(f"{number},,,\n" for number in range(6, 40))
    choices = read(as_xlsx(sheet("Nr,Name,Rot,Folge", "{i}," + PLAIN, after=spare)))
    assert (taken(choices), len(choices.skipped)) == (CLASS, 34)


TYPOS = [
    *("Uwe,E,ABCD", "Uwe,E,", "Uwe,,ABCD", "Uwe,D,", "Uwe,D,4", "Uwe,S,CABS", "Uwe,,CABB"),
    *("Uwe,not D,ABCD", "Uwe,A or B,ABCD", "Uwe,anywhere except D,ABCD", "Uwe,D (or C),ABCD"),
    *("Uwe,D,A2 B3 C1", "Uwe,D,last A then B then C", "Uwe,D,A<B<C", "Uwe,D?,CABD?"),
]


@pytest.mark.parametrize("heading", ["name,hide,order", "Student,Red,Flips", ""])
def test_a_typo_is_an_error_first_or_last(heading):
    first, last = 1 + bool(heading), 6 + bool(heading)
    for typo in TYPOS:
        with pytest.raises(ValueError, match=f"Row {last}, column"):
            read(sheet(heading, PLAIN, after=typo))
        with pytest.raises(ValueError, match=f"Row {first}, column|row 1 may hold .* typo"):
            read(sheet(f"{heading}\n{typo}".strip(), PLAIN))


REFUSED = {
    r"columns B \(Group\) and C \(Where do you hide\?\) could each be 'Hide'.*hide=": sheet(
        "Name,Group,Where do you hide?,Flips", "{name},{other},{hide},{order}"
    ),
    r"columns C \(Mine\) and D \(Theirs\) could each be 'Order'.*order=": sheet(
        "Name,Red,Mine,Theirs", PLAIN + ",{o[2]}{o[1]}{o[0]}"
    ),
    "no column seems to hold 'A'": sheet("Name,Red,Flips", "{name},anywhere except {hide},{order}"),
    "seems to hold 'A', 'B'": sheet("Name,1st,2nd,3rd,4th", "{name}," + FLIPS),
    "hold an order of three": sheet("Name,Q 1,Q 2,Q 3,Q 4,Q 5", "{name},{o[3]}," + FLIPS),
    "Row 2–6, column C is empty": sheet("Name,Group,hide,order", "{name},{other},,{o}"),
    r"Row 7, column C\+D\+E\+F is 'C, \?, B, D'": sheet(
        "Name,Red,1,2,3,4", "{name},{hide}," + FLIPS, after="Uwe,A,C,,B,D"
    ),
    "another rank": sheet("Name,Red,A,B,C,D", "{name},{hide}," + RANKS, after="Uwe,A,1,1,2,3"),
    "table of totals": "hide,order,students\nA,ABCD,17\nD,CABD,4\n",
    "row 3 opens a quotation mark": SHAPES["ranks"].replace("Mia", '"Mia').replace("Lind", 'Lind"'),
    "'a.csv' and 'b.csv' all hold answers": zipped(**{"a.csv": CLEAN, "b.csv": CLEAN}),
    "Numbers' or LibreOffice's format": zipped(**{"Index/Document.iwa": "x"}),
    "not an xlsx file": zipped(**{"photo.png": "x"}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_the_rule_does_not_settle_is_refused(cause):
    with pytest.raises(ValueError, match=cause):
        read(REFUSED[cause])


def test_a_comment_may_have_several_lines_and_a_zip_may_hold_the_sheet():
    comment = '"Well,\nB, DACB, or, no, wait"'
    assert taken(read(sheet("name,hide,order,why", f"{PLAIN},{comment}"))) == CLASS
    assert taken(read(sheet("why,name,hide,order", f"{comment},{PLAIN}"))) == CLASS
    assert read('why,hide,order\n"Well,\nno",A,ABC').students == 1
    assert taken(read(zipped(**{"Form.csv": CLEAN, "__MACOSX/._Form.csv": "\0\5"}))) == CLASS
    assert taken(read(zipped(**{"Form.xlsx": as_xlsx(CLEAN)}))) == CLASS


def test_a_real_name_never_stands_in_for_a_nickname():
    assert taken(read("Name,Alias,hide,order\nAda,Ace,A,ABC\nBen,,B,ABC\n"))[1][0] == ""
    assert taken(read("Nimi,Lempinimi,hide,order\nAda,Ace,A,ABC\n"))[0][0] == ""


def test_arguments_choose_the_columns_and_the_sheet():
    content = sheet("Suku,Etu,Ryhmä,Piilo,Järjestys", "{last},{first},{other},{hide},{order}")
    choices = read(content, hide="piilo", name=["Etu", "A"])
    assert taken(choices) == CLASS
    assert [*choices.columns.values()] == ["D (Piilo)", "E (Järjestys)", "B and A (Etu)"]
    with pytest.raises(ValueError, match="row 1 may hold headings"):
        read(content, hide="D")
    backwards = read(sheet("", "{name},{hide}," + FLIPS), order=["F", "E", "D"], hide="B")
    assert taken(backwards)[0] == ("Jörg Bär", "B", "BCAD")
    assert taken(read(SHAPES["ranks"], order=["C", "D", "A", "B"], name=""))[0] == ("", "B", "DACB")
    book = as_xlsx(CLEAN, Old=[["hide", "order"], ["A", "ABCD"]])
    assert read(book, sheet="Old").students == 1
    for wishes, cause in [
        ({"hide": "Colour"}, r"'Colour' must name exactly one column. There are A \(name\)"),
        ({"hide": 1}, "hide must be a heading or a letter"),
        ({"hide": "C", "order": "C"}, "cannot hold both"),
        ({"sheet": "New"}, "no sheet 'New'"),
        ({"encoding": "klingon"}, "no encoding"),
        ({"encoding": "ascii"}, "not text in the encoding ascii"),
        ({"repeats": "first"}, "repeats must be"),
    ]:
        with pytest.raises(ValueError, match=cause):
            read(CLEAN, **wishes)


def test_a_second_submission_is_pointed_out_and_replaces_only_its_own_first():
    def with_row(row, **wishes):
        content = sheet("E-Mail,Name,hide,order", "s{i}@school.example," + PLAIN, after=row)
        with pytest.warns(UserWarning, match="Rows 2 and 7"):
            return read(content, **wishes)

    again = "S0@school.example,jörg bär,A,ABCD"
    assert with_row(again).hide == {"A": 2, "B": 0, "C": 1, "D": 2}
    assert with_row(again, repeats="all").students == 6
    assert with_row("s0@school.example,Sister,A,ABCD").students == 6
    assert with_row("s0@school.example,Joerg,A,ABCD", repeats="last").students == 5
    with pytest.warns(UserWarning, match="Rows 2 and 7 have the same name. Each counts."):
        assert read(CLEAN + "Jörg Bär,A,ABC").students == 6
    assert read(sheet("Email,hide,order", "teacher@school.example,{hide},{order}")).students == 5


def test_an_old_encoding_is_found_or_can_be_chosen():
    for encoding in ("cp1252", "mac_roman"):
        assert taken(read(CLEAN.encode(encoding))) == CLASS
    content = "name,hide,order\nKamiński,A,ABC\n".encode("cp1250")
    assert taken(read(content, encoding="cp1250"))[0][0] == "Kamiński"


def test_errors_are_translated():
    with (
        using_language("de"),
        pytest.raises(ValueError, match=r"Zeile 7, Spalte B ist 'E'"),
    ):
        read(CLEAN + "Uwe,E,ABCD")


CELLS = ["", "A", "b", "D", "CAB", "1", "2", "hide", "order", "name", "Row C", "x@y.de", '"', "Ida"]


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=7), max_size=6))
def test_any_table_is_read_or_refused(rows):
    try:
        assert 0 < read("\n".join(map(",".join, rows))).students <= len(rows)
    except ValueError as error:
        assert "Cannot read class.csv" in str(error)  # noqa: PT017
