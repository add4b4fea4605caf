"""Tables as spreadsheets save them."""

import datetime
import io
import zipfile

import openpyxl
import pytest

from rulekit.model import limits

CLEAN = "name,hit_points,flies\nZoë,3,yes\nbig orc,-2,no\nimp,,no\n"
ROWS = [
    {"name": "Zoë", "hit_points": 3, "flies": True},
    {"name": "big orc", "hit_points": -2, "flies": False},
    {"name": "imp", "flies": False},
]
CELLS = [["Name", "Hit Points", "Flies"], ["Zoë", 3.0, True], ["big orc", -2, False]]
CELLS.append(["imp", None, "no"])


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Heroes\n" + CLEAN,
        "My heroes, second try;;\n;;\n" + CLEAN.replace(",", ";"),
        "Heroes,v2\n\n" + CLEAN,
        "".join(f",{line},,\n,,,,,\n" for line in CLEAN.splitlines()),
        CLEAN.replace("name,hit_points", " NAME ,Hit  Points"),
        CLEAN.replace("yes", "TRUE").replace("no", "FALSCH"),
        CLEAN.replace("3", "3.00").replace("-2", "−2"),
        CLEAN.replace(",", ";").replace("3", "+3,0"),
        CLEAN.replace("3", "３").replace("big orc", '"big\norc"'),
    ],
)
def test_every_form_gives_the_same_rows(desk, content):
    assert desk.rows(content) == ROWS


def test_names_that_look_like_numbers_are_kept(desk):
    rows = desk.rows("rank\n2\n+2\n010\nJ\n1:30\n")
    assert [row["rank"] for row in rows] == [2, "+2", "010", "J", "1:30"]


def test_cells_know_their_places(desk):
    outcome = desk.table('a,b,c\n\n"x ""y""\nz", 12,"w"\n')
    (row,) = outcome.game.mapping("pieces").mapping("card").items("table")
    assert [str(entry.value.span) for entry in row] == [
        "cards.csv:3:1",
        "cards.csv:4:5",
        "cards.csv:4:8",
    ]


@pytest.mark.parametrize(
    ("content", "code", "line", "column"),
    [
        ("", "bad-table", 1, 1),
        ("a,b\n", "bad-table", 1, 1),
        ("elf,3\norc,4\n", "bad-table", 1, 5),
        ("a,b\nx,1\ny, z,2\n", "bad-table", 3, 6),
        ("a,b,c\nx,1\n", "bad-table", 2, 1),
        ('a,b\n"x,1\ny,2\n', "bad-table", 2, 1),
        ("Heroes\n\nname\nelf\n", "bad-table", 1, 1),
        ("a,b\nx,9\nTotal,3\n", "bad-table", 3, 1),
        ("a,b\nx,1\nJoker\ny,2\n", "bad-table", 3, 1),
        ("name,a,b\nx,1,2\nname,b,a\ny,2,3\n", "bad-table", 3, 1),
    ],
)
def test_doubtful_tables_are_never_read_in_silence(desk, content, code, line, column):
    outcome = desk.table(content)
    assert outcome.found == [(code, line, column)]
    assert outcome.only.file == "cards.csv"


def workbook(change=None, **sheets) -> bytes:
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        if change:
            change(sheet)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def edited(data: bytes, old: bytes, new: bytes) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(saved, "w", 8) as after:
        assert any(old in before.read(name) for name in before.namelist())
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
    return saved.getvalue()


def test_a_workbook_gives_the_same_rows(desk):
    titled = [["My heroes"], [datetime.date(2020, 1, 2)], [], *CELLS]
    data = workbook(lambda sheet: sheet.merge_cells("A1:C1"), Heroes=titled)
    assert desk.rows(data, "cards.xlsx") == ROWS


def test_one_of_several_sheets_must_be_named(desk):
    data = workbook(Notes=[["x"]], Heroes=CELLS)
    assert "cards.xlsx#Heroes" in desk.table(data, "cards.xlsx").only.help
    assert desk.rows(data, "cards.xlsx#heroes") == ROWS
    assert "Did you mean Heroes?" in desk.table(data, "cards.xlsx#Heros").only.help


def test_a_formula_gives_its_saved_result(desk):
    data = workbook(A=[["a", "b"], ["x", "=1+2"]])
    saved = edited(data, b"</f><v", b"</f><v>3</v><x")
    assert desk.rows(saved, "cards.xlsx") == [{"a": "x", "b": 3}]
    empty = edited(data, b'<c r="B2"', b'<c t="str" r="B2"')
    assert desk.rows(empty, "cards.xlsx") == [{"a": "x"}]


def test_a_file_of_the_wrong_kind_is_refused(desk):
    assert desk.table(CLEAN, "cards.xlsx").only.code == "bad-table"
    assert desk.table(workbook(A=CELLS), "cards.csv").only.code == "bad-encoding"


def test_a_workbook_that_unpacks_too_far_is_refused(desk):
    data = edited(workbook(A=CELLS), b"<sheetData>", b"<sheetData>" + b" " * limits.WORKBOOK_BYTES)
    assert desk.table(data, "cards.xlsx").only.code == "too-large"
