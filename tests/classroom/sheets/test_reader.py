import csv
import io
import tempfile
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakerlaviz import classroom, duell
from kakerlaviz.classroom._analysis.answers import Answer, Choices

CLEAN = "name,hide,order\nAda,D,DABC\nZoë,A,CABD\nCy,D,BCAD\n"
FORM = (
    '"Timestamp","Your name","Where do you hide the red?","Points - hide","Your flip order"\n'
    '"2026/01/05 9:00","Ada","Row D","","Row D;Row A;Row B;Row C;"\n'
    '"2026/01/05 9:01","Zoë","Row A","","C, then A, then B"\n'
    '"2026/01/05 9:01","Cy","Row D","","B > C > A"\n'
)


def read(content, **arguments):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "class.csv")
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return classroom.read_choices(file, **arguments)


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


ROWS = list(csv.reader(io.StringIO(CLEAN)))


def test_a_clean_file(tmp_path):
    (tmp_path / "class.csv").write_text(CLEAN, encoding="utf-8")
    choices = classroom.read_choices(tmp_path / "class.csv")
    assert choices.hide == {"A": 1, "B": 0, "C": 0, "D": 2}
    assert choices.first_flip == {"A": 0, "B": 1, "C": 1, "D": 1}
    assert (choices.students, choices.orders["CABD"], choices.simulated) == (3, 1, False)
    with pytest.raises(ValueError, match="Cannot read"):
        classroom.read_choices(tmp_path / "absent.csv")


MESSY = {
    "semicolons": CLEAN.replace(",", ";").encode("cp1252"),
    "tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "bars": CLEAN.replace(",", " | ").replace("\n", "\r"),
    "marked": ("sep=,\n" + CLEAN).replace("\n", "\r\n").encode("utf-8-sig"),
    "title": "Hide, order and luck\nClass 7b,,\n\n" + CLEAN.replace("\n", "\n,,\n"),
    "loose": " Order ,age,HIDE, Name\nd a b,9, d ,Ada \nc-a-b-d,9,a, Zoë\nb/c/a,9,D.,Cy",
    "pasted": CLEAN.replace("Cy", "name,hide,order\nCy"),
    "form": FORM,
    "xlsx": workbook(Notes=[["Read me"]], Answers=[["7b"], [], *([None, *row] for row in ROWS)]),
}


@pytest.mark.parametrize("kind", MESSY)
def test_a_messy_file_gives_what_a_clean_one_does(kind):
    assert read(MESSY[kind]) == read(CLEAN)


BAD = {
    r"Row 4, column B is 'E'": CLEAN.replace("Cy,D", "Cy,E"),
    r"Row 3, column C is 'CAA'": CLEAN.replace("CABD", "CAA"),
    r"Row 2, column C is empty": CLEAN.replace(",DABC", ""),
    r"Row 4, column B is 'D\?'": CLEAN.replace("Cy,D", "Cy,D?"),
    r"Row 6, column B is '1'": workbook(A=[[], *ROWS, ["Di", 1, "ABC"]]),
    "(?s)30 bad cells.*20 more": "hide,order\n" + "".join(f"{n},ABC\n" for n in range(30)),
    "row 2 is not divided into cells": "name,hide,order\nAda,D,C,A,B\n",
    "row 5 is not divided into cells": CLEAN + "Uwe;D;ABCD",
    "row 2 opens a quotation mark": CLEAN.replace("Ada", '"Ada').replace("Cy", 'Cy"'),
    "row 3 opens a quotation mark": CLEAN.replace("Zoë", '"Zoë'),
    "no column seems to hold 'A', 'B', 'C' or 'D'.*hide=": "name,age\nAda,9\n",
    r"columns A \(hide\) and C \(hide\) could each be 'Hide'.*hide=": "hide,order,hide\nA,ABC,B\n",
    "'A' and 'B' all hold answers.*sheet=": workbook(A=ROWS, B=ROWS),
    "no answers": "hide,order\n",
    "empty": "",
    "damaged": workbook(A=ROWS)[:900],
    "old .xls": b"\xd0\xcf\x11\xe0" + bytes(99),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_names_the_cause(cause):
    with pytest.raises(ValueError, match=cause):
        read(BAD[cause])


def test_the_limits_hold_and_a_workbook_is_refused_unparsed(monkeypatch):
    most = "hide,order\n" + "A,ABC\n" * 100_000
    assert read(most).students == 100_000
    monkeypatch.setattr(openpyxl, "load_workbook", None)

    def packed(sheet):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("xl/worksheets/sheet1.xml", sheet)
        return data.getvalue()

    for content, cause in [
        (most + "A,ABC\n", "100,000 rows"),
        (bytes(20_000_001), "20 MB"),
        (packed(" " * 20_000_001), "20 MB when unpacked"),
        (packed("<row><c><v>1</v></c></row>" * 101_000), "100,000 rows"),
    ]:
        with pytest.raises(ValueError, match=cause):
            read(content)


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.binary(max_size=60))
def test_any_bytes_are_read_or_refused(tail):
    try:
        assert read(CLEAN.encode() + tail).students >= 3
    except ValueError as error:
        assert str(error).startswith("Cannot read class.csv")  # noqa: PT017


@pytest.mark.parametrize("separator", ",;")
def test_an_export_keeps_names_as_text_and_reads_back_in(tmp_path, separator):
    risky = ["=1+1", "+A1", "-2", "@SUM(A1)", "007", "1/2", "TRUE", "May 5", "'=x", '"Q"']
    names = [*risky, "Zoë; B, C", "Mary"]
    answers = (
        *(Answer(name, "D", "CABD", "phone") for name in names),
        *classroom.count_hands({"A": 2}, {"B": 1}).answers,
        *classroom.simulated_choices(duell.Basic(), students=1, seed=1).answers,
    )
    path = tmp_path / "round.csv"
    classroom.analyse(Choices(answers), duell.Basic(), (-3, 0, 0, 3)).save(path, separator)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=separator))
    assert [row["name"] for row in rows[:12]] == [*(f"'{name}" for name in risky), *names[-2:]]
    assert not any(cell[:1] in tuple("=+-@") for row in rows for cell in row.values())
    assert ("," in rows[0]["score (%)"]) == (separator == ";")
    assert classroom.read_choices(path) == Choices(answers)
    assert classroom.read_choices(path).simulated
